//! The landing on least fuel. By the rocket equation that is the quickest one: fall freely for as long as
//! possible, and then burn fully to the ground (Meditch, 1964).

use kempelen_common::crossing;
use kempelen_search::Budget;
use kempelen_session::Advice;

use super::flight::{Craft, KMH, MOST_BURN, PERFECT, STEP};
use super::{Lander, State};
use crate::shared::rounded;

/// A millionth of a kilogram a second still changes the last metre.
const DECIMALS: u32 = 6;

/// The burns, and the end, of falling for a number of steps and then burning fully. A fraction of a step is a
/// weaker burn. It breaks off if the craft begins to rise.
fn descend(mut craft: Craft, wait: f64) -> (Vec<f64>, Craft) {
    let mut burns = Vec::new();
    loop {
        let share = (burns.len() as f64 + 1.0 - wait).clamp(0.0, 1.0);
        burns.push(rounded(share * MOST_BURN, DECIMALS));
        craft = craft.after_step(burns[burns.len() - 1]);
        if craft.is_down() || share == 1.0 && craft.speed < 0.0 {
            return (burns, craft);
        }
    }
}

pub fn advise(_: &Lander, &State { craft, .. }: &State, _: u64, _: &Budget) -> Advice {
    let mut simulated = 0;
    let is_late = |wait| {
        let (burns, end) = descend(craft, wait);
        simulated += burns.len() as u64;
        end.is_down() && end.speed > PERFECT && end.fuel() > 0.0
    };
    let free_fall = descend(craft, f64::MAX).0.len() as f64;
    let wait = (crossing(0.0, free_fall, is_late) - 1e-8).max(0.0);
    let (burns, end) = descend(craft, wait);
    let start = match wait.floor() {
        0.0 => "Burn now".to_owned(),
        steps => format!("Fall freely for {} s, then burn", steps * STEP),
    };
    let reasons = vec![
        format!("{start}: every second aloft costs fuel."),
        format!("It touches down at {:.1} km/h with {:.1} kg left.", end.speed * KMH, end.fuel()),
    ];
    let plan = burns.iter().map(f64::to_string).collect();
    Advice { plan, score: end.score(), simulated, reasons }
}
