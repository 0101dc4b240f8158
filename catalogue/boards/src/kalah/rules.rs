//! The rules. A side is one word with a byte for each pit, so that sowing is two additions.

use std::hint::select_unpredictable as select;

use kempelen_core::{Chance, Game, Hashing, Pace, Player, Rng, Sampling, Tensor, Turn, mix};

/// A pit is a byte, so no board holds more seeds than this.
pub const MOST_SEEDS: usize = 255;
const ONES: u64 = 0x0101_0101_0101_0101;

/// The mover's side comes first in each pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The pits in sowing order, from the lowest byte.
    pub sides: [u64; 2],
    pub stores: [u32; 2],
    pub mover: Player,
}

/// The seeds in a side's pits.
#[inline]
pub fn total(side: u64) -> u32 {
    (side.wrapping_mul(ONES) >> 56) as u32
}

impl State {
    /// The index of a player's side and store.
    #[inline]
    pub fn side_of(&self, player: Player) -> usize {
        usize::from(player != self.mover)
    }

    pub fn seeds(&self, player: Player, pit: usize) -> u8 {
        self.sides[self.side_of(player)].to_le_bytes()[pit]
    }

    /// A player's store less the opponent's.
    #[inline]
    pub fn lead(&self, player: Player) -> i32 {
        let own = self.side_of(player);
        self.stores[own] as i32 - self.stores[1 - own] as i32
    }

    /// Once a side is empty, leftovers go to their owner.
    #[inline]
    pub fn sweep_if_over(&mut self) {
        if self.sides[0] == 0 || self.sides[1] == 0 {
            self.stores =
                [self.stores[0] + total(self.sides[0]), self.stores[1] + total(self.sides[1])];
            self.sides = [0; 2];
        }
    }

    /// A bit for each of the mover's pits that has seeds.
    #[inline]
    fn playable(&self) -> usize {
        let (side, low) = (self.sides[0], 0x7f * ONES);
        let tops = (((side & low) + low) | side) & !low;
        ((tops >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize
    }
}

/// What sowing a number of seeds from a pit does, before any capture.
#[derive(Clone, Copy, Default)]
struct Sowing {
    /// What is added to each side, the emptying of the pit included.
    added: [u64; 2],
    /// The byte of the mover's pit where the last seed falls, or zero if it falls elsewhere.
    last: u64,
    /// The shift to the pit opposite that one.
    opposite: u8,
    stored: u8,
    again: bool,
}

pub struct Kalah {
    pub pits: usize,
    seeds: u8,
    sowings: Box<[[Sowing; MOST_SEEDS + 1]; 8]>,
}

/// For each set of pits, its members in order.
static MEMBERS: [[u8; 8]; 256] = {
    let (mut members, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        let (set, pit) = (index / 8, index % 8);
        if set >> pit & 1 == 1 {
            members[set][(set & ((1usize << pit) - 1)).count_ones() as usize] = pit as u8;
        }
        index += 1;
    }
    members
};

impl Kalah {
    pub fn new(pits: usize, seeds: u8) -> Self {
        let mut sowings = Box::new([[Sowing::default(); MOST_SEEDS + 1]; 8]);
        for (pit, by_seeds) in sowings.iter_mut().enumerate().take(pits) {
            for count in 1..=MOST_SEEDS {
                // One more seed leaves the pit, and falls one place further on.
                let Sowing { mut added, stored, .. } = by_seeds[count - 1];
                let place = (pit + count) % (2 * pits + 1);
                added[0] = added[0].wrapping_sub(1 << (8 * pit));
                let (mut last, mut opposite) = (0, 0);
                if place < pits {
                    added[0] = added[0].wrapping_add(1 << (8 * place));
                    (last, opposite) = (0xff << (8 * place), 8 * (pits - 1 - place) as u8);
                } else if place > pits {
                    added[1] += 1 << (8 * (place - pits - 1));
                }
                by_seeds[count] = Sowing {
                    added,
                    last,
                    opposite,
                    stored: stored + u8::from(place == pits),
                    again: place == pits,
                };
            }
        }
        Self { pits, seeds, sowings }
    }

    /// Sows and captures. Returns the two sides, the seeds stored, and whether the mover goes again.
    #[inline(always)]
    pub fn sow(&self, state: &State, pit: u8) -> ([u64; 2], u32, bool) {
        let seeds = (state.sides[0] >> (8 * pit)) as u8;
        let sowing = &self.sowings[usize::from(pit % 8)][usize::from(seeds)];
        let (own, other) =
            (state.sides[0].wrapping_add(sowing.added[0]), state.sides[1] + sowing.added[1]);
        let opposite = other >> sowing.opposite & 0xff;
        let captures =
            (own & sowing.last == sowing.last & ONES) & (sowing.last != 0) & (opposite != 0);
        let sides = [
            own & !select(captures, sowing.last, 0),
            other - (select(captures, opposite, 0) << sowing.opposite),
        ];
        (sides, u32::from(sowing.stored) + select(captures, opposite as u32 + 1, 0), sowing.again)
    }
}

impl Game for Kalah {
    type State = State;
    /// A pit, from 0.
    type Action = u8;

    fn start(&self) -> State {
        State {
            sides: [u64::from(self.seeds) * (ONES >> (64 - 8 * self.pits)); 2],
            stores: [0; 2],
            mover: Player(0),
        }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if state.sides[0] == 0 { Turn::Over } else { Turn::Player(state.mover) }
    }

    #[inline]
    fn actions(&self, state: &State, out: &mut Vec<u8>) {
        // Copying all eight and cutting back is quicker than a copy of unknown length.
        let (playable, start) = (state.playable(), out.len());
        out.extend_from_slice(&MEMBERS[playable]);
        out.truncate(start + playable.count_ones() as usize);
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, pit: u8) {
        let ([own, other], stored, again) = self.sow(state, pit);
        let (own_store, other_store) = (state.stores[0] + stored, state.stores[1]);
        *state = State {
            sides: [select(again, own, other), select(again, other, own)],
            stores: [select(again, own_store, other_store), select(again, other_store, own_store)],
            mover: Player(state.mover.0 ^ u8::from(!again)),
        };
        state.sweep_if_over();
    }

    #[inline]
    fn payoff(&self, state: &State, player: Player) -> f32 {
        state.lead(player).signum() as f32
    }

    fn pace(&self, state: &State) -> Pace {
        let may_go_again = self.legal(state).into_iter().any(|pit| self.sow(state, pit).2);
        Pace {
            actions: 1 + u32::from(may_go_again),
            turns: 4 + total(state.sides[0] + state.sides[1]) / 4,
        }
    }
}

impl Chance for Kalah {}

impl Sampling for Kalah {
    #[inline]
    fn count_actions(&self, state: &State, _: &mut Vec<u8>) -> usize {
        state.playable().count_ones() as usize
    }

    #[inline]
    fn random_action(&self, state: &State, rng: &mut Rng, _: &mut Vec<u8>) -> u8 {
        let playable = state.playable();
        MEMBERS[playable][rng.below(playable.count_ones() as usize) % 8]
    }

    #[inline]
    fn playout(&self, state: &mut State, rng: &mut Rng, scratch: &mut Vec<u8>) -> u64 {
        // Working on a copy keeps the board in registers.
        let (mut board, mut played) = (*state, 0);
        while board.sides[0] != 0 {
            let pit = self.random_action(&board, rng, scratch);
            self.apply(&mut board, pit);
            played += 1;
        }
        *state = board;
        played
    }
}

impl Hashing for Kalah {
    #[inline]
    fn hash(&self, state: &State) -> u64 {
        let rest = u64::from(state.stores[0]) << 32
            | u64::from(state.stores[1]) << 8
            | u64::from(state.mover.0);
        mix(mix(state.sides[0]) ^ state.sides[1]) ^ mix(rest)
    }

    fn action_keys(&self) -> usize {
        self.pits
    }

    #[inline]
    fn action_key(&self, pit: u8) -> usize {
        pit.into()
    }
}

/// The observer's row and then the opponent's: the pits in sowing order, the store, and whether
/// that side is to move.
impl Tensor for Kalah {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![2, self.pits + 2]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        for (player, row) in
            [seat, seat.other()].into_iter().zip(out.chunks_exact_mut(self.pits + 2))
        {
            (0..self.pits).for_each(|pit| row[pit] = state.seeds(player, pit).into());
            row[self.pits] = state.stores[state.side_of(player)] as f32;
            row[self.pits + 1] = f32::from(self.turn(state) == Turn::Player(player));
        }
    }

    fn action_numbers(&self) -> usize {
        self.pits
    }

    fn action_number(&self, _: &State, pit: u8) -> usize {
        pit.into()
    }
}
