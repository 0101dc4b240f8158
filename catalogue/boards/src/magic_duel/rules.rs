//! The rules. Cells are numbered from 0 in reading order.

use kempelen_core::{
    Chance, Game, Hashing, Pace, Plausible, Player, Sampling, Solvable, Tensor, Turn, mix,
};

use crate::shared::{payoff, unevaluated};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const QUARTER_TURN: [usize; 9] = [6, 3, 0, 7, 4, 1, 8, 5, 2];
const MIRROR: [usize; 9] = [2, 1, 0, 5, 4, 3, 8, 7, 6];

/// The number in each cell, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State(pub [u8; 9]);

/// A cell, and the number that is written there.
pub type Entry = (u8, u8);

pub struct MagicDuel;

impl State {
    pub fn filled(&self) -> usize {
        self.0.iter().filter(|&&number| number > 0).count()
    }

    pub fn mover(&self) -> Player {
        Player(self.filled() as u8 % 2)
    }

    /// The full lines that do not sum to 15.
    #[inline]
    pub fn spoilt(&self) -> impl Iterator<Item = [usize; 3]> {
        LINES.into_iter().filter(|line| {
            let numbers = line.map(|cell| self.0[cell]);
            !numbers.contains(&0) && numbers.iter().sum::<u8>() != 15
        })
    }

    fn code(&self) -> u64 {
        self.0.iter().fold(0, |code, &number| code << 4 | u64::from(number))
    }
}

impl Game for MagicDuel {
    type State = State;
    type Action = Entry;

    fn start(&self) -> State {
        State::default()
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if state.filled() == 9 || state.spoilt().next().is_some() {
            Turn::Over
        } else {
            Turn::Player(state.mover())
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Entry>) {
        let used = state.0.iter().fold(0u16, |used, number| used | 1 << number);
        let cells = if self.turn(state) == Turn::Over { 0..0 } else { 0..9 };
        for cell in cells.filter(|&cell| state.0[usize::from(cell)] == 0) {
            out.extend(
                (1..=9).filter(|number| used >> number & 1 == 0).map(|number| (cell, number)),
            );
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, (cell, number): Entry) {
        state.0[usize::from(cell)] = number;
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        payoff(state.spoilt().next().map(|_| state.mover()), player)
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 5 - state.filled() as u32 / 2 }
    }
}

impl Chance for MagicDuel {}

impl Sampling for MagicDuel {}

impl Hashing for MagicDuel {
    fn hash(&self, state: &State) -> u64 {
        mix(state.code())
    }

    fn action_keys(&self) -> usize {
        90
    }

    fn action_key(&self, (cell, number): Entry) -> usize {
        (10 * cell + number).into()
    }
}

unevaluated!(MagicDuel);

impl Plausible for MagicDuel {
    fn priority(&self, state: &State, entry: Entry) -> i32 {
        self.child(state, entry).spoilt().next().map_or(0, |_| -1000)
    }
}

impl Solvable for MagicDuel {
    /// Turning the square changes nothing, and nor does taking each number from 10.
    fn class_key(&self, state: &State) -> u64 {
        let moved = |state: &State, places: [usize; 9]| State(places.map(|cell| state.0[cell]));
        let opposite = State(state.0.map(|number| (10 - number) % 10));
        let firsts = [*state, opposite, moved(state, MIRROR), moved(&opposite, MIRROR)];
        let turns = |first| {
            std::iter::successors(Some(first), |state| Some(moved(state, QUARTER_TURN))).take(4)
        };
        mix(firsts.into_iter().flat_map(turns).map(|image| image.code()).fold(u64::MAX, u64::min))
    }
}

/// A plane for each number, and one that is full if the observer is to move.
impl Tensor for MagicDuel {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![10, 3, 3]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        for (cell, &number) in state.0.iter().enumerate().filter(|&(_, &number)| number > 0) {
            out[9 * usize::from(number - 1) + cell] = 1.0;
        }
        out[81..].fill(f32::from(seat == state.mover()));
    }

    fn action_numbers(&self) -> usize {
        81
    }

    /// A plane for each number.
    fn action_number(&self, _: &State, (cell, number): Entry) -> usize {
        9 * usize::from(number - 1) + usize::from(cell)
    }
}
