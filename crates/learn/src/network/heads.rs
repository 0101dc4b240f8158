//! A network's last layer, in the form that it is played by.

use super::layout::STAGES;
use super::{Block, ONE, Vectors, Wiring, shade, spread};

/// The weights of each stage in turn. A unit's output is its sum, clipped.
pub enum Heads {
    /// A flat network squares its outputs. Its weights are whole numbers, and so many points make one of the total.
    Squaring(Vec<Block<i16>>, f32),
    /// A network on a torus adds up the outputs of all its cells.
    Pooling(Vec<Block<f32>>),
}

impl Heads {
    pub fn new(wiring: &Wiring, weights: &[f32]) -> Self {
        if !wiring.is_flat {
            return Self::Pooling(spread(&wiring.last, weights));
        }
        // They are as fine as they can be with no weight beyond 16 bits and no total beyond 32.
        let (units, square) = (weights.len() / STAGES, f32::from(ONE * ONE));
        let size = |stage: &[f32]| stage.iter().map(|weight| weight.abs()).sum::<f32>();
        let largest = weights.iter().fold(1e-6, |most, weight| weight.abs().max(most));
        let total = weights.chunks(units).map(size).fold(0.0, f32::max);
        let step = (largest / 32_000.0).max(total / (65_000 - units) as f32);
        let whole = Vec::from_iter(weights.iter().map(|weight| (weight / step).round() as i16));
        Self::Squaring(spread(&wiring.last, &whole), step / square)
    }

    #[inline(always)]
    pub fn output(&self, sums: &[Block<i16>], stage: f32, vectors: Vectors) -> f32 {
        let (below, share) = shade(stage);
        match self {
            Self::Squaring(weights, points) => {
                let (early, late) = weights[below * sums.len()..].split_at(sums.len());
                let [early, late] = vectors.squares(sums, [early, late]).map(|total| total as f32);
                points * (early + share * (late - early))
            }
            Self::Pooling(weights) => {
                let blocks = weights.len() / STAGES;
                let (early, late) = weights[below * blocks..][..2 * blocks].split_at(blocks);
                let mut totals = [Block::<f32>::default(); 2];
                for block in 0..blocks {
                    let (mut pooled, mut outputs) = (Block::<u16>::default(), Block::default());
                    for sums in sums.chunks_exact(blocks) {
                        pooled.merge(&sums[block], |all, sum| {
                            all.wrapping_add(sum.clamp(0, ONE) as u16)
                        });
                    }
                    outputs.merge(&pooled, |_, pooled| f32::from(pooled));
                    totals[0].add_products(&outputs, &early[block]);
                    totals[1].add_products(&outputs, &late[block]);
                }
                let [mut total, late] = totals;
                total.merge(&late, |early, late| early + share * (late - early));
                total.sum() / f32::from(ONE)
            }
        }
    }
}
