//! The computer's managers. They know what the reports show, and not this round's decisions or its luck.

use kempelen_common::{Knob, climb};
use kempelen_search::{Budget, Meter};

use super::market::{Decision, Firm, LASTING, MACHINE, PRICES, UNITS_A_WORKER, trade, trend};

pub const NAMES: [&str; 4] = ["steady", "cutter", "brander", "best"];
const ROUNDS_PLANNED: u32 = 3;
/// After those, the last round's settings are held for so many more.
const ROUNDS_HELD: u32 = 3;
/// The price, the output and the next capacity as shares of the trend's demand, and the advertising in thousands.
const KNOBS: [Knob; 4] = [
    Knob::new(PRICES.0, PRICES.1, 1),
    Knob::new(0.0, 3.0, 2),
    Knob::new(0.0, 3.0, 2),
    Knob::new(0.0, 15.0, 1),
];
/// The planner's plans must do well in a poor market and in a good one.
const LUCK: [f64; 2] = [0.96, 1.04];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manager {
    Steady,
    Cutter,
    Brander,
    Best,
}

pub const ALL: [Manager; 4] = [Manager::Steady, Manager::Cutter, Manager::Brander, Manager::Best];

/// The decision that offers `supply` now, and has `capacity` next round.
fn aiming(firm: &Firm, price: f64, (supply, capacity): (f64, f64), advertising: f64) -> Decision {
    let hiring = (capacity / UNITS_A_WORKER).ceil() - firm.workers;
    let investment = (capacity - LASTING * firm.machines) * MACHINE;
    firm.allowed(Decision { price, output: supply - firm.stock, hiring, investment, advertising })
}

/// It keeps pace with its own last demand, at this price.
fn following(firm: &Firm, round: u32, price: f64, advertising: f64) -> Decision {
    let expected = |later: u32| firm.demand * trend(round + later) / trend(round.saturating_sub(1));
    aiming(firm, price, (1.05 * expected(0), (expected(1) + expected(2)) / 2.0), advertising)
}

/// The best decision that is found for firm `own` in a `round` of `rounds`, and the gain that is foreseen. The
/// others are taken to hold their prices and their advertising.
pub fn plan(
    firms: &[Firm],
    own: usize,
    (round, rounds): (u32, u32),
    meter: &mut Meter,
) -> (Decision, f64) {
    let ahead = rounds.saturating_sub(round).clamp(1, ROUNDS_PLANNED + ROUNDS_HELD);
    let trends: Vec<f64> = (0..=ahead).map(|later| trend(round + later)).collect();
    let decide = |firm: &Firm, settings: &[f64], later: usize| {
        let at = &settings[(KNOBS.len() * later).min(settings.len() - KNOBS.len())..];
        aiming(firm, at[0], (at[1] * trends[later], at[2] * trends[later + 1]), 1000.0 * at[3])
    };
    let mut imagined = firms.to_vec();
    let mut trial = |settings: &[f64]| {
        let mut gain = 0.0;
        for luck in LUCK {
            imagined.copy_from_slice(firms);
            for (later, trend) in trends[..ahead as usize].iter().enumerate() {
                for (index, firm) in imagined.iter_mut().enumerate() {
                    firm.last = match index == own {
                        true => decide(firm, settings, later),
                        false => aiming(
                            firm,
                            firm.last.price,
                            (firm.demand, firm.demand),
                            firm.last.advertising,
                        ),
                    };
                }
                trade(&mut imagined, luck * trend);
            }
            gain += imagined[own].gain() / LUCK.len() as f64;
        }
        gain
    };
    let (firm, planned) = (&firms[own], ahead.min(ROUNDS_PLANNED) as usize);
    let share = firm.capacity() / trends[0];
    let start = [firm.last.price, share, share, firm.last.advertising / 1000.0].repeat(planned);
    let best = climb(&KNOBS.repeat(planned), &start, meter, &mut trial);
    (decide(firm, &best.settings, 0), best.score)
}

impl Manager {
    pub fn decide(self, firms: &[Firm], own: usize, (round, rounds): (u32, u32)) -> Decision {
        let (firm, others) = (
            &firms[own],
            firms.iter().enumerate().filter(|(at, it)| *at != own && !it.is_bankrupt),
        );
        let cheapest = others.map(|(_, it)| it.last.price).fold(firm.last.price + 2.0, f64::min);
        match self {
            Self::Steady => following(firm, round, 30.0, 2000.0),
            Self::Cutter => following(firm, round, (0.95 * cheapest).max(25.0), 1200.0),
            Self::Brander => following(firm, round, 36.0, 5000.0),
            Self::Best => plan(firms, own, (round, rounds), &mut Meter::new(&Budget::default())).0,
        }
    }
}
