//! The small pokers' payoffs, secrets, values and players.

use kempelen_core::scene::View;
use kempelen_core::{Player, Turn};
use kempelen_search::Budget;
use kempelen_session::{Analysis, Request, Session, Thinker};
use kempelen_testkit::{found, odds, reckon};

use crate::registry;

fn hand(moves: &str) -> Session {
    let is_leduc = moves.chars().nth(1).is_some_and(char::is_lowercase);
    let mut session = registry().open(if is_leduc { "leduc" } else { "kuhn" }, 0).unwrap();
    session.play_all(moves.split_whitespace()).unwrap();
    session
}

fn decide(session: &Session) -> Analysis {
    let recruit = session.position().offer().roster.recruit("best:lines=2").unwrap();
    Thinker::new(&recruit, 3, Player(0))
        .act(session, Request { trace: Some(100), ..Request::default() })
        .unwrap()
}

#[test]
fn they_conform() {
    kempelen_testkit::conform(&registry(), "kuhn", 100, 1);
    kempelen_testkit::conform(&registry(), "leduc", 10, 1);
}

#[test]
fn each_way_of_betting_pays_as_the_rules_say() {
    for (betting, high, low) in [
        ("check check", 1, -1),
        ("bet call", 2, -2),
        ("bet fold", 1, 1),
        ("check bet fold", -1, -1),
        ("check bet call", 2, -2),
    ] {
        let payoffs = ["K Q", "J Q"]
            .map(|cards| hand(&format!("{cards} {betting}")).outcome().unwrap().payoffs[0]);
        assert_eq!(payoffs, [high, low].map(f64::from), "{betting}");
    }
    assert_eq!(
        [hand("K").turn(), hand("K J check bet").turn()],
        [Turn::Chance, Turn::Player(Player(0))]
    );
}

#[test]
fn hands_that_differ_only_in_the_unseen_card_look_and_play_the_same() {
    let (view, [one, other]) = (View::of(Some(Player(1))), ["J Q bet", "K Q bet"].map(hand));
    assert_eq!(one.position().text(&view), "? Q bet");
    assert_eq!(
        (one.scene(&view), one.log(&view, 9), decide(&one)),
        (other.scene(&view), other.log(&view, 9), decide(&other))
    );
    assert_eq!(
        ["J Q bet fold", "J Q bet call"].map(|moves| hand(moves).position().text(&view)),
        ["? Q bet fold", "J Q bet call"]
    );
}

#[test]
fn best_knows_what_its_card_is_worth() {
    assert_eq!(decide(&hand("Q K bet")).report.best(), "call");
    assert_eq!(decide(&hand("Q J bet")).report.best(), "fold");
    // The bettor has the king three times in four, so a call loses a chip, as a fold does.
    let report = decide(&hand("K Q bet")).report;
    assert!(report.lines.iter().all(|line| (line.value + 1.0).abs() < 0.01), "{report:?}");
}

#[test]
fn leduc_pays_as_the_rules_say() {
    for (moves, payoff) in [
        ("Js Kh check check Jh check check", 1),
        ("Js Kh bet raise call Qh check bet raise call", -13),
        ("Ks Kh bet call Qh bet call", 0),
        ("Js Kh bet call Qh bet raise fold", -7),
        ("Js Kh check bet raise fold", 3),
    ] {
        assert_eq!(hand(moves).outcome().unwrap().payoffs[0], f64::from(payoff), "{moves}");
    }
    assert!(hand("Js Kh bet raise").play("raise").is_err());
}

#[test]
fn kuhns_value_is_an_eighteenth_against_the_opener() {
    let study = reckon(&hand(""), None, &Budget::default());
    assert!((found(&study, "value") + 1.0 / 18.0).abs() < 1e-6);
    assert!(found(&study, "exploitability") < 2e-5);
    // Kuhn's equilibria: the opener bets the king three times as often as the jack; the dealer has no choice.
    let share = |seat: usize, view: &str, action: &str| {
        study.findings[1].1[seat][view][action].as_f64().unwrap()
    };
    assert!((share(0, "K ?", "bet") - 3.0 * share(0, "J ?", "bet")).abs() < 1e-3);
    for (view, action) in [("? J check", "bet"), ("? Q bet", "call")] {
        assert!((share(1, view, action) - 1.0 / 3.0).abs() < 1e-3, "{view}");
    }
}

#[test]
fn leduc_converges_as_published() {
    let solved = |iterations| {
        reckon(&registry().open("leduc", 0).unwrap(), None, &Budget::nodes(iterations))
    };
    // One iteration leaves both playing uniformly. These are OpenSpiel's figures.
    assert!((found(&solved(1), "exploitability") - 2.373_611).abs() < 1e-6);
    let study = solved(1000);
    assert!((2e-4..3e-4).contains(&found(&study, "exploitability")));
    assert!((found(&study, "value") + 0.0856).abs() < 1e-4);
    let sets = |seat: usize| study.findings[1].1[seat].as_object().unwrap().len();
    assert_eq!(sets(0) + sets(1), 936);
}

#[test]
fn play_at_the_equilibrium_wins_its_value() {
    for name in ["kuhn", "leduc"] {
        assert!(odds(&registry().open(name, 0).unwrap(), 300_000).comparisons[0].error < 0.01);
    }
}
