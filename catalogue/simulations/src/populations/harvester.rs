//! The autopilot: it plans the rest of the harvest by coordinate search, and is asked again each step.

use kempelen_core::Model;
use kempelen_search::{Budget, Meter};
use kempelen_session::Advice;

use super::model::{Populations, State};

/// Efforts are whole hundredths, changed by each of these amounts in turn.
const CHANGES: [i32; 5] = [32, 16, 8, 3, 1];
const STEPS_SHOWN: usize = 4;

pub fn advise(model: &Populations, state: &State, steps_left: u64, budget: &Budget) -> Advice {
    let species = model.controls().len();
    // Effort is held for stretches of 1, 1, 2, 4, … steps: the near future needs the finest plan.
    let stretch = |step: u64| (u64::BITS - step.leading_zeros()) as usize;
    let mut plan = vec![0; species * (stretch(steps_left.max(1) - 1) + 1)];
    let (mut meter, mut efforts) = (Meter::new(budget), vec![0.0; plan.len()]);
    let mut outcome = |plan: &[i32]| {
        efforts
            .iter_mut()
            .zip(plan)
            .for_each(|(effort, &hundredths)| *effort = f64::from(hundredths) / 100.0);
        let mut stock = state.stocks[0];
        for step in 0..steps_left {
            meter.tick().ok()?;
            stock = model.advance(0, &stock, &efforts[species * stretch(step)..][..species]);
        }
        Some(model.score(&stock)).filter(|score| score.is_finite())
    };
    let mut best = outcome(&plan);
    for change in CHANGES {
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for (index, change) in
                (0..plan.len()).rev().flat_map(|index| [(index, change), (index, -change)])
            {
                let old = plan[index];
                plan[index] = (old + change).clamp(0, 100);
                match (plan[index] != old).then(|| outcome(&plan)).flatten() {
                    score if score > best => (best, improved) = (score, true),
                    _ => plan[index] = old,
                }
            }
        }
    }
    let group = |step| {
        let efforts = plan[species * stretch(step)..][..species]
            .iter()
            .map(|&hundredths| (f64::from(hundredths) / 100.0).to_string());
        efforts.collect::<Vec<_>>().join(",")
    };
    let plan = (0..steps_left.max(1)).take(STEPS_SHOWN).map(group).collect();
    Advice {
        plan,
        score: best.unwrap_or_else(|| model.score(&state.stocks[0])),
        simulated: meter.nodes(),
        reasons: Vec::new(),
    }
}
