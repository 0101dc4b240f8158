use kempelen_testkit::{found, odds};

use crate::{at, finding, play, refusal, solve};

#[test]
fn sixteen_battles_use_up_the_deck() {
    let game = play("war", 1, &["best", "best"]);
    let cards: std::collections::HashSet<_> = game.history().map(|(_, action)| action).collect();
    assert_eq!((game.ply(), cards.len()), (64, 33));
    assert!(refusal("war", "Kh Ob Kh").contains("word 3"));
}

#[test]
fn ranks_decide_and_suits_do_not() {
    let ranks = ["7", "8", "9", "T", "U", "O"]
        .map(|rank| format!("{rank}b {rank}a {rank}l {rank}h"))
        .join(" ");
    assert_eq!(
        at("war", &format!("{ranks} Ab Kb Aa Al Ka Kl Ah Kh")).outcome().unwrap().reason,
        "2 battles to 0"
    );
    // An ace has won, and the Dealer's ace would tie one battle and leave the Player ahead.
    assert_eq!(found(&solve(&at("war", &format!("{ranks} Ab Kb Aa Al Ka Kl"))), "value"), 0.5);
}

#[test]
fn the_exact_chances_are_those_of_play() {
    let study = odds(&at("war", "-"), 40_000);
    assert!((study.comparisons[3].exact.unwrap() - 16.0 * 3.0 / 31.0).abs() < 1e-12);
    assert!(found(&study, "value").abs() < 1e-12);
    assert!(
        finding(&odds(&at("war", "Ah 7b Kl Ta 8h"), 40_000), "chances")[0].as_f64().unwrap() > 0.5
    );
}
