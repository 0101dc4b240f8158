//! Fitting weights to examples, by gradient descent on batches.

mod adam;
mod lesson;
mod model;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use adam::{Adam, Step};
use kempelen_core::Rng;
use lesson::Desk;
pub use lesson::{Aim, Lesson};
use model::Model;

use crate::network::{BLOCK, Block, ONE, Vectors, spread};
use crate::{Layout, Network, Weights};

/// A batch is worked out in so many parts, whatever the threads, so that they do not change the result.
const PARTS: usize = 4;
/// A batch has an example for so many weights, which keeps the cost of a step small beside that of its examples.
const WEIGHTS_AN_EXAMPLE: usize = 32;
/// It is smaller if a fit would otherwise have fewer steps than this, and stays within limits.
const STEPS: usize = 1000;
const BATCHES: [usize; 2] = [128, 4096];
/// A part ends short after so many calls in a row for which its source had no example.
const MOST_BLANKS: usize = 1000;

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
        let (mut rng, (first, last)) = (Rng::new(seed), layout.sizes());
        let first = (0..first).map(|_| rng.below(35) as i16 - 17).collect();
        Self::new(layout, terms, first, vec![0.0; last])
    }
}

/// Weights in training.
struct Student {
    terms: Adam,
    /// The network's terms and its two layers, and the tables that those make.
    network: Option<([Adam; 3], Model)>,
    regime: Regime,
}

fn quantised(weight: f32) -> i16 {
    (weight * f32::from(ONE) + 0.5_f32.copysign(weight)) as i16
}

fn unquantised(weight: i16) -> f32 {
    f32::from(weight) / f32::from(ONE)
}

/// Moves a table's slopes to the weights that it was spread from.
fn gather(ties: &[[u32; BLOCK]], table: &mut [Block<f32>], slopes: &mut [f32]) {
    for (ties, block) in ties.iter().zip(table).filter(|(_, block)| **block != Block::default()) {
        let pairs = ties.iter().zip(std::mem::take(block).0);
        pairs.for_each(|(&tie, slope)| slopes[tie as usize] += slope);
    }
}

impl Student {
    fn new(weights: &Weights, regime: Regime) -> Self {
        let network = weights.network.as_ref().map(|network| {
            let first = network.first.iter().copied().map(unquantised);
            let last = network.last.iter().map(|weight| weight / regime.gain);
            let (wiring, vectors) = (network.layout().wiring(), Vectors::widest());
            let model = Model { wiring, rows: Vec::new(), heads: Vec::new(), vectors };
            ([network.terms.clone(), first.collect(), last.collect()].map(Adam::new), model)
        });
        let mut student = Self { terms: Adam::new(weights.terms.clone()), network, regime };
        student.lay_out();
        student
    }

    fn lay_out(&mut self) {
        let Some(([_, first, last], model)) = &mut self.network else { return };
        let round = |&weight: &f32| unquantised(quantised(weight));
        let rounded: Vec<f32> = first.weights.iter().map(round).collect();
        model.rows = spread(&model.wiring.first, &rounded);
        model.heads = spread(&model.wiring.last, &last.weights);
    }

    fn desk(&self) -> Desk {
        Desk::new(self.terms.weights.len(), self.network.as_ref().map(|(.., model)| model))
    }

    fn lesson<'a>(&'a self, desk: &'a mut Desk) -> Lesson<'a> {
        let model = self
            .network
            .as_ref()
            .map(|([terms, ..], model)| (model, &terms.weights[..], self.regime.gain));
        Lesson { terms: &self.terms.weights, model, desk }
    }

    fn study(&self, (desk, rng): &mut (Desk, Rng), examples: usize, source: Source<'_>) {
        let (goal, mut blanks) = (desk.examples + examples, 0);
        while desk.examples < goal && blanks < MOST_BLANKS {
            let before = desk.examples;
            source(rng, &mut self.lesson(desk));
            blanks = if desk.examples == before { blanks + 1 } else { 0 };
        }
    }

    /// Follows the desks' slopes, at this `share` of the rates.
    fn step(&mut self, parts: &mut [(Desk, Rng)], share: f32, decay: f32) {
        let collect = |terms: &mut Adam, slopes: &mut [f32]| {
            terms
                .slopes
                .iter_mut()
                .zip(slopes)
                .for_each(|(sum, slope)| *sum += std::mem::take(slope));
        };
        for (Desk { slopes, pass, .. }, _) in parts {
            collect(&mut self.terms, &mut slopes[0]);
            if let Some(([terms, first, last], model)) = &mut self.network {
                collect(terms, &mut slopes[1]);
                gather(&model.wiring.first, &mut pass.rows, &mut first.slopes);
                gather(&model.wiring.last, &mut pass.heads, &mut last.slopes);
            }
        }
        let rate = share * self.regime.term_rate;
        let of_terms = Step { rate, caution: 0.5, decay: 0.0, most: Weights::MOST };
        self.terms.step(of_terms);
        if let Some(([terms, first, last], _)) = &mut self.network {
            let (rate, caution) = (share * self.regime.network_rate, 0.002);
            terms.step(of_terms);
            first.step(Step {
                rate,
                caution,
                decay: decay.min(0.02 / self.regime.network_rate),
                most: 2.0,
            });
            last.step(Step { rate, caution, decay: 0.1, most: 100.0 });
        }
        self.lay_out();
    }

    fn size(&self) -> usize {
        self.terms.weights.len() + self.network.as_ref().map_or(0, |(_, it)| BLOCK * it.rows.len())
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
    let mut student = Student::new(weights, regime);
    if let Some((([_, first, _], _), origin)) = student.network.as_mut().zip(origin) {
        first.anchors.iter_mut().zip(&origin.first).for_each(|(to, &from)| *to = unquantised(from));
    }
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
    let network =
        weights.network.as_ref().zip(student.network).map(|(old, ([terms, first, last], _))| {
            let first = first.weights.into_iter().map(quantised).collect();
            let last = last.weights.iter().map(|weight| weight * regime.gain).collect();
            Arc::new(Network::new(old.layout().clone(), terms.weights, first, last))
        });
    Weights { terms: student.terms.weights, network }
}

/// How well the weights do on all the examples that `teach` gives. `None` if it gives none.
pub fn losses(
    (weights, regime): (&Weights, Regime),
    teach: &mut dyn FnMut(&mut Lesson<'_>),
) -> Option<Losses> {
    let student = Student::new(weights, regime);
    let mut desk = student.desk();
    teach(&mut student.lesson(&mut desk));
    let [terms, whole] = desk.losses.map(|loss| loss / desk.examples as f64);
    (desk.examples > 0).then_some(Losses { terms, whole })
}
