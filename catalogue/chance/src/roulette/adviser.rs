//! Finding out a worn wheel by Bayes's rule, from the numbers alone, and betting on it.

use std::sync::OnceLock;

use kempelen_search::Budget;
use kempelen_session::Advice;

use super::model::{Roulette, State, WATCHED};
use super::wheel::name;
use crate::shared::wagers::{kelly, spell, total};
use crate::shared::{percent, stats};

/// The degrees of wear that it thinks possible, each towards any pocket.
const WEARS: [f64; 8] = [0.05, 0.1, 0.15, 0.2, 0.3, 0.45, 0.65, 0.9];
/// How likely it thinks a wheel is to be worn before it has seen a spin.
const PRIOR: f64 = 0.1;
/// It bets once wear is this likely. By Ville's inequality a true wheel gets there once in 171 evenings at most.
pub const SURE: f64 = 0.95;
/// It keeps its stakes for so many spins.
const BLOCK: u64 = 25;

/// For each worn wheel: each number's chance, and the logarithm of how much likelier than on a true wheel that is.
#[derive(Default)]
pub struct Suspects(OnceLock<Vec<Vec<(f64, f64)>>>);

pub struct Belief {
    /// The chance that the wheel is worn.
    pub worn: f64,
    /// The chance of each number at the next spin.
    pub chances: Vec<f64>,
}

impl Roulette {
    pub fn belief(&self, counts: &[u64]) -> Belief {
        let pockets = self.wheel.pockets();
        let suspects = self.suspects.0.get_or_init(|| {
            let wheels = WEARS
                .into_iter()
                .flat_map(|wear| (0..pockets).map(move |low| self.wheel.chances(wear, low)));
            wheels
                .map(|chances| {
                    chances.into_iter().map(|it| (it, libm::log(it * pockets as f64))).collect()
                })
                .collect()
        });
        let fit = |wheel: &Vec<(f64, f64)>| {
            wheel.iter().zip(counts).map(|(it, &count)| it.1 * count as f64).sum::<f64>()
        };
        let fits: Vec<_> = suspects.iter().map(fit).collect();
        let best = fits.iter().copied().fold(0.0, f64::max);
        let sound = (1.0 - PRIOR) * libm::exp(-best);
        let (mut chances, mut all) = (vec![sound / pockets as f64; pockets], sound);
        for (wheel, fit) in suspects.iter().zip(fits) {
            let weight = PRIOR / suspects.len() as f64 * libm::exp(fit - best);
            chances.iter_mut().zip(wheel).for_each(|(sum, (chance, _))| *sum += weight * chance);
            all += weight;
        }
        Belief {
            worn: 1.0 - sound / all,
            chances: chances.into_iter().map(|sum| sum / all).collect(),
        }
    }
}

pub fn advise(model: &Roulette, State { counts, purse, .. }: &State, _: u64, _: &Budget) -> Advice {
    let (Belief { worn, chances }, spins) = (model.belief(counts), counts.iter().sum::<u64>());
    let (pockets, so_far) = (counts.len(), purse.bankroll as f64 - model.bankroll as f64);
    let mut reasons =
        vec![format!("After {spins} spins, the wheel is worn with chance {}.", percent(worn))];
    if spins >= 5 * pockets as u64 {
        let statistic = stats::pearson(counts.iter().map(|&count| (count, 1.0 / pockets as f64)));
        reasons.push(format!(
            "Pearson's test of the counts gives p = {:.3}.",
            stats::chi_squared(statistic, pockets - 1)
        ));
    }
    // Half of Kelly's stakes keep three quarters of the growth, with far less swing.
    let purse_used = (purse.bankroll / 2, model.limit);
    let slip = if worn >= SURE {
        kelly(&chances, purse_used, |_, stake, _| 36.0 * stake as f64)
    } else {
        Vec::new()
    };
    if !purse.table.is_empty() || slip.is_empty() {
        let edge = percent(model.wheel.edge());
        reasons.push(match slip.is_empty() {
            true => format!("No bet is known to pay, and a true wheel takes {edge} of each. Watch {WATCHED} more."),
            false => "Some numbers pay. Take your chips back first.".into(),
        });
        let order = if purse.table.is_empty() { "watch" } else { "clear" };
        return Advice { plan: vec![order.into()], score: so_far, simulated: 0, reasons };
    }
    let gain: f64 =
        slip.iter().map(|&(number, stake)| stake as f64 * (36.0 * chances[number] - 1.0)).sum();
    let best = (0..pockets).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0);
    reasons.push(format!(
        "It is low at {}, which should win back {} of its stake.",
        name(best as u8),
        percent(36.0 * chances[best])
    ));
    reasons.push(format!("These {} chips gain {gain:.1} a spin.", total(&slip)));
    let plan = vec![format!("{}x{BLOCK}", spell(&slip, |number| name(number as u8)))];
    Advice {
        plan,
        score: so_far + gain * BLOCK.min(model.spins - spins) as f64,
        simulated: 0,
        reasons,
    }
}
