//! Pong's physics, its controls and its players.

use kempelen_session::{RunPlan, run};

use crate::{registry, steer};

/// The rows of a whole match: points, points, score, longest rally, x, y, dx, dy, bat, bat.
fn play(settings: &str, agent: &str, seed: u64) -> Vec<Vec<f64>> {
    let session = registry().open(&format!("pong:{settings}"), seed).unwrap();
    let agent = session.position().offer().roster.recruit(agent).ok();
    run(&session, &RunPlan { agent, seed, keep_history: true, ..RunPlan::default() }, &|_| {})
        .unwrap()
        .rows
}

#[test]
fn it_conforms() {
    for spec in ["pong:points=2", "pong:opponent=human,bat=6,points=1"] {
        kempelen_testkit::conform(&registry(), spec, 2, 50);
    }
}

#[test]
fn the_ball_stays_in_the_court_and_never_passes_through_a_bat() {
    let rows = play("opponent=master,points=3", "best", 1);
    assert!(rows.iter().any(|row| row[6].abs() > 4.0), "the ball should get fast");
    for pair in rows.windows(2) {
        let (before, after) = (&pair[0], &pair[1]);
        assert!((0.0..=160.0).contains(&after[4]) && (1.5..=98.5).contains(&after[5]), "{after:?}");
        if before[4] <= 152.0 && after[4] > 152.0 {
            let gap = (before[5] - after[9]).abs().max((after[5] - after[9]).abs());
            assert!(gap > 10.5 - after[7].abs(), "it went through the bat: {before:?} {after:?}");
        }
    }
}

#[test]
fn the_autopilot_beats_every_opponent_and_the_stronger_last_longer() {
    let steps = ["novice", "casual", "club", "expert", "master"].map(|opponent| {
        let matches = (0..4).map(|seed| play(&format!("opponent={opponent}"), "best", seed));
        let won = matches.inspect(|rows| assert_eq!(rows[rows.len() - 1][0], 5.0, "{opponent}"));
        won.map(|rows| rows.len()).sum::<usize>()
    });
    assert!(steps.is_sorted(), "{steps:?}");
    assert_eq!(play("opponent=master", "random", 0).pop().unwrap()[1], 5.0);
}

#[test]
fn keys_and_the_pointer_push_the_bats() {
    let [alone, pair] =
        ["pong", "pong:opponent=human"].map(|spec| registry().open(spec, 0).unwrap());
    assert_eq!(steer(&alone, &[], None), "0");
    assert_eq!(steer(&alone, &["up"], Some((0.5, 0.9))), "-1");
    assert_eq!(steer(&alone, &[], Some((0.5, 0.508))), "0.5");
    assert_eq!(steer(&pair, &["s", "up"], None), "1,-1");
}
