//! Policies for the rest of the run: each lever has a setting for each third of it.

use kempelen_common::{Knob, climb};
use kempelen_search::{Budget, Meter};
use kempelen_session::Advice;

use super::{LEVERS, State, World3};
use crate::shared::group;

const PERIODS: u64 = 3;
/// A longer run is planned for this far.
const MOST_YEARS: u64 = 300;

pub fn advise(model: &World3, state: &State, steps_left: u64, budget: &Budget) -> Advice {
    let (standard, years) = (LEVERS.map(|lever| lever.2), steps_left.clamp(1, MOST_YEARS));
    let waiting = ((model.from - state.world.year).max(0.0) as u64).min(years);
    let mut start = *state;
    (0..waiting).for_each(|_| model.year(&mut start, &standard));
    let steered = years - waiting;
    let first = |year: u64| LEVERS.len() * (year * PERIODS / steered) as usize;
    let mut trial = |settings: &[f64]| {
        let mut state = start;
        (0..steered).for_each(|year| model.year(&mut state, &settings[first(year)..]));
        model.score(&state)
    };
    let knobs = LEVERS.map(|(_, (low, high), ..)| Knob::new(low, high, 2)).repeat(PERIODS as usize);
    let (unsteered, mut meter) = (standard.repeat(PERIODS as usize), Meter::new(budget));
    let (usual, best) = (trial(&unsteered), climb(&knobs, &unsteered, &mut meter, &mut trial));
    // Levers that are set early wait for their year.
    let settings = |year: u64| {
        if steered == 0 { &standard } else { &best.settings[first(year)..][..LEVERS.len()] }
    };
    let plan = (0..years).map(|year| group(settings(year.saturating_sub(waiting)))).collect();
    let reason = format!("The mean welfare is {:.1}, and {usual:.1} with no policy.", best.score);
    Advice { plan, score: best.score, simulated: meter.nodes() * steered, reasons: vec![reason] }
}
