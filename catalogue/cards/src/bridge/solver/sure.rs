//! Tricks that can be counted without a search. Each answer is the set of cards whose ranks it relies on.

use super::layout::{Layout, nth_highest};
use crate::deck::{highest, holding};

/// How many of the top `cards` of a suit are in `hand`, with none of another's above them.
#[inline]
fn tops(cards: u64, hand: u64) -> u32 {
    (hand >> (64 - (cards & !hand).leading_zeros())).count_ones()
}

/// The tricks that a side has cashed so far.
struct Run<'a> {
    layout: &'a Layout,
    all: u64,
    leader: usize,
    /// How many more are wanted.
    need: u32,
    /// The trumps that each opponent has left.
    ruffs: [u32; 2],
    /// How many more side-suit tricks can be taken before one of the side's own hands has only trumps left.
    room: u32,
    ranks: u64,
}

impl Run<'_> {
    /// The winners that `seat` can lead in a suit, one after another, and how many rounds the others can follow to.
    #[inline]
    fn winners(&self, seat: usize, suit: usize) -> (u32, u32) {
        let top = tops(holding(self.all, suit), holding(self.layout.hand(seat), suit));
        let length = |seat| self.layout.length(seat, suit);
        let rounds = length(seat + 1).max(length(seat + 2)).max(length(seat + 3));
        (if top >= rounds { length(seat) } else { top }, rounds)
    }

    /// The rounds of a side suit before an opponent can ruff.
    #[inline]
    fn safe_rounds(&self, suit: usize) -> u32 {
        let rounds = |side: usize| match self.ruffs[side] {
            0 => 13,
            _ => self.layout.length(self.leader + 1 + 2 * side, suit),
        };
        rounds(0).min(rounds(1))
    }

    #[inline]
    fn take(&mut self, suit: usize, tricks: u32, rounds: u32) -> u32 {
        let tricks = tricks.min(self.need);
        if tricks > 0 {
            self.ranks |= nth_highest(holding(self.all, suit), tricks.min(rounds)) << (16 * suit);
            self.need -= tricks;
        }
        tricks
    }

    #[inline]
    fn draw_trumps(&mut self, seat: usize, trump: usize) -> u32 {
        let (tricks, rounds) = self.winners(seat, trump);
        self.ruffs = self.ruffs.map(|left| left.saturating_sub(tricks));
        self.take(trump, tricks, rounds)
    }

    #[inline]
    fn cash(&mut self, seat: usize, suit: usize) {
        let (tricks, rounds) = self.winners(seat, suit);
        self.room -= self.take(suit, tricks.min(self.safe_rounds(suit)).min(self.room), rounds);
    }
}

/// Whether the leader can cash `need` of the tricks `left` from the top, in its own hand and then in its partner's.
#[inline]
pub fn quick(layout: &Layout, leader: usize, need: u32, left: u32) -> Option<u64> {
    let (all, partner, trump) =
        (layout.all(), leader ^ 2, (layout.trumps.trailing_zeros() / 16) as usize);
    let trumps = |seat: usize| (layout.hand(seat) & layout.trumps).count_ones();
    let (longest, ruffs) =
        (trumps(leader).max(trumps(partner)), [trumps(leader + 1), trumps(leader + 3)]);
    let mut run = Run { layout, all, leader, need, ruffs, room: left - longest, ranks: 0 };
    let mut suits = [0_u32; 4];
    for suit in 0..4 {
        if holding(all, suit) != 0 {
            suits[(layout.owners(all, suit) >> 30) as usize] |= 1 << suit;
        }
    }
    let [own, across] = [suits[leader], suits[partner]];
    let sides = |suits: u32| (0..4).filter(move |&suit| suit != trump && suits >> suit & 1 == 1);
    let mut drawn = 0;
    if ruffs != [0; 2] && own >> trump & 1 == 1 {
        drawn = run.draw_trumps(leader, trump);
    }
    // Once the opponents have no trumps, each of the longer holding takes a trick.
    let is_clear = run.ruffs == [0; 2];
    if is_clear {
        run.need = run.need.saturating_sub(longest - drawn);
    }
    sides(own).for_each(|suit| run.cash(leader, suit));
    if run.need == 0 {
        return Some(run.ranks);
    }
    let is_entry = |suit: usize| layout.length(leader, suit) > 0;
    if !is_clear && across >> trump & 1 == 1 && is_entry(trump) {
        drawn = run.draw_trumps(partner, trump);
        if run.ruffs == [0; 2] {
            run.need = run.need.saturating_sub(longest - drawn);
        }
        sides(across).for_each(|suit| run.cash(partner, suit));
    } else {
        let entry = sides(across).find(|&suit| is_entry(suit) && run.safe_rounds(suit) > 0)?;
        run.cash(partner, entry);
        if run.room > 0 && !is_clear && across >> trump & 1 == 1 {
            run.draw_trumps(partner, trump);
        }
        sides(across & !(1 << entry)).for_each(|suit| run.cash(partner, suit));
    }
    (run.need == 0).then_some(run.ranks)
}

/// Whether the side of `seat` must take `need` tricks with its trumps, whoever leads. Each of a hand's trumps takes a
/// trick unless a higher one is spent on it.
#[inline]
pub fn trump_tricks(layout: &Layout, seat: usize, need: u32) -> Option<u64> {
    let [own, partners, left, right] =
        [0, 2, 1, 3].map(|by| layout.hand(seat + by) & layout.trumps);
    if own.count_ones().max(partners.count_ones()) < need {
        return None;
    }
    let others = left | right;
    if own.count_ones().max(partners.count_ones()) >= need + others.count_ones() {
        return Some(0);
    }
    let (mut rest, mut above) = (own | partners | others, 0);
    while rest != 0 {
        let card = highest(rest);
        (rest, above) = (rest ^ card, above | card);
        if (own & above).count_ones().max((partners & above).count_ones())
            >= need + (others & above).count_ones()
        {
            return Some(card);
        }
    }
    None
}

/// Whether the opponents must win the coming trick, in a deal with no trumps left.
#[inline]
pub fn is_stopped(layout: &Layout, leader: usize) -> Option<u64> {
    let (all, own) = (layout.all(), layout.hand(leader));
    let mut ranks = 0;
    for suit in (0..4).filter(|&suit| holding(own, suit) != 0) {
        ranks |= highest(holding(all, suit)) << (16 * suit);
    }
    (all & layout.trumps == 0 && ranks & (own | layout.hand(leader ^ 2)) == 0).then_some(ranks)
}
