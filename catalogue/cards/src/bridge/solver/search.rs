//! The search, which asks only whether a side can take so many tricks.

use kempelen_search::{Meter, Stopped};

use super::layout::{Layout, nth_highest, suit_of};
use super::order::{self, Memory, Moves};
use super::sure;
use super::table::Table;
use crate::deck::{DECK, highest, holding, lowest};

/// The answer, and the cards whose ranks it relies on. In each suit, those below the lowest of them are all alike.
pub type Proof = (bool, u64);

/// A trick under way.
#[derive(Clone, Copy)]
pub struct Trick {
    /// The cards of the suit that was led.
    pub suit: u64,
    pub played: u64,
    /// The card that is winning, and who played it.
    pub best: u64,
    pub winner: usize,
}

impl Trick {
    #[inline]
    pub fn led(seat: usize, card: u64) -> Self {
        Self { suit: suit_of(card), played: card, best: card, winner: seat }
    }

    /// The cards that would take the lead in it.
    #[inline]
    pub fn beaten_by(&self, trumps: u64) -> u64 {
        suit_of(self.best) & !(2 * self.best - 1) | if self.best & trumps == 0 { trumps } else { 0 }
    }

    #[inline]
    pub fn with(self, seat: usize, card: u64, trumps: u64) -> Self {
        let played = self.played | card;
        if self.beaten_by(trumps) & card == 0 {
            Self { played, ..self }
        } else {
            Self { played, best: card, winner: seat, ..self }
        }
    }
}

/// The lowest card of each run in `hand` that none of `others` breaks. The cards of a run are all alike.
#[inline]
pub fn distinct(hand: u64, others: u64) -> u64 {
    let gone = DECK & !(hand | others);
    hand & !((hand << 1) + gone)
}

pub struct Search {
    pub layout: Layout,
    pub table: Table,
    pub memory: Memory,
    /// Counts the positions between tricks.
    pub meter: Meter,
    /// Once this is set, no answer means anything.
    pub stopped: Option<Stopped>,
}

impl Search {
    /// Whether the leader's side can take `need` of the tricks `left`.
    pub fn lead(&mut self, leader: usize, need: i32, left: u32) -> Proof {
        let layout = &self.layout;
        if need <= 0 || need > left as i32 {
            return (need <= 0, 0);
        } else if left == 1 {
            let next = |trick: Trick, seat| trick.with(seat & 3, layout.hand(seat), layout.trumps);
            let trick =
                (leader + 1..leader + 4).fold(Trick::led(leader, layout.hand(leader)), next);
            return ((trick.winner ^ leader) & 1 == 0, Self::decisive(&trick));
        }
        if let Err(stopped) = self.meter.tick() {
            self.stopped = Some(stopped);
            return (false, 0);
        }
        let (all, need) = (layout.all(), need as u32);
        if all & layout.trumps != 0 {
            if let Some(ranks) = sure::trump_tricks(layout, leader + 1, left - need + 1) {
                return (false, ranks);
            } else if let Some(ranks) = sure::trump_tricks(layout, leader, need) {
                return (true, ranks);
            }
        } else if need == left
            && let Some(ranks) = sure::is_stopped(layout, leader)
        {
            return (false, ranks);
        }
        if let Some(ranks) = sure::quick(layout, leader, need, left) {
            return (true, ranks);
        }
        // One length follows from the others, which makes room for the leader.
        let shape = layout.lengths & !15 | leader as u64;
        let owners = std::array::from_fn(|suit| layout.owners(all, suit));
        if let Some((is_made, tops)) = self.table.find(shape, &owners, need) {
            let rank = |suit: usize| nth_highest(holding(all, suit), tops[suit]) << (16 * suit);
            return (is_made, (0..4).map(rank).sum());
        }
        let hand = layout.hand(leader);
        let (others, place) = (all & !hand, Memory::place(hand));
        let hints = [self.memory.recall(place), self.memory.leads[left as usize][leader]];
        let moves = order::leads(layout, leader, distinct(hand, others), hints, (need, left));
        let (found, ranks) = self.try_all(leader, moves, others, |search, card| {
            search.after::<1>(Trick::led(leader, card), leader, need, left)
        });
        if found != 0 {
            self.memory.leads[left as usize][leader] = found;
            self.memory.note(place, found);
        }
        let tops = std::array::from_fn(|suit| {
            (holding(all, suit) & lowest(holding(ranks, suit)).wrapping_neg()).count_ones()
        });
        self.table.add(shape, &owners, tops, if found != 0 { (need, left) } else { (0, need - 1) });
        (found != 0, ranks)
    }

    /// The card that won a trick, if it did so by its rank.
    #[inline]
    fn decisive(trick: &Trick) -> u64 {
        if trick.played & suit_of(trick.best) == trick.best { 0 } else { trick.best }
    }

    /// Whether the side of `seat` can take `need` of the tricks `left`, now that it has made the trick `PLAYED` cards long.
    #[inline]
    pub fn after<const PLAYED: u8>(
        &mut self,
        trick: Trick,
        seat: usize,
        need: u32,
        left: u32,
    ) -> Proof {
        let (next, theirs) = ((seat + 1) & 3, left - need + 1);
        let (is_beaten, ranks) = match PLAYED {
            1 => self.follow::<1>(trick, next, theirs, left),
            2 => self.follow::<2>(trick, next, theirs, left),
            3 => self.follow::<3>(trick, next, theirs, left),
            _ => {
                let is_ours = (trick.winner ^ seat) & 1 == 0;
                let (is_made, ranks) = self.lead(
                    trick.winner,
                    if is_ours { need } else { theirs } as i32 - 1,
                    left - 1,
                );
                (is_made != is_ours, ranks | Self::decisive(&trick))
            }
        };
        (!is_beaten, ranks)
    }

    /// The same, when `seat` is to play after `PLAYED` cards.
    fn follow<const PLAYED: u8>(
        &mut self,
        trick: Trick,
        seat: usize,
        need: u32,
        left: u32,
    ) -> Proof {
        let (hand, trumps) = (self.layout.hand(seat), self.layout.trumps);
        // Of the trick's cards, only the winning one still parts a run.
        let others = self.layout.all() & !hand | trick.best;
        let follows = hand & trick.suit != 0;
        let cards = distinct(if follows { hand & trick.suit } else { hand }, others);
        let sides = ((trick.winner ^ seat) & 1) << 4 | seat << 2 | usize::from(PLAYED);
        let place = Memory::place(
            (others | hand) & trick.suit
                ^ trick.best.rotate_left(16)
                ^ (sides as u64).rotate_left(32 + (trick.suit.trailing_zeros())),
        );
        let hint = if follows { self.memory.recall(place) } else { 0 };
        let (moves, usual) = order::replies::<PLAYED>(&self.layout, &trick, seat, cards, hint);
        let (found, ranks) = self.try_all(seat, moves, others, |search, card| {
            let trick = trick.with(seat, card, trumps);
            match PLAYED {
                1 => search.after::<2>(trick, seat, need, left),
                2 => search.after::<3>(trick, seat, need, left),
                _ => search.after::<4>(trick, seat, need, left),
            }
        });
        if follows && found != 0 {
            self.memory.note(place, found & !usual);
        }
        (found != 0, ranks)
    }

    /// The first card that succeeds, or none, and the ranks that this relies on.
    #[inline(always)]
    fn try_all(
        &mut self,
        seat: usize,
        mut moves: Moves,
        others: u64,
        mut succeeds: impl FnMut(&mut Self, u64) -> Proof,
    ) -> (u64, u64) {
        let (mut all_ranks, mut small) = (0, 0);
        while let Some(card) = moves.next() {
            if card & small != 0 {
                continue;
            }
            self.layout.play(seat, card);
            let (is_made, ranks) = succeeds(self, card);
            self.layout.take_back(seat, card);
            if is_made {
                return (card, ranks);
            }
            all_ranks |= ranks;
            let suit = suit_of(card);
            let least = lowest(ranks & suit);
            if least == 0 {
                small |= suit;
            } else if card < least {
                let parting = highest(others & suit & (2 * least - 1));
                if card < parting {
                    // Its rank did not matter, so every card as small fails in the same way.
                    small |= suit & (parting - 1);
                } else {
                    // It stood for its whole run, part of which matters.
                    all_ranks |= card;
                }
            }
        }
        (0, all_ranks)
    }
}
