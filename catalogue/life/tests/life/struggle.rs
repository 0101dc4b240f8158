//! The struggle's rules, its cycles and its theory.

use kempelen_session::{RunPlan, run, run_many};

use crate::{near, open, refusal};

/// The time and the three counts after each step.
fn history(settings: &str, steps: u64) -> Vec<Vec<f64>> {
    let plan = RunPlan { steps: Some(steps), keep_history: true, seed: 1, ..RunPlan::default() };
    run(&open(&format!("struggle:{settings}")), &plan, &|_| {}).unwrap().rows
}

#[test]
fn a_throw_turns_one_cell_into_the_next_kind() {
    let changes = [[1.0, 0.0, 0.0], [-1.0, 1.0, 0.0], [0.0, -1.0, 1.0], [0.0, 0.0, -1.0], [0.0; 3]];
    let rows = history("throws=1", 2000);
    let kind = |pair: &[Vec<f64>]| {
        changes.iter().position(|it| *it == [1, 2, 3].map(|k| pair[1][k] - pair[0][k])).unwrap()
    };
    let seen: std::collections::BTreeSet<_> = rows.windows(2).map(kind).collect();
    assert_eq!(seen.len(), changes.len());
}

#[test]
fn without_rabbits_there_is_only_grass_and_without_foxes_only_rabbits() {
    assert_eq!(history("start=0+0+50", 600).last().unwrap()[1..], [144.0, 0.0, 0.0]);
    assert_eq!(history("start=50+5+0", 600).last().unwrap()[1..], [0.0, 144.0, 0.0]);
    assert!(refusal("struggle:start=60+60+1").contains("at most 100"));
}

#[test]
fn rabbits_follow_grass_and_foxes_follow_rabbits() {
    let rows = history("", 4000).split_off(100);
    let mean = |k: usize| rows.iter().map(|row| row[k]).sum::<f64>() / rows.len() as f64;
    let means = [0, 1, 2, 3].map(mean);
    for (first, second) in [(1, 2), (2, 3)] {
        // A path that circles anticlockwise sweeps a positive area.
        let centred = |row: &[f64]| (row[first] - means[first], row[second] - means[second]);
        let pairs = rows.iter().zip(&rows[4..]).map(|(a, b)| (centred(a), centred(b)));
        let forward = pairs.filter(|(a, b)| a.0 * b.1 > a.1 * b.0).count();
        assert!(forward * 3 > rows.len() * 2, "{forward} of {}", rows.len());
    }
}

#[test]
fn a_well_mixed_meadow_follows_the_theory() {
    for priority in ["fox", "grass"] {
        let session = open(&format!("struggle:size=32,neighbours=anywhere,priority={priority}"));
        let plan = RunPlan { steps: Some(120), ..RunPlan::default() };
        let bulk = run_many(&session, &plan, 200, &|_| {}).unwrap();
        for (survey, _) in &bulk.surveys {
            let (mean, variance) = survey.theory.as_ref().unwrap().moments();
            near(bulk.means[survey.quantity], mean, 0.4 * variance.sqrt());
            near(bulk.variances[survey.quantity] / variance, 1.0, 0.4);
        }
    }
}
