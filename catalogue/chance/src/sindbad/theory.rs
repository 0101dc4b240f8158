//! The best rule, by backward induction, and what every rule of its kind wins.

use kempelen_core::Result;
use kempelen_core::scene::{Curve, Part, Plot};
use kempelen_search::Budget;
use kempelen_session::{Advice, Sample, Study, Trials};

use super::model::{Sindbad, State};

pub struct Plan {
    /// The chance of winning once so many have been passed, before the next is seen.
    pub worth: Vec<f64>,
    /// How many to pass, whatever they are like.
    pub threshold: usize,
}

impl Plan {
    pub fn new(candidates: usize) -> Self {
        let (mut worth, mut threshold) = (vec![0.0; candidates + 1], 0);
        for seen in (1..=candidates).rev() {
            // The finest of `seen` is the finest of all with this chance.
            let taking = seen as f64 / candidates as f64;
            threshold = if taking >= worth[seen] { seen - 1 } else { threshold };
            worth[seen - 1] = worth[seen] + (taking - worth[seen]).max(0.0) / seen as f64;
        }
        Self { worth, threshold }
    }

    /// The chance that it takes each pearl, by its number.
    pub fn stops(&self) -> Vec<f64> {
        let (last, mut going_on) = (self.worth.len() - 1, 1.0);
        let stop = |seen: usize| {
            let stops = going_on
                * if seen == last {
                    1.0
                } else if seen > self.threshold {
                    1.0 / seen as f64
                } else {
                    0.0
                };
            going_on -= stops;
            stops
        };
        (0..=last).map(stop).collect()
    }
}

fn fine_percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

pub fn advise(model: &Sindbad, state: &State, _: u64, _: &Budget) -> Advice {
    let (seen, Plan { worth, threshold }) = (state.passed + 1, &model.plan);
    let taking = if state.standing() == 1 { seen as f64 / model.candidates as f64 } else { 0.0 };
    let reasons = vec![
        format!("Taking it wins {}.", fine_percent(taking)),
        format!("Going on wins {}.", fine_percent(worth[seen])),
        format!(
            "The best rule passes the first {threshold}, and takes the next that is the finest so far."
        ),
    ];
    let choice = if taking >= worth[seen] { "take" } else { "skip" };
    Advice { plan: vec![choice.into()], score: taking.max(worth[seen]), simulated: 0, reasons }
}

/// The chance of winning by passing so many, and taking the next that is the finest so far.
fn wins(passed: usize, candidates: usize) -> f64 {
    let sum = (passed..candidates).map(|before| passed as f64 / before as f64).sum();
    (if passed == 0 { 1.0 } else { sum }) / candidates as f64
}

pub fn odds(model: &Sindbad, _: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let (all, best) = (model.candidates, model.plan.threshold);
    let mut rules: Vec<_> = (0..10).map(|tenths| tenths * all / 10).chain([best]).collect();
    rules.sort_unstable();
    rules.dedup();
    let mut samples = vec![Sample::default(); rules.len()];
    trials.run(|rng| {
        let (ranks, mut records) = (model.deal(rng), vec![0]);
        for at in 1..all {
            records.extend((ranks[at] < ranks[records[records.len() - 1]]).then_some(at));
        }
        for (passed, sample) in rules.iter().zip(&mut samples) {
            sample.add(records.iter().find(|&at| at >= passed).is_some_and(|&at| ranks[at] == 0));
        }
    })?;
    let rules = || rules.iter().copied().zip(&samples);
    let exact = (0..all)
        .step_by(all.div_ceil(200))
        .map(|passed| (passed as f64, 100.0 * wins(passed, all)));
    let simulated = rules().map(|(passed, sample)| (passed as f64, 100.0 * sample.mean()));
    let curves = vec![Curve::new("exact", exact), Curve::dots("simulated", simulated)];
    Ok(Study {
        remarks: vec![format!(
            "Of {all}, it is best to pass the first {best}. That wins {}.",
            fine_percent(model.plan.worth[0])
        )],
        comparisons: rules()
            .map(|(passed, it)| it.beside(format!("pass the first {passed}"), wins(passed, all)))
            .collect(),
        parts: vec![Part::Plot(Plot::new(
            "Pass some, then take a finer one",
            ["pearls passed", "% won"],
            curves,
        ))],
        findings: vec![("value", model.plan.worth[0].into()), ("threshold", best.into())],
    })
}
