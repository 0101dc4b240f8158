//! An optimiser for controls: Hooke and Jeeves's pattern search, which needs no derivatives.

use kempelen_search::Meter;

/// A crawl along a ridge is broken off after so many sweeps with one size of step.
const MOST_SWEEPS: u32 = 24;

/// One number that the optimiser may turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knob {
    low: f64,
    high: f64,
    /// How many of its finest steps make one.
    fineness: f64,
}

impl Knob {
    /// A number from `low` to `high` with so many `decimals`, which therefore survives being written down.
    pub const fn new(low: f64, high: f64, decimals: u32) -> Self {
        Self { low, high, fineness: 10u64.pow(decimals) as f64 }
    }

    /// Its nearest setting.
    pub fn snap(self, value: f64) -> f64 {
        ((value * self.fineness).round() / self.fineness).clamp(self.low, self.high) + 0.0
    }

    fn steps(self) -> f64 {
        (self.high - self.low) * self.fineness
    }
}

/// The best that was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Summit {
    /// The setting of each knob.
    pub settings: Vec<f64>,
    /// What they score.
    pub score: f64,
}

struct Climber<'a> {
    knobs: &'a [Knob],
    meter: &'a mut Meter,
    score: &'a mut dyn FnMut(&[f64]) -> f64,
}

impl Climber<'_> {
    fn judge(&mut self, settings: &[f64]) -> f64 {
        let score = self.meter.tick().map(|()| (self.score)(settings));
        score.ok().filter(|score| !score.is_nan()).unwrap_or(f64::NEG_INFINITY)
    }

    /// Turns each knob either way by a `share` of its range, and keeps what helps.
    fn sweep(&mut self, mut at: Summit, share: f64) -> Summit {
        for (index, knob) in self.knobs.iter().enumerate() {
            let (old, step) = (at.settings[index], (share * knob.steps()).max(1.0) / knob.fineness);
            for new in [knob.snap(old + step), knob.snap(old - step)] {
                at.settings[index] = new;
                let score = if new == old { at.score } else { self.judge(&at.settings) };
                if score > at.score {
                    at.score = score;
                    break;
                }
                at.settings[index] = old;
            }
        }
        at
    }

    /// Goes as far beyond `to` as that lies from `from`.
    fn leap(&mut self, from: &Summit, to: &Summit) -> Summit {
        let ends = from.settings.iter().zip(&to.settings).zip(self.knobs);
        let settings: Vec<_> = ends.map(|((from, to), knob)| knob.snap(2.0 * to - from)).collect();
        Summit { score: self.judge(&settings), settings }
    }
}

/// Climbs from `start` to a local maximum of `score`, or until the meter stops it. Each trial is a node.
///
/// ```
/// use kempelen_common::{Knob, climb};
/// use kempelen_search::{Budget, Meter};
/// let valley = |at: &[f64]| -(1.0 - at[0]).powi(2) - 20.0 * (at[1] - at[0] * at[0]).powi(2);
/// let mut meter = Meter::new(&Budget::default());
/// let top = climb(&[Knob::new(-2.0, 2.0, 3); 2], &[-1.2, 1.0], &mut meter, &mut { valley });
/// assert!(top.settings.iter().all(|setting| (setting - 1.0).abs() < 0.05));
/// ```
pub fn climb(
    knobs: &[Knob],
    start: &[f64],
    meter: &mut Meter,
    score: &mut dyn FnMut(&[f64]) -> f64,
) -> Summit {
    let settings: Vec<f64> = knobs.iter().zip(start).map(|(knob, &at)| knob.snap(at)).collect();
    let mut best = Summit { score: score(&settings), settings };
    let mut climber = Climber { knobs, meter, score };
    let (finest, mut share) = (knobs.iter().map(|knob| knob.steps()).fold(1.0, f64::max), 0.5);
    loop {
        share /= 2.0;
        let mut leapt = None;
        for _ in 0..MOST_SWEEPS {
            let has_leapt = leapt.is_some();
            let found = climber.sweep(leapt.take().unwrap_or_else(|| best.clone()), share);
            if found.score > best.score {
                leapt = Some(climber.leap(&best, &found));
                best = found;
            } else if !has_leapt {
                break;
            }
        }
        if share * finest <= 1.0 {
            return best;
        }
    }
}
