//! A small quantised network whose first layer is updated, not recomputed, as in Yu Nasu's NNUE.
//!
//! A search need not tell it of moves. It keeps the sums of the last position that it saw with the same mover, and the
//! game lists the inputs that differ.

mod layout;
#[cfg(test)]
mod tests;
mod vectors;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use kempelen_core::Player;
pub use layout::{Ground, Layout};
pub(crate) use layout::{Wiring, shade};
pub(crate) use vectors::{BLOCK, Block, Vectors};

/// A first weight of 1, which is also a unit's largest output. The outputs of 19×19 cells add up within 16 bits.
pub(crate) const ONE: i16 = 181;
/// No output is further from zero, in points.
const MOST: f32 = 100_000.0;

/// The inputs that have come on and gone off, each by its place and its kind.
#[derive(Default)]
pub struct Changes {
    pub(crate) on: Vec<(u32, u32)>,
    pub(crate) off: Vec<(u32, u32)>,
}

impl Changes {
    /// Notes that an input is now on, or now off.
    #[inline(always)]
    pub fn set(&mut self, place: usize, kind: usize, is_on: bool) {
        if is_on { &mut self.on } else { &mut self.off }.push((place as u32, kind as u32));
    }

    pub(crate) fn clear(&mut self) {
        self.on.clear();
        self.off.clear();
    }
}

/// What a network is shown of a position, beside its inputs.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    /// The board's places.
    pub ground: &'a Ground,
    /// How far the game has gone, from 0 to 1.
    pub stage: f32,
}

impl Sight<'static> {
    /// For a flat network.
    pub fn flat(stage: f32) -> Self {
        Self { ground: Ground::FLAT, stage }
    }
}

/// What one thread remembers of the last position that a network saw, for each mover. `S` is the game's own note of
/// that position, whose default has every input off.
#[derive(Default)]
pub struct Eye<S> {
    /// The network's serial number, and the places that it had.
    owner: (u64, usize),
    sides: [(S, Vec<Block<i16>>); 2],
    changes: Changes,
}

/// A trained network.
pub struct Network {
    layout: Layout,
    /// The weights of the terms that it adds to.
    pub(crate) terms: Vec<f32>,
    /// Each different weight once. The last layer's are in points.
    pub(crate) first: Vec<i16>,
    pub(crate) last: Vec<f32>,
    wiring: Wiring,
    rows: Vec<Block<i16>>,
    heads: Vec<Block<f32>>,
    vectors: Vectors,
    serial: u64,
}

/// The table in which `ties` say which of the `weights` stands at each place.
pub(crate) fn spread<T: Copy>(ties: &[[u32; BLOCK]], weights: &[T]) -> Vec<Block<T>> {
    ties.iter().map(|ties| Block(ties.map(|tie| weights[tie as usize]))).collect()
}

impl Network {
    pub(crate) fn new(layout: Layout, terms: Vec<f32>, first: Vec<i16>, last: Vec<f32>) -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(1);
        let wiring = layout.wiring();
        let (rows, heads) = (spread(&wiring.first, &first), spread(&wiring.last, &last));
        let (vectors, serial) = (Vectors::widest(), SERIALS.fetch_add(1, Relaxed));
        Self { layout, terms, first, last, wiring, rows, heads, vectors, serial }
    }

    /// Its shape.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The weights of the terms that it adds to. They were fitted with it, and mean little alone.
    pub fn terms(&self) -> &[f32] {
        &self.terms
    }

    /// What it adds for `mover`, in points. `look` brings the note up to date, and lists what that changed.
    #[inline(always)]
    pub fn evaluate<S: Default>(
        &self,
        eye: &mut Eye<S>,
        (mover, sight): (Player, Sight<'_>),
        look: impl FnOnce(&mut S, &mut Changes),
    ) -> i32 {
        let owner = (self.serial, sight.ground.sites);
        if eye.owner != owner {
            eye.owner = owner;
            eye.sides = [(); 2].map(|()| (S::default(), self.biases(sight.ground)));
        }
        let (seen, sums) = &mut eye.sides[mover.index() & 1];
        eye.changes.clear();
        look(seen, &mut eye.changes);
        self.update(sums, &eye.changes, sight).clamp(-MOST, MOST) as i32
    }

    fn biases(&self, ground: &Ground) -> Vec<Block<i16>> {
        self.rows[..self.wiring.blocks].repeat(self.wiring.sites(ground))
    }

    fn update(&self, sums: &mut [Block<i16>], changes: &Changes, sight: Sight<'_>) -> f32 {
        let (wiring, rows) = (&self.wiring, &self.rows[..]);
        self.vectors.run(
            #[inline(always)]
            || {
                // Sums wrap, so the order of the changes does not matter.
                wiring.join(
                    &changes.on,
                    sight.ground,
                    #[inline(always)]
                    |sum, row| sums[sum].merge(&rows[row], i16::wrapping_add),
                );
                wiring.join(
                    &changes.off,
                    sight.ground,
                    #[inline(always)]
                    |sum, row| sums[sum].merge(&rows[row], i16::wrapping_sub),
                );
                self.output(sums, sight.stage)
            },
        )
    }

    /// Outputs are clipped. A flat network squares them, and one on a torus adds up those of all its cells.
    #[inline(always)]
    fn output(&self, sums: &[Block<i16>], stage: f32) -> f32 {
        let Wiring { blocks, pools, is_flat, .. } = self.wiring;
        let ((below, share), count) = (shade(stage), pools * blocks);
        let (early, late) = self.heads[below * count..][..2 * count].split_at(count);
        let mut totals = [Block::<f32>::default(); 2];
        for index in 0..count {
            let (mut pooled, mut outputs) = (Block::<u16>::default(), Block::<f32>::default());
            if is_flat {
                pooled.merge(&sums[index], |_, sum| (sum.clamp(0, ONE) as u16).wrapping_pow(2));
            } else {
                for sums in sums.chunks_exact(blocks) {
                    pooled
                        .merge(&sums[index], |all, sum| all.wrapping_add(sum.clamp(0, ONE) as u16));
                }
            }
            outputs.merge(&pooled, |_, pooled| f32::from(pooled));
            totals[0].add_products(&outputs, &early[index]);
            totals[1].add_products(&outputs, &late[index]);
        }
        let [mut total, late] = totals;
        total.merge(&late, |early, late| early + share * (late - early));
        total.sum() / f32::from(if is_flat { ONE * ONE } else { ONE })
    }
}
