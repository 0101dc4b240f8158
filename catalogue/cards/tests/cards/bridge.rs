//! The laws, the score, the dealer and the play of the bots.

use kempelen_core::{Player, Rng, Turn};
use kempelen_session::{Session, Verbs};
use kempelen_testkit::{analyse, odds};

use crate::{at, finding, play_while, refusal, registry, text};

pub const DEAL: &str = "N:AKQ2.K32.Q32.432 J43.QJT9.KJ4.K65 T98.A54.AT98.AQJ 765.876.765.T987";
/// Each hand is one suit.
pub const SOLID: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";

pub fn hands(session: &Session) -> Vec<String> {
    text(session, None)[2..].split(' ').take(4).map(String::from).collect()
}

fn points(hand: &str) -> usize {
    hand.chars().filter_map(|card| ".JQKA".find(card)).sum()
}

#[test]
fn bad_deals_bids_and_cards_are_refused_with_the_reason() {
    for (position, fault) in [
        (DEAL.replace("J43", "A43"), "a card is repeated: East has SA and so does North"),
        (DEAL.replace("AKQ2", "AKQ"), "a card is missing: nobody has S2"),
        (DEAL.replace("AKQ2", "AKQ").replace("J43", "J432"), "North has 12 cards, not 13"),
        (DEAL.replace("AKQ2.", "AKQ2"), "North's hand"),
        (format!("{DEAL} 1S 1H"), "action 2: 1H is insufficient"),
        (format!("{DEAL} 1S pass X"), "only an opponent's bid can be doubled"),
        (format!("{DEAL} 1S X pass XX"), "only your side's doubled bid"),
        (format!("{DEAL} 1S pass pass pass HQ CA"), "CA would be a revoke: South has hearts"),
        (format!("{DEAL} 1S pass pass pass HA"), "East is to play, and does not hold HA"),
        (format!("{DEAL} pass pass pass pass 1S"), "the deal is over"),
    ] {
        let error = refusal("bridge", &position);
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn the_first_to_name_the_strain_declares_and_plays_the_dummy() {
    let auction = format!("{DEAL} 1S pass 2NT pass 3NT pass 4S pass pass pass");
    assert_eq!(at("bridge", &auction).turn(), Turn::Player(Player(1)));
    assert!(text(&at("bridge", &auction), Some(1)).starts_with("N:- J43.QJT9.KJ4.K65 - - "));
    let led = format!("{auction} HQ");
    assert_eq!(
        [at("bridge", &led).turn(), at("bridge:player=south", &led).turn()],
        [0, 2].map(|seat| Turn::Player(Player(seat)))
    );
    assert!(
        text(&at("bridge", &led), Some(3)).starts_with("N:- - T98.A54.AT98.AQJ 765.876.765.T987 ")
    );
}

#[test]
fn contracts_score_as_in_duplicate() {
    // North takes every trick in spades, and none in notrump.
    for (contract, vulnerable, score) in [
        ("1S", "none", 260),
        ("4S", "none", 510),
        ("2SX", "ns", 1670),
        ("1SXX", "none", 1720),
        ("6S", "ew", 1010),
        ("7SXX", "all", 2940),
        ("1NT", "ns", -700),
        ("1NTX", "none", -1700),
        ("7NTXX", "ns", -7600),
    ] {
        let start = at(
            "bridge",
            &format!("{SOLID} vulnerable={vulnerable} contract={contract} declarer=N"),
        );
        let score = f64::from(score);
        assert_eq!(
            play_while(start, &["random"; 4], |_| true).outcome().unwrap().payoffs,
            [score, -score, score, -score],
            "{contract}"
        );
    }
}

#[test]
fn deals_meet_their_conditions_and_are_otherwise_fair() {
    let deals = |spec: &str, count| {
        let start = registry().open(spec, 0).unwrap();
        let deal = move |seed| {
            let mut session = start.reseeded(seed);
            session.play_chance().unwrap();
            hands(&session)
        };
        (0..count).map(deal)
    };
    for hands in deals("bridge:north=15-17+balanced,south=-5+6-H+SA,east=0C", 50) {
        let lengths = |seat: usize| hands[seat].split('.').map(str::len).collect::<Vec<_>>();
        assert!(
            (15..=17).contains(&points(&hands[0]))
                && lengths(0).iter().all(|it| (2..=5).contains(it))
        );
        assert!(
            points(&hands[2]) <= 5
                && lengths(2)[1] >= 6
                && hands[2].starts_with('A')
                && lengths(1)[3] == 0
        );
    }
    assert!(deals("bridge:west=37", 3).all(|hands| points(&hands[3]) == 37));
    // Of the hands with 15 to 17 points, 43.8% have 15.
    let fifteens =
        deals("bridge:north=15-17", 4000).filter(|hands| points(&hands[0]) == 15).count();
    assert!(fifteens.abs_diff(1753) < 120, "{fifteens}");
    for (conditions, fault) in [
        ("north=38-", "no hand meets"),
        ("north=SA,south=SA", "two hands must have SA"),
        ("north=25-,south=20-", "cannot be met together"),
        ("east=strong", "east: `strong` is not a condition"),
    ] {
        assert!(refusal(&format!("bridge:{conditions}"), "-").contains(fault), "{conditions}");
    }
}

#[test]
fn point_counts_have_their_published_chances() {
    let chances = finding(&odds(&at("bridge", "-"), 30_000), "high_cards");
    let hands = |points: usize| (chances[points].as_f64().unwrap() * 635_013_559_600.0).round();
    assert_eq!(
        [hands(0), hands(10), hands(37), hands(38)],
        [2_310_789_600.0, 59_723_754_816.0, 4.0, 0.0]
    );
}

#[test]
fn imagined_deals_agree_with_the_cards_so_far() {
    for seed in 0..20 {
        let (mut session, mut rng) = (registry().open("bridge", seed).unwrap(), Rng::new(seed));
        while let Some(action) = session.position().sample(&mut rng) {
            session.play(&action).unwrap();
            let Verbs::Game(game) = session.position().verbs() else { unreachable!() };
            session
                .set_up(
                    Some(&game.imagine(Player(seed as u8 % 4), seed).text(&Default::default())),
                    0,
                )
                .unwrap();
        }
    }
}

#[test]
fn the_bots_place_the_cards_by_the_auction() {
    let hand = "N:K5.AQ32.KQ32.432 QJT98.K4.A4.KQJ5 A43.JT98.JT98.A6 762.765.765.T987";
    let tricks = |start: &str| {
        let report = analyse(&at("bridge", &format!("{hand} {start} SQ")), "best:deals=30,time=1m");
        report.reasons[1].split_whitespace().nth(1).unwrap().parse::<f64>().unwrap()
    };
    // An opening of 1NT puts the king of trumps behind the ace.
    let (told, untold) =
        (tricks("dealer=E 1NT pass pass 4H pass pass pass"), tricks("contract=4H declarer=N"));
    assert!(told < untold - 0.2, "{told} and {untold}");
}
