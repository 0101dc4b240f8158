//! The rules, on a box of any dimension. Cell 0 is the poison, and the first axis varies fastest.

use kempelen_core::{
    Chance, Game, Hashing, Pace, Plausible, Player, Sampling, Solvable, Tensor, Turn, mix,
};

use crate::shared::{ones, payoff, unevaluated};

/// No number up to a billion has more divisors.
pub const MOST_CELLS: usize = 1344;

type Cells = [u64; MOST_CELLS / 64];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    left: Cells,
    pub mover: Player,
}

impl State {
    #[inline]
    pub fn has(&self, cell: usize) -> bool {
        self.left[cell / 64] >> (cell % 64) & 1 == 1
    }
}

pub struct Chomp {
    /// The length along each axis; there are at least two.
    pub sides: Vec<usize>,
    pub cells: usize,
    /// In the game of divisors, the one at each cell.
    pub divisors: Option<Vec<u32>>,
    /// For each cell, those that go with it.
    bites: Vec<Cells>,
    /// The cells on each axis, but for the poison; and those on none.
    arms: Vec<Cells>,
    inside: Cells,
}

impl Chomp {
    pub fn new(sides: Vec<usize>, divisors: Option<Vec<u32>>) -> Self {
        let cells = sides.iter().product();
        let place = |cell: usize| -> Vec<usize> {
            let digit =
                |rest: &mut usize, side: &usize| Some(std::mem::replace(rest, *rest / side) % side);
            sides.iter().scan(cell, digit).collect()
        };
        let places: Vec<_> = (0..cells).map(place).collect();
        let set = |holds: &dyn Fn(&[usize]) -> bool| {
            let mut set = Cells::default();
            (0..cells)
                .filter(|&cell| holds(&places[cell]))
                .for_each(|cell| set[cell / 64] |= 1 << (cell % 64));
            set
        };
        let axes_off = |place: &[usize]| place.iter().filter(|&&along| along > 0).count();
        let bites = places
            .iter()
            .map(|corner| set(&|place| place.iter().zip(corner).all(|(a, b)| a >= b)))
            .collect();
        let arms = (0..sides.len())
            .map(|axis| set(&|place| place[axis] > 0 && axes_off(place) == 1))
            .collect();
        Self { cells, divisors, bites, arms, inside: set(&|place| axes_off(place) > 1), sides }
    }

    /// Each prime is an axis, along which the number is divided by it.
    pub fn of_divisors(number: u32) -> Self {
        let (mut sides, mut divisors, mut rest, mut prime) = (Vec::new(), vec![number], number, 2);
        while rest > 1 {
            prime = if prime * prime > rest { rest } else { prime };
            let layer = divisors.len();
            while rest % prime == 0 {
                rest /= prime;
                divisors.extend(
                    divisors[divisors.len() - layer..]
                        .iter()
                        .map(|n| n / prime)
                        .collect::<Vec<_>>(),
                );
            }
            sides.extend((divisors.len() > layer).then_some(divisors.len() / layer));
            prime += 1;
        }
        sides.resize(sides.len().max(2), 1);
        Self::new(sides, Some(divisors))
    }

    #[inline]
    fn count(&self, state: &State, set: &Cells) -> u32 {
        state.left[..self.cells.div_ceil(64)]
            .iter()
            .zip(set)
            .map(|(left, set)| (left & set).count_ones())
            .sum()
    }
}

impl Game for Chomp {
    type State = State;
    type Action = u16;

    fn start(&self) -> State {
        State { left: self.bites[0], mover: Player(0) }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if state.has(0) { Turn::Player(state.mover) } else { Turn::Over }
    }

    fn actions(&self, state: &State, out: &mut Vec<u16>) {
        for (word, &left) in (0..).zip(&state.left[..self.cells.div_ceil(64)]) {
            out.extend(ones(left).map(|bit| 64 * word + u16::from(bit)));
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, cell: u16) {
        let words = state.left[..self.cells.div_ceil(64)].iter_mut();
        words.zip(&self.bites[usize::from(cell)]).for_each(|(left, bite)| *left &= !bite);
        state.mover = state.mover.other();
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        payoff(Some(state.mover), player)
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 1 + self.count(state, &self.bites[0]).isqrt() }
    }
}

impl Chance for Chomp {}

impl Sampling for Chomp {}

impl Hashing for Chomp {
    fn hash(&self, state: &State) -> u64 {
        self.class_key(state) ^ u64::from(state.mover.0).wrapping_neg()
    }

    fn action_keys(&self) -> usize {
        self.cells
    }

    fn action_key(&self, cell: u16) -> usize {
        cell.into()
    }
}

unevaluated!(Chomp);

impl Plausible for Chomp {
    /// Large bites lead to short proofs.
    fn priority(&self, state: &State, cell: u16) -> i32 {
        if cell == 0 {
            -1000
        } else {
            self.count(state, &self.bites[usize::from(cell)]).ilog2() as i32
        }
    }
}

impl Solvable for Chomp {
    /// Bare arms are Nim heaps, and two rows or two columns are lost just when they differ by one.
    fn settled(&self, state: &State) -> Option<i32> {
        let (inside, mut arms) =
            (self.count(state, &self.inside), self.arms.iter().map(|arm| self.count(state, arm)));
        let is_lost = match (inside, self.arms.len()) {
            (0, _) => arms.fold(0, |sum, arm| sum ^ arm) == 0,
            (_, 2) if arms.clone().any(|arm| arm == 1) => arms.any(|arm| arm == inside + 1),
            _ => return None,
        };
        Some(if is_lost { -1 } else { 1 })
    }

    #[inline]
    fn class_key(&self, state: &State) -> u64 {
        state.left[..self.cells.div_ceil(64)].iter().fold(0, |key, word| mix(key ^ word))
    }
}

/// The cells that are left, and a plane that is full if the observer is to move.
impl Tensor for Chomp {
    fn tensor_shape(&self) -> Vec<usize> {
        self.sides.iter().copied().chain([2]).rev().collect()
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        (0..self.cells).for_each(|cell| out[cell] = f32::from(state.has(cell)));
        out[self.cells..].fill(f32::from(seat == state.mover));
    }

    fn action_numbers(&self) -> usize {
        self.cells
    }

    fn action_number(&self, _: &State, cell: u16) -> usize {
        cell.into()
    }
}
