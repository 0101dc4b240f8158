//! The geometry of one size of board.

use std::sync::Arc;

use kempelen_learn::Ground;

use super::{Backend, Cell, Cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The change in column and in row.
    pub const fn offset(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

#[derive(Clone)]
pub struct Torus {
    pub size: usize,
    /// The bits in a column's lane.
    pub stride: usize,
    pub all: Cells,
    pub top_row: Cells,
    pub bottom_row: Cells,
    /// The same cells, as a network sees them.
    pub ground: Arc<Ground>,
    pub(crate) backend: Backend,
    #[cfg(target_arch = "x86_64")]
    pub(super) shuffles: [super::avx2::Shuffle; 2],
    #[cfg(target_arch = "x86_64")]
    pub(super) quick_pdep: bool,
    /// Each cell's eight neighbours: first those in the order of [`Direction`], then the diagonals.
    neighbours: Vec<[Cell; 8]>,
}

impl Torus {
    pub fn new(size: usize) -> Self {
        let stride = if size <= 16 { 16 } else { 32 };
        let row = |row: usize| (0..size).map(move |column| Cell((column * stride + row) as u16));
        let mut torus = Self {
            size,
            stride,
            all: (0..size).flat_map(row).collect(),
            top_row: row(size - 1).collect(),
            bottom_row: row(0).collect(),
            ground: Arc::new(Ground::torus(size, stride)),
            backend: Backend::choose(stride),
            #[cfg(target_arch = "x86_64")]
            quick_pdep: super::avx2::has_quick_pdep(),
            #[cfg(target_arch = "x86_64")]
            shuffles: [1, size - 1].map(|columns| super::avx2::Shuffle::new(size, stride, columns)),
            neighbours: vec![[Cell(0); 8]; Cell::LIMIT],
        };
        let offsets = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
        for cell in torus.all.iter() {
            torus.neighbours[usize::from(cell.0)] =
                offsets.map(|offset| torus.shifted(cell, offset));
        }
        torus
    }

    pub fn area(&self) -> usize {
        self.size * self.size
    }

    pub fn cell(&self, column: usize, row: usize) -> Cell {
        Cell((column * self.stride + row) as u16)
    }

    /// The cell's column and row.
    #[inline]
    pub fn place(&self, cell: Cell) -> (usize, usize) {
        let index = usize::from(cell.0);
        (index >> self.stride.trailing_zeros(), index & (self.stride - 1))
    }

    /// The cell some columns and rows away, each less than the board's size.
    #[inline]
    pub fn shifted(&self, cell: Cell, (columns, rows): (i32, i32)) -> Cell {
        let ((column, row), size) = (self.place(cell), self.size as i32);
        let wrap = |at: i32| (at + size * (i32::from(at < 0) - i32::from(at >= size))) as usize;
        self.cell(wrap(column as i32 + columns), wrap(row as i32 + rows))
    }

    #[inline(always)]
    pub fn next(&self, cell: Cell, direction: Direction) -> Cell {
        self.neighbours[usize::from(cell.0)][direction as usize]
    }

    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[Cell; 8] {
        &self.neighbours[usize::from(cell.0)]
    }

    /// How many of the cell's neighbours are in `set`.
    #[inline]
    pub fn around(&self, cell: Cell, set: &Cells) -> u8 {
        self.neighbours(cell).iter().map(|&neighbour| u8::from(set.has(neighbour))).sum()
    }

    /// Whether two cells are the same or neighbours.
    pub fn touch(&self, cell: Cell, other: Cell) -> bool {
        cell == other || self.neighbours(cell).contains(&other)
    }
}
