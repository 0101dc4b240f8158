use kempelen_core::Turn;
use kempelen_search::Budget;
use kempelen_session::Sample;
use kempelen_testkit::{analyse, odds};

use crate::{at, play, refusal, registry, text};

const SIX: [&str; 6] = ["bayesian", "reader", "fair", "index", "aspirer", "images"];

/// The antes, and these hands dealt a card at a time.
fn dealt(hands: &[&str]) -> String {
    let cards = (0..5).flat_map(|at| hands.iter().map(move |hand| &hand[2 * at..2 * at + 2]));
    "ante ".repeat(hands.len()) + &cards.collect::<Vec<_>>().join(" ")
}

#[test]
fn side_pots_go_to_those_who_paid_into_them() {
    let cards = dealt(&["AsAh9d5c2s", "AdAc9h5d2h", "KsKh8d4c3s", "QsQh7d4d3h"]);
    let betting = "bet raise raise raise call call call pat pat pat pat check check bet raise call call raise raise call";
    let game =
        at("draw-poker:players=4,ante=2,hands=1", &format!("stacks=20+20+50+50 {cards} {betting}"));
    assert_eq!(game.outcome().unwrap().payoffs, [20.0, 20.0, 10.0, -50.0]);
}

#[test]
fn hands_rank_as_in_poker() {
    let rising = [
        "7s5h4d3c2s",
        "AhKdQcJd9h",
        "2s2h5d4c3s",
        "2d2cAs4h3h",
        "3s3h2d2cAd",
        "KsKh4d4c2s",
        "2h2d2c4s3d",
        "As2s3h4h5c",
        "2d3d4c5s6s",
        "7h5h4h3h2h",
        "2s2d2c3s3d",
        "4s4h4d4c2h",
        "As2s3s5s4s",
    ];
    let disjoint = |pair: &[&str]| {
        pair[0].as_bytes().chunks(2).all(|card| !pair[1].as_bytes().chunks(2).any(|it| it == card))
    };
    let pairs = (0..rising.len())
        .flat_map(|low| (low + 1..rising.len()).map(move |high| [rising[low], rising[high]]));
    let pairs: Vec<_> = pairs.filter(|pair| disjoint(pair)).collect();
    assert!(pairs.len() > 15);
    for pair in pairs {
        let game =
            at("draw-poker:hands=1", &format!("{} check check pat pat check check", dealt(&pair)));
        assert_eq!(game.outcome().unwrap().payoffs, [-1.0, 1.0], "{pair:?}");
    }
}

#[test]
fn wrong_actions_are_refused_with_the_reason() {
    let cards = dealt(&["AsAh9d5c2s", "KsKh8d4c3s"]);
    for (actions, fault) in [
        ("bet raise raise raise raise", "choose from: fold call"),
        ("check check draw:Ks", "you do not hold Ks"),
        ("check check draw:Ah9d5c2s", "at most 3"),
        ("check check draw:2s Kh", "Kh has been dealt already"),
    ] {
        assert!(refusal("draw-poker", &format!("{cards} {actions}")).contains(fault), "{actions}");
    }
}

#[test]
fn a_seat_sees_draws_counted_and_only_the_cards_that_were_shown() {
    let hand = format!("{} check check draw:9d5c 7s 7h pat", dealt(&["AsAh9d5c2s", "KsKh8d4c3s"]));
    assert!(text(&at("draw-poker", &hand), Some(1)).ends_with("? 3s check check draw:?? ? ? pat"));
    assert_eq!(
        text(&at("draw-poker", &format!("{hand} bet fold")), Some(1)),
        "hand=1:1:2:?,-1:0:0:fold stacks=201+199 button=0"
    );
    assert!(
        text(&at("draw-poker", &format!("{hand} bet call")), Some(1))
            .starts_with("hand=5:1:2:AsAh7s7h2s,")
    );
}

#[test]
fn one_seed_deals_the_same_hands_whatever_is_played() {
    let first_cards = |agents: &[&str]| {
        let game = play("draw-poker:hands=6", 3, agents);
        let actions: Vec<_> = game.history().map(|(_, action)| action.to_owned()).collect();
        actions
            .windows(12)
            .filter(|it| it[1] == "ante" && it[0] == "ante")
            .map(<[_]>::to_vec)
            .collect::<Vec<_>>()
    };
    assert_eq!(first_cards(&["best", "fair"]), first_cards(&["random", "images"]));
}

#[test]
fn the_fair_player_never_bluffs_and_the_others_adapt() {
    let hand = format!("{} check check pat pat", dealt(&["7s5h4d3c2s", "TsTh8d4c3s"]));
    let choice = |agent: &str, past: &str, actions: &str| {
        analyse(&at("draw-poker:hands=99", &format!("{} {hand} {actions}", past.repeat(40))), agent)
            .best()
            .clone()
    };
    let [bluffer, rock] = [
        "hand=-5:1:0:7s5h4d3c2s,5:0:3:TsTh8d4c3s ",
        "hand=5:1:0:AsKsQsJs9s,-5:0:3:TsTh8d4c3s hand=-1:0:-:fold,1:1:-:? ",
    ];
    for past in ["", bluffer, rock] {
        assert_eq!(choice("fair", past, ""), "check");
    }
    for agent in ["bayesian", "reader"] {
        assert_eq!(choice(agent, rock, "bet"), "fold", "{agent}");
    }
    let reasons = |agent: &str, past: &str| {
        analyse(&at("draw-poker:hands=99", &format!("{} {hand} bet", past.repeat(40))), agent)
            .reasons
    };
    for agent in ["bayesian", "reader", "aspirer"] {
        assert_ne!(reasons(agent, bluffer), reasons(agent, rock), "{agent}");
    }
    let image = |past: &str| {
        analyse(&at("draw-poker:hands=99", &format!("{} {hand}", past.repeat(40))), "images")
            .reasons[1]
            .clone()
    };
    assert!(image(rock).contains("caught bluffing") && image(bluffer).contains("thought loose"));
}

#[test]
fn best_beats_each_of_the_six_over_duplicate_deals() {
    for other in SIX {
        let mut won = Sample::default();
        for seed in 0..100 {
            let payoff = |seat: usize| {
                play(
                    "draw-poker:hands=100,stack=1000",
                    seed,
                    &[["best", other], [other, "best"]][seat],
                )
                .outcome()
                .unwrap()
                .payoffs[seat]
            };
            won.add(payoff(0) + payoff(1));
        }
        let won = won.beside(other, None);
        assert!(won.simulated > 1.96 * won.error, "{won:?}");
    }
}

#[test]
fn training_writes_a_strategy_that_plays_and_is_checked() {
    let (folder, session) =
        (tempfile::tempdir().unwrap(), registry().open("draw-poker", 0).unwrap());
    let file = folder.path().join("small.bin").display().to_string();
    let offer = session.position().offer();
    offer.tools[0]
        .run(session.position(), &["40000".into(), file.clone()], &Budget::default())
        .unwrap();
    let facing = |hand| at("draw-poker", &format!("{} bet", dealt(&["KsKh8d4c3s", hand])));
    let choice = |hand| analyse(&facing(hand), &format!("best:weights={file}"));
    assert!(choice("AsAh9d5c2s").reasons[0].starts_with("How often"));
    assert!(choice("AsAh9d5c2s").best() != "fold" && choice("Js9h7d5c2s").best() == "fold");
    let mut bytes = std::fs::read(&file).unwrap();
    bytes[200] ^= 1;
    std::fs::write(&file, bytes).unwrap();
    assert!(
        offer
            .roster
            .recruit(&format!("best:weights={file}"))
            .err()
            .unwrap()
            .to_string()
            .contains("damaged")
    );
}

#[test]
fn a_long_session_keeps_every_chip() {
    let study = odds(&at("draw-poker", "button=1"), 3000);
    assert!(study.comparisons[..6].iter().map(|it| it.simulated).sum::<f64>().abs() < 1e-9);
    let game = play("draw-poker:players=6,hands=2000,stack=40", 1, &SIX);
    assert_eq!(
        (game.turn(), game.outcome().unwrap().payoffs.iter().sum::<f64>()),
        (Turn::Over, 0.0)
    );
    assert!(game.outcome().unwrap().payoffs.contains(&-40.0));
}
