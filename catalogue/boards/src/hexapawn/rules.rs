//! The rules and the evaluation. Squares are numbered along the ranks from a1.

use kempelen_core::{
    Chance, Evaluate, Game, Hashing, Pace, Plausible, Player, Sampling, Scale, Solvable, Tensor,
    Term, Turn, mix,
};

use crate::shared::{ones, payoff, terms};

pub const MOST_SQUARES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub pawns: [u128; 2],
    pub mover: Player,
}

/// From a square to a square.
pub type Step = (u8, u8);

pub struct Hexapawn {
    pub columns: usize,
    pub rows: usize,
    /// Each seat's first rank, and the first and the last file.
    pub homes: [u128; 2],
    edges: [u128; 2],
}

pub fn squares(set: u128) -> impl Iterator<Item = u8> {
    ones(set as u64).chain(ones((set >> 64) as u64).map(|square| square + 64))
}

impl Hexapawn {
    pub fn new(columns: usize, rows: usize) -> Self {
        let (rank, file) =
            ((1 << columns) - 1, (0..rows).map(|row| 1u128 << (row * columns)).sum::<u128>());
        Self {
            columns,
            rows,
            homes: [rank, rank << (columns * (rows - 1))],
            edges: [file, file << (columns - 1)],
        }
    }

    #[inline]
    pub fn has_arrived(&self, state: &State, player: Player) -> bool {
        state.pawns[player.index()] & self.homes[player.other().index()] != 0
    }

    /// The mover's pawns that can capture to the left, advance, and capture to the right.
    #[inline]
    fn movers(&self, state: &State) -> [u128; 3] {
        let (own, other) =
            (state.pawns[state.mover.index()], state.pawns[state.mover.other().index()]);
        let behind =
            |set: u128| if state.mover.0 == 0 { set >> self.columns } else { set << self.columns };
        let targets =
            [(other & !self.edges[1]) << 1, !(own | other), (other & !self.edges[0]) >> 1];
        targets.map(|targets| {
            if self.has_arrived(state, state.mover.other()) { 0 } else { own & behind(targets) }
        })
    }

    fn progress(&self, player: Player, square: u8) -> i32 {
        let rank = usize::from(square) / self.columns;
        (if player.0 == 0 { rank } else { self.rows - 1 - rank }) as i32
    }

    fn parts(&self, state: &State, player: Player) -> [i32; 2] {
        let side = |player: Player| {
            let pawns = squares(state.pawns[player.index()]);
            let advance = pawns.map(|square| self.progress(player, square).pow(2)).sum::<i32>();
            [
                100 * state.pawns[player.index()].count_ones() as i32,
                100 * advance / (self.rows * self.rows) as i32,
            ]
        };
        let (own, other) = (side(player), side(player.other()));
        [own[0] - other[0], own[1] - other[1]]
    }
}

impl Game for Hexapawn {
    type State = State;
    type Action = Step;

    fn start(&self) -> State {
        State { pawns: self.homes, mover: Player(0) }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if self.movers(state) == [0; 3] { Turn::Over } else { Turn::Player(state.mover) }
    }

    fn actions(&self, state: &State, out: &mut Vec<Step>) {
        let (movers, ahead) =
            (self.movers(state), self.columns as i8 * (1 - 2 * state.mover.0 as i8));
        for from in squares(movers[0] | movers[1] | movers[2]) {
            let ways = (-1..).zip(movers).filter(|(_, pawns)| pawns >> from & 1 == 1);
            out.extend(ways.map(|(aside, _)| (from, from.wrapping_add_signed(ahead + aside))));
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, (from, to): Step) {
        state.pawns[state.mover.index()] ^= 1 << from | 1 << to;
        state.mover = state.mover.other();
        state.pawns[state.mover.index()] &= !(1 << to);
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        payoff(Some(state.mover.other()), player)
    }

    fn pace(&self, state: &State) -> Pace {
        Pace {
            actions: 1,
            turns: 1 + state.pawns[state.mover.index()].count_ones() * self.rows as u32 / 3,
        }
    }
}

impl Chance for Hexapawn {}

impl Sampling for Hexapawn {}

impl Hashing for Hexapawn {
    #[inline]
    fn hash(&self, state: &State) -> u64 {
        let words = state.pawns.into_iter().flat_map(|pawns| [pawns as u64, (pawns >> 64) as u64]);
        words.fold(mix(state.mover.0.into()), |key, word| mix(key ^ word))
    }

    fn action_keys(&self) -> usize {
        MOST_SQUARES * MOST_SQUARES
    }

    fn action_key(&self, (from, to): Step) -> usize {
        usize::from(from) * MOST_SQUARES + usize::from(to)
    }
}

impl Evaluate for Hexapawn {
    fn evaluate(&self, state: &State, player: Player) -> i32 {
        self.parts(state, player).iter().sum()
    }

    fn terms(&self, state: &State, player: Player) -> Vec<Term> {
        terms(["pawns", "advance"], self.parts(state, player))
    }

    fn scale(&self) -> Scale {
        Scale { unit: "pawns", points: 100, lead: 150 }
    }
}

impl Plausible for Hexapawn {
    /// Arriving comes first, and then captures.
    fn priority(&self, state: &State, (_, to): Step) -> i32 {
        let (progress, other) =
            (self.progress(state.mover, to), state.pawns[state.mover.other().index()]);
        let arrives = progress + 1 == self.rows as i32;
        500 * i32::from(arrives) + 100 * (other >> to & 1) as i32
    }
}

impl Solvable for Hexapawn {
    /// A position is the same as its mirror image.
    fn class_key(&self, state: &State) -> u64 {
        let across = |square: usize| {
            square / self.columns * self.columns + self.columns - 1 - square % self.columns
        };
        let pawns = state
            .pawns
            .map(|pawns| squares(pawns).map(|square| 1u128 << across(square.into())).sum());
        self.hash(&State { pawns: pawns.min(state.pawns), ..*state })
    }
}

/// The observer's pawns and the opponent's, by rank from the observer's end, and whether the observer is to move.
impl Tensor for Hexapawn {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![3, self.rows, self.columns]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let size = self.rows * self.columns;
        for (plane, player) in [seat, seat.other()].into_iter().enumerate() {
            for square in squares(state.pawns[player.index()]) {
                out[plane * size
                    + self.progress(seat, square) as usize * self.columns
                    + usize::from(square) % self.columns] = 1.0;
            }
        }
        out[2 * size..].fill(f32::from(seat == state.mover));
    }

    fn action_numbers(&self) -> usize {
        3 * self.rows * self.columns
    }

    /// Planes of the pawn that moves, from the mover's end: to the file before, straight on, and to the file after.
    fn action_number(&self, state: &State, (from, to): Step) -> usize {
        let [file, reached] = [from, to].map(|square| usize::from(square) % self.columns);
        let rank = self.progress(state.mover, from) as usize;
        ((reached + 1 - file) * self.rows + rank) * self.columns + file
    }
}
