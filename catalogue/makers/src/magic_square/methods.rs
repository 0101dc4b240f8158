//! The four constructions. Each gives every cell a rank, from 0.

use kempelen_core::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Agrippa,
    Loubere,
    /// For orders that 4 divides.
    Diagonals,
    /// Conway's, for the other even orders.
    Lux,
}

/// Fills an odd square by steps that wrap, and by a `jump` wherever the next cell is taken.
fn walk(order: usize, first: [usize; 2], step: [usize; 2], jump: [usize; 2]) -> Vec<u32> {
    let (mut ranks, mut at) = (vec![0; order * order], first);
    let wrapped = |place: usize| if place >= order { place - order } else { place };
    for lap in 0..order {
        for index in 0..order {
            ranks[at[0] * order + at[1]] = (lap * order + index) as u32;
            let by = if index + 1 == order { jump } else { step };
            at = [wrapped(at[0] + by[0]), wrapped(at[1] + by[1])];
        }
    }
    ranks
}

/// Whether a cell lies on a diagonal of its 4×4 block.
fn is_crossed(row: usize, column: usize) -> bool {
    row % 4 == column % 4 || row % 4 + column % 4 == 3
}

/// The letter of the 2×2 block that holds a cell, and the order in which its cells are filled.
fn letter(order: usize, row: usize, column: usize) -> (char, [[u32; 2]; 2]) {
    let (middle, row, column) = (order / 4, row / 2, column / 2);
    let is_u = if column == middle { row == middle } else { row == middle + 1 };
    match row {
        _ if is_u => ('U', [[0, 3], [1, 2]]),
        _ if row <= middle + 1 => ('L', [[3, 0], [1, 2]]),
        _ => ('X', [[0, 3], [2, 1]]),
    }
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Agrippa => "agrippa",
            Self::Loubere => "loubere",
            Self::Diagonals => "diagonals",
            Self::Lux => "lux",
        }
    }

    pub fn ranks(self, order: usize) -> Vec<u32> {
        let cells = (0..order).flat_map(|row| (0..order).map(move |column| (row, column)));
        let half = order / 2;
        match self {
            Self::Agrippa => walk(order, [half + 1, half], [1, 1], [2, 0]),
            Self::Loubere => walk(order, [0, half], [order - 1, 1], [1, 0]),
            Self::Diagonals => {
                let rank = |(row, column)| match row * order + column {
                    cell if is_crossed(row, column) => (order * order - 1 - cell) as u32,
                    cell => cell as u32,
                };
                cells.map(rank).collect()
            }
            Self::Lux => {
                let blocks = Self::Loubere.ranks(half);
                let rank = |(row, column): (usize, usize)| {
                    let within = letter(order, row, column).1[row % 2][column % 2];
                    4 * blocks[row / 2 * half + column / 2] + within
                };
                cells.map(rank).collect()
            }
        }
    }

    /// Ranks written in this base have two digits, each of which makes a magic square by itself.
    pub fn base(self, order: usize) -> usize {
        if self == Self::Lux { 2 * order } else { order }
    }

    /// Why the number of this rank goes in its cell.
    pub fn reason(self, order: usize, rank: usize, cell: usize) -> String {
        let (row, column, is_jump) = (cell / order, cell % order, rank.is_multiple_of(order));
        let wraps = |is_so: bool| if is_so { ", coming in at the far edge" } else { "" };
        match self {
            Self::Agrippa if rank == 0 => "Begin just under the middle".into(),
            Self::Agrippa if is_jump => format!("That cell is taken: two down{}", wraps(row < 2)),
            Self::Agrippa => format!("Down and right{}", wraps(row == 0 || column == 0)),
            Self::Loubere if rank == 0 => "Begin in the middle of the top row".into(),
            Self::Loubere if is_jump => format!("That cell is taken: one down{}", wraps(row == 0)),
            Self::Loubere => format!("Up and right{}", wraps(row == order - 1 || column == 0)),
            Self::Diagonals if rank == cell => {
                "Off the diagonals, a number keeps its own cell".into()
            }
            Self::Diagonals => "On a diagonal of a 4×4 block, it goes to the opposite cell".into(),
            Self::Lux => format!(
                "Blocks of four go up and right; this one is filled as an {}",
                letter(order, row, column).0
            )
            .replace("an U", "a U"),
        }
    }
}

/// Rearranges the rows, and the columns alike. Lines that are opposite stay so, which keeps both diagonals.
pub fn shuffled(ranks: &[u32], order: usize, rng: &mut Rng) -> Vec<u32> {
    let mut near: Vec<usize> = (0..order / 2).collect();
    rng.shuffle(&mut near);
    let mut places: Vec<usize> = (0..order).collect();
    for (index, &line) in near.iter().enumerate() {
        let line = if rng.below(2) == 0 { line } else { order - 1 - line };
        (places[index], places[order - 1 - index]) = (line, order - 1 - line);
    }
    let (mut rows, is_turned) = (places.clone(), rng.below(2) == 0);
    if rng.below(2) == 0 {
        rows.reverse();
    }
    let cell = |row, column| if is_turned { column * order + row } else { row * order + column };
    let row = |&row| places.iter().map(move |&column| ranks[cell(row, column)]);
    rows.iter().flat_map(row).collect()
}
