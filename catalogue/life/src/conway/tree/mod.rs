//! Patterns as quadtrees in which equal squares are stored once, so that size costs nothing where
//! there is repetition. Files, pictures and both engines meet in this form.
//!
//! A square of level n has 2ⁿ cells a side. The root is centred on the origin, and y grows downwards.

mod canvas;
mod pattern;
mod shades;
mod store;

pub use canvas::Canvas;
pub use pattern::Pattern;
pub use store::Store;

/// A cell's column and row.
pub type Place = (i128, i128);

/// A square in a [`Tree`]. At every level, 0 is the empty one.
pub type Id = u32;

/// The bit that makes an [`Id`] a leaf's. The two above it are free for HashLife's marks.
const LEAF: Id = 1 << 29;
pub const LEAF_LEVEL: u32 = 4;
/// The level of the largest square that a file may hold.
pub const TOP_LEVEL: u32 = 500;

/// 16×16 cells. Word k holds the rows k, k + 4, k + 8 and k + 12, which is how HashLife's kernel wants
/// them. The lowest bit of a row is its leftmost cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leaf(pub [u64; 4]);

impl Leaf {
    #[inline]
    pub fn row(&self, y: usize) -> u16 {
        (self.0[y % 4] >> (16 * (y / 4))) as u16
    }

    #[inline]
    pub fn add_row(&mut self, y: usize, bits: u16) {
        self.0[y % 4] |= u64::from(bits) << (16 * (y / 4));
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The column and the row of each live cell.
    pub fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (0..16).flat_map(move |y| crate::ones(self.row(y).into()).map(move |x| (x, y)))
    }
}

/// A square above the leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// North-west, north-east, south-west and south-east.
    pub quarters: [Id; 4],
    /// What HashLife remembers of it, or 0.
    pub future: u32,
}

/// Squares by their ids. The first of each list is the empty one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    pub leaves: Vec<Leaf>,
    pub nodes: Vec<Node>,
}

impl Default for Tree {
    fn default() -> Self {
        Self { leaves: vec![Leaf::default()], nodes: vec![Node::default()] }
    }
}

impl Tree {
    #[inline]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[(id & !LEAF) as usize]
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> [Id; 4] {
        self.nodes[id as usize].quarters
    }
}

/// A value for each square of a [`Tree`].
#[derive(Debug)]
pub struct Each<T> {
    leaves: Vec<T>,
    nodes: Vec<T>,
}

impl<T> std::ops::Index<Id> for Each<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        if id & LEAF == 0 { &self.nodes[id as usize] } else { &self.leaves[(id & !LEAF) as usize] }
    }
}
