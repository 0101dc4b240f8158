//! The game: the board, and the draws that depend on how it came about.

use kempelen_core::{Chance, Game, Hashing, Pace, Player, Sampling, Tensor, Turn};

use super::board::{Board, Move, number};
use super::numbering;
use crate::shared::{Trail, ones, payoff};

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub board: Board,
    pub trail: Trail<80>,
    /// The number of the next move, which Black's and White's share.
    pub number: u32,
}

impl State {
    pub fn new(board: Board) -> Self {
        Self { board, trail: Trail::default(), number: 1 }
    }
}

pub struct Checkers {
    /// Whether repetitions and idle moves end the game.
    pub draws: bool,
}

impl Checkers {
    #[inline]
    fn is_drawn(&self, state: &State) -> bool {
        self.draws && state.trail.is_drawn()
    }
}

impl Game for Checkers {
    type State = State;
    type Action = Move;

    fn start(&self) -> State {
        State::new(Board::START)
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if state.board.can_move() && !self.is_drawn(state) {
            Turn::Player(state.board.mover)
        } else {
            Turn::Over
        }
    }

    #[inline]
    fn actions(&self, state: &State, out: &mut Vec<Move>) {
        if !self.is_drawn(state) {
            state.board.moves(|action| out.push(action));
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Move) {
        if action.taken == 0 && state.board.kings >> action.from & 1 == 1 {
            state.trail.push(action.from, action.to);
        } else {
            state.trail.clear();
        }
        state.number += u32::from(state.board.mover.0);
        state.board = state.board.after(action);
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        payoff((!state.board.can_move()).then_some(state.board.mover.other()), player)
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 12 + state.board.occupied().count_ones() * 2 / 3 }
    }

    fn is_claimed(&self, state: &State) -> bool {
        self.is_drawn(state) && state.board.can_move()
    }
}

impl Chance for Checkers {}

impl Sampling for Checkers {
    #[inline]
    fn count_actions(&self, state: &State, _: &mut Vec<Move>) -> usize {
        let mut count = 0;
        match state.board.jumpers() {
            _ if self.is_drawn(state) => {}
            0 => count = state.board.steppers().map(u64::count_ones).iter().sum(),
            _ => state.board.moves(|_| count += 1),
        }
        count as usize
    }
}

impl Hashing for Checkers {
    #[inline]
    fn hash(&self, state: &State) -> u64 {
        state.board.key()
    }

    fn action_keys(&self) -> usize {
        64 * 64
    }

    #[inline]
    fn action_key(&self, action: Move) -> usize {
        usize::from(action.from) << 6 | usize::from(action.to)
    }
}

/// By square from the observer's end: its men and kings, the opponent's, whether the observer is to move, and the
/// share of the 40 moves that has gone.
impl Tensor for Checkers {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![6, 8, 4]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let Board { pieces: [own, other], kings, mover } =
            if seat.0 == 0 { state.board } else { state.board.turned() };
        for (set, plane) in [own & !kings, own & kings, other & !kings, other & kings]
            .into_iter()
            .zip(out.chunks_exact_mut(32))
        {
            ones(set).for_each(|place| plane[usize::from(number(place) - 1)] = 1.0);
        }
        out[128..160].fill(f32::from(mover.0 == 0));
        out[160..].fill(state.trail.idle() as f32 / 80.0);
    }

    fn action_numbers(&self) -> usize {
        numbering::count()
    }

    fn action_number(&self, state: &State, action: Move) -> usize {
        numbering::of(action, state.board.mover)
    }
}
