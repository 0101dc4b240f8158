//! Weights in training.

use std::sync::Arc;

use kempelen_core::Rng;

use super::adam::{Adam, Step};
use super::kin::Kin;
use super::lesson::Desk;
use super::model::Model;
use super::{Lesson, Regime, Source};
use crate::network::{BLOCK, Block, ONE, Vectors, spread};
use crate::{Network, Weights};

/// A part ends short after so many calls in a row for which its source had no example.
const MOST_BLANKS: usize = 1000;

/// A network's terms and its two layers, and the tables that those make.
struct Layers {
    terms: Adam,
    first: Adam,
    kin: Kin,
    last: Adam,
    model: Model,
}

pub struct Student {
    terms: Adam,
    network: Option<Layers>,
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

fn collect(terms: &mut Adam, slopes: &mut [f32]) {
    terms.slopes.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += std::mem::take(slope));
}

impl Layers {
    fn new(network: &Network, regime: Regime, origin: Option<&Network>) -> Self {
        let first = |network: &Network| network.first.iter().copied().map(unquantised).collect();
        let last = network.last.iter().map(|weight| weight / regime.gain).collect();
        let (wiring, vectors) = (network.layout().wiring(), Vectors::widest());
        let mut layers = Self {
            terms: Adam::new(network.terms.clone()),
            first: Adam::new(first(network)),
            kin: Kin::new(regime.families, wiring.kinds.len(), BLOCK * wiring.blocks),
            last: Adam::new(last),
            model: Model { wiring, rows: Vec::new(), heads: Vec::new(), vectors },
        };
        origin.inspect(|origin| layers.first.anchors = first(origin));
        layers.lay_out();
        layers
    }

    fn lay_out(&mut self) {
        let mut whole = self.kin.whole(&self.first.weights);
        whole.iter_mut().for_each(|weight| *weight = unquantised(quantised(*weight)));
        self.model.rows = spread(&self.model.wiring.first, &whole);
        self.model.heads = spread(&self.model.wiring.last, &self.last.weights);
    }

    fn finish(self, gain: f32) -> Arc<Network> {
        let first = self.kin.whole(&self.first.weights).into_iter().map(quantised).collect();
        let last = self.last.weights.iter().map(|weight| weight * gain).collect();
        Arc::new(Network::new(self.model.wiring, self.terms.weights, first, last))
    }
}

impl Student {
    /// The first layer is drawn towards `origin`'s, or else towards zero.
    pub fn new(weights: &Weights, regime: Regime, origin: Option<&Network>) -> Self {
        let network = weights.network.as_ref().map(|network| Layers::new(network, regime, origin));
        Self { terms: Adam::new(weights.terms.clone()), network, regime }
    }

    pub fn desk(&self) -> Desk {
        Desk::new(self.terms.weights.len(), self.network.as_ref().map(|it| &it.model))
    }

    pub fn lesson<'a>(&'a self, desk: &'a mut Desk) -> Lesson<'a> {
        let model =
            self.network.as_ref().map(|it| (&it.model, &it.terms.weights[..], &self.regime));
        Lesson { terms: &self.terms.weights, model, desk }
    }

    pub fn study(&self, (desk, rng): &mut (Desk, Rng), examples: usize, source: Source<'_>) {
        let (goal, mut blanks) = (desk.examples + examples, 0);
        while desk.examples < goal && blanks < MOST_BLANKS {
            let before = desk.examples;
            source(rng, &mut self.lesson(desk));
            blanks = if desk.examples == before { blanks + 1 } else { 0 };
        }
    }

    /// Follows the desks' slopes, at this `share` of the rates.
    pub fn step(&mut self, parts: &mut [(Desk, Rng)], share: f32, decay: f32) {
        let Regime { term_rate, network_rate, .. } = self.regime;
        let of_terms =
            Step { rate: share * term_rate, caution: 0.5, decay: 0.0, most: Weights::MOST };
        parts.iter_mut().for_each(|(desk, _)| collect(&mut self.terms, &mut desk.slopes[0]));
        self.terms.step(of_terms);
        let Some(layers) = &mut self.network else { return };
        let Layers { terms, first, kin, last, model } = layers;
        for (Desk { slopes, pass, .. }, _) in parts {
            collect(terms, &mut slopes[1]);
            gather(&model.wiring.first, &mut pass.rows, &mut first.slopes);
            gather(&model.wiring.last, &mut pass.heads, &mut last.slopes);
        }
        let (rate, decay) = (share * network_rate, decay.min(0.02 / network_rate));
        let step = Step { rate, caution: 0.002, decay, most: 2.0 };
        terms.step(of_terms);
        kin.step(&first.slopes, step);
        first.step(step);
        last.step(Step { decay: 0.1, most: 100.0, ..step });
        layers.lay_out();
    }

    /// How many weights a step goes through.
    pub fn size(&self) -> usize {
        self.terms.weights.len() + self.network.as_ref().map_or(0, |it| BLOCK * it.model.rows.len())
    }

    pub fn finish(self) -> Weights {
        let network = self.network.map(|layers| layers.finish(self.regime.gain));
        Weights { terms: self.terms.weights, network }
    }
}
