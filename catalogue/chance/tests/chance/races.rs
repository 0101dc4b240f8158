use kempelen_core::{Player, Turn};
use kempelen_search::Budget;
use kempelen_testkit::{analyse, found, odds, reckon};

use crate::{Runs, from, mean_payoff, open, quantity, refusal, text};

#[test]
fn of_a_hundred_it_is_best_to_pass_37() {
    let study = odds(&open("sindbad", ""), 100_000);
    assert_eq!(
        (found(&study, "threshold"), (1e4 * found(&study, "value")).round()),
        (37.0, 3710.0)
    );
    assert_eq!(quantity(&open("sindbad:candidates=4", ""), "exact"), 11.0 / 24.0);
    let runs = Runs::of("sindbad", 30_000);
    let (wins, error) = runs.mean("score");
    assert!((wins - found(&study, "value")).abs() < 4.5 * error);
    let ((seen, error), (survey, counts)) = (runs.mean("seen"), &runs.1.surveys[1]);
    assert!((seen - survey.theory.as_ref().unwrap().moments().0).abs() < 4.5 * error);
    assert_eq!(counts.keys().next(), Some(&38));
}

#[test]
fn the_last_pearl_must_be_taken() {
    assert_eq!(open("sindbad:candidates=3", "pass pass pass").turn(), Turn::Over);
    assert!(refusal("sindbad", "back").contains("one of take, pass, skip"));
}

#[test]
fn a_hole_costs_its_winner_a_drink() {
    for (moves, after) in [
        ("play play 3-7", "1-0 1-0"),
        ("play play 7-7", "0-0 0-0"),
        ("throw", "0-1 0-2"),
        ("play throw", "1-0 2-0"),
    ] {
        assert_eq!(text(&open("drunken-golf:thrown=2", moves)), after);
    }
    // Two drinks make the means 4 + 3 and 8 + 2, so the last hole is as one between sober players with those.
    let chance =
        |spec, position| found(&reckon(&from(spec, position), None, &Budget::default()), "chance");
    assert_eq!(
        chance("drunken-golf:holes=3", "2-2"),
        chance("drunken-golf:holes=1,better=7,other=10", "0-0")
    );
    assert!((chance("drunken-golf:holes=1,better=9,other=9", "0-0") - 0.5).abs() < 1e-12);
}

#[test]
fn throwing_pays_only_if_it_costs_the_rival_more() {
    let throws = |study: &kempelen_session::Study| study.findings[3].1.to_string();
    assert_eq!(throws(&odds(&open("drunken-golf", ""), 40_000)), "[0,0]");
    let start = open("drunken-golf:thrown=2", "");
    assert_ne!(throws(&odds(&start, 40_000)), "[0,0]");
    assert!(
        mean_payoff(&start, &["best", "honest"], 300)
            > mean_payoff(&start, &["honest", "best"], 300) + 0.5
    );
}

#[test]
fn a_part_needs_what_it_joins() {
    let rolled = |dice: &str| {
        text(&open(
            "bug",
            &dice.chars().map(|die| format!("roll {die} roll 6 ")).collect::<String>(),
        ))
    };
    assert_eq!(rolled("23456"), "- - red");
    assert_eq!(rolled("1345211"), "125 - red");
    assert_eq!(rolled("12344466666666"), "12344666666 - red");
    let mut last = from("bug", "12344666666 - red");
    last.play_all(["roll", "5"]).unwrap();
    assert_eq!(last.outcome().unwrap().payoffs, [1.0, -1.0]);
}

#[test]
fn a_bugs_odds_are_exact() {
    // With one part missing on each side, the mover wins 1/6 + (5/6)² of that again, or 6/11.
    let study = reckon(&from("bug", "12344666666 12344566666 red"), None, &Budget::default());
    assert!(
        (found(&study, "chance") - 6.0 / 11.0).abs() < 1e-12
            && (found(&study, "rolls") - 6.0).abs() < 1e-9
    );
    odds(&open("bug", ""), 100_000);
}

fn moves(position: &str) -> String {
    let choices = from("wander:players=2", position).position().choices().0;
    choices.into_iter().map(|choice| choice.action).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_dice_move_a_man_from_its_own_corner() {
    assert_eq!(moves("b2 e5 black +0"), "b2-c2 b2-b3");
    assert_eq!(moves("a1 d4 white 0+"), "d4-c4 d4-d3");
    assert_eq!(moves("b2 e5 black +-"), "b2-c1 b2-a3");
    assert_eq!(moves("b2,yard e5 black --"), "enter b2-a1");
    assert_eq!(moves("a1,b2,yard e5 black ++"), "b2-c3");
    // With no move the turn passes.
    assert_eq!(text(&from("wander:players=2", "a1 e5 black -0")), "a1 e5 white");
}

#[test]
fn men_are_taken_and_come_home() {
    let mut session = from("wander:players=2", "b2,c2 b3 black +0");
    session.play_all(["b2-b3", "00", "+0", "c2-c3"]).unwrap();
    assert_eq!(text(&session), "b3 yard white");
    let last = from("wander", "c2 a5 e5 e1 black +0");
    assert_eq!(
        (last.turn(), analyse(&last, "best:depth=3").best().as_str()),
        (Turn::Player(Player(0)), "c2-c3")
    );
}

#[test]
fn the_lone_walk_takes_the_turns_that_its_table_says() {
    odds(&open("wander", ""), 20_000);
    // Among four equals a seat would expect 0.
    assert!(mean_payoff(&open("wander", ""), &["greedy", "random", "random", "random"], 60) > 0.4);
}
