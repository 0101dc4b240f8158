//! The rules. The board is one number with a byte for each hollow, so that sowing is one addition.

use kempelen_core::{Chance, Game, Hashing, Pace, Player, Sampling, Tensor, Turn, mix};

pub const PITS: usize = 6;
pub const MOST_SEEDS: u8 = 72;
/// A game of ayo ends after so many moves without a capture.
pub const MOST_IDLE: u8 = 100;
/// The mover's store, and the opponent's. The mover's pits come before the first, and the opponent's between.
pub const STORES: [usize; 2] = [PITS, 2 * PITS + 1];
const RING: usize = 2 * PITS + 2;
const SIDE: u64 = (1 << (8 * PITS)) - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Awari,
    Ayo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub ring: u128,
    pub mover: Player,
    /// In awari, 1 during an extra move. In ayo, the moves since a capture.
    pub count: u8,
    pub is_over: bool,
}

impl State {
    #[inline]
    pub fn seeds(&self, hollow: usize) -> u8 {
        (self.ring >> (8 * hollow)) as u8
    }

    /// The seeds in the mover's pits, and in the opponent's.
    #[inline]
    pub fn sown(&self) -> [i32; 2] {
        let total = |side: u128| ((side as u64 & SIDE).wrapping_mul(u64::MAX / 255) >> 56) as i32;
        [total(self.ring), total(self.ring >> (4 * RING))]
    }

    /// The mover's store less the opponent's.
    #[inline]
    pub fn lead(&self) -> i32 {
        i32::from(self.seeds(STORES[0])) - i32::from(self.seeds(STORES[1]))
    }

    #[inline]
    pub fn sign(&self, player: Player) -> i32 {
        if player == self.mover { 1 } else { -1 }
    }

    /// Empties a hollow, and gives its seeds.
    #[inline]
    fn take(&mut self, hollow: usize) -> u8 {
        let seeds = self.seeds(hollow);
        self.ring &= !(0xff << (8 * hollow));
        seeds
    }

    #[inline]
    fn store(&mut self, hollow: usize, store: usize) {
        let seeds = self.take(hollow);
        self.ring += u128::from(seeds) << (8 * store);
    }

    #[inline]
    pub fn hand_over(&mut self) {
        let half = 4 * RING;
        self.ring = self.ring >> half | (self.ring & ((1 << half) - 1)) << half;
        self.mover = self.mover.other();
    }
}

pub struct Sowing {
    pub variant: Variant,
    seeds: u8,
    /// For a pit and a number of seeds: what sowing them adds, and where the last falls.
    sowings: Vec<[(u128, u8); MOST_SEEDS as usize + 1]>,
}

impl Sowing {
    pub fn new(variant: Variant, seeds: u8) -> Self {
        let from = |pit: usize| {
            let round = (0..RING).cycle().skip(pit + 1);
            let mut path =
                round.filter(|hollow| variant == Variant::Awari || !STORES.contains(hollow));
            let mut added = 0;
            std::array::from_fn(|count| {
                let last = if count == 0 { pit } else { path.next().unwrap_or(pit) };
                added += u128::from(count > 0) << (8 * last);
                (added, last as u8)
            })
        };
        Self { variant, seeds, sowings: (0..PITS).map(from).collect() }
    }

    /// Sows one of the mover's pits, and gives the hollow of the last seed.
    #[inline]
    fn sow(&self, state: &mut State, pit: usize) -> usize {
        let (added, last) = self.sowings[pit][usize::from(state.take(pit))];
        state.ring += added;
        last.into()
    }

    /// Notes whether the game is over.
    #[inline]
    pub fn judge(&self, state: &mut State) {
        let [own, other] = state.sown();
        state.is_over = match self.variant {
            Variant::Awari => own == 0 || other == 0 || state.lead().abs() > own + other,
            Variant::Ayo => own == 0 || own + other <= 3 || state.count >= MOST_IDLE,
        };
    }

    /// The mover's final lead, if the game ended here.
    #[inline]
    pub fn margin(&self, state: &State) -> i32 {
        let [own, other] = state.sown();
        state.lead() + if self.variant == Variant::Ayo { own - other } else { 0 }
    }
}

impl Game for Sowing {
    type State = State;
    /// A pit, from 0.
    type Action = u8;

    fn start(&self) -> State {
        let side = u128::from(u64::from(self.seeds) * (SIDE / 255));
        State { ring: side | side << (4 * RING), mover: Player(0), count: 0, is_over: false }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if state.is_over { Turn::Over } else { Turn::Player(state.mover) }
    }

    #[inline]
    fn actions(&self, state: &State, out: &mut Vec<u8>) {
        out.extend(
            (0..PITS as u8)
                .filter(|&pit| !state.is_over && (state.ring as u64 >> (8 * pit)) as u8 > 0),
        );
    }

    #[inline]
    fn apply(&self, state: &mut State, pit: u8) {
        let mut last = self.sow(state, pit.into());
        if self.variant == Variant::Ayo {
            // A relay ends, because each lap leaves seeds on the other side.
            while last < PITS && state.seeds(last) > 4 {
                last = self.sow(state, last);
            }
            state.count += 1;
            if last < PITS && state.seeds(last) >= 3 {
                state.store(last, STORES[0]);
                state.count = 0;
            }
            state.hand_over();
        } else {
            if !STORES.contains(&last) && state.seeds(last) == 1 && state.seeds(2 * PITS - last) > 0
            {
                state.store(last, STORES[0]);
                state.store(2 * PITS - last, STORES[0]);
            }
            state.count = u8::from(last == STORES[0] && state.count == 0);
            if state.count == 0 {
                state.hand_over();
            }
        }
        self.judge(state);
    }

    #[inline]
    fn payoff(&self, state: &State, player: Player) -> f32 {
        (self.margin(state).signum() * state.sign(player)) as f32
    }

    fn pace(&self, state: &State) -> Pace {
        let goes_again = |pit| self.child(state, pit).mover == state.mover;
        let actions = 1 + u32::from(self.legal(state).into_iter().any(goes_again));
        Pace { actions, turns: 4 + state.sown().iter().sum::<i32>() as u32 / 3 }
    }
}

impl Chance for Sowing {}

impl Sampling for Sowing {}

impl Hashing for Sowing {
    #[inline]
    fn hash(&self, state: &State) -> u64 {
        let high = (state.ring >> 64) as u64
            | u64::from(state.count) << 48
            | u64::from(state.mover.0) << 56;
        mix(mix(state.ring as u64) ^ high)
    }

    fn action_keys(&self) -> usize {
        PITS
    }

    #[inline]
    fn action_key(&self, pit: u8) -> usize {
        pit.into()
    }
}

/// The observer's row and then the opponent's: the pits, the store, whether that side is to move, and the count.
impl Tensor for Sowing {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![2, PITS + 3]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        for (player, row) in [seat, seat.other()].into_iter().zip(out.chunks_exact_mut(PITS + 3)) {
            let first = if player == state.mover { 0 } else { PITS + 1 };
            (0..=PITS).for_each(|hollow| row[hollow] = state.seeds(first + hollow).into());
            row[PITS + 1..]
                .copy_from_slice(&[f32::from(player == state.mover), state.count.into()]);
        }
    }

    fn action_numbers(&self) -> usize {
        PITS
    }

    fn action_number(&self, _: &State, pit: u8) -> usize {
        pit.into()
    }
}
