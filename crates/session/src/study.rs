//! Studies: what is known exactly of an entry with chance in it, beside what simulation gives.

use kempelen_core::scene::Part;
use kempelen_core::{Error, Result, Rng, figure};
use kempelen_search::{Budget, Meter};
use serde::Serialize;

use crate::{Findings, Position};

/// One quantity, in theory and in trials.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// What it is.
    pub name: String,
    /// Its true value, where that is known.
    pub exact: Option<f64>,
    /// Its mean over the trials.
    pub simulated: f64,
    /// The standard error of that mean.
    pub error: f64,
}

impl Comparison {
    /// Its name, its exact value and its simulated one, for people.
    pub fn cells(&self) -> [String; 3] {
        let decimals = (1.0 - self.error.log10().floor()).clamp(0.0, 9.0) as usize;
        let simulated = match self.error {
            0.0 => figure(self.simulated),
            error => format!("{:.decimals$} ± {error:.decimals$}", self.simulated),
        };
        [self.name.clone(), self.exact.map_or(String::new(), figure), simulated]
    }
}

/// The values that one quantity took in some trials.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: f64,
    sum: f64,
    /// The sum of squared distances from the mean, kept by Welford's method.
    spread: f64,
}

impl Sample {
    /// Adds one trial's value.
    pub fn add(&mut self, value: impl Into<f64>) {
        let (value, before) = (value.into(), self.mean());
        (self.count, self.sum) = (self.count + 1.0, self.sum + value);
        self.spread += (value - before) * (value - self.mean());
    }

    /// The mean, or 0 before the first trial.
    pub fn mean(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// It under a name, beside its true mean.
    pub fn beside(&self, name: impl Into<String>, exact: impl Into<Option<f64>>) -> Comparison {
        let error = (self.spread.max(0.0) / (self.count * (self.count - 1.0)).max(1.0)).sqrt();
        Comparison { name: name.into(), exact: exact.into(), simulated: self.mean(), error }
    }
}

/// What was found out about an entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Study {
    /// Sentences, for people.
    pub remarks: Vec<String>,
    /// Exact values beside simulated ones.
    pub comparisons: Vec<Comparison>,
    /// Tables and plots.
    pub parts: Vec<Part>,
    /// Facts by name, for programs.
    pub findings: Findings,
}

/// The trials that a study makes.
pub struct Trials<'a> {
    /// How many are wanted.
    pub count: u64,
    /// What the whole study may spend. Its nodes do not count trials.
    pub budget: &'a Budget,
    /// Hears how many trials or nodes are done.
    pub progress: &'a dyn Fn(u64),
    rng: Rng,
    meter: Meter,
}

impl Trials<'_> {
    /// Makes the trials, unless it is stopped first.
    pub fn run(&mut self, mut trial: impl FnMut(&mut Rng)) -> Result<()> {
        let mut last_report = std::time::Duration::ZERO;
        for done in 0..self.count {
            self.meter.tick()?;
            if self.meter.report_due(&mut last_report) {
                (self.progress)(done);
            }
            trial(&mut self.rng);
        }
        Ok(())
    }
}

/// What works out the odds, given rules `R` and a state `S`. It must use nothing that a seat cannot see.
pub(crate) type Work<R, S> = fn(&R, &S, &mut Trials<'_>) -> Result<Study>;

type ErasedWork = dyn Fn(&dyn Position, &mut Trials<'_>) -> Result<Study> + Send + Sync;

/// An entry's way of setting its exact odds beside simulated ones.
pub struct Odds {
    /// The number of trials that it makes unless told.
    pub usual: u64,
    work: Box<ErasedWork>,
}

impl Odds {
    /// The most trials.
    pub(crate) const MOST_TRIALS: u64 = 1_000_000_000;

    /// `parts` finds the rules and the state in one of the entry's positions.
    pub(crate) fn new<R: 'static, S: 'static>(
        usual: u64,
        parts: fn(&dyn Position) -> (&R, &S),
        work: Work<R, S>,
    ) -> Self {
        let work = move |position: &dyn Position, trials: &mut Trials<'_>| {
            let (rules, state) = parts(position);
            work(rules, state, trials)
        };
        Self { usual, work: Box::new(work) }
    }

    /// Those of the entry that `position` is of.
    pub fn of(position: &dyn Position) -> Result<&Self> {
        let fault = "this entry has no odds to work out; `match` and `run --runs` simulate any";
        position.offer().odds.as_ref().ok_or(Error::input(fault))
    }

    /// Studies one of its entry's positions, with so many trials or the usual number.
    pub fn study(
        &self,
        position: &dyn Position,
        (count, seed): (Option<u64>, u64),
        budget: &Budget,
        progress: &dyn Fn(u64),
    ) -> Result<Study> {
        let count = count.unwrap_or(self.usual);
        if !(2..=Self::MOST_TRIALS).contains(&count) {
            return Err(Error::input(format!("trials must be from 2 to {}", Self::MOST_TRIALS)));
        }
        // A stream of its own, so that the trials foretell nothing of a game with this seed.
        let rng = Rng::stream(seed, u64::MAX / 2);
        let meter = Meter::new(&Budget { nodes: None, ..budget.clone() });
        let mut study = (self.work)(position, &mut Trials { count, budget, progress, rng, meter })?;
        study.findings.push(("trials", count.into()));
        Ok(study)
    }
}
