//! Many runs of a model: their means, and their histograms beside the theory.

use std::collections::BTreeMap;

use kempelen_core::scene::{Curve, Plot};
use kempelen_core::{Error, Result, Rng, Survey, figure, gcd};

use super::run::verbs;
use super::{RunPlan, run};
use crate::Session;

const RUNS_AT_A_TIME: u64 = 2048;
const MOST_BARS: u64 = 48;
const MOST_LISTED: usize = 6;
/// This share of the runs, and of the theory, may be left off the end of a histogram.
const TAIL: f64 = 0.002;

/// What many runs came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bulk {
    /// The mean number of steps.
    pub steps: f64,
    /// The mean of each quantity at the end.
    pub means: Vec<f64>,
    /// The variance of each, over these runs.
    pub variances: Vec<f64>,
    /// The model's surveys, each with how many runs ended with each value.
    pub surveys: Vec<(Survey, BTreeMap<u64, u64>)>,
    names: Vec<String>,
}

/// Makes `count` runs by `plan`, each with its own noise. The threads change nothing but the time.
pub fn run_many(
    session: &Session,
    plan: &RunPlan,
    count: u64,
    progress: &dyn Fn(u64),
) -> Result<Bulk> {
    let model = verbs(session.position())?;
    let surveys = model.surveys(plan.steps.unwrap_or(model.horizon())).into_iter();
    let surveys = surveys.map(|survey| (survey, BTreeMap::new())).collect();
    let (names, zeros) = (model.quantities(), vec![0.0; model.quantities().len()]);
    let mut bulk =
        Bulk { steps: 0.0, means: zeros.clone(), variances: zeros.clone(), surveys, names };
    let (mut sums, mut steps) = (zeros, 0u128);
    let one = |&number: &u64| {
        let seed = if number == 1 { plan.seed } else { Rng::stream(plan.seed, number).bits() };
        let plan =
            RunPlan { seed, keep_history: false, keep_film: false, threads: 1, ..plan.clone() };
        let mut run = run(session, &plan, &|_| {}).map_err(|e| e.at(format!("run {number}")))?;
        Ok((run.steps, run.rows.pop().unwrap_or_default()))
    };
    for first in (1..=count).step_by(RUNS_AT_A_TIME as usize) {
        let numbers: Vec<u64> = (first..=count.min(first + RUNS_AT_A_TIME - 1)).collect();
        let shares = numbers.chunks(numbers.len().div_ceil(plan.threads.max(1)));
        let ends = std::thread::scope(|scope| {
            let work = |share: &[u64]| share.iter().map(one).collect::<Result<Vec<_>>>();
            let threads: Vec<_> = shares.map(|share| scope.spawn(move || work(share))).collect();
            let broken = || Err(Error::failure("a run broke off"));
            threads
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|_| broken()))
                .collect::<Result<Vec<_>>>()
        })?;
        for (&number, (taken, values)) in numbers.iter().zip(ends.into_iter().flatten()) {
            steps += u128::from(taken);
            for (index, value) in values.iter().enumerate() {
                // Welford's method, with the mean from the sum so that counts stay exact.
                sums[index] += value;
                let before = std::mem::replace(&mut bulk.means[index], sums[index] / number as f64);
                bulk.variances[index] += (value - before) * (value - bulk.means[index]);
            }
            for (survey, counts) in &mut bulk.surveys {
                *counts.entry(values[survey.quantity] as u64).or_default() += 1;
            }
        }
        progress(numbers[numbers.len() - 1]);
    }
    bulk.variances.iter_mut().for_each(|sum| *sum = (*sum / count as f64).clamp(0.0, f64::MAX));
    Ok(Bulk { steps: steps as f64 / count as f64, ..bulk })
}

/// The value below which all but the [`TAIL`] lies.
fn end(shares: &[(u64, f64)]) -> u64 {
    let mut beyond = 0.0;
    let last = shares.iter().rfind(|(_, share)| {
        beyond += share;
        beyond > TAIL
    });
    last.map_or(0, |&(value, _)| value)
}

/// The values that occur, each with its share: of the runs, and in theory.
fn shares(survey: &Survey, counts: &BTreeMap<u64, u64>) -> [Vec<(u64, f64)>; 2] {
    let runs = counts.values().sum::<u64>() as f64;
    let seen = counts.iter().map(|(&value, &count)| (value, count as f64 / runs));
    let odds = survey.theory.iter().flat_map(|theory| (0..).zip(theory.odds.iter().copied()));
    [seen.collect(), odds.filter(|&(_, share)| share > 1e-9).collect()]
}

fn histogram(survey: &Survey, counts: &BTreeMap<u64, u64>, x_label: String) -> Plot {
    let (runs, [seen, expected]) = (counts.values().sum::<u64>(), shares(survey, counts));
    // Where only every other value can occur, a bar must not hold now one of them and now two.
    let values = || seen.iter().chain(&expected).map(|&(value, _)| value);
    let (least, last) = (values().min().unwrap_or(0), end(&seen).max(end(&expected)));
    let grain = if values().fold(0, |all, value| gcd(all, value - least)) == 2 { 2 } else { 1 };
    let first = seen.iter().chain(&expected).filter(|it| it.1 > TAIL / 100.0).map(|it| it.0).min();
    let first = first.unwrap_or(least).min(last);
    let width = grain * ((last - first) / grain + 1).div_ceil(MOST_BARS);
    let bars = |shares: &[(u64, f64)]| {
        let mut bars = vec![0.0; ((last - first) / width + 1) as usize];
        for (value, share) in shares.iter().filter(|(value, _)| *value >= first) {
            bars.get_mut(((value - first) / width) as usize)
                .into_iter()
                .for_each(|it| *it += share);
        }
        let edge = (first as f64 - grain as f64 / 2.0).max(0.0);
        let left = move |bar: u32| edge + (u64::from(bar) * width) as f64;
        (0..).zip(bars).map(move |(bar, share)| (left(bar), left(bar + 1), 100.0 * share))
    };
    let mut curves = vec![Curve::bars(format!("{runs} runs"), bars(&seen))];
    curves.extend(survey.theory.as_ref().map(|theory| {
        let tops = bars(&expected).map(|(left, right, top)| ((left + right) / 2.0, top));
        Curve::dots(theory.name, tops.filter(|(_, top)| *top > 0.01))
    }));
    Plot::new(&survey.title, [&x_label, "% of runs"], curves)
}

impl Bulk {
    /// A histogram for each survey.
    pub fn plots(&self) -> Vec<Plot> {
        let label = |survey: &Survey| self.names[survey.quantity].replace('_', " ");
        self.surveys.iter().map(|(it, counts)| histogram(it, counts, label(it))).collect()
    }

    /// Each survey in a sentence, beside its theory: the share of each value if there are few, and otherwise
    /// the mean and the variance.
    pub fn remarks(&self) -> Vec<String> {
        let remark = |(survey, counts): &(Survey, BTreeMap<u64, u64>)| {
            let [seen, expected] = shares(survey, counts);
            let words = |shares: &[(u64, f64)], (mean, variance): (f64, f64)| {
                if seen.len().max(expected.len()) > MOST_LISTED {
                    return format!("mean {}, variance {}", figure(mean), figure(variance));
                }
                let each =
                    shares.iter().map(|(value, it)| format!("{value} in {}%", figure(100.0 * it)));
                each.collect::<Vec<_>>().join(", ")
            };
            let own = words(&seen, (self.means[survey.quantity], self.variances[survey.quantity]));
            let theory = survey.theory.iter();
            let theory =
                theory.map(|it| format!("; {}: {}", it.name, words(&expected, it.moments())));
            format!("{}: {own}{}.", survey.title, theory.collect::<String>())
        };
        self.surveys.iter().map(remark).collect()
    }
}
