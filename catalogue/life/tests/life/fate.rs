//! What patterns become.

use kempelen_search::Budget;
use kempelen_session::Position;
use serde_json::{Value, json};

use crate::{open, read};

pub fn fate(position: &dyn Position) -> Value {
    let findings = position.offer().tools[0].run(position, &[], &Budget::default()).unwrap();
    findings.into_iter().collect()
}

fn of(pattern: &str) -> Value {
    fate(open(&format!("life:pattern={pattern}")).position())
}

#[test]
fn the_r_pentomino_settles_into_its_known_ash() {
    let found = of("r-pentomino");
    assert_eq!(found["summary"], "It settles at generation 1103 with 116 cells.");
    let census = json!({"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "ship": 1, "loaf": 1});
    assert_eq!(found["census"], census);
}

#[test]
fn each_built_in_object_has_its_period_and_its_name() {
    let still = ["block", "tub", "pond", "snake", "beehive", "boat", "loaf"].map(|it| (it, 1));
    let blinking = ["blinker", "toad", "beacon", "clock"].map(|it| (it, 2));
    let longer = [("pulsar", 3), ("pentadecathlon", 15)];
    for (name, period) in [&still[..], &blinking, &longer].concat() {
        let (found, kind) = (of(name), if period == 1 { "still" } else { "oscillator" });
        let said = json!([found["fate"], found["generation"], found["period"], found["census"]]);
        assert_eq!(said, json!([kind, 0, period, { name: 1 }]));
    }
}

#[test]
fn spaceships_have_a_shift_and_a_gun_grows() {
    for (name, shift) in [("glider", [1, 1]), ("lightweight-spaceship", [2, 0])] {
        let found = of(name);
        let said = json!([found["fate"], found["period"], found["shift"]]);
        assert_eq!(said, json!(["spaceship", 4, shift]));
    }
    let gun = of("gosper-gun");
    assert_eq!(json!([gun["fate"], gun["period"], gun["growth"]]), json!(["grows", 30, 5]));
}

#[test]
fn the_pentadecathlon_eats_its_glider() {
    let found = of("pentadecathlon-eating");
    assert_eq!(found["census"], json!({ "pentadecathlon": 1 }));
    assert!(found["generation"].as_u64() > Some(15));
}

#[test]
fn methuselahs_last_as_long_as_is_published() {
    assert_eq!(of("diehard")["summary"], "It dies out at generation 130.");
    assert_eq!(of("acorn")["summary"], "It settles at generation 5206 with 633 cells.");
}

#[test]
fn a_glider_that_will_hit_something_has_not_settled() {
    let far = read("life", "bo$2bo$3o500$503b2o$503b2o!").unwrap();
    assert!(fate(&*far)["generation"].as_u64() > Some(1900));
    let round = fate(open("life:pattern=glider,rule=B3/S23:T10,10").position());
    assert_eq!(round["census"], json!({ "glider": 1 }));
}
