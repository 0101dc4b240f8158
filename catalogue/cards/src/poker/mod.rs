//! Poker hands: their strengths, their names, and the count of all of them.

mod strength;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
pub use strength::{Strength, strength};

use crate::deck::DECK;

pub const CATEGORIES: [&str; 10] = [
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
];
const RANKS: [&str; 13] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king", "ace",
];

impl Strength {
    /// Its place among the [`CATEGORIES`].
    pub fn category(self) -> usize {
        self.0 as usize >> 26
    }

    /// The ranks of its pairs, its three or its four.
    pub fn made(self) -> u32 {
        self.0 >> 13 & 0x1fff
    }

    /// Its other ranks.
    pub fn others(self) -> u32 {
        self.0 & 0x1fff
    }

    /// The rank that matters most.
    pub fn top(self) -> usize {
        (if self.made() == 0 { self.others() } else { self.made() }).ilog2() as usize
    }

    pub fn name(self) -> String {
        let many = |rank: usize| format!("{}{}s", RANKS[rank], if rank == 4 { "e" } else { "" });
        let (top, category) = (self.top(), CATEGORIES[self.category()]);
        match self.category() {
            0 => format!("{} high", RANKS[top]),
            1 => format!("a pair of {}", many(top)),
            2 => format!("{} and {}", many(top), many(self.made().trailing_zeros() as usize)),
            3 => format!("three {}", many(top)),
            6 => format!("{} full", many(top)),
            7 => format!("four {}", many(top)),
            9 => format!("a {category}"),
            _ => format!(
                "{} {}-high {category}",
                if [6, 12].contains(&top) { "an" } else { "a" },
                RANKS[top]
            ),
        }
    }
}

/// Calls `visit` with `held` and each set of `count` more from `cards`.
pub fn for_each_draw(held: u64, mut cards: u64, count: u32, visit: &mut impl FnMut(u64)) {
    if count == 0 {
        return visit(held);
    }
    while cards != 0 {
        let card = crate::deck::lowest(cards);
        cards ^= card;
        if count == 1 {
            visit(held | card)
        } else {
            for_each_draw(held | card, cards, count - 1, visit)
        }
    }
}

/// Every hand, counted.
pub struct Census {
    /// For each strength, its hands and those that are weaker.
    strengths: FxHashMap<Strength, (u32, u32)>,
    pub hands: u32,
}

impl Census {
    pub fn get() -> &'static Self {
        static CENSUS: OnceLock<Census> = OnceLock::new();
        CENSUS.get_or_init(|| {
            let mut strengths = FxHashMap::<_, (u32, u32)>::default();
            for_each_draw(0, DECK, 5, &mut |hand| {
                strengths.entry(strength(hand)).or_default().0 += 1
            });
            let (mut rising, mut hands): (Vec<_>, _) = (strengths.iter_mut().collect(), 0);
            rising.sort_unstable();
            for (_, (own, weaker)) in rising {
                (*weaker, hands) = (hands, hands + *own);
            }
            Self { strengths, hands }
        })
    }

    /// The hands of a category, and how many different strengths they have.
    pub fn of(&self, category: usize) -> (u32, u32) {
        let own = self.strengths.iter().filter(|(strength, _)| strength.category() == category);
        own.fold((0, 0), |(hands, ranks), (_, (count, _))| (hands + count, ranks + 1))
    }

    /// The share of all hands that it beats, with half of those that tie.
    pub fn beaten(&self, strength: Strength) -> f64 {
        let (own, weaker) = self.strengths[&strength];
        (f64::from(weaker) + f64::from(own) / 2.0) / f64::from(self.hands)
    }
}
