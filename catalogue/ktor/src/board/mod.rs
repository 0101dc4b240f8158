//! Bitboards on a torus.
//!
//! A column is a lane of 16 bits on boards up to 16×16, so that a whole board is one AVX2 register,
//! and of 32 bits on larger ones. Code that works on whole boards is generic over [`Lanes`], and
//! [`with_lanes!`] picks the layout and the instruction set at run time.

#[cfg(target_arch = "x86_64")]
pub mod avx2;
mod counts;
mod lanes;
mod torus;

pub use counts::Counts;
pub(crate) use lanes::with_lanes;
pub use lanes::{Backend, Lanes, Portable};
pub use torus::{Direction, Torus};

/// A cell, as the index of its bit: its column times the lane's width, plus its row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub u16);

impl Cell {
    /// One more than the largest index.
    pub const LIMIT: usize = 19 * 32;
}

const WORDS: usize = 12;

/// A set of cells in memory. Words beyond the board stay zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Cells(pub [u64; WORDS]);

impl Cells {
    #[inline(always)]
    pub fn has(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.0 / 64)] >> (cell.0 % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell) {
        self.0[usize::from(cell.0 / 64)] ^= 1 << (cell.0 % 64);
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell.0 / 64)] |= 1 << (cell.0 % 64);
    }

    /// The cells, by column and then by row.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let cells = |(base, word): (u16, u64)| {
            kempelen_core::ones(word).map(move |bit| Cell(base + u16::from(bit)))
        };
        (0_u16..).step_by(64).zip(self.0).flat_map(cells)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
