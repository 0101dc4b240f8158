use kempelen_core::scene::{Part, View};
use kempelen_core::{Player, Rng};
use kempelen_search::Budget;
use kempelen_session::{Request, Session, Thinker};
use kempelen_testkit::{analyse, found, odds, reckon, recruit};

use crate::{from, mean_payoff, open};

/// In percent, how likely a machine in the Guesser's seat is to call heads after these coins.
fn heads(machine: &str, hidden: &str, guessed: &str) -> f64 {
    let report = analyse(&from("pennies", &format!("{hidden}H {guessed}")), machine);
    report.reasons[0].split(' ').find_map(|word| word.strip_suffix('%')).unwrap().parse().unwrap()
}

/// A game in which the Hider's coin follows from the rounds so far, each its own coin and the Guesser's.
fn against(machine: &str, rounds: usize, mut hider: impl FnMut(&[[bool; 2]]) -> bool) -> Session {
    let (mut session, mut past) = (open(&format!("pennies:rounds={rounds}"), ""), Vec::new());
    let mut thinker = Thinker::new(&recruit(&session, machine), 1, Player(1));
    for _ in 0..rounds {
        let coin = hider(&past);
        session.play(if coin { "heads" } else { "tails" }).unwrap();
        let guess = thinker.act(&session, Request::default()).unwrap().report.best().clone();
        session.play(&guess).unwrap();
        past.push([coin, guess == "heads"]);
    }
    session
}

fn hit_rate(session: &Session) -> f64 {
    0.5 + session.outcome().unwrap().payoffs[1] / session.ply() as f64
}

#[test]
fn shannons_machine_needs_the_same_response_twice() {
    // The Hider wins and stays throughout, so the situation is always the same.
    assert_eq!(heads("shannon", "HHH", "TTT"), 50.0);
    assert_eq!(heads("shannon", "HHHH", "TTTT"), 100.0);
    assert_eq!(heads("shannon", "HTHT", "THTH"), 100.0);
    assert_eq!(heads("shannon", "HHHHTT", "TTTTHH"), 50.0);
    // After a loss it is a new one.
    assert_eq!(heads("shannon", "HHHHH", "TTTTH"), 50.0);
}

#[test]
fn seer_follows_its_counter_as_far_as_it_has_won() {
    assert_eq!(heads("seer", "HH", "HH"), 50.0);
    assert_eq!(heads("seer", "HHH", "HHH"), 75.0);
    assert_eq!(heads("seer", "HHHH", "HHHH"), 100.0);
    assert_eq!(heads("seer", "HTHT", "HTHT"), 100.0);
    assert_eq!(heads("seer", "HHHH", "TTTT"), 50.0);
    // Nine for staying count as three, so four for changing turn the counter. The machine is right each time.
    let turned = |changes: usize| "H".repeat(11) + &["TT", "HH"].repeat(2)[..changes].concat();
    assert_eq!([2, 3, 4].map(|it| heads("seer", &turned(it), &turned(it))), [100.0, 50.0, 0.0]);
}

#[test]
fn blackwell_has_three_regions() {
    // x is 0.8 throughout, and y is 0.5, 0.9 and 0.1.
    let hidden = "HHHHHHHHTT";
    assert_eq!(heads("blackwell", hidden, "HHHHHTTTHH"), 100.0);
    assert_eq!(heads("blackwell", hidden, "HHHHHHHHTH"), 50.0);
    assert_eq!(heads("blackwell", hidden, "HTTTTTTTHH"), 87.5);
}

#[test]
fn blackwell_keeps_its_promise_against_one_who_knows_it() {
    let mut rng = Rng::new(2);
    // This Hider plays the side that the majority rule would miss, with a lean to heads.
    let mut heads = 0;
    let session = against("blackwell", 6000, |past| {
        heads += usize::from(past.last().is_some_and(|round| round[0]));
        2 * heads <= past.len() || rng.unit() < 0.6
    });
    let share = heads as f64 / 6000.0;
    assert!(hit_rate(&session) > share.max(1.0 - share) - 0.02, "{} {share}", hit_rate(&session));
}

#[test]
fn the_machines_hit_as_theory_says() {
    odds(&open("pennies", ""), 40_000);
}

#[test]
fn the_mixture_beats_each_old_machine_from_either_seat() {
    let start = open("pennies:rounds=400", "");
    for rival in ["shannon", "seer", "blackwell"] {
        let leads =
            [mean_payoff(&start, &["best", rival], 40), -mean_payoff(&start, &[rival, "best"], 40)];
        // A lead has a standard error of about 3.
        assert!(leads.iter().all(|&lead| lead > 10.0), "{rival}: {leads:?}");
    }
}

#[test]
fn each_machine_tells_the_habit_afterwards() {
    let win_stay =
        |past: &[[bool; 2]]| past.last().is_none_or(|&[own, guess]| own == (own != guess));
    let session = against("random", 80, win_stay);
    let Part::Mosaic(sheet) = &session.scene(&View::of(Some(Player(0)))).parts[0] else { panic!() };
    let words = sheet.tiles.iter().map(|tile| tile.text.as_str()).collect::<Vec<_>>().join(" ");
    for start in ["Shannon: When you had", "SEER: When your rival had", "Blackwell: You showed"] {
        assert!(words.contains(start), "{words}");
    }
    let habits = ["Mixture: After winning, you stayed", "Mixture: After losing, you changed"];
    assert!(habits.iter().any(|habit| words.contains(habit)), "{words}");
    assert!(hit_rate(&against("best", 80, win_stay)) > 0.85);
}

#[test]
fn cfr_finds_that_a_short_game_is_even() {
    let study = reckon(&open("pennies:rounds=3", ""), None, &Budget::nodes(10));
    assert_eq!([found(&study, "value"), found(&study, "exploitability")], [0.0, 0.0]);
}
