//! The cattle farm, the world, and the two national economies.

use crate::{after, assert_near, fly, open, refusal, value};

#[test]
fn the_farm_scores_as_published_and_the_search_beats_the_record() {
    for (sale, score) in [("10,20,25", 497.5), ("10,0,60", 1600.0), ("0,0,80", 2652.5)] {
        assert_eq!(fly("cattle", sale).end("score"), score);
    }
    assert_eq!(fly("cattle:young=10,adult=20,old=25", "next").end("score"), 497.5);
    let best = fly("cattle", "best");
    assert_eq!((best.end("score"), best.run.controls), (2687.5, vec!["0,0,82".to_owned(); 10]));
}

#[test]
fn a_farm_fails_either_way_and_keeps_to_its_contract() {
    assert!(fly("cattle", "0,0,0").run.reason.contains("beyond 700"));
    assert!(fly("cattle", "0,0,90").run.reason.contains("cannot deliver"));
    assert_eq!(fly("cattle", "0,0,90").end("score"), -20_000.0);
    assert!(refusal(&after("cattle", 0, "0,0,80"), "0,0,81").contains("from 80 to 80"));
}

#[test]
fn the_standard_run_is_within_two_percent_of_pyworld3() {
    // From pyworld3 1.1, in 1950, 2000, 2050 and 2100.
    let expected = [
        ("population", [2.6074e9, 5.6435e9, 6.2376e9, 3.9769e9]),
        ("food_per_capita", [398.25, 495.12, 256.57, 235.75]),
        ("industrial_output_per_capita", [152.0, 351.75, 89.381, 10.711]),
        ("services_per_capita", [214.98, 515.99, 264.63, 57.567]),
        ("pollution", [0.48759, 3.5301, 7.592, 0.60187]),
        ("resources", [0.96128, 0.68802, 0.19605, 0.15202]),
        ("life_expectancy", [38.466, 54.735, 38.994, 27.763]),
    ];
    let flown = fly("world3", "next");
    for (name, values) in expected {
        let column = flown.column(name);
        (1..).zip(values).for_each(|(at, value)| assert_near(column[50 * at], value, 0.02 * value));
    }
}

#[test]
fn policies_wait_for_their_year_and_more_resources_bring_pollution() {
    let [usual, thrifty] =
        ["next", "0.75,0,0,0,0,4,0.43"].map(|it| fly("world3", it).column("resources"));
    assert!(usual[..=75] == thrifty[..=75] && thrifty[120] > usual[120]);
    let peak = |spec| fly(spec, "next").column("pollution").into_iter().fold(0.0, f64::max);
    assert!(peak("world3:resources=2") > 3.0 * peak("world3"));
}

#[test]
fn every_extreme_of_the_world_stays_finite() {
    for corner in 0..128 {
        let ends =
            [(0.0, 0.9), (0.0, 0.9), (0.0, 1.0), (0.0, 1.0), (0.0, 1.0), (2.0, 5.0), (0.3, 0.6)];
        let levers: Vec<_> = (0..7)
            .map(|at| if corner >> at & 1 == 0 { ends[at].0 } else { ends[at].1 }.to_string())
            .collect();
        let flown = fly(
            ["world3:from=1900,resources=10", "world3:resources=0.25"][corner / 3 % 2],
            &levers.join(","),
        );
        assert!(flown.run.rows.iter().flatten().all(|it| it.is_finite()), "{levers:?}");
        assert!(flown.column("population").iter().all(|&it| it > 0.0), "{levers:?}");
    }
}

#[test]
fn money_moves_consumption_at_once_and_in_the_end_only_prices() {
    let [fixed, eased] = ["0", "5 0"].map(|it| fly("economy:noise=0,quarters=400,gamma=0.03", it));
    assert_near(eased.column("consumption")[1] - fixed.column("consumption")[1], 0.4 * 5.0, 1e-9);
    assert_near(eased.end("prices"), 5.0, 0.01);
    assert_near(eased.end("consumption"), 0.0, 0.01);
}

#[test]
fn a_diverging_economy_stops_and_says_so() {
    let flown = fly("economy:gamma=1,quarters=400", "0");
    assert!(flown.run.reason.contains("diverges") && flown.run.steps < 100, "{}", flown.run.reason);
    assert!(flown.run.rows.iter().flatten().all(|it| it.is_finite()));
    assert!(
        fly("economy:gamma=0.4", "best").end("score") > -10.0,
        "the autopilot tames what fixed money cannot"
    );
}

#[test]
fn the_nations_accounts_add_up_and_spending_trades_jobs_for_inflation() {
    let [lean, lavish] = ["18,25", "28,25"].map(|budget| after("treasury", 0, budget));
    for nation in [&lean, &lavish] {
        let uses =
            ["consumption", "investment", "spending", "balance"].map(|name| value(nation, name));
        assert_near(uses.iter().sum(), value(nation, "output"), 1e-9);
    }
    let rises = ["unemployment", "inflation", "balance", "debt"]
        .map(|name| value(&lavish, name) > value(&lean, name));
    assert_eq!(rises, [false, true, false, true]);
    assert!(refusal(&open("treasury", 0), "22,50").contains("from 10 to 45"));
}
