//! Putting a pattern together from its cells, in any order.

use kempelen_core::{Error, Result};
use rustc_hash::FxHashMap;

use super::{Id, LEAF_LEVEL, Leaf, Pattern, Place, Store};

/// Enough for 30,000 × 30,000 cells with life everywhere. One more doubling of the table would need most of a gigabyte.
const MOST_LEAVES: usize = 3_600_000;

/// Leaves, by their column and row among leaves.
#[derive(Default)]
pub struct Canvas(FxHashMap<Place, Leaf>);

impl Canvas {
    pub fn has_room(leaves: f64) -> Result<()> {
        if leaves <= MOST_LEAVES as f64 {
            return Ok(());
        }
        Err(Error::input(format!(
            "there is life in more than {MOST_LEAVES} squares of 16×16 cells, which only a macrocell file may have"
        )))
    }

    /// Adds cells in a row. The lowest of `bits` is the one at `(x, y)`.
    #[inline]
    pub fn add(&mut self, (x, y): Place, bits: u64) -> Result<()> {
        let (mut bits, mut column) = (u128::from(bits) << (x & 15), x >> 4);
        while bits != 0 {
            if bits as u16 != 0 {
                self.0.entry((column, y >> 4)).or_default().add_row(y as usize & 15, bits as u16);
            }
            (bits, column) = (bits >> 16, column + 1);
        }
        Self::has_room(self.0.len() as f64)
    }

    pub fn finish(self) -> Pattern {
        Pattern::of_leaves(self.0)
    }
}

impl Pattern {
    /// `leaves` come with their column and row among leaves, each place once.
    pub fn of_leaves(leaves: impl IntoIterator<Item = (Place, Leaf)>) -> Self {
        let (mut store, mut level) = (Store::default(), LEAF_LEVEL);
        let mut squares: Vec<(Place, Id)> =
            leaves.into_iter().map(|(place, leaf)| (place, store.leaf(leaf))).collect();
        squares.retain(|&(_, id)| id != 0);
        while squares.iter().any(|((x, y), _)| ![x, y].iter().all(|at| (-1..=0).contains(*at))) {
            let mut above = FxHashMap::<Place, [Id; 4]>::default();
            for ((x, y), id) in squares {
                above.entry((x >> 1, y >> 1)).or_default()[((x & 1) + 2 * (y & 1)) as usize] = id;
            }
            squares = above.into_iter().map(|(place, it)| (place, store.join(it))).collect();
            level += 1;
        }
        let mut quarters = [0; 4];
        squares.iter().for_each(|&((x, y), id)| quarters[(x + 1 + 2 * (y + 1)) as usize] = id);
        let root = store.join(quarters);
        store.freeze(root, level + 1)
    }
}
