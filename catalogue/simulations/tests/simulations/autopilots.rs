//! What holds of every simulation.

use kempelen_core::scene::View;
use kempelen_session::{Record, Verbs};

use crate::{Flown, ends, mean, open, refusal, registry};

/// Each spec, and the seeds over which its agents are compared.
const ALL: [(&str, u64); 22] = [
    ("lander", 1),
    ("orbit", 1),
    ("orbit:dimensions=3", 1),
    ("race:laps=1", 1),
    ("pursuit", 8),
    ("pursuit:role=car", 16),
    ("ricochet", 4),
    ("slingshot", 4),
    ("rider", 4),
    ("cattle", 1),
    ("world3", 1),
    ("economy", 40),
    ("treasury", 12),
    ("company", 6),
    ("stocks", 60),
    ("hamurabi", 12),
    ("king", 10),
    ("civil-war", 8),
    ("star-trek", 20),
    ("diploma", 60),
    ("football", 400),
    ("small-talk", 2),
];

#[test]
fn they_conform() {
    let variants = [
        "slingshot:air=true",
        "pursuit:view=map,opponent=naive,seconds=5",
        "company:people=3,rivals=best,rounds=2",
        "civil-war:generals=2,battles=1+10",
        "star-trek:cloaked=9,packs=true",
        "economy:gamma=3,alpha=3",
    ];
    for spec in ALL.map(|(spec, _)| spec).into_iter().chain(variants) {
        let is_long = ["orbit", "race", "pursuit", "world3"].iter().any(|it| spec.starts_with(it));
        let (playthroughs, stride) = if is_long { (1, 100) } else { (4, 3) };
        kempelen_testkit::conform(&registry(), spec, playthroughs, stride);
    }
}

#[test]
fn each_autopilot_clearly_beats_the_naive_policy() {
    for (spec, seeds) in ALL {
        let session = open(spec, 0);
        let [best, naive] = ["best", "naive"].map(|agent| ends(&session, agent, "score", seeds));
        let gains: Vec<f64> = best.iter().zip(naive).map(|(best, naive)| best - naive).collect();
        let (gain, error) = mean(&gains);
        assert!(gain > 3.0 * error, "{spec}: it gains {gain} ± {error}");
    }
}

#[test]
fn no_constant_policy_comes_near_the_autopilot_where_the_constants_are_ours() {
    let grid = |axes: &[&[f64]]| {
        let longer = |groups: Vec<String>, axis: &&[f64]| {
            groups
                .iter()
                .flat_map(|it| axis.iter().map(move |value| format!("{it},{value}")))
                .collect()
        };
        axes.iter()
            .fold(vec![String::new()], longer)
            .iter()
            .map(|it| it[1..].to_owned())
            .collect::<Vec<_>>()
    };
    let shares = [-1.0, -0.7, -0.3, 0.0, 0.3, 0.7, 1.0];
    let cases = [
        ("orbit", 1, 200.0, grid(&[&shares, &shares])),
        ("economy", 20, 2.0, grid(&[&[-1.0, -0.3, 0.0, 0.1, 0.2, 0.3, 0.5, 1.0]])),
        (
            "treasury",
            12,
            2.0,
            grid(&[&[18.0, 22.0, 24.0, 26.0, 28.0, 32.0], &[20.0, 24.0, 26.0, 28.0, 32.0]]),
        ),
        (
            "company",
            3,
            5000.0,
            grid(&[
                &[26.0, 30.0, 34.0, 38.0],
                &[700.0, 900.0],
                &[0.0],
                &[2500.0, 5000.0],
                &[1e3, 3e3],
            ]),
        ),
        ("diploma", 100, 8.0, grid(&[&[4.0, 5.0], &[1.0], &[2.0, 3.0]])),
        (
            "football",
            300,
            0.2,
            ["defend", "counter", "pass", "press", "attack"].map(String::from).into(),
        ),
        (
            "world3",
            1,
            2.0,
            grid(&[
                &[0.0, 0.9],
                &[0.0, 0.9],
                &[0.0, 1.0],
                &[1.0],
                &[0.0, 1.0],
                &[2.0, 4.0],
                &[0.43, 0.6],
            ]),
        ),
    ];
    for (spec, seeds, margin, policies) in cases {
        let session = open(spec, 0);
        let best = mean(&ends(&session, "best", "score", seeds)).0;
        for policy in policies {
            let score = mean(&ends(&session, &policy, "score", seeds)).0;
            assert!(score + margin < best, "{spec}: {policy} scores {score}, and `best` {best}");
        }
    }
}

#[test]
fn a_control_that_is_no_number_or_out_of_range_is_refused_with_its_range() {
    for (spec, _) in ALL {
        let session = open(spec, 0);
        let Verbs::Model(model) = session.position().verbs() else { panic!("it is a model") };
        let controls = model.narrowed().unwrap_or(model.controls().to_vec());
        let rest: String =
            controls[1..].iter().map(|it| format!(",{}", it.default.as_ref().unwrap())).collect();
        for bad in ["NaN", "inf", "-1e12", "ten"].into_iter().filter(|_| !model.reads_lines()) {
            let message = refusal(&session, &format!("{bad}{rest}"));
            assert!(message.contains(&controls[0].kind.to_string()), "{spec}: {message}");
        }
    }
}

#[test]
fn real_time_play_replays_exactly_from_its_record() {
    for spec in ["orbit:dimensions=3", "race:laps=1", "pursuit:role=car"] {
        let mut session = open(spec, 5);
        let flown = Flown::new(&session, "best", 5);
        flown.run.controls.iter().for_each(|group| session.play(group).unwrap());
        let record = Record::parse(&Record::of(&session, Vec::new()).to_json()).unwrap();
        let replayed = record.replay(&registry()).unwrap();
        assert_eq!(
            replayed.position().text(&View::default()),
            flown.run.last().text(&View::default())
        );
        assert!(replayed.outcome().is_some(), "{spec}");
    }
}
