//! The cards that are left, and how the dealer's hand ends when it is drawn from them.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::house::{House, TEN, Total};

/// The dealer's endings are 17 to 21, then these.
pub const BUST: usize = 5;
pub const NATURAL: usize = 6;
/// The most cards that the dealer can draw, and one more.
const LONGEST: usize = 13;

/// Some cards, with six bits for the number of each value.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Taken(u64);

impl Taken {
    fn count(self, value: usize) -> u32 {
        (self.0 >> (6 * value) & 63) as u32
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

#[derive(Clone, Copy)]
pub struct Shoe {
    pub counts: [u32; 10],
    /// Whether a card that is drawn leaves the proportions as they were.
    pub is_endless: bool,
}

impl Shoe {
    pub fn full(house: &House) -> Self {
        let counts = std::array::from_fn(|value| {
            u32::from(house.decks.max(1)) * if value == TEN { 16 } else { 4 }
        });
        Self { counts, is_endless: house.decks == 0 }
    }

    pub fn size(&self) -> u32 {
        self.counts.iter().sum()
    }

    /// `taken` and one more card.
    pub fn take(&self, taken: Taken, value: usize) -> Taken {
        if self.is_endless { taken } else { Taken(taken.0 + (1 << (6 * value))) }
    }

    pub fn without(&self, taken: Taken) -> Self {
        Self {
            counts: std::array::from_fn(|value| {
                self.counts[value].saturating_sub(taken.count(value))
            }),
            ..*self
        }
    }

    /// The chance of each value, as the next card.
    pub fn chances(&self) -> [f64; 10] {
        let size = f64::from(self.size().max(1));
        self.counts.map(|count| f64::from(count) / size)
    }

    /// The chance of each of the dealer's endings.
    pub fn endings(&self, house: &House, up: usize) -> [f64; 7] {
        // The ways to draw so many cards of one value in a row, and of any.
        let ways = |count: u32, ways: &mut [f64]| {
            (1..LONGEST).for_each(|more| {
                ways[more] = ways[more - 1]
                    * f64::from(count.saturating_sub(if self.is_endless {
                        0
                    } else {
                        more as u32 - 1
                    }))
            });
        };
        let (mut alike, mut any, mut endings) = ([1.0; 256], [1.0; LONGEST], [0.0; 7]);
        self.counts
            .iter()
            .zip(alike.chunks_mut(LONGEST))
            .for_each(|(&count, row)| ways(count, row));
        ways(self.size(), &mut any);
        for group in hands(house, up).chunk_by(|a, b| (a.ending, a.length) == (b.ending, b.length))
        {
            let sum: f64 = group
                .iter()
                .map(|hand| {
                    hand.factors
                        .iter()
                        .fold(hand.orders, |product, &at| product * alike[usize::from(at)])
                })
                .sum();
            endings[usize::from(group[0].ending)] +=
                sum / any[usize::from(group[0].length)].max(1.0);
        }
        endings
    }
}

/// A set of cards with which the dealer can end.
struct Hand {
    ending: u8,
    length: u8,
    /// For each value in it, [`LONGEST`] times the value and the number of such cards.
    factors: [u8; 6],
    /// In how many orders the dealer would draw them all.
    orders: f64,
}

fn hands(house: &House, up: usize) -> &'static [Hand] {
    static HANDS: [[OnceLock<Vec<Hand>>; 10]; 2] = [const { [const { OnceLock::new() }; 10] }; 2];
    HANDS[usize::from(house.hits_soft_17)][up].get_or_init(|| {
        let (mut open, mut ended) =
            (vec![(Total::of([up]), Taken(0), 0)], FxHashMap::<_, f64>::default());
        while let Some((total, taken, length)) = open.pop() {
            if house.dealer_hits(total) {
                open.extend((0..10).map(|value| {
                    (total.with(value), Taken(taken.0 + (1 << (6 * value))), length + 1)
                }));
            } else {
                let ending = if length == 1 && total.points() == 21 {
                    NATURAL as u8
                } else {
                    total.points().min(22) - 17
                };
                *ended.entry((ending, length, taken.0)).or_default() += 1.0;
            }
        }
        let hand = |((ending, length, taken), orders)| {
            let mut held = (0..10)
                .filter(|&value| Taken(taken).count(value) > 0)
                .map(|value| (LONGEST * value) as u8 + Taken(taken).count(value) as u8);
            Hand {
                ending,
                length,
                factors: std::array::from_fn(|_| held.next().unwrap_or(0)),
                orders,
            }
        };
        let mut hands: Vec<_> = ended.into_iter().map(hand).collect();
        hands.sort_by_key(|hand| (hand.ending, hand.length, hand.factors));
        hands
    })
}
