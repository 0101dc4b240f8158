//! The deals that one seat could be in.

use kempelen_core::Rng;

use super::deal::Hands;
use super::rules::State;
use crate::deck::{self, DECK, SUIT};

/// How many exchanges of two cards are tried on the way to each deal, and how many more while it does not fit.
const SWAPS: [usize; 2] = [300, 3000];

/// What is known for certain.
pub struct Knowledge {
    /// The cards that each seat is known to have been dealt.
    known: Hands,
    /// The suits in which each has shown out.
    barred: Hands,
}

impl Knowledge {
    /// `seen` has the hands that are face up.
    pub fn new(state: &State, seen: Hands) -> Self {
        let (mut known, mut barred) = (seen, [0; 4]);
        for trick in state.played.chunks(4) {
            for &(seat, card) in trick {
                known[seat] |= card.bit();
                barred[seat] |= if card.suit() == trick[0].1.suit() {
                    0
                } else {
                    SUIT << (16 * trick[0].1.suit())
                };
            }
        }
        Self { known, barred }
    }

    /// Whether the cards that are left can go to the hands without a revoke. It is Hall's condition, on each set of seats.
    fn can_be_finished(&self, hands: &Hands) -> bool {
        let rest = DECK & !hands.iter().sum::<u64>();
        (1..16).all(|set| {
            let seats = (0..4).filter(|seat| set >> seat & 1 == 1);
            let (open, room) = seats.fold((0, 0), |(open, room), seat| {
                (open | rest & !self.barred[seat], room + 13 - hands[seat].count_ones())
            });
            open.count_ones() >= room
        })
    }

    /// A random deal that agrees with the cards so far.
    pub fn any_deal(&self, rng: &mut Rng) -> Hands {
        let mut hands = self.known;
        for card in deck::each(DECK & !hands.iter().sum::<u64>()) {
            let room = |seat: usize| {
                let mut tried = hands;
                tried[seat] |= card.bit();
                let may = self.barred[seat] & card.bit() == 0
                    && tried[seat].count_ones() <= 13
                    && self.can_be_finished(&tried);
                if may { 13 - hands[seat].count_ones() as usize } else { 0 }
            };
            let places: Vec<_> =
                (0..4).flat_map(|seat| std::iter::repeat_n(seat, room(seat))).collect();
            hands[places[rng.below(places.len())]] |= card.bit();
        }
        hands
    }

    /// One in which each hand also has a `misfit` of 0, or as little as can be found. It is Metropolis's walk: two
    /// cards change hands unless that makes things worse, or by luck while they are still bad.
    pub fn likely_deal(&self, misfit: impl Fn(usize, u64) -> u32, rng: &mut Rng) -> Hands {
        let mut hands = self.any_deal(rng);
        let loose: Vec<_> = deck::each(DECK & !self.known.iter().sum::<u64>()).collect();
        let mut faults = [0, 1, 2, 3].map(|seat| {
            if self.known[seat] == hands[seat] { 0 } else { misfit(seat, hands[seat]) }
        });
        let (mut best, mut settled) = ((faults.iter().sum::<u32>(), hands), 0);
        for _ in (0..SWAPS[0] + SWAPS[1]).take_while(|_| !loose.is_empty()) {
            let now: u32 = faults.iter().sum();
            if now <= best.0 {
                best = (now, hands);
            }
            settled += usize::from(now == 0);
            if settled > SWAPS[0] {
                break;
            }
            let cards = [0, 1].map(|_| loose[rng.below(loose.len())].bit());
            let [one, other] =
                cards.map(|card| hands.iter().position(|hand| hand & card != 0).unwrap_or(0));
            if one == other
                || self.barred[one] & cards[1] != 0
                || self.barred[other] & cards[0] != 0
            {
                continue;
            }
            let swapped = [one, other].map(|seat| hands[seat] ^ cards[0] ^ cards[1]);
            let after = [misfit(one, swapped[0]), misfit(other, swapped[1])];
            let worse = (after[0] + after[1]).saturating_sub(faults[one] + faults[other]);
            if worse == 0 || now > 0 && worse == 1 && rng.below(16) == 0 {
                ([hands[one], hands[other]], [faults[one], faults[other]]) = (swapped, after);
            }
        }
        best.1
    }
}
