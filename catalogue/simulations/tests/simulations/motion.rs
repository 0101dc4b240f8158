//! The lander, the orbit, the race, the chase and the shots.

use kempelen_search::Budget;

use crate::{Flown, after, assert_near, ends, fly, open, report, steer, value};

#[test]
fn the_lander_falls_as_published() {
    for (burns, time, speed) in
        [("0", 113.55, 6451.5), ("0 0 0 0 0 0 0 90 90 90 90 90 0", 136.11, 2872.8)]
    {
        let flown = fly("lander", burns);
        assert_near(flown.end("time"), time, 0.005);
        assert_near(flown.end("speed_kmh"), speed, 0.05);
        assert!(flown.run.reason.contains("crashes"));
    }
}

#[test]
fn the_autopilot_lands_perfectly_on_nearly_the_fuel_of_a_burn_that_may_start_at_any_moment() {
    // Small Euler steps, with a full burn from `start`: the fuel left, if it touches down too fast.
    let too_late = |start: f64| {
        let (mut height, mut speed, mut mass) =
            (120.0 - start - start * start / 2000.0, 1.0 + start / 1000.0, 33_075.0);
        while speed > 3.0 / 3600.0 {
            let slowing = 1.8 * 220.0 / (mass - 0.11) - 0.001;
            (height, speed, mass) =
                (height - speed / 1000.0 + slowing / 2e6, speed - slowing / 1000.0, mass - 0.22);
        }
        (height < 0.0).then_some((mass - 15_112.0) / 2.2)
    };
    let bound =
        too_late(kempelen_common::crossing(60.0, 90.0, |start| too_late(start).is_some())).unwrap();
    let flown = fly("lander", "best");
    assert!(flown.run.reason.contains("perfect") && flown.end("speed_kmh") <= 3.0 * 1.609_344);
    assert!(
        (bound - 10.0..=bound).contains(&flown.end("fuel_kg")),
        "{} of {bound}",
        flown.end("fuel_kg")
    );
}

#[test]
fn a_touch_within_a_step_is_a_landing_and_each_kind_is_named() {
    // A little less braking in the autopilot's first burn brings the craft in a little faster.
    let burns = fly("lander", "best").run.controls;
    let first = burns.iter().position(|burn| burn != "0").unwrap();
    for (less, kind) in [(0.0005, "a good landing"), (0.02, "damaged"), (1.0, "crashes")] {
        let mut burns = burns.clone();
        burns[first] = (burns[first].parse::<f64>().unwrap() - less).to_string();
        let flown = fly("lander", &burns.join(" "));
        assert!(
            flown.run.reason.contains(kind) && flown.end("time") < 146.0,
            "{}",
            flown.run.reason
        );
    }
}

#[test]
fn the_autopilot_saves_a_landing_that_was_begun_badly() {
    let mut session = after("lander", 0, "20 0 0 30 0");
    while session.outcome().is_none() {
        session.play(kempelen_testkit::analyse(&session, "best").best()).unwrap();
    }
    assert!(session.outcome().unwrap().reason.contains("perfect"));
}

#[test]
fn a_coasting_craft_keeps_its_energy_and_keplers_period() {
    let period = std::f64::consts::TAU * (2037.4f64.powi(3) / 4902.8).sqrt();
    for (spec, coast) in [("orbit", "0,0"), ("orbit:dimensions=3", "0,0,0")] {
        assert_near(fly(spec, coast).end("time"), period, 0.01);
    }
    let flown = fly("orbit:dimensions=3", &format!("{}0,0,0", "1,0,0.3 ".repeat(20)));
    let energy = flown.column("energy");
    assert!(
        energy[20] > energy[0] + 0.1 && flown.column("altitude_km").iter().any(|&it| it > 800.0)
    );
    energy[20..].iter().for_each(|later| assert_near(*later, energy[20], 1e-9));
}

#[test]
fn a_flight_ends_on_the_ground_in_space_or_near_a_pole() {
    let crashed = fly("orbit", "-1,0");
    assert!(crashed.run.reason.contains("hits the Moon"));
    assert_near(crashed.end("altitude_km"), 0.0, 1e-6);
    assert!(fly("orbit", "1,0").run.reason.contains("lost"));
    assert_near(fly("orbit:dimensions=3", "0,0,1").end("latitude"), 40.0, 1e-6);
}

#[test]
fn the_autopilot_goes_round_with_any_engine_from_any_height() {
    for settings in
        ["thrust=0.1,height=50", "thrust=3,height=1000", "thrust=3,height=50,dimensions=3"]
    {
        let flown = fly(&format!("orbit:{settings}"), "best");
        assert!(flown.run.reason.starts_with("round the Moon"), "{settings}: {}", flown.run.reason);
    }
}

#[test]
fn the_tyres_give_no_more_than_their_grip() {
    let [dry, wet] =
        ["grip=10", "grip=4"].map(|grip| fly(&format!("race:laps=1,track=snake,{grip}"), "best"));
    assert!(wet.end("time") > 1.3 * dry.end("time") && wet.run.reason.contains("level with"));
    assert!(dry.column("grip_used").iter().all(|&used| used <= 1.0 + 1e-9));
    assert!(
        dry.column("grip_used").iter().filter(|&&used| used > 0.9).count() > dry.run.rows.len() / 3
    );
    let braking =
        fly("race:track=oval,grip=5", &format!("{}0,-1", "0,1 ".repeat(60))).column("speed_kmh");
    assert_near(
        (braking[60] - braking[61]) / 3.6 * 30.0,
        5.0 + 0.003 * (braking[60] / 3.6).powi(2),
        1e-9,
    );
}

#[test]
fn flat_out_without_steering_finishes_no_race_in_time() {
    let flown = fly("race:laps=1", "0,1");
    assert!(flown.end("score") < -120.0, "{}", flown.run.reason);
}

#[test]
fn capture_is_forced_everywhere_just_beyond_isaacss_threshold() {
    for (settings, is_forced) in [
        ("speed=0.6,reach=0.17", false),
        ("speed=0.6,reach=0.22", true),
        ("speed=0.3,reach=0.1", true),
    ] {
        let session = open(&format!("pursuit:{settings}"), 0);
        let found = session.position().offer().tools[0]
            .run(session.position(), &[], &Budget::default())
            .unwrap();
        let forced = found[1].1.as_f64().unwrap();
        assert!(if is_forced { forced == 1.0 } else { forced < 0.05 }, "{settings}: {forced}");
        assert_eq!(found[3].1, is_forced);
    }
}

#[test]
fn each_side_wins_the_chase_that_theory_gives_it() {
    assert_eq!(ends(&open("pursuit", 0), "best", "caught", 10), [0.0; 10]);
    assert_eq!(ends(&open("pursuit:role=car", 0), "best", "caught", 10), [1.0; 10]);
    assert_near(fly("pursuit", "0,0").end("distance"), 1.7, 1e-9);
}

#[test]
fn keys_and_the_pointer_steer() {
    let [orbit, race, walker] = ["orbit:dimensions=3", "race", "pursuit"].map(|spec| open(spec, 0));
    assert_eq!(steer(&orbit, &["right", "down", "w"], None), "1,-1,1");
    assert_eq!(steer(&orbit, &[], Some((433.0 / 460.0, 375.0 / 420.0))), "0.5,0,0");
    assert_eq!(steer(&orbit, &[], Some((0.5, 0.5))), "0,0,0");
    assert_eq!(steer(&race, &["up", "left"], None), "-1,1");
    assert_eq!(steer(&race, &[], Some((0.1, 0.9))), "1,1");
    assert_eq!(steer(&walker, &["up"], Some((0.0, 0.0))), "0,1");
}

#[test]
fn the_autopilot_wins_every_round_at_the_first_try() {
    for spec in ["ricochet", "slingshot", "slingshot:air=true", "rider:after=1.5"] {
        assert_eq!(ends(&open(spec, 0), "best", "score", 4), [25.0; 4], "{spec}");
    }
}

/// The numbers that stand before `unit` in a text.
fn figures(text: &str, unit: &str) -> Vec<f64> {
    let pieces: Vec<_> = text.split(unit).collect();
    pieces[..pieces.len() - 1].iter().filter_map(|it| it.rsplit(' ').next()?.parse().ok()).collect()
}

#[test]
fn the_quickest_ride_has_equal_angles_or_obeys_the_law_of_refraction() {
    for (seed, speed) in [(0, 1.0), (1, 1.0), (2, 1.5), (3, 0.6)] {
        let mut session = open(&format!("rider:after={speed}"), seed);
        session.play(kempelen_testkit::analyse(&session, "best").best()).unwrap();
        let [first, second] = figures(&report(&session), "°")[..] else {
            panic!("{}", report(&session))
        };
        assert_near(first.to_radians().cos() * speed, second.to_radians().cos(), 0.005);
    }
}

#[test]
fn the_formula_on_the_rules_page_slings_the_stone_through() {
    for seed in 0..5 {
        let session = open("slingshot", seed);
        let kempelen_core::scene::Part::Drawing(drawing) =
            &session.position().scene(&Default::default()).parts[0]
        else {
            panic!()
        };
        let [wall, gap] = figures(&drawing.description, " m ")[..] else {
            panic!("{}", drawing.description)
        };
        let angle = (2.0 * (gap - 2.0) / (wall + 2.5)).atan();
        let speed = (2.0 * 9.81 * (gap - 2.0)).sqrt() / angle.sin();
        let slung =
            after("slingshot", seed, &format!("{},{}", angle.to_degrees(), speed.min(50.0)));
        assert_eq!(value(&slung, "score"), 5.0, "{}", report(&slung));
    }
}

#[test]
fn later_tries_score_less_and_a_round_ends_after_the_last() {
    let mut session = after("ricochet:rounds=2,tries=3", 0, "0");
    session.play(kempelen_testkit::analyse(&session, "best").best()).unwrap();
    assert_eq!([value(&session, "score"), value(&session, "round")], [2.0, 2.0]);
    assert_eq!(Flown::new(&open("ricochet:rounds=2,tries=3", 0), "0", 0).run.steps, 6);
}
