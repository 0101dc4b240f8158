use kempelen_testkit::{found, odds};

use crate::{Runs, make, open, quantity, refusal, registry, value};

#[test]
fn every_bet_has_the_houses_edge() {
    for (wheel, pockets, count) in [("european", 37.0, 157), ("american", 38.0, 161)] {
        let start = open(&format!("roulette:wheel={wheel}"), "");
        let orders = ["next", "leave", "watch"];
        let mut bets: Vec<_> =
            start.position().choices().0.into_iter().map(|choice| choice.action).collect();
        bets.retain(|bet| !bet.starts_with("chip:") && !orders.contains(&bet.as_str()));
        assert_eq!(bets.len(), count);
        for bet in bets {
            let mut session = start.clone();
            session.play(&format!("{bet}:1")).unwrap();
            let zeros = if bet == "0-00-1-2-3" { 3.0 } else { pockets - 36.0 };
            assert!((quantity(&session, "exact_edge") - zeros / pockets).abs() < 1e-12, "{bet}");
        }
        assert!((found(&odds(&start, 150_000), "edge") - (pockets - 36.0) / pockets).abs() < 1e-12);
    }
}

#[test]
fn bets_pay_as_the_table_says() {
    const RED: [u8; 18] = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36];
    let mut session = open("roulette:bankroll=1000000", "");
    for _ in 0..300 {
        let before = quantity(&session, "bankroll");
        session.play("RED:1+17:2+20-17:3+13-14-15:4+0-1-2-3:5+dozen3:6+column2:7+odd:8+high:9+31-32-33-34-35-36:10").unwrap();
        let number = quantity(&session, "number") as u8;
        let wins = [
            (RED.contains(&number), 2),
            (number == 17, 72),
            (number == 17 || number == 20, 54),
            ((13..=15).contains(&number), 48),
            (number <= 3, 45),
            (number >= 25, 18),
            (number % 3 == 2, 21),
            (number % 2 == 1, 16),
            (number >= 19, 18),
            (number >= 31, 60),
        ];
        let returned: i32 =
            wins.iter().filter(|(has_won, _)| *has_won).map(|(_, chips)| chips).sum();
        assert_eq!(quantity(&session, "bankroll") - before, f64::from(returned - 55), "{number}");
    }
}

#[test]
fn long_play_loses_the_edge_of_its_own_wheel() {
    for (wheel, edge) in [("european", 1.0 / 37.0), ("american", 2.0 / 38.0)] {
        let session = open(
            &format!("roulette:wheel={wheel},bankroll=1000000,spins=1000000"),
            "black:1x1000000",
        );
        assert!((quantity(&session, "edge") - edge).abs() < 0.0045, "{wheel}");
    }
}

#[test]
fn the_adviser_bets_on_worn_wheels_alone() {
    let (gain, error) = Runs::of("roulette:wear=0.3,spins=2000", 30).mean("score");
    assert!(gain > 5.0 * error && gain > 1000.0, "{gain} ± {error}");
    let fooled = (0..100).filter(|&seed| {
        let start = registry().open("roulette:spins=2000", seed).unwrap();
        quantity(&crate::play_out(&start, &["best"], seed), "staked") > 0.0
    });
    assert!(fooled.count() <= 4);
}

#[test]
fn bad_bets_are_refused_and_change_nothing() {
    for (spec, order, fault) in [
        ("roulette", "red:-5", "a stake must be a whole number from 1 to 1000000000, not `-5`"),
        ("roulette", "red:1+black:0", "not `0`"),
        ("roulette", "red:501", "limit is 500"),
        ("roulette", "red:500+odd:500+low:1", "more than the 0 that you have left"),
        ("roulette", "00", "not a bet on this table"),
        ("roulette", "3-4:1", "not a bet on this table"),
        ("roulette", "17-17", "not a bet on this table"),
        ("horse-race", "2:-1", "not `-1`"),
        ("horse-race", "7:1", "not a horse from 1 to 6"),
    ] {
        let mut session = open(spec, "");
        let (before, error) = (crate::text(&session), session.play(order).unwrap_err().to_string());
        assert!(error.contains(fault) && before == crate::text(&session), "{order}: {error}");
    }
    assert!(refusal("roulette:bankroll=-1", "").contains("from 1 to"));
    for (spec, fault) in [
        ("stake=-1", "from 1 to"),
        ("stake=5,limit=4", "less than the stake"),
        ("goal=100", "above the bankroll"),
    ] {
        assert!(
            make(&format!("staking:{spec}"), 0).err().unwrap().to_string().contains(fault),
            "{spec}"
        );
    }
}

#[test]
fn flat_stakes_follow_the_gamblers_ruin() {
    let work = make("staking:bankroll=10,goal=20,spins=5000,players=2", 0).unwrap();
    let ruin = 1.0 - 1.0 / (1.0 + (19f64 / 18.0).powi(10));
    assert!((value::<f64>(&*work, "flat_ruined_exact") - ruin).abs() < 1e-8);
    // By Wald's identity, the mean loss is a 37th of the mean spins.
    assert!((value::<f64>(&*work, "flat_spins_exact") - 37.0 * (20.0 * ruin - 10.0)).abs() < 1e-5);
}

#[test]
fn each_system_climbs_its_own_ladder() {
    // Each bankroll is just what four losses cost.
    let four_losses = (19f64 / 37.0).powi(4);
    for (system, settings) in [
        ("flat", "4"),
        ("martingale", "15"),
        ("martingale", "9,limit=3"),
        ("dalembert", "10"),
        ("fibonacci", "7"),
    ] {
        let ruined = |spins: u8| {
            let work =
                make(&format!("staking:spins={spins},players=2,bankroll={settings}"), 0).unwrap();
            value::<f64>(&*work, &format!("{system}_ruined_exact"))
        };
        assert!(ruined(3) == 0.0 && (ruined(4) - four_losses).abs() < 1e-12, "{system}");
    }
    // Labouchère stakes 5, 6, 7 and 8. It is ahead after two spins unless it lost the second.
    let work = |settings: &str| {
        make(&format!("staking:players=100000,bankroll=26,{settings}"), 0).unwrap()
    };
    assert!((value::<f64>(&*work("spins=4"), "labouchere_ruined") - four_losses).abs() < 0.004);
    assert!((value::<f64>(&*work("spins=2"), "labouchere_ahead") - 18.0 / 37.0).abs() < 0.007);
}

#[test]
fn crowds_fare_as_the_chains_say() {
    let work =
        make("staking:wheel=american,spins=300,bankroll=40,limit=16,players=20000", 0).unwrap();
    for system in ["flat", "martingale", "dalembert", "fibonacci", "labouchere"] {
        for (figure, tolerance) in
            [("ruined", 0.016), ("ahead", 0.016), ("spins", 4.0), ("edge", 0.005)]
        {
            let name = format!("{system}_{figure}");
            if system != "labouchere" || figure == "edge" {
                let [own, exact] =
                    [&name, &format!("{name}_exact")].map(|name| value::<f64>(&*work, name));
                assert!((own - exact).abs() < tolerance, "{name}: {own} and {exact}");
            }
        }
    }
}

#[test]
fn the_tote_keeps_its_take() {
    let start = open("horse-race:take=0.2,pool=100000", "");
    let shares = (1..=6).map(|horse| 1.0 / quantity(&start, &format!("pays_{horse}")));
    assert!((shares.sum::<f64>() - 1.0 / 0.8).abs() < 1e-9);
    // Whoever has nearly all of the pool on the winner gets back only what the tote leaves, or the stake.
    let session = open("horse-race:horses=2,pool=100,bankroll=2000000", "1:1000000+2:1000000");
    assert!((quantity(&session, "score") + 0.15 * 2e6).abs() < 200.0);
    assert!(session.position().prelude().len() > 50 && start.position().prelude().is_empty());
}

#[test]
fn horses_win_with_their_chances_and_the_adviser_beats_the_take() {
    let study = odds(&open("horse-race", ""), 30_000);
    let [favourite, outsider, adviser] = [6, 7, 8].map(|at| study.comparisons[at].exact.unwrap());
    assert!(outsider < favourite && favourite < 0.0 && adviser > 0.0, "{study:?}");
    let runs = Runs::of("horse-race:races=20", 600);
    let ((score, error), (expected, _)) = (runs.mean("score"), runs.mean("expected"));
    assert!(expected > 0.0 && (score - expected).abs() < 4.5 * error);
}
