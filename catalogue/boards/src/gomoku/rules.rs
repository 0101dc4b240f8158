//! The rules. A position keeps each line as a word, and for each empty cell what either side would make there.

use std::sync::Arc;

use kempelen_core::{Chance, Game, Hashing, Pace, Player, Rng, Sampling, Tensor, Turn, mix};

use super::geometry::{Geometry, LINES, MOST_CELLS, REACH};
use super::patterns::{MEANINGS, PATTERNS, Shape, WINDOW, fives};
use crate::shared::{ones, payoff};

#[derive(Clone)]
pub struct State {
    lines: [[u32; LINES]; 2],
    pub shapes: [[Shape; MOST_CELLS]; 2],
    /// What each of those shapes does.
    pub deeds: [[u8; MOST_CELLS]; 2],
    /// The sum of each side's shapes' worths.
    pub worths: [i32; 2],
    key: u64,
    pub filled: u16,
    pub mover: Player,
    pub winner: Option<Player>,
}

#[derive(Clone)]
pub struct Gomoku {
    pub geometry: Arc<Geometry>,
    pub is_exact: bool,
}

impl Gomoku {
    pub fn new(size: usize, is_exact: bool) -> Self {
        Self { geometry: Arc::new(Geometry::new(size)), is_exact }
    }

    #[inline]
    pub fn owner(&self, state: &State, cell: u16) -> Option<Player> {
        let (row, bit) = self.geometry.places[usize::from(cell)][0];
        [Player(0), Player(1)]
            .into_iter()
            .find(|side| state.lines[side.index()][usize::from(row)] >> bit & 1 == 1)
    }

    /// Whether the stone on a cell is one of a winning five.
    pub fn is_winning(&self, state: &State, cell: u16) -> bool {
        let is_in_five = |side: Player, (line, bit): (u8, u8)| {
            fives(state.lines[side.index()][usize::from(line)], self.is_exact) >> (bit - 4) & 0x1f
                != 0
        };
        self.owner(state, cell).is_some_and(|side| {
            self.geometry.places[usize::from(cell)].into_iter().any(|place| is_in_five(side, place))
        })
    }

    /// Puts a stone on its lines alone, and says whether that makes five.
    #[inline]
    fn mark(&self, lines: &mut [u32; LINES], cell: u16) -> bool {
        let made = self.geometry.places[usize::from(cell)].map(|(line, bit)| {
            let line = &mut lines[usize::from(line) % LINES];
            *line |= 1 << bit;
            fives(*line, self.is_exact)
        });
        made != [0; 4]
    }

    /// Puts a stone on an empty cell, and brings the shapes round it up to date.
    pub fn put(&self, state: &mut State, side: Player, cell: u16) {
        let (geometry, patterns, meanings) =
            (&*self.geometry, &**PATTERNS[usize::from(self.is_exact)], &**MEANINGS);
        if self.mark(&mut state.lines[side.index()], cell) {
            state.winner = Some(side);
        }
        state.key ^= mix(u64::from(cell) << 1 | u64::from(side.0));
        state.filled += 1;
        let mut reshape = |side: usize, cell: u16, kept: Shape, new: Shape| {
            let (cell, old) = (usize::from(cell), state.shapes[side][usize::from(cell)]);
            let (shape, meaning) =
                (old & kept | new, |shape: Shape| meanings[usize::from(shape) % meanings.len()]);
            state.worths[side] += i32::from(meaning(shape).1 - meaning(old).1);
            (state.shapes[side][cell], state.deeds[side][cell]) = (shape, meaning(shape).0);
        };
        (0..2).for_each(|side| reshape(side, cell, 0, 0));
        let near = if self.is_exact { WINDOW } else { WINDOW >> 2 << 1 };
        for (way, (line, bit)) in geometry.places[usize::from(cell)].into_iter().enumerate() {
            let (stones, wall) = (
                [0, 1].map(|side| state.lines[side][usize::from(line)]),
                geometry.walls[usize::from(line)],
            );
            for other in ones((near << (bit - REACH) & !(stones[0] | stones[1] | wall)).into()) {
                let (cell, first) = (
                    geometry.along(cell, way, isize::from(other) - isize::from(bit)),
                    other - REACH,
                );
                for side in 0..2 {
                    let pattern =
                        patterns.of(stones[side] >> first, (stones[1 - side] | wall) >> first);
                    reshape(side, cell, !(7 << (3 * way)), pattern << (3 * way));
                }
            }
        }
    }

    /// Visits the empty cells within four steps of `cell` along one way.
    #[inline]
    pub fn beside(&self, state: &State, cell: u16, way: usize, mut visit: impl FnMut(u16)) {
        let (line, bit) = self.geometry.places[usize::from(cell)][way];
        let taken = state.lines[0][usize::from(line)]
            | state.lines[1][usize::from(line)]
            | self.geometry.walls[usize::from(line)];
        for other in ones((0b1_1110_1111 << (bit - 4) & !taken).into()) {
            visit(self.geometry.along(cell, way, isize::from(other) - isize::from(bit)));
        }
    }

    /// The cells, in order, on which a stone of `side` would do one of `deeds`.
    #[inline]
    pub fn doing<'a>(
        &self,
        state: &'a State,
        side: Player,
        deeds: u8,
    ) -> impl Iterator<Item = u16> + use<'a> {
        let (words, _) =
            state.deeds[side.index() & 1][..self.geometry.cells.next_multiple_of(8)].as_chunks();
        (0..).zip(words).flat_map(move |(index, &word)| {
            let found = u64::from_le_bytes(word) & u64::from_le_bytes([deeds; 8]);
            // Adding 127 to a byte below 128 sets its top bit unless it is zero.
            ones((found + u64::from_le_bytes([0x7f; 8])) & u64::from_le_bytes([0x80; 8]))
                .map(move |bit| 8 * index + u16::from(bit / 8))
        })
    }

    /// All that `side` could do with one stone.
    #[inline]
    pub fn options(&self, state: &State, side: Player) -> u8 {
        state.deeds[side.index() & 1].iter().fold(0, |all, deeds| all | deeds)
    }
}

impl Game for Gomoku {
    type State = State;
    type Action = u16;

    fn start(&self) -> State {
        State {
            lines: [[0; LINES]; 2],
            shapes: [[0; MOST_CELLS]; 2],
            deeds: [[0; MOST_CELLS]; 2],
            worths: [0; 2],
            key: 0,
            filled: 0,
            mover: Player(0),
            winner: None,
        }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        let is_over = state.winner.is_some() || usize::from(state.filled) == self.geometry.cells;
        if is_over { Turn::Over } else { Turn::Player(state.mover) }
    }

    #[inline]
    fn actions(&self, state: &State, out: &mut Vec<u16>) {
        for row in (0..self.geometry.size).filter(|_| state.winner.is_none()) {
            let (first, taken) =
                ((row * self.geometry.size) as u16, state.lines[0][row] | state.lines[1][row]);
            match taken {
                0 => out.extend(first..first + self.geometry.size as u16),
                _ => out.extend(
                    ones((!(taken | self.geometry.walls[row]) >> REACH).into())
                        .map(|column| first + u16::from(column)),
                ),
            }
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, cell: u16) {
        self.put(state, state.mover, cell);
        state.mover = state.mover.other();
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        payoff(state.winner, player)
    }

    fn pace(&self, state: &State) -> Pace {
        Pace {
            actions: 1,
            turns: (self.geometry.cells as u32 - u32::from(state.filled)).div_ceil(2).min(20),
        }
    }
}

impl Chance for Gomoku {}

impl Sampling for Gomoku {
    fn count_actions(&self, state: &State, _: &mut Vec<u16>) -> usize {
        if state.winner.is_some() { 0 } else { self.geometry.cells - usize::from(state.filled) }
    }

    /// Only the stones and the result are kept up to date: a finished game has no use for shapes.
    fn playout(&self, state: &mut State, rng: &mut Rng, empty: &mut Vec<u16>) -> u64 {
        empty.clear();
        self.actions(state, empty);
        let (mut left, mut mover) = (empty.len(), state.mover);
        while left > 0 && state.winner.is_none() {
            let index = rng.below(left);
            left -= 1;
            let last = empty[left];
            if self.mark(
                &mut state.lines[mover.index() & 1],
                std::mem::replace(&mut empty[index], last),
            ) {
                state.winner = Some(mover);
            }
            mover = mover.other();
        }
        let played = empty.len() - left;
        (state.filled, state.mover) = (state.filled + played as u16, mover);
        played as u64
    }
}

impl Hashing for Gomoku {
    #[inline]
    fn hash(&self, state: &State) -> u64 {
        state.key ^ u64::from(state.mover.0).wrapping_neg()
    }

    fn action_keys(&self) -> usize {
        self.geometry.cells
    }

    #[inline]
    fn action_key(&self, cell: u16) -> usize {
        cell.into()
    }
}

/// The observer's stones, the opponent's, and a plane that is full if the observer is to move.
impl Tensor for Gomoku {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![3, self.geometry.size, self.geometry.size]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let cells = self.geometry.cells;
        for (cell, owner) in
            (0..cells).filter_map(|cell| Some((cell, self.owner(state, cell as u16)?)))
        {
            out[usize::from(owner != seat) * cells + cell] = 1.0;
        }
        out[2 * cells..].fill(f32::from(seat == state.mover));
    }

    fn action_numbers(&self) -> usize {
        self.geometry.cells
    }

    fn action_number(&self, _: &State, cell: u16) -> usize {
        cell.into()
    }
}
