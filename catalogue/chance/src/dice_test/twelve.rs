//! The sum of twelve uniform numbers less six, which old programs took for a normal one.

use kempelen_core::scene::{Curve, Part, Plot};

use super::battery::{LEAST_EXPECTED, Outcome, TOO_COARSE, TOO_FEW, Test};
use super::numbers::Numbers;
use crate::shared::stats::normal;

const TERMS: u8 = 12;
/// Bins are a quarter wide, from −6 to 6.
const BINS: usize = 48;

/// The exact chance that the sum is below `z`, by the formula of Irwin and Hall.
pub fn exact(z: f64) -> f64 {
    if z > 0.0 {
        return 1.0 - exact(-z);
    }
    let (sum, mut factor, mut chance) =
        (z + 6.0, (1..=TERMS).fold(1.0, |it, term| it / f64::from(term)), 0.0);
    for term in (0..TERMS).map(f64::from).take_while(|&term| term < sum) {
        chance += factor * libm::pow(sum - term, TERMS.into());
        factor *= (term - f64::from(TERMS)) / (term + 1.0);
    }
    chance
}

fn edge(bin: usize) -> f64 {
    bin as f64 / 4.0 - 6.0
}

/// How many sums fall in each bin.
pub struct Sums(Vec<u64>);

impl Sums {
    pub fn of(numbers: &Numbers) -> Result<Self, &'static str> {
        let mut counts = vec![0; BINS];
        for terms in numbers.values.chunks_exact(TERMS.into()) {
            let sum: f64 = terms.iter().map(|&value| numbers.unit(value)).sum();
            counts[((4.0 * sum) as usize).min(BINS - 1)] += 1;
        }
        match counts.iter().sum::<u64>() {
            _ if !numbers.is_fine() => Err(TOO_COARSE),
            0..60 => Err(TOO_FEW),
            _ => Ok(Self(counts)),
        }
    }

    fn total(&self) -> f64 {
        self.0.iter().sum::<u64>() as f64
    }

    /// Pearson's test against a distribution, with the thin bins at each end taken together.
    fn against(&self, below: fn(f64) -> f64) -> Outcome {
        let first = (1..BINS / 2).find(|&bin| {
            self.total() * (below(edge(bin + 1)) - below(edge(bin))) >= LEAST_EXPECTED
        });
        let first = first.unwrap_or(BINS / 2);
        let tail = |bins: &[u64]| (bins.iter().sum(), below(edge(first)));
        let middle =
            (first..BINS - first).map(|bin| (self.0[bin], below(edge(bin + 1)) - below(edge(bin))));
        Outcome::of_cells(middle.chain([tail(&self.0[..first]), tail(&self.0[BINS - first..])]))
    }

    pub fn tests(sums: &Result<Self, &'static str>) -> [Test; 2] {
        let against = |below| sums.as_ref().map(|sums| sums.against(below)).map_err(|why| *why);
        [
            Test { key: "twelve", title: "sum of 12, its own law", result: against(exact) },
            Test {
                key: "twelve_normal",
                title: "sum of 12, a normal law",
                result: against(normal),
            },
        ]
    }

    /// The share of the sums that lie beyond ±`z`.
    pub fn beyond(&self, z: usize) -> f64 {
        let bins = BINS / 2 - 4 * z;
        self.0[..bins].iter().chain(&self.0[BINS - bins..]).sum::<u64>() as f64 / self.total()
    }

    pub fn plot(&self) -> Part {
        let bins = BINS / 6..BINS - BINS / 6;
        let bars = bins
            .clone()
            .map(|bin| (edge(bin), edge(bin + 1), 100.0 * self.0[bin] as f64 / self.total()));
        let law = |below: fn(f64) -> f64| {
            bins.clone().map(move |bin| {
                (edge(bin) + 0.125, 100.0 * (below(edge(bin + 1)) - below(edge(bin))))
            })
        };
        let curves = vec![
            Curve::bars("these numbers", bars),
            Curve::new("true normal", law(normal)),
            Curve::dots("exact sum of 12", law(exact)),
        ];
        Part::Plot(Plot::new("The sum of twelve, less six", ["sum", "% of sums"], curves))
    }
}
