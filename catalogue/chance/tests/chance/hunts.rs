use kempelen_core::Player;
use kempelen_core::scene::{Part, View};
use kempelen_testkit::{analyse, found, odds};

use crate::{Runs, from, mean_payoff, open, quantity, refusal, registry, text};

const FLEET: &str = "A1-E1 A2-D2 A3-C3 A4-C4 A5-B5";

#[test]
fn a_still_ship_is_where_the_reports_say() {
    let mut session = open("ship-hunt:ship=still,radius=0", "");
    let mut fitting: Vec<_> = (0..66).flat_map(|x| (0..66).map(move |y| (x, y))).collect();
    for (x, y) in [(0, 0), (65, 0), (20, 65)] {
        session.play(&format!("{x},{y}")).unwrap();
        let distance = quantity(&session, "distance");
        fitting.retain(|&(own_x, own_y)| {
            f64::from(own_x - x).hypot(f64::from(own_y - y)).round() == distance
        });
        assert_eq!(session.scene(&View::default()).gauges[2].value, fitting.len() as f64);
    }
    assert!((1..=3).contains(&fitting.len()));
    let sinks = |&(x, y): &(i32, i32)| {
        let mut session = session.clone();
        session.play(&format!("{x},{y}")).is_ok() && quantity(&session, "score") == 17.0
    };
    assert_eq!(fitting.iter().filter(|cell| sinks(cell)).count(), 1);
    assert!(refusal("ship-hunt", "66,0").contains("from 0 to 65"));
}

#[test]
fn a_sailing_ship_keeps_its_speed() {
    let mut speeds = Vec::new();
    for seed in 0..40 {
        let mut session = registry().open("ship-hunt:ship=sailing,radius=0", seed).unwrap();
        let mut distances = Vec::new();
        while session.play("0,0").is_ok() {
            distances.push(quantity(&session, "distance"));
        }
        let speed = session.scene(&View::default()).gauges.last().unwrap().value;
        // Each end of a step is rounded to a cell, and then its distance is.
        assert!(distances.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= speed + 2.42));
        speeds.push(speed);
    }
    assert_eq!(
        [speeds.iter().copied().reduce(f64::min), speeds.iter().copied().reduce(f64::max)],
        [Some(0.5), Some(3.5)]
    );
}

#[test]
fn the_hunts_adviser_scores_what_its_tree_says() {
    let study = odds(&open("ship-hunt", ""), 150);
    assert!(found(&study, "sunk") > 0.99);
    let (score, error) = Runs::of("ship-hunt", 60).mean("score");
    assert!((score - study.comparisons[0].exact.unwrap()).abs() < 4.5 * error);
    odds(&open("ship-hunt:ship=still,radius=0,shots=4", ""), 3000);
}

#[test]
fn a_fleet_is_seen_only_as_it_sinks() {
    let session = open("battleship", &format!("{FLEET} {FLEET} A5 J10 A1 J9 B5"));
    let seen = session.position().text(&View::of(Some(Player(0))));
    assert!(seen.ends_with(" ?,?,?,?,A5-B5 A1*,A5*,B5* J9,J10"), "{seen}");
    assert_eq!(text(&from("battleship", &text(&session))), text(&session));
    for (moves, fault) in
        [("A1-A4", "ends of 5 cells"), ("A1-E1 B1-B4", "crosses"), ("K1-K5", "from A1 to J10")]
    {
        assert!(refusal("battleship", moves).contains(fault), "{moves}");
    }
    assert!(
        refusal("battleship", &format!("{FLEET} {FLEET} A1 A1 A1")).contains("fired at A1 before")
    );
}

#[test]
fn the_chart_counts_the_fleets_that_fit() {
    // All is sunk but the submarine, which has one hit at E5, with a miss at E4. It can lie in four ways.
    let [own, other] = [FLEET.replace(' ', ","), "A1-E1,A2-D2,A3-C3,E5-G5,A9-B9".to_owned()];
    let shots = "A1,B1,C1,D1,E1,A2,B2,C2,D2,A3,B3,C3,A9,B9,E5,E4";
    let misses: Vec<_> =
        (1..=8).flat_map(|row| ["I", "J"].map(|column| format!("{column}{row}"))).collect();
    let session = from("battleship", &format!("{own} {other} {shots} {}", misses.join(",")));
    assert!(analyse(&session, "best").reasons[0].starts_with("Exactly 4 fleets"));
    let Part::Mosaic(seas) = &session.scene(&View::of(Some(Player(0)))).parts[0] else { panic!() };
    let names = seas.tiles.iter().filter_map(|tile| tile.spot.as_ref()?.1.strip_prefix("Orange "));
    let chances: Vec<_> = names.filter(|name| name.ends_with('%')).collect();
    assert_eq!(chances, ["C5, 25%", "D5, 50%", "F5, 50%", "G5, 25%", "E6, 25%", "E7, 25%"]);
}

#[test]
fn every_fleet_is_counted_and_the_chart_beats_the_hunter() {
    let study = odds(&open("battleship", ""), 30);
    assert_eq!(found(&study, "fleets"), 30_093_975_536.0);
    assert!(study.comparisons[5].simulated < 53.0);
    assert!(mean_payoff(&open("battleship", ""), &["hunter", "random"], 30) > 0.7);
}
