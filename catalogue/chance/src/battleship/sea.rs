//! Cells, ships, and the places where a ship can lie. A set of cells is a bit each, in reading order.

use std::sync::LazyLock;

use kempelen_core::Rng;

pub const SIDE: usize = 10;
pub const CELLS: usize = SIDE * SIDE;
pub const SHIPS: [(&str, usize); 5] =
    [("carrier", 5), ("battleship", 4), ("cruiser", 3), ("submarine", 3), ("destroyer", 2)];

pub type Cells = u128;
/// The cells of each ship, or none for one that is not yet placed.
pub type Fleet = [Cells; SHIPS.len()];

/// For each ship, every place where it can lie.
pub static BERTHS: LazyLock<[Vec<Cells>; SHIPS.len()]> = LazyLock::new(|| {
    SHIPS.map(|(_, length)| {
        let berths =
            (0..CELLS).flat_map(|cell| [(cell, 1, cell % SIDE), (cell, SIDE, cell / SIDE)]);
        let fitting = berths.filter(|(.., along)| along + length <= SIDE);
        fitting.map(|(cell, step, _)| (0..length).map(|at| 1 << (cell + at * step)).sum()).collect()
    })
});

pub fn cells(mut set: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

pub fn union(fleet: &Fleet) -> Cells {
    fleet.iter().fold(0, |all, ship| all | ship)
}

/// A ship's first cell and its last.
pub fn ends(ship: Cells) -> [usize; 2] {
    [ship.trailing_zeros() as usize, ship.ilog2() as usize]
}

pub fn name(cell: usize) -> String {
    format!("{}{}", char::from(b'A' + (cell % SIDE) as u8), cell / SIDE + 1)
}

/// `fleet` with its other ships placed. All the ways to do so are equally likely.
pub fn complete(fleet: &Fleet, rng: &mut Rng) -> Fleet {
    loop {
        let mut whole = *fleet;
        let open = whole.iter_mut().zip(&*BERTHS).filter(|(ship, _)| **ship == 0);
        open.for_each(|(ship, berths)| *ship = berths[rng.below(berths.len())]);
        if union(&whole).count_ones() == whole.iter().map(|ship| ship.count_ones()).sum::<u32>() {
            return whole;
        }
    }
}

/// What the shots at a fleet have shown of it.
#[derive(Clone, Copy, Default)]
pub struct Knowledge {
    pub shots: Cells,
    /// The hits on ships that are afloat.
    pub wounds: Cells,
    /// The ships that have been sunk.
    pub sunk: Fleet,
}

impl Knowledge {
    pub fn of(fleet: &Fleet, shots: Cells) -> Self {
        let sunk = fleet.map(|ship| if ship & !shots == 0 { ship } else { 0 });
        Self { shots, wounds: union(fleet) & shots & !union(&sunk), sunk }
    }

    pub fn hits(&self) -> Cells {
        self.wounds | union(&self.sunk)
    }
}
