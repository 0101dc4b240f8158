//! The rules, on a bitboard with eight bits to a row and the top row lowest.

use std::sync::Mutex;

use kempelen_core::{Chance, Game, Hashing, Pace, Plausible, Player, Sampling, Tensor, Turn, mix};
use rustc_hash::FxHashMap;

use crate::shared::{ones, payoff, unevaluated};

pub const LEFT_EDGE: u64 = u64::MAX / 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub coins: u64,
    pub mover: Player,
}

pub struct TacTix {
    pub columns: usize,
    pub rows: usize,
    pub is_misere: bool,
    /// The Grundy values of the shapes that have been met.
    pub values: Mutex<FxHashMap<u64, u8>>,
}

impl TacTix {
    pub fn new(columns: usize, rows: usize, is_misere: bool) -> Self {
        Self { columns, rows, is_misere, values: Mutex::default() }
    }
}

/// Visits each unbroken run along a row or a column.
#[inline]
pub fn runs(coins: u64, mut visit: impl FnMut(u64)) {
    for first in ones(coins).map(|cell| 1u64 << cell) {
        visit(first);
        for (step, inside) in [(1, coins & !LEFT_EDGE), (8, coins)] {
            let (mut run, mut next) = (first, first << step & inside);
            while next != 0 {
                run |= next;
                visit(run);
                next = next << step & inside;
            }
        }
    }
}

impl Game for TacTix {
    type State = State;
    /// The coins that are taken.
    type Action = u64;

    fn start(&self) -> State {
        State {
            coins: (LEFT_EDGE >> (64 - 8 * self.rows)) * ((1 << self.columns) - 1),
            mover: Player(0),
        }
    }

    fn turn(&self, state: &State) -> Turn {
        if state.coins == 0 { Turn::Over } else { Turn::Player(state.mover) }
    }

    fn actions(&self, state: &State, out: &mut Vec<u64>) {
        runs(state.coins, |run| out.push(run));
    }

    fn apply(&self, state: &mut State, run: u64) {
        *state = State { coins: state.coins ^ run, mover: state.mover.other() };
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        payoff(Some(if self.is_misere { state.mover } else { state.mover.other() }), player)
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 1 + state.coins.count_ones() / 4 }
    }
}

impl Chance for TacTix {}

impl Sampling for TacTix {}

impl Hashing for TacTix {
    fn hash(&self, state: &State) -> u64 {
        mix(mix(state.coins) ^ u64::from(state.mover.0))
    }

    fn action_keys(&self) -> usize {
        64 * 64
    }

    fn action_key(&self, run: u64) -> usize {
        (64 * run.trailing_zeros() + run.ilog2()) as usize
    }
}

unevaluated!(TacTix);

impl Plausible for TacTix {
    /// Long runs lead to short proofs.
    fn priority(&self, _: &State, run: u64) -> i32 {
        run.count_ones() as i32
    }
}

/// A plane of the coins, and one that is full if the observer is to move.
impl Tensor for TacTix {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![2, self.rows, self.columns]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        ones(state.coins)
            .map(usize::from)
            .for_each(|cell| out[cell / 8 * self.columns + cell % 8] = 1.0);
        out[self.rows * self.columns..].fill(f32::from(seat == state.mover));
    }

    fn action_numbers(&self) -> usize {
        (self.rows * self.columns).pow(2)
    }

    /// The run's first coin by its last.
    fn action_number(&self, _: &State, run: u64) -> usize {
        let ends = [run.trailing_zeros() as usize, run.ilog2() as usize];
        let [first, last] = ends.map(|cell| cell / 8 * self.columns + cell % 8);
        first * self.rows * self.columns + last
    }
}
