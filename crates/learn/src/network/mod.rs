//! A small quantised network whose first layer is updated, not recomputed, as in Yu Nasu's NNUE.
//!
//! A search need not tell it of moves. It keeps the sums of the last position that it saw like this one, and the
//! game lists the inputs that differ.

mod heads;
mod layout;
#[cfg(test)]
mod tests;
mod vectors;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use heads::Heads;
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

/// What one thread remembers of the last position of each sort that a network saw. `S` is the game's own note of
/// such a position, whose default has every input off.
#[derive(Default)]
pub struct Eye<S> {
    /// The network's serial number, and the places that it had.
    owner: (u64, usize),
    sorts: Vec<(S, Vec<Block<i16>>)>,
    changes: Changes,
}

/// A trained network.
pub struct Network {
    /// The weights of the terms that it adds to.
    pub(crate) terms: Vec<f32>,
    /// Each different weight once. The last layer's are in points.
    pub(crate) first: Vec<i16>,
    pub(crate) last: Vec<f32>,
    wiring: Wiring,
    rows: Vec<Block<i16>>,
    heads: Heads,
    vectors: Vectors,
    serial: u64,
}

/// The table in which `ties` say which of the `weights` stands at each place.
pub(crate) fn spread<T: Copy>(ties: &[[u32; BLOCK]], weights: &[T]) -> Vec<Block<T>> {
    ties.iter().map(|ties| Block(ties.map(|tie| weights[tie as usize]))).collect()
}

impl Network {
    pub(crate) fn new(wiring: Wiring, terms: Vec<f32>, first: Vec<i16>, last: Vec<f32>) -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(1);
        let (rows, heads) = (spread(&wiring.first, &first), Heads::new(&wiring, &last));
        let (vectors, serial) = (Vectors::widest(), SERIALS.fetch_add(1, Relaxed));
        Self { terms, first, last, wiring, rows, heads, vectors, serial }
    }

    /// Its shape.
    pub fn layout(&self) -> &Layout {
        &self.wiring.layout
    }

    /// The weights of the terms that it adds to. They were fitted with it, and mean little alone.
    pub fn terms(&self) -> &[f32] {
        &self.terms
    }

    /// What it adds, in points. `look` brings a note up to date, and lists what that changed.
    ///
    /// Positions whose inputs are much alike, such as those with one mover, should be given the same small `sort`.
    #[inline(always)]
    pub fn evaluate<S: Default>(
        &self,
        eye: &mut Eye<S>,
        (sort, sight): (usize, Sight<'_>),
        look: impl FnOnce(&mut S, &mut Changes),
    ) -> i32 {
        if eye.owner != (self.serial, sight.ground.sites) || sort >= eye.sorts.len() {
            self.prepare(eye, sort, sight.ground);
        }
        let (seen, sums) = &mut eye.sorts[sort];
        eye.changes.clear();
        look(seen, &mut eye.changes);
        self.update(sums, &eye.changes, sight).clamp(-MOST, MOST) as i32
    }

    #[cold]
    fn prepare<S: Default>(&self, eye: &mut Eye<S>, sort: usize, ground: &Ground) {
        let owner = (self.serial, ground.sites);
        if std::mem::replace(&mut eye.owner, owner) != owner {
            eye.sorts.clear();
        }
        let biases = || self.rows[..self.wiring.blocks].repeat(self.wiring.sites(ground));
        eye.sorts.resize_with(sort + 1, || (S::default(), biases()));
    }

    fn update(&self, sums: &mut [Block<i16>], changes: &Changes, sight: Sight<'_>) -> f32 {
        let (wiring, rows, ground) = (&self.wiring, &self.rows[..], sight.ground);
        self.vectors.run(
            #[inline(always)]
            || {
                // Sums wrap, so the order of the changes does not matter.
                wiring.join(
                    (&changes.on, ground),
                    (sums, rows),
                    #[inline(always)]
                    |sum, row| sum.merge(row, i16::wrapping_add),
                );
                wiring.join(
                    (&changes.off, ground),
                    (sums, rows),
                    #[inline(always)]
                    |sum, row| sum.merge(row, i16::wrapping_sub),
                );
                self.heads.output(sums, sight.stage, self.vectors)
            },
        )
    }
}
