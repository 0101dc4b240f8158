//! The rules. Each of the three squares is a byte, the outer first, with its points clockwise from a corner.

use kempelen_core::{Chance, Game, Hashing, Pace, Player, Sampling, Tensor, Turn, mix};

use crate::shared::{Trail, ones, payoff};

pub const POINTS: u8 = 24;
pub const MEN: u8 = 9;
const BOARD: u32 = (1 << POINTS) - 1;
const CORNERS: u32 = 0x55_5555;

#[inline]
fn clockwise(set: u32) -> u32 {
    set << 1 & 0xfe_fefe | set >> 7 & 0x01_0101
}

#[inline]
fn anticlockwise(set: u32) -> u32 {
    set >> 1 & 0x7f_7f7f | set << 7 & 0x80_8080
}

#[inline]
pub fn neighbours(set: u32) -> u32 {
    clockwise(set) | anticlockwise(set) | (set << 8 | set >> 8) & BOARD & !CORNERS
}

/// The points that are in a line with two of `set`.
#[inline]
pub fn closers(set: u32) -> u32 {
    let (before, after) = (clockwise(set), anticlockwise(set));
    let ends = before & clockwise(before) | after & anticlockwise(after);
    let across = (set << 8 | set >> 16) & (set >> 8 | set << 16);
    ends & CORNERS | (before & after | across) & BOARD & !CORNERS
}

#[inline]
pub fn points(set: u32) -> impl Iterator<Item = u8> {
    ones(set.into())
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub men: [u32; 2],
    pub in_hand: [u8; 2],
    pub mover: Player,
    pub trail: Trail<100>,
}

impl State {
    #[inline]
    pub fn empty(&self) -> u32 {
        BOARD & !(self.men[0] | self.men[1])
    }

    #[inline]
    pub fn left(&self, player: Player) -> u32 {
        self.men[player.index()].count_ones() + u32::from(self.in_hand[player.index()])
    }

    /// The opponent's men that the mover may take.
    #[inline]
    pub fn takeable(&self) -> u32 {
        let other = self.men[self.mover.other().index()];
        Some(other & !closers(other)).filter(|&loose| loose != 0).unwrap_or(other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// None for a man from the hand.
    pub from: Option<u8>,
    pub to: u8,
    pub takes: Option<u8>,
}

#[derive(Clone, Copy)]
pub struct Morris {
    pub flying: bool,
    /// Whether repetitions and idle moves end the game.
    pub draws: bool,
}

impl Morris {
    #[inline]
    pub fn flies(&self, state: &State, player: Player) -> bool {
        self.flying && state.left(player) == 3
    }

    #[inline]
    pub fn is_lost(&self, state: &State) -> bool {
        let own = state.mover.index();
        let is_free = state.in_hand[own] > 0 || self.flies(state, state.mover);
        state.left(state.mover) < 3 || !is_free && neighbours(state.men[own]) & state.empty() == 0
    }

    /// Lists the moves of a game that is not lost, whether or not a draw could be claimed.
    pub fn moves(&self, state: &State, out: &mut Vec<Move>) {
        let (own, empty, takeable) =
            (state.men[state.mover.index()], state.empty(), state.takeable());
        let mut add = |from: Option<u8>, targets: u32| {
            let closing =
                if takeable == 0 { 0 } else { closers(own & !from.map_or(0, |from| 1 << from)) };
            for to in points(targets) {
                match closing >> to & 1 {
                    0 => out.push(Move { from, to, takes: None }),
                    _ => {
                        out.extend(points(takeable).map(|man| Move { from, to, takes: Some(man) }))
                    }
                }
            }
        };
        if state.in_hand[state.mover.index()] > 0 {
            return add(None, empty);
        }
        let reach =
            |from: u8| if self.flies(state, state.mover) { BOARD } else { neighbours(1 << from) };
        points(own).for_each(|from| add(Some(from), reach(from) & empty));
    }
}

impl Game for Morris {
    type State = State;
    type Action = Move;

    fn start(&self) -> State {
        State { men: [0; 2], in_hand: [MEN; 2], mover: Player(0), trail: Trail::default() }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if self.is_lost(state) || self.draws && state.trail.is_drawn() {
            Turn::Over
        } else {
            Turn::Player(state.mover)
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Move>) {
        if self.turn(state) != Turn::Over {
            self.moves(state, out);
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, Move { from, to, takes }: Move) {
        let own = state.mover.index();
        state.men[own] ^= 1 << to | from.map_or(0, |from| 1 << from);
        state.men[1 - own] ^= takes.map_or(0, |man| 1 << man);
        state.in_hand[own] -= u8::from(from.is_none());
        match from.filter(|_| takes.is_none()) {
            Some(from) => state.trail.push(from, to),
            None => state.trail.clear(),
        }
        state.mover = state.mover.other();
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        payoff(self.is_lost(state).then_some(state.mover.other()), player)
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 20 + u32::from(state.in_hand[state.mover.index()]) }
    }

    fn is_claimed(&self, state: &State) -> bool {
        state.trail.is_drawn() && !self.is_lost(state)
    }
}

impl Chance for Morris {}

impl Sampling for Morris {}

impl Hashing for Morris {
    #[inline]
    fn hash(&self, state: &State) -> u64 {
        let rest =
            u64::from(state.in_hand[0] << 4 | state.in_hand[1]) << 1 | u64::from(state.mover.0);
        mix(rest << 48 | u64::from(state.men[0]) << POINTS | u64::from(state.men[1]))
    }

    fn action_keys(&self) -> usize {
        25 * 25 * 25
    }

    #[inline]
    fn action_key(&self, Move { from, to, takes }: Move) -> usize {
        [from, Some(to), takes]
            .into_iter()
            .fold(0, |key, point| 25 * key + usize::from(point.unwrap_or(POINTS)))
    }
}

/// The observer's row and then the opponent's: the 24 points, the men in hand, and whether that side is to move.
impl Tensor for Morris {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![2, 26]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        for (player, row) in [seat, seat.other()].into_iter().zip(out.chunks_exact_mut(26)) {
            points(state.men[player.index()]).for_each(|point| row[usize::from(point)] = 1.0);
            row[24..].copy_from_slice(&[
                state.in_hand[player.index()].into(),
                f32::from(player == state.mover),
            ]);
        }
    }

    fn action_numbers(&self) -> usize {
        self.action_keys()
    }

    /// The point that is left, by the one that is reached, by the one that is taken; 24 stands for none.
    fn action_number(&self, _: &State, action: Move) -> usize {
        self.action_key(action)
    }
}
