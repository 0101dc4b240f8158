//! The network as it is trained: in floating point, but with its first weights rounded as they will be in play.

use crate::network::{Block, Changes, Sight, Vectors, Wiring, shade};

pub struct Model {
    pub wiring: Wiring,
    pub rows: Vec<Block<f32>>,
    pub heads: Vec<Block<f32>>,
    pub vectors: Vectors,
}

/// One thread's working space for a [`Model`].
#[derive(Default)]
pub struct Pass {
    pub inputs: Changes,
    sums: Vec<Block<f32>>,
    /// What the last layer sees, and its weights at this stage.
    outputs: Vec<(Block<f32>, Block<f32>)>,
    /// The slopes of the loss, in the order of the model's tables.
    pub rows: Vec<Block<f32>>,
    pub heads: Vec<Block<f32>>,
}

impl Pass {
    pub fn new(model: &Model) -> Self {
        let zeros = |table: &[_]| vec![Block::default(); table.len()];
        Self { rows: zeros(&model.rows), heads: zeros(&model.heads), ..Self::default() }
    }
}

impl Model {
    /// Finds the output for the pass's inputs, and adds the slopes for the error that `miss` makes of it.
    pub fn learn(&self, pass: &mut Pass, sight: Sight<'_>, miss: &mut dyn FnMut(f32) -> f32) {
        self.vectors.run(
            #[inline(always)]
            || {
                let miss = miss(self.forward(pass, sight));
                self.backward(pass, sight, miss);
            },
        );
    }

    #[inline(always)]
    fn forward(&self, pass: &mut Pass, sight: Sight<'_>) -> f32 {
        let (Wiring { blocks, pools, is_flat, .. }, rows) = (&self.wiring, &self.rows[..]);
        pass.sums.clear();
        (0..self.wiring.sites(sight.ground)).for_each(|_| pass.sums.extend(&rows[..*blocks]));
        let sums = &mut pass.sums[..];
        self.wiring.join(
            (&pass.inputs.on, sight.ground),
            (sums, rows),
            #[inline(always)]
            |sum, row| sum.merge(row, |sum, weight| sum + weight),
        );
        let ((below, share), count) = (shade(sight.stage), pools * blocks);
        let mut total = Block::default();
        pass.outputs.clear();
        for index in 0..count {
            let (mut output, mut head) = (Block::default(), self.heads[below * count + index]);
            for sums in sums.chunks_exact(count) {
                output.merge(&sums[index], |all: f32, sum| all + sum.clamp(0.0, 1.0));
            }
            if *is_flat {
                output.merge(&{ output }, |one, other| one * other);
            }
            let late = &self.heads[(below + 1) * count + index];
            head.merge(late, |early, late| early + share * (late - early));
            total.add_products(&output, &head);
            pass.outputs.push((output, head));
        }
        total.sum()
    }

    /// Each sum is replaced by the slope at it.
    #[inline(always)]
    fn backward(&self, pass: &mut Pass, sight: Sight<'_>, miss: f32) {
        let Wiring { blocks, pools, is_flat, .. } = self.wiring;
        let ((below, share), count) = (shade(sight.stage), pools * blocks);
        let (steady, rising) = if is_flat { (0.0, 2.0 * miss) } else { (miss, 0.0) };
        for (index, (output, head)) in pass.outputs.iter().enumerate() {
            for (stage, share) in [(below, 1.0 - share), (below + 1, share)] {
                let slopes = &mut pass.heads[stage * count + index];
                slopes.merge(output, |slope, output| slope + share * miss * output);
            }
            let mut bias = Block::default();
            for sums in pass.sums.chunks_exact_mut(count) {
                sums[index].merge(head, |sum, head| {
                    let slope = head * (steady + rising * sum);
                    if (sum > 0.0) & (sum < 1.0) { slope } else { 0.0 }
                });
                bias.merge(&sums[index], |all: f32, slope| all + slope);
            }
            pass.rows[index % blocks].merge(&bias, |all, slope| all + slope);
        }
        self.wiring.blame((&pass.inputs.on, sight.ground), &pass.sums, &mut pass.rows);
    }
}
