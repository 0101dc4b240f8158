//! The autopilot: it optimises the rest of the harvest, and is asked again each step.

use kempelen_common::{Knob, climb};
use kempelen_core::Model;
use kempelen_search::{Budget, Meter};
use kempelen_session::Advice;

use super::model::{Populations, State};
use crate::shared::group;

const STEPS_SHOWN: usize = 4;

pub fn advise(model: &Populations, state: &State, steps_left: u64, budget: &Budget) -> Advice {
    let species = model.controls().len();
    // Effort is held for stretches of 1, 1, 2, 4, … steps: the near future needs the finest plan.
    let first = |step: u64| species * (u64::BITS - step.leading_zeros()) as usize;
    let knobs = vec![Knob::new(0.0, 1.0, 2); first(steps_left.max(1) - 1) + species];
    // One trial may take a million steps, so it is those that are counted.
    let mut steps = Meter::new(budget);
    let mut outcome = |efforts: &[f64]| {
        let end = (0..steps_left).try_fold(state.stocks[0], |stock, step| {
            steps.tick().map(|()| model.advance(0, &stock, &efforts[first(step)..][..species]))
        });
        let score = end.ok().map(|stock| model.score(&stock));
        score.filter(|score| score.is_finite()).unwrap_or(f64::NEG_INFINITY)
    };
    let best = climb(&knobs, &vec![0.0; knobs.len()], &mut Meter::new(budget), &mut outcome);
    let efforts = |step| group(&best.settings[first(step)..][..species]);
    Advice {
        plan: (0..steps_left.max(1)).take(STEPS_SHOWN).map(efforts).collect(),
        score: if best.score.is_finite() { best.score } else { model.score(&state.stocks[0]) },
        simulated: steps.nodes(),
        reasons: Vec::new(),
    }
}
