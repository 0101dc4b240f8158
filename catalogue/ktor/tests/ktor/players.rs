use kempelen_core::{Player, Turn};
use kempelen_search::Budget;
use kempelen_session::{Request, Session, Table, Thinker, Verbs};

use crate::{M, VARIANTS, game};

/// Lets `agent` play the rest of the turn, and returns its actions.
fn turn_of(agent: &str, session: &mut Session) -> Vec<String> {
    let (recruit, mover) =
        (session.position().offer().roster.recruit(agent).unwrap(), session.turn());
    let (mut thinker, mut actions) =
        (Thinker::new(&recruit, 0, mover.player().unwrap()), Vec::new());
    while session.turn() == mover {
        actions.push(thinker.act(session, Request::default()).unwrap().report.best().clone());
        session.play(&actions[actions.len() - 1]).unwrap();
    }
    actions
}

fn flips(actions: &[String]) -> usize {
    actions.iter().filter(|action| action.starts_with('x')).count()
}

/// Black's payoff.
fn play_out(session: Session, seats: [&str; 2]) -> f64 {
    let mut table = Table::new(session, &seats).unwrap();
    while let Some(errand) = table.errand() {
        table.accept(errand.run(Request::default())).unwrap();
    }
    table.session().outcome().unwrap().payoffs[0]
}

#[test]
fn greedy_takes_every_flip_always_places_and_sets_up_the_next() {
    let actions = turn_of("greedy", &mut game("size=9", None, M));
    assert_eq!(actions[0], "xb2");
    assert_eq!(actions.iter().filter(|action| action.len() == 2).count(), 2, "{actions:?}");
    // Three around e5: two placements make five.
    assert_eq!(
        flips(&turn_of("greedy", &mut game("size=9", Some("9/9/9/9/4o4/3xxx3/9/9/9 x"), ""))),
        1
    );
}

#[test]
fn best_finds_a_flip_that_needs_every_power() {
    // One around e5, and two that can step in: with both placements, five.
    let actions =
        turn_of("best:turns=1", &mut game("size=9", Some("9/9/4x4/9/2x1o4/4x4/9/9/9 x"), ""));
    assert!(actions.contains(&"xe5".to_owned()), "{actions:?}");
}

#[test]
fn best_ends_a_won_game_and_finishes_a_landing() {
    let mut won = game("size=5", Some("xxx2/5/5/5/o4 x idle=1"), "");
    turn_of("best:turns=2", &mut won);
    assert_eq!((won.turn(), won.outcome().unwrap().payoffs[0]), (Turn::Over, 1.0));
    let actions =
        turn_of("best:turns=1", &mut game("size=9,level=3", None, &format!("{M} lift:a1")));
    assert!(actions[0].starts_with("lift:") && actions[1].starts_with("drop:"), "{actions:?}");
}

#[test]
fn the_agents_finish_games_of_every_variant() {
    for settings in VARIANTS {
        let payoffs = [["best:nodes=60", "random"], ["random", "best:nodes=60"]]
            .map(|seats| play_out(game(settings, None, ""), seats));
        // The weights know nothing of a game in which one neighbour is enough for a flip.
        assert!(
            payoffs == [1.0, -1.0] || settings.contains("threshold=1"),
            "{settings}: {payoffs:?}"
        );
        assert!(play_out(game(settings, None, ""), ["greedy", "mcts:sims=10"]).abs() <= 1.0);
    }
}

#[test]
fn best_beats_greedy_from_either_seat() {
    // Looking one turn ahead, it loses a game now and then.
    for settings in ["size=9", "size=9,level=2", "size=9,level=5", "size=13"] {
        let wins = |seed| {
            let start = game(settings, None, "").reseeded(seed);
            let first = play_out(start.clone(), ["expert", "greedy"]) > 0.0;
            usize::from(first) + usize::from(play_out(start, ["greedy", "expert"]) < 0.0)
        };
        let wins: usize = (1..=10).map(wins).sum();
        assert!(wins >= 17, "{settings}: {wins} of 20");
    }
}

#[test]
fn an_ending_is_solved_with_its_margin() {
    let session = game("size=5,step=0", Some("xxxxx/xxxxx/oo1oo/ooooo/oooxx o"), "");
    let Verbs::Game(verbs) = session.position().verbs() else { panic!("KTOR is a game") };
    let (solution, _) = verbs.solve(None, &Budget::default(), None, &|_| {}).unwrap();
    // White fills the board at 13 to 12, having flipped nothing: no black stone has five around it.
    assert_eq!(
        (solution.value, solution.margin.unwrap().0, session.turn()),
        (1.0, 1, Turn::Player(Player(1)))
    );
    assert!(solution.best.contains(&"c3".to_owned()));
}
