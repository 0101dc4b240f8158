use kempelen_core::Turn;
use kempelen_session::{Session, Verbs};
use kempelen_testkit::{analyse, found, odds};

use crate::{at, finding, play, refusal, registry, solve, text};

#[test]
fn each_kind_of_round_pays_as_the_rules_say() {
    for (rules, round, won) in [
        ("", "10 A 9 K 9", 15.0),
        (",pays=6:5", "10 A 9 K 9", 12.0),
        ("", "10 A K K A", 0.0),
        ("", "10 T 6 6 T hit K", -10.0),
        ("", "10 T 6 2 T stand K", 10.0),
        ("", "20 6 6 5 T double 9 2", 40.0),
        // A split ace that draws a king wins 10 and not 15, and the other ties.
        ("", "10 A K A Q split K 9", 10.0),
        ("", "10 8 7 8 T split 8 split 3 double T T stand T stand", 40.0),
        ("", "10 T A T K insure", 0.0),
        ("", "10 T A T 7 insure stand", 5.0),
        ("", "10 A A K K insure", 10.0),
        ("", "10 T 6 8 A stand", 10.0),
        (",soft17=hit", "10 T 6 8 A stand 2", -10.0),
        (",surrender=true", "10 T T 6 9 surrender", -5.0),
        (",peek=false", "10 6 T 5 A double T", -20.0),
    ] {
        assert_eq!(
            at(&format!("blackjack:rounds=1{rules}"), round).outcome().map(|it| it.payoffs),
            Some(vec![won]),
            "{round}"
        );
    }
    let table = at("blackjack:rounds=1,players=3", "10 20 30 T T T 9 T 9 8 T stand stand stand");
    assert_eq!(table.outcome().unwrap().payoffs, [10.0, 0.0, -30.0]);
}

#[test]
fn what_the_house_forbids_is_refused() {
    for (rules, round, fault) in [
        ("hands=2", "10 8 7 8 T split 8 split", "`split` is not legal"),
        ("double=10-11", "10 5 6 4 T double", "`double` is not legal"),
        ("double_after_split=false", "10 8 7 8 T split 3 double", "`double` is not legal"),
        ("decks=1", "10 Ks Ks", "no more of `Ks`"),
        ("decks=6", "-10", "`-10` is not legal; choose from: 10 20"),
        ("decks=1,players=4", "", "at least 2 decks"),
    ] {
        assert!(refusal(&format!("blackjack:{rules}"), round).contains(fault), "{round}");
    }
}

#[test]
fn the_edge_and_the_table_are_the_published_ones() {
    let study = solve(&at("blackjack:decks=infinite", "round=1"));
    assert!((found(&study, "edge") - 0.005_117_34).abs() < 5e-9);
    for (row, plays) in [
        ("12", "HHSSSHHHHH"),
        ("11", "DDDDDDDDDH"),
        ("A7", "SDDDDSSHHH"),
        ("99", "PPPPPSPPSS"),
        ("44", "HHHPPHHHHH"),
    ] {
        assert_eq!(finding(&study, "strategy")[row], plays, "{row}");
    }
    let sixteen = finding(&solve(&at("blackjack:decks=infinite", "10 T T 6 7")), "values");
    assert!(
        (sixteen["stand"].as_f64().unwrap() + 5.404_30).abs() < 1e-5
            && (sixteen["hit"].as_f64().unwrap() + 5.398_26).abs() < 1e-5
    );
}

/// The value of a position by the rules alone, through every card, when `choose` makes the choices.
fn by_the_rules(session: &Session, choose: &impl Fn(&Session) -> String) -> f64 {
    let after = |action: &str| {
        let mut next = session.clone();
        next.play(action).unwrap();
        by_the_rules(&next, choose)
    };
    let Verbs::Game(game) = session.position().verbs() else { unreachable!() };
    match session.turn() {
        Turn::Over => session.outcome().unwrap().payoffs[0],
        Turn::Player(_) => after(&choose(session)),
        Turn::Chance => {
            let mut outcomes = game.outcomes();
            outcomes.sort_by(|a, b| a.0.cmp(&b.0));
            outcomes
                .chunk_by(|a, b| a.0[..1] == b.0[..1])
                .map(|alike| after(&alike[0].0) * alike.iter().map(|it| it.1).sum::<f64>())
                .sum()
        }
    }
}

#[test]
fn a_split_is_worth_what_playing_it_out_gives() {
    // Only eights, nines and tens are left: every split hand stands, unless it can be split again.
    let out = format!("out={}{}", "A234567JQK".repeat(8), "9");
    let round = |hole: &str| at("blackjack:decks=2,rounds=1", &format!("{out} 10 8 9 8 {hole}"));
    let choose = |session: &Session| {
        if session.clone().play("split").is_ok() { "split" } else { "stand" }.to_owned()
    };
    let played: f64 = [("8", 6.0), ("9", 6.0), ("T", 8.0)]
        .iter()
        .map(|(hole, count)| count / 20.0 * by_the_rules(&round(hole), &choose))
        .sum();
    let reckoned = finding(&solve(&round("T")), "values")["split"].as_f64().unwrap();
    assert!((played - reckoned).abs() < 1e-9, "{played} and {reckoned}");
}

#[test]
fn the_adviser_heeds_the_cards_that_have_gone() {
    let rich = "out=22223333444455556666";
    let best = |position: &str| analyse(&at("blackjack:decks=1", position), "best").best().clone();
    assert_eq!([best("round=1 out=TTTTAAAA"), best(rich)], ["10", "100"]);
    assert_eq!([best("10 9 A 9 7"), best(&format!("{rich} 10 9 A 9 7"))], ["decline", "insure"]);
    let [one, other] = ["10 T T 6 7", "10 T T 6 5"].map(|round| at("blackjack", round));
    assert_eq!(text(&one, Some(0)), "round=1 won=0 10 Ts Ts 6s ?");
    assert_eq!(analyse(&one, "best"), analyse(&other, "best"));
}

#[test]
fn play_wins_the_edge_and_counting_gains() {
    odds(&at("blackjack:decks=infinite,soft17=hit,peek=false,pays=1:1", "round=1"), 150_000);
    let study = odds(&at("blackjack:decks=2", "round=1"), 200_000);
    let gain = &study.comparisons[3];
    assert!(gain.simulated > 3.0 * gain.error, "{gain:?}");
}

#[test]
fn one_seed_gives_one_shoe_whatever_is_played() {
    let cards = |agent| {
        let game = play("blackjack:rounds=12", 5, &[agent]);
        game.history()
            .filter(|(before, _)| before.turn() == Turn::Chance)
            .map(|(_, card)| card.to_owned())
            .take(45)
            .collect::<Vec<_>>()
    };
    assert_eq!(cards("basic"), cards("random"));
    assert!(registry().open("blackjack:stake=-5", 0).is_err());
}
