//! The rules.

use kempelen_core::{
    Chance, Error, Game, Hashing, Pace, Plausible, Player, Result, Rng, Sampling, Solvable, Tensor,
    Turn, mix,
};

use super::takes::{TABLED, Takes};
use crate::shared::{payoff, unevaluated};

pub const LARGEST: u64 = 1_000_000_000_000_000_000;
pub const MOST_HEAPS: usize = 16;
/// The most actions that are listed for one heap.
const MOST_LISTED: u64 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    sizes: [u64; MOST_HEAPS],
    count: u8,
    pub mover: Player,
    /// The largest heap that there was at the start, by which the picture keeps its size.
    pub widest: u64,
}

impl State {
    #[inline]
    pub fn heaps(&self) -> &[u64] {
        &self.sizes[..self.count.into()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take {
    pub heap: usize,
    pub amount: u64,
}

pub struct Heaps {
    pub takes: Takes,
    pub is_misere: bool,
    pub first: State,
}

impl Takes {
    pub fn state(&self, heaps: &[u64], mover: Player) -> Result<State> {
        if heaps.len() > MOST_HEAPS {
            return Err(Error::input(format!(
                "there may be at most {MOST_HEAPS} heaps, not {}",
                heaps.len()
            )));
        } else if let Some(heap) = heaps.iter().find(|&&heap| !self.covers(heap)) {
            return Err(Error::input(format!(
                "a heap of {heap} is too large: this set's Grundy values are not known to repeat, and are worked out up to {TABLED}"
            )));
        }
        let sizes = std::array::from_fn(|index| heaps.get(index).copied().unwrap_or(0));
        Ok(State {
            sizes,
            count: heaps.len() as u8,
            mover,
            widest: heaps.iter().copied().fold(0, u64::max),
        })
    }
}

impl Heaps {
    pub fn new(heaps: &[u64], takes: Takes, is_misere: bool) -> Result<Self> {
        Ok(Self { first: takes.state(heaps, Player(0))?, takes, is_misere })
    }

    /// The most that can be taken at once from the starting heaps, up to a size that nothing lists.
    fn largest_take(&self) -> usize {
        let (takes, heap) = (&self.takes, self.first.widest);
        takes.count(heap).checked_sub(1).map_or(1, |last| takes.nth(heap, last)).min(1 << 20)
            as usize
    }

    #[inline]
    pub fn is_over(&self, state: &State) -> bool {
        state.heaps().iter().all(|&heap| self.takes.count(heap) == 0)
    }
}

impl Game for Heaps {
    type State = State;
    type Action = Take;

    fn start(&self) -> State {
        self.first.clone()
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if self.is_over(state) { Turn::Over } else { Turn::Player(state.mover) }
    }

    fn actions(&self, state: &State, out: &mut Vec<Take>) {
        for (heap, &size) in state.heaps().iter().enumerate() {
            let listed = 0..self.takes.count(size).min(MOST_LISTED);
            out.extend(listed.map(|index| Take { heap, amount: self.takes.nth(size, index) }));
        }
    }

    fn lists_all(&self, state: &State) -> bool {
        state.heaps().iter().all(|&heap| self.takes.count(heap) <= MOST_LISTED)
    }

    #[inline]
    fn apply(&self, state: &mut State, Take { heap, amount }: Take) {
        state.sizes[heap] -= amount;
        state.mover = state.mover.other();
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        payoff(Some(if self.is_misere { state.mover } else { state.mover.other() }), player)
    }

    fn pace(&self, state: &State) -> Pace {
        let moves = |&heap: &u64| match self.takes.count(heap) {
            0 => 0,
            ways => heap / self.takes.nth(heap, ways - 1) + u64::from(heap.ilog2()) / 2,
        };
        Pace {
            actions: 1,
            turns: state.heaps().iter().map(moves).sum::<u64>().clamp(1, 1 << 30) as u32,
        }
    }
}

impl Chance for Heaps {}

impl Sampling for Heaps {
    fn count_actions(&self, state: &State, _: &mut Vec<Take>) -> usize {
        state.heaps().iter().map(|&heap| self.takes.count(heap) as usize).sum()
    }

    fn random_action(&self, state: &State, rng: &mut Rng, scratch: &mut Vec<Take>) -> Take {
        let (mut index, mut heap) = (rng.below(self.count_actions(state, scratch)) as u64, 0);
        while let Some(later) = index.checked_sub(self.takes.count(state.sizes[heap])) {
            (index, heap) = (later, heap + 1);
        }
        Take { heap, amount: self.takes.nth(state.sizes[heap], index) }
    }
}

impl Hashing for Heaps {
    fn hash(&self, state: &State) -> u64 {
        state.heaps().iter().fold(mix(state.mover.0.into()), |key, &heap| mix(key ^ heap))
    }

    fn action_keys(&self) -> usize {
        MOST_HEAPS * 64
    }

    fn action_key(&self, Take { heap, amount }: Take) -> usize {
        heap * 64 + (amount % 64) as usize
    }
}

unevaluated!(Heaps);

impl Plausible for Heaps {}

impl Solvable for Heaps {
    /// The order of the heaps does not matter.
    fn class_key(&self, state: &State) -> u64 {
        state.heaps().iter().fold(0, |key, &heap| key.wrapping_add(mix(heap)))
    }
}

/// Sixteen rows, each a heap's 60 binary digits, lowest first, and then whether the observer is to move.
impl Tensor for Heaps {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![MOST_HEAPS, 61]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        for (heap, row) in state.sizes.iter().zip(out.chunks_exact_mut(61)) {
            let bits = heap | u64::from(seat == state.mover) << 60;
            (0..).zip(row).for_each(|(bit, value)| *value = (bits >> bit & 1) as f32);
        }
    }

    fn action_numbers(&self) -> usize {
        self.first.heaps().len() * self.largest_take()
    }

    /// A row for each heap, by the amount that is taken.
    fn action_number(&self, _: &State, Take { heap, amount }: Take) -> usize {
        let row = self.largest_take();
        if amount > row as u64 { usize::MAX } else { heap * row + amount as usize - 1 }
    }
}
