//! The frequency, serial and runs tests, as in the second volume of Knuth's *Art of Computer Programming*.

use super::numbers::Numbers;
use crate::shared::stats::{chi_squared, normal, pearson};

/// Each cell should expect at least so many, or Pearson's statistic is not chi-squared.
pub const LEAST_EXPECTED: f64 = 5.0;
/// A p-value below this fails, as does a fit that is too good by as much.
const ALARM: f64 = 0.001;

pub struct Test {
    /// Its name for programs, and for people.
    pub key: &'static str,
    pub title: &'static str,
    /// The outcome, or why the test cannot be made.
    pub result: Result<Outcome, &'static str>,
}

pub struct Outcome {
    pub statistic: f64,
    /// The degrees of freedom of a chi-squared statistic. `None` for a normal one.
    pub freedom: Option<usize>,
    pub p: f64,
}

pub const TOO_FEW: &str = "too few numbers";
pub const TOO_COARSE: &str = "needs finer numbers";

impl Outcome {
    /// For cells that are each given by their count and their probability.
    pub fn of_cells(cells: impl Iterator<Item = (u64, f64)> + Clone) -> Self {
        let (statistic, freedom) = (pearson(cells.clone()), cells.count() - 1);
        Self { statistic, freedom: Some(freedom), p: chi_squared(statistic, freedom) }
    }

    fn of_runs(runs: usize, mean: f64, variance: f64) -> Self {
        let statistic = (runs as f64 - mean) / variance.sqrt();
        Self { statistic, freedom: None, p: 2.0 * normal(-statistic.abs()) }
    }

    pub fn verdict(&self) -> &'static str {
        match self.p {
            p if p < ALARM => "FAILS",
            p if p > 1.0 - ALARM && self.freedom.is_some_and(|freedom| freedom >= 5) => "TOO EVEN",
            _ => "passes",
        }
    }
}

/// The cells along each side for tuples of a `length`: at most `most`, and few enough for each to be filled.
pub fn side(numbers: &Numbers, length: usize, most: u64) -> Option<u64> {
    let tuples = (numbers.values.len() / length) as f64;
    let is_filled = |&side: &u64| {
        let least = numbers.shares(side).into_iter().fold(1.0, f64::min);
        tuples * (0..length).map(|_| least).product::<f64>() >= LEAST_EXPECTED - 1e-9
    };
    (2..=most.min(numbers.range)).rev().find(is_filled)
}

/// How many tuples that do not overlap fall in each cell of a square, a cube, or a line.
pub fn counts(numbers: &Numbers, length: usize, side: u64) -> Vec<u64> {
    let mut counts = vec![0; side.pow(length as u32) as usize];
    for tuple in numbers.values.chunks_exact(length) {
        counts[tuple
            .iter()
            .fold(0, |index, &value| index * side as usize + numbers.cell(value, side))] += 1;
    }
    counts
}

fn serial(numbers: &Numbers, length: usize, most: u64) -> Result<Outcome, &'static str> {
    let side = side(numbers, length, most).ok_or(TOO_FEW)?;
    let (shares, counts) = (numbers.shares(side), counts(numbers, length, side));
    let share = |index: usize| {
        (0..length as u32).map(|at| shares[index / shares.len().pow(at) % shares.len()]).product()
    };
    Ok(Outcome::of_cells(counts.iter().enumerate().map(|(index, &count)| (count, share(index)))))
}

fn runs(signs: impl Iterator<Item = bool> + Clone) -> usize {
    1 + signs.clone().zip(signs.skip(1)).filter(|(one, next)| one != next).count()
}

/// Wald and Wolfowitz's test of the runs in the upper half and the lower.
fn halves(numbers: &Numbers) -> Result<Outcome, &'static str> {
    let signs = numbers.values.iter().map(|&value| numbers.cell(value, 2) == 1);
    let (all, high) =
        (numbers.values.len() as f64, signs.clone().filter(|&is_high| is_high).count() as f64);
    if high.min(all - high) < 10.0 {
        return Err("too few in one half");
    }
    let mean = 2.0 * high * (all - high) / all + 1.0;
    Ok(Outcome::of_runs(runs(signs), mean, (mean - 1.0) * (mean - 2.0) / (all - 1.0)))
}

/// Wallis and Moore's test of the runs up and down.
fn slopes(numbers: &Numbers) -> Result<Outcome, &'static str> {
    let all = numbers.values.len() as f64;
    if !numbers.is_fine() {
        return Err(TOO_COARSE);
    } else if all < 25.0 {
        return Err(TOO_FEW);
    }
    let signs = numbers.values.windows(2).map(|pair| pair[0] < pair[1]);
    Ok(Outcome::of_runs(runs(signs), (2.0 * all - 1.0) / 3.0, (16.0 * all - 29.0) / 90.0))
}

pub fn run(numbers: &Numbers) -> Vec<Test> {
    vec![
        Test { key: "frequency", title: "frequency", result: serial(numbers, 1, 100) },
        Test { key: "pairs", title: "serial, pairs", result: serial(numbers, 2, 50) },
        Test { key: "triples", title: "serial, triples", result: serial(numbers, 3, 24) },
        Test { key: "runs", title: "runs high and low", result: halves(numbers) },
        Test { key: "slopes", title: "runs up and down", result: slopes(numbers) },
    ]
}
