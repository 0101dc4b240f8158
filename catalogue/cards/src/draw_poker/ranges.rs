//! The chance of winning a showdown, against players whose hands are known only in their likelihoods.

use std::sync::OnceLock;

use kempelen_core::Rng;

use super::abstraction::{FINISHES, STARTS, finish, start};
use super::deal::{MOST_DRAWN, Seat};
use super::memory::class;
use crate::deck::{self, DECK};
use crate::poker::strength;

const SAMPLE: usize = 60_000;
/// How much of the usual range is kept in mind, whatever a draw suggests.
const DOUBT: f64 = 0.01;

/// A weight for each kind of finished hand.
pub type Range = [f64; FINISHES];

/// What the usual draws lead to, in a sample of deals.
pub struct Lore {
    by_start: [Range; STARTS],
    by_draw: [Range; MOST_DRAWN as usize + 1],
    /// Over all deals.
    pub usual: Range,
    /// The [`class`] of each kind.
    pub classes: [usize; FINISHES],
}

impl Lore {
    pub fn get() -> &'static Self {
        static LORE: OnceLock<Lore> = OnceLock::new();
        LORE.get_or_init(|| {
            let (none, mut rng) = ([0.0; FINISHES], Rng::new(0));
            let mut lore = Self {
                by_start: [none; STARTS],
                by_draw: [none; 4],
                usual: none,
                classes: [0; FINISHES],
            };
            for _ in 0..SAMPLE {
                let cards = deck::some(DECK, 5, &mut rng);
                let first = start(cards);
                let count = first.discards[0].count_ones();
                let made = strength(
                    cards ^ first.discards[0] | deck::some(DECK & !cards, count, &mut rng),
                );
                [
                    &mut lore.by_start[first.kind],
                    &mut lore.by_draw[count as usize],
                    &mut lore.usual,
                ]
                .into_iter()
                .for_each(|range| range[finish(made)] += 1.0);
                lore.classes[finish(made)] = class(made);
            }
            lore
        })
    }

    /// A hand that is in view.
    pub fn own(&self, seat: &Seat) -> Range {
        match seat.drew {
            Some(_) => std::array::from_fn(|kind| f64::from(kind == finish(strength(seat.cards)))),
            None => self.by_start[start(seat.cards).kind],
        }
    }

    /// A hand of which only the draw is known.
    pub fn after(&self, drew: Option<u8>) -> Range {
        drew.map_or(self.usual, |count| {
            std::array::from_fn(|kind| {
                self.by_draw[usize::from(count)][kind] + DOUBT * self.usual[kind]
            })
        })
    }
}

/// For each kind, the share of a range that it beats, with half of its own.
pub fn beaten(range: &Range) -> Range {
    let (all, mut below) = (range.iter().sum::<f64>(), 0.0);
    range.map(|weight| {
        below += weight;
        (below - weight / 2.0) / all
    })
}

pub fn chance(own: &Range, others: impl Iterator<Item = Range>) -> f64 {
    let winning = others.fold(*own, |winning, other| {
        let beaten = beaten(&other);
        std::array::from_fn(|kind| winning[kind] * beaten[kind])
    });
    winning.iter().sum::<f64>() / own.iter().sum::<f64>()
}
