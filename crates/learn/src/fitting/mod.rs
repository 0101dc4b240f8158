//! Fitting weights to examples, by gradient descent on batches.

mod adam;
mod kin;
mod lesson;
mod model;
mod student;
#[cfg(test)]
mod tests;

use kempelen_core::Rng;
use lesson::Desk;
pub use lesson::{Aim, Lesson};
use student::Student;

use crate::{Layout, Network, Weights};

/// A batch is worked out in so many parts, whatever the threads, so that they do not change the result.
const PARTS: usize = 4;
/// A batch has an example for so many weights, which keeps the cost of a step small beside that of its examples.
const WEIGHTS_AN_EXAMPLE: usize = 32;
/// It is smaller if a fit would otherwise have fewer steps than this, and stays within limits.
const STEPS: usize = 1000;
const BATCHES: [usize; 2] = [128, 4096];

/// Gives a lesson a few examples, chosen at random.
pub type Source<'a> = &'a (dyn Fn(&mut Rng, &mut Lesson<'_>) + Sync);

/// The sizes of steps that suit a game's numbers. They shrink to nothing in the course of each fit.
#[derive(Clone, Copy, Debug)]
pub struct Regime {
    /// The most that a term's weight moves in a step.
    pub term_rate: f32,
    /// The same for a network's weights, which are around 1.
    pub network_rate: f32,
    /// How strongly the first layer is drawn to where training began. The pull weakens as there are more positions to go by.
    pub prior: f32,
    /// The points that an output of 1 stands for.
    pub gain: f32,
    /// A network learns no more from a miss than from one of this size, as in Huber's loss. Larger ones are mostly tactics.
    pub surprise: f32,
    /// Ways to group a flat network's kinds of input, each by giving a kind the number of its family. A family learns together.
    pub families: &'static [fn(usize) -> usize],
}

/// Mean losses: the squared error of an expectation, or the cross-entropy of a choice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Losses {
    /// Of the terms alone.
    pub terms: f64,
    /// With the network, if there is one.
    pub whole: f64,
}

impl Network {
    /// A network that adds nothing to these terms, and is ready to learn.
    pub fn fresh(layout: Layout, terms: Vec<f32>, seed: u64) -> Self {
        let (mut rng, wiring) = (Rng::new(seed), layout.wiring());
        let (first, last) = wiring.sizes();
        let first = (0..first).map(|_| rng.below(35) as i16 - 17).collect();
        Self::new(wiring, terms, first, vec![0.0; last])
    }
}

/// One fit.
pub struct Fit<'a> {
    /// What it learns from.
    pub source: Source<'a>,
    /// How many positions that has.
    pub positions: usize,
    /// About how many examples to take from it.
    pub examples: usize,
    /// See [`Regime`].
    pub regime: Regime,
    /// The network that training began from, if it was a trained one. Otherwise the prior draws weights to zero.
    pub origin: Option<&'a Network>,
    /// Decides the examples.
    pub seed: u64,
    /// How many to use. They do not change the result.
    pub threads: usize,
}

/// What `weights` become. It stops early once `goes_on`, which hears the share that is done, says no.
pub fn fit(weights: &Weights, settings: &Fit<'_>, goes_on: &mut dyn FnMut(f32) -> bool) -> Weights {
    let &Fit { source, positions, examples, regime, origin, seed, threads } = settings;
    let mut student = Student::new(weights, regime, origin);
    let mut parts: Vec<_> =
        (0..PARTS as u64).map(|part| (student.desk(), Rng::stream(seed, part))).collect();
    let batch =
        (student.size() / WEIGHTS_AN_EXAMPLE).min(examples / STEPS).clamp(BATCHES[0], BATCHES[1]);
    // Adam divides a slope by its noise, which falls as the root of the batch.
    let decay = regime.prior * (batch as f32).sqrt() / positions.max(1) as f32;
    let steps = examples.div_ceil(batch);
    for done in (0..steps).map(|step| step as f32 / steps as f32).take_while(|&done| goes_on(done))
    {
        std::thread::scope(|scope| {
            let study = |parts: &mut [(Desk, Rng)]| {
                parts.iter_mut().for_each(|part| student.study(part, batch / PARTS, source));
            };
            let mut shares = parts.chunks_mut(PARTS.div_ceil(threads.max(1)));
            let own = shares.next();
            shares.for_each(|parts| _ = scope.spawn(move || study(parts)));
            own.map(study);
        });
        // A short warm-up lets the optimiser find the slopes' sizes.
        student.step(&mut parts, (1.0 - done).min(0.1 + 30.0 * done), decay);
    }
    student.finish()
}

/// How well the weights do on all the examples that `teach` gives. `None` if it gives none.
pub fn losses(
    (weights, regime): (&Weights, Regime),
    teach: &mut dyn FnMut(&mut Lesson<'_>),
) -> Option<Losses> {
    let student = Student::new(weights, regime, None);
    let mut desk = student.desk();
    teach(&mut student.lesson(&mut desk));
    let [terms, whole] = desk.losses.map(|loss| loss / desk.examples as f64);
    (desk.examples > 0).then_some(Losses { terms, whole })
}
