//! The board and the dice, and one player's men on it. Cells are numbered in reading order.

pub const SIDE: u8 = 5;
pub const CELLS: u8 = SIDE * SIDE;
pub const GOAL: u8 = CELLS / 2;
pub const MOST_MEN: u8 = 4;
/// Where a man that is not yet on the board comes from.
pub const YARD: u8 = CELLS;

/// What two dice marked 0, 0, + and − can show, with how many sixteenths of the time.
pub const ROLLS: [([i8; 2], u8); 6] =
    [([0, 0], 4), ([1, 0], 4), ([-1, 0], 4), ([1, -1], 2), ([1, 1], 1), ([-1, -1], 1)];

/// A player's corner, as the direction of a + along a row and down a column.
pub type Bearing = (i8, i8);

/// The cell as it is numbered from that corner. The same call turns it back.
pub fn turned(cell: u8, bearing: Bearing) -> u8 {
    let along = |place: u8, way: i8| if way > 0 { place } else { SIDE - 1 - place };
    along(cell / SIDE, bearing.1) * SIDE + along(cell % SIDE, bearing.0)
}

/// One player's men, on cells that are numbered from its own corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Men {
    /// A bit for each on the board.
    pub out: u32,
    pub yard: u8,
}

impl Men {
    pub fn cells(self) -> impl Iterator<Item = u8> {
        kempelen_core::ones(self.out.into())
    }

    pub fn has(self, cell: u8) -> bool {
        self.out >> cell & 1 == 1
    }

    /// Those that have not reached the goal.
    pub fn left(self) -> u8 {
        self.yard + self.out.count_ones() as u8
    }

    /// The moves for a roll, each from a cell or the yard to a cell.
    pub fn moves(self, [one, other]: [i8; 2]) -> impl Iterator<Item = (u8, u8)> {
        let steps = [(one, other), (other, one)].into_iter().take(if one == other { 1 } else { 2 });
        let walks = self.cells().flat_map(move |from| {
            steps.clone().filter_map(move |(right, down)| {
                let along =
                    |place: u8, by: i8| place.checked_add_signed(by).filter(|&place| place < SIDE);
                Some((from, along(from / SIDE, down)? * SIDE + along(from % SIDE, right)?))
            })
        });
        let entry = (one == other && one != 0 && self.yard > 0).then_some((YARD, 0));
        entry.into_iter().chain(walks).filter(move |&(_, to)| !self.has(to))
    }

    pub fn after(self, (from, to): (u8, u8)) -> Self {
        Self {
            out: self.out & !(1 << from) | u32::from(to != GOAL) << to,
            yard: self.yard - u8::from(from == YARD),
        }
    }
}
