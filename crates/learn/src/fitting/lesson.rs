//! What a game describes its positions to. Each is learnt from at once, and none is kept.

use super::model::{Model, Pass};
use crate::{Changes, Regime, Sight};

/// What an evaluation should have said.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// The mover's expectation, from −1 to 1.
    pub expectation: f32,
    /// An evaluation expects the hyperbolic tangent of its points over these.
    pub spread: f32,
}

/// One thread's sums.
#[derive(Default)]
pub struct Desk {
    /// The present example's terms.
    counts: Vec<(u32, f32)>,
    /// The present choice's options: where each one's terms end, its share, and its score.
    options: Vec<(usize, f32, f32)>,
    /// Of the terms alone, and of the network's.
    pub slopes: [Vec<f32>; 2],
    pub pass: Pass,
    pub examples: usize,
    /// Of the terms alone, and with the network.
    pub losses: [f64; 2],
}

fn sum(counts: &[(u32, f32)], weights: &[f32]) -> f32 {
    counts.iter().map(|&(weight, count)| weights[weight as usize] * count).sum()
}

fn blame(counts: &[(u32, f32)], slopes: &mut [f32], miss: f32) {
    counts.iter().for_each(|&(weight, count)| slopes[weight as usize] += miss * count);
}

impl Desk {
    pub fn new(terms: usize, model: Option<&Model>) -> Self {
        let pass = model.map(Pass::new).unwrap_or_default();
        Self {
            slopes: [vec![0.0; terms], vec![0.0; model.map_or(0, |_| terms)]],
            pass,
            ..Self::default()
        }
    }
}

/// Takes examples. One is some [terms](Self::term) and [inputs](Self::inputs), and then a [value](Self::value); or else some options, each of them
/// terms and then [`option`](Self::option), and then [`choice`](Self::choice).
pub struct Lesson<'a> {
    pub(super) terms: &'a [f32],
    /// With its own weights for the terms.
    pub(super) model: Option<(&'a Model, &'a [f32], &'a Regime)>,
    pub(super) desk: &'a mut Desk,
}

impl<'a> Lesson<'a> {
    /// The terms' weights [in play](crate::Weights::in_play) as they stand, for an evaluation that is not linear in them.
    pub fn weights(&self) -> &'a [f32] {
        self.model.map_or(self.terms, |(_, terms, _)| terms)
    }

    /// Says by how much the example's points or score grow with a weight.
    #[inline]
    pub fn term(&mut self, weight: usize, count: f32) {
        if count != 0.0 {
            self.desk.counts.push((weight as u32, count));
        }
    }

    /// If there is a network, `look` turns on the position's inputs.
    #[inline]
    pub fn inputs<T>(&mut self, look: impl FnOnce(&mut Changes) -> T) -> Option<T> {
        self.model.map(|_| look(&mut self.desk.pass.inputs))
    }

    /// Ends a position, whose evaluation is its terms and `rest`, and what a network makes of its inputs.
    ///
    /// The slopes are those of the cross-entropy. The terms alone and the network learn apart.
    pub fn value(&mut self, aim: Aim, rest: f32, sight: Sight<'_>) {
        let desk = &mut *self.desk;
        let miss = |points: f32| libm::tanhf((points + rest) / aim.spread) - aim.expectation;
        let mut misses = [miss(sum(&desk.counts, self.terms)); 2];
        blame(&desk.counts, &mut desk.slopes[0], misses[0]);
        if let Some((model, terms, &Regime { gain, surprise, .. })) = self.model {
            let points = sum(&desk.counts, terms);
            model.learn(&mut desk.pass, sight, &mut |output| {
                misses[1] = miss(points + gain * output);
                misses[1].clamp(-surprise, surprise)
            });
            blame(&desk.counts, &mut desk.slopes[1], misses[1].clamp(-surprise, surprise));
        }
        desk.pass.inputs.clear();
        desk.counts.clear();
        (0..2).for_each(|loss| desk.losses[loss] += f64::from(misses[loss] * misses[loss]));
        desk.examples += 1;
    }

    /// Ends one option of a choice, which deserves this `share` of it.
    pub fn option(&mut self, share: f32) {
        let first = self.desk.options.last().map_or(0, |&(end, ..)| end);
        let score = sum(&self.desk.counts[first..], self.terms);
        self.desk.options.push((self.desk.counts.len(), share, score));
    }

    /// Ends a choice, in which an option's chance grows as e to its score. The shares sum to one.
    pub fn choice(&mut self) {
        let Desk { counts, options, slopes, examples, losses, .. } = &mut *self.desk;
        let top = options.iter().fold(f32::MIN, |top, &(.., score)| top.max(score));
        let whole: f32 = options.iter().map(|&(.., score)| libm::expf(score - top)).sum();
        let (mut first, level) = (0, top + libm::logf(whole));
        for (end, share, score) in options.drain(..) {
            let miss = libm::expf(score - level) - share;
            blame(&counts[std::mem::replace(&mut first, end)..end], &mut slopes[0], miss);
            *losses = losses.map(|loss| loss + f64::from(share * (level - score)));
        }
        counts.clear();
        *examples += 1;
    }
}
