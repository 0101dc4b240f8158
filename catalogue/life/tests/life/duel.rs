//! The duel's rules against a plain count, its secrets, and its player.

use kempelen_core::scene::View;
use kempelen_core::{Player, Rng, Turn};
use kempelen_session::Session;

use crate::open;

fn played(from: Option<&str>, picks: &str) -> Session {
    let mut session = open("life-duel").set_up(from, 1).unwrap();
    picks.split_whitespace().for_each(|pick| session.play(pick).unwrap());
    session
}

fn text(session: &Session) -> String {
    session.position().text(&View::default())
}

fn field(session: &Session) -> Vec<u8> {
    text(session).bytes().take(29).filter(|&sign| sign != b'/').collect()
}

fn generation(field: &[u8]) -> Vec<u8> {
    let next = |cell: usize| {
        let is_beside = |&other: &usize| {
            other != cell
                && (other % 5).abs_diff(cell % 5) < 2
                && (other / 5).abs_diff(cell / 5) < 2
        };
        let count = |sign| (0..25).filter(is_beside).filter(|&other| field[other] == sign).count();
        match (field[cell], count(b'x') + count(b'o')) {
            (b'.', 3) => b"ox"[usize::from(count(b'x') >= 2)],
            (own, 2 | 3) => own,
            _ => b'.',
        }
    };
    (0..25).map(next).collect()
}

#[test]
fn random_games_follow_the_rules_cell_by_cell() {
    let (mut rng, mut clashes) = (Rng::new(1), 0);
    for _ in 0..2000 {
        let (mut session, mut quota) = (played(None, ""), 3);
        while session.turn() != Turn::Over {
            let mut wanted = field(&session);
            for sign in [b'x', b'o'].into_iter().flat_map(|sign| vec![sign; quota]) {
                let pick = session.position().sample(&mut rng).unwrap();
                let [column, row] = pick.as_bytes() else { panic!("{pick}") };
                let cell = &mut wanted[usize::from(5 * (b'5' - row) + column - b'a')];
                clashes += usize::from(*cell != b'.');
                *cell = if *cell == b'.' { sign } else { b'.' };
                session.play(&pick).unwrap();
            }
            assert_eq!(field(&session), generation(&wanted));
            quota = 1;
        }
        let lives = |sign| f64::from(field(&session).contains(&sign));
        assert_eq!(session.outcome().unwrap().payoffs[0], lives(b'x') - lives(b'o'));
    }
    assert!(clashes > 100);
}

#[test]
fn picks_are_secret_until_both_have_made_them() {
    let seen = |picks| played(None, picks).position().text(&View::of(Some(Player(1))));
    assert_eq!(seen("a1 a2 b1 c3"), seen("c3 d4 e5 c3"));
    assert_eq!(text(&played(None, "a1 a2 b1 e5 e4 d5")), "...oo/...oo/...../xx.../xx... 1");
}

#[test]
fn a_full_field_goes_on_without_picks() {
    let from = Some("xx.oo/x..o./...../xx.oo/x..o. 1");
    assert_eq!(text(&played(from, "c3 c3")), "x...o/...../...../...../x...o 3");
    let report = kempelen_testkit::analyse(&played(from, ""), "best:depth=2");
    assert_eq!(report.depth, 2);
}

#[test]
fn it_is_drawn_if_both_last() {
    let end = played(Some("...oo/...oo/...../xx.../xx... 49"), "a5 e1");
    assert_eq!(end.outcome().unwrap().payoffs, [0.0, 0.0]);
}

#[test]
fn best_beats_random_from_either_seat() {
    let mut total = 0.0;
    for seed in 0..200 {
        let (mut session, mut rng, own) =
            (played(None, ""), Rng::new(seed), Player(seed as u8 % 2));
        let recruit = kempelen_testkit::recruit(&session, "best:depth=1");
        let mut thinker = kempelen_session::Thinker::new(&recruit, seed, own);
        while let Turn::Player(mover) = session.turn() {
            let action = match mover == own {
                true => {
                    thinker.analyse(&session, Default::default()).unwrap().report.best().clone()
                }
                false => session.position().sample(&mut rng).unwrap(),
            };
            session.play(&action).unwrap();
        }
        total += session.outcome().unwrap().payoffs[own.index()];
    }
    assert!(total >= 150.0, "{total}");
}
