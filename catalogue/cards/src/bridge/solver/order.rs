//! The order in which cards are tried. The merits were fitted on random deals, by Spall's simultaneous perturbation, to
//! make the search small. They change its speed, and never its answer.

use super::layout::Layout;
use super::search::Trick;
use crate::deck::{SUIT, each, highest, holding, lowest};

const MEMORY_BITS: u32 = 14;

/// The cards that have succeeded.
pub struct Memory {
    /// The last lead, for each number of tricks left and each seat.
    pub leads: [[u64; 4]; 14],
    /// The last card in each of some kinds of position, as its place in a set.
    cards: [u8; 1 << MEMORY_BITS],
}

impl Memory {
    pub const BLANK: Self = Self { leads: [[0; 4]; 14], cards: [64; 1 << MEMORY_BITS] };

    #[inline]
    pub fn place(kind: u64) -> usize {
        (kind.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMORY_BITS)) as usize
    }

    #[inline]
    pub fn recall(&self, place: usize) -> u64 {
        1_u64.checked_shl(self.cards[place].into()).unwrap_or(0)
    }

    #[inline]
    pub fn note(&mut self, place: usize, card: u64) {
        self.cards[place] = card.trailing_zeros() as u8;
    }
}

/// Cards with their merits. They come out best first, and the lower of two equals first.
#[derive(Default)]
pub struct Moves {
    keys: [i32; 13],
    count: usize,
}

impl Moves {
    #[inline]
    fn push(&mut self, card: u64, merit: i32) {
        self.keys[self.count] = merit << 6 | (card.trailing_zeros() ^ 15) as i32;
        self.count += 1;
    }

    #[inline]
    pub fn next(&mut self) -> Option<u64> {
        self.count = self.count.checked_sub(1)?;
        let mut best = self.keys[self.count];
        for key in &mut self.keys[..self.count] {
            (best, *key) = (best.max(*key), best.min(*key));
        }
        Some(1 << (best & 63 ^ 15))
    }
}

/// The sum of the merits whose conditions hold. Where a line has two, the first is for when no trumps are left.
macro_rules! merits {
    ($has_trumps:expr; $($holds:expr => $plain:expr, $trumps:expr;)+) => {
        0 $(+ i32::from($holds) * if $has_trumps { $trumps } else { $plain })+
    };
}

/// The holdings of one suit, and their lengths, from `seat` round to its right.
#[inline]
fn round_from(layout: &Layout, seat: usize, suit: usize) -> ([u64; 4], [i32; 4]) {
    let seats = [seat, seat + 1, seat + 2, seat + 3];
    (
        seats.map(|seat| layout.hand(seat) & SUIT << (16 * suit)),
        seats.map(|seat| layout.length(seat, suit) as i32),
    )
}

/// `hints` are the last lead that succeeded from this very hand, and the last at this trick.
#[inline]
pub fn leads(
    layout: &Layout,
    seat: usize,
    cards: u64,
    hints: [u64; 2],
    (need, left): (u32, u32),
) -> Moves {
    let (mut moves, trumps) =
        (Moves::default(), [0, 1, 2, 3].map(|by| layout.hand(seat + by) & layout.trumps));
    let has_trumps = trumps != [0; 4];
    for suit in (0..4).filter(|&suit| holding(cards, suit) != 0) {
        let ([own, second, partner, fourth], lengths) = round_from(layout, seat, suit);
        let (ours, theirs, is_trump) = (own | partner, second | fourth, own & layout.trumps != 0);
        let ruffs = [1, 2, 3].map(|by| (lengths[by] == 0) & (trumps[by] != 0));
        let is_safe = !ruffs[0] & !ruffs[2];
        let ace = highest(ours | theirs);
        let king = highest((ours | theirs) ^ ace);
        let queen = highest((ours | theirs) ^ ace ^ king);
        let (has, is_long) =
            (|hand: u64, card: u64| hand & card != 0, lengths.map(|length| length > 1));
        // The fewer answers the opponents have, the smaller the proof.
        let answers = |length: i32| {
            if length == 0 { left as i32 * if has_trumps { 21 } else { 10 } / 8 } else { length }
        };
        let answers = answers(lengths[1]) + answers(lengths[3]);
        let for_suit = merits!(has_trumps;
            answers => -33, -27;
            lengths[2] => 17, 8;
            lengths[0] => 0, -17;
        ) / 4
            + merits!(has_trumps;
                ruffs[0] => 0, -36;
                ruffs[2] => 0, -51;
                ruffs[1] & is_safe => 0, 78;
                is_trump => 0, -9;
                is_trump & (theirs == 0) => 0, -59;
                has(fourth, ace) & is_long[3] => -19, -20;
                has(fourth, king) & is_long[3] => -28, -22;
                has(second, ace) & has(partner, king) & is_long[2] => 45, 22;
                has(second, king) & has(partner, ace) & has(ours, queen) => 23, 36;
                ((ours & (ace | king | queen)).count_ones() >= 2) & (second != 0) & (fourth != 0) => 44, 25;
                !is_long[0] & is_long[2] & !is_trump & (trumps[0] != 0) => 0, 48;
                (lengths[2] == 1) & is_long[0] & !is_trump & (trumps[2] != 0) => 0, 10;
                has(own, king) & has(fourth, ace) & !has(partner, queen) & is_long[0] => -16, -34;
                has(own, king) & has(second, ace) & !has(ours, queen) & is_long[0] => -18, -22;
                has(own, ace) & has(fourth, king) & is_long[3] => -56, -23;
                has(second, ace) => -8, -8;
                has(own, hints[1]) => -8, 47;
                (theirs == 0) & is_safe => -19, 4;
                (partner == 0) & !ruffs[1] => -16, 0;
            );
        let (mine, partner_wins) = (cards & own, partner > theirs);
        for card in each(mine).map(|card| card.bit()) {
            let wins = card > theirs;
            let for_card = merits!(has_trumps;
                card == hints[0] => 114, 114;
                card == hints[1] => 44, 7;
                card == lowest(mine) => -10, -4;
                wins & is_safe => 50, 53;
                !wins & partner_wins & is_safe => 49, 71;
                wins & partner_wins & (lengths[0] > lengths[2]) => -46, -23;
                (wins | partner_wins | ruffs[1]) & is_safe & (need == left) => 31, 38;
                wins & ruffs[1] => 0, 24;
                !wins & (card > fourth) & (partner > second) => -22, -12;
                !wins & (card == highest(mine)) => -13, -20;
                !wins & (card == highest(mine)) & (card >= queen) & (own > 2 * card) => 31, 28;
            );
            moves.push(card, for_suit + for_card);
        }
    }
    moves
}

/// The cards that follow a lead, and the one that would have come first but for the `hint`.
#[inline]
pub fn replies<const PLAYED: u8>(
    layout: &Layout,
    trick: &Trick,
    seat: usize,
    cards: u64,
    hint: u64,
) -> (Moves, u64) {
    let (mut moves, trumps) = (Moves::default(), layout.trumps);
    if cards & (cards - 1) == 0 {
        moves.push(cards, 0);
        return (moves, cards);
    }
    // A number for the best of some cards, with a ruff above every card that follows suit.
    let power = |cards: u64| match (cards & trumps, cards & trick.suit) {
        (0, 0) => 0,
        (0, following) => 1 + following.ilog2() % 16,
        (ruffs, _) => 64 + ruffs.ilog2(),
    };
    let reach = |hand: u64| power(if hand & trick.suit == 0 { hand } else { hand & trick.suit });
    let (best, is_ours) = (power(trick.best), (trick.winner ^ seat) & 1 == 0);
    let next = if PLAYED < 3 { reach(layout.hand(seat + 1)) } else { 0 };
    let is_won = if PLAYED == 1 {
        reach(layout.hand(seat + 2)) > best.max(next)
    } else {
        is_ours && best > next
    };
    let covers = cards & trick.beaten_by(trumps);
    let cheapest_winner =
        each(covers).map(|card| card.bit()).find(|&card| power(card) > next).unwrap_or(0);
    let (low, cover, is_open) = (lowest(cards), lowest(covers), !is_won && cheapest_winner == 0);
    if cards & trick.suit != 0 {
        // Third hand plays the cheapest card that forces out the last hand's best.
        let theirs = layout.hand(seat + 1) & trick.suit;
        let spare = theirs ^ highest(theirs);
        let may_force = PLAYED == 2 && theirs != 0 && !(is_ours && trick.best > spare);
        let forcing =
            if may_force { lowest(covers & highest(spare).max(1).wrapping_neg()) } else { 0 };
        let wanted = [
            if is_won { 0 } else { cheapest_winner },
            if is_open { forcing } else { 0 },
            if is_open && !is_ours { cover } else { 0 },
        ];
        let usual = wanted.into_iter().find(|&card| card != 0).unwrap_or(low);
        for card in each(cards).map(|card| card.bit()) {
            let is_winner = card == wanted[0];
            moves.push(
                card,
                80 * i32::from(card == hint)
                    + 40 * i32::from(card == usual)
                    + 20 * i32::from(card == low)
                    + 70 * i32::from(is_winner),
            );
        }
        return (moves, usual);
    }
    let (all, has_trumps) = (layout.all(), layout.all() & trumps != 0);
    for card in each(cards & trumps).map(|card| card.bit()) {
        let merit = if card == cheapest_winner && !is_won {
            109
        } else if card == cover && is_open {
            64
        } else if card & covers == 0 {
            -86
        } else {
            -25
        };
        moves.push(card, merit + 32 * i32::from(card == lowest(cards & trumps)));
    }
    for suit in (0..4).filter(|&suit| holding(cards & !trumps, suit) != 0) {
        let ([own, second, partner, fourth], lengths) = round_from(layout, seat, suit);
        let (length, longest, theirs) = (lengths[0], lengths[1].max(lengths[3]), second | fourth);
        let above = (theirs & highest(own).wrapping_neg()).count_ones() as i32;
        let for_suit = merits!(has_trumps;
            length => 18, 8;
            lengths[2] => 4, -9;
            longest => 2, 5;
        ) / 4
            + merits!(has_trumps;
                (length == above + 1) & (longest > above) & (above > 0) => -4, -42;
                length <= above => -8, 43;
                length > longest => 64, 24;
                (length == longest) & (length > above) => -36, -32;
                (length <= 2) & (lengths[2] > length) & (layout.hand(seat) & trumps != 0) => 0, 18;
                longest == 0 => 18, 10;
                (length == 1) & (partner > theirs) => -26, -57;
            );
        for card in each(cards & own).map(|card| card.bit()) {
            let depth = (holding(all & card.wrapping_neg(), suit)).count_ones() as i32;
            let for_card = merits!(has_trumps;
                card == lowest(cards & own) => 24, 29;
                card > theirs => -15, -18;
                depth => 1, 0;
            );
            moves.push(card, for_suit + for_card);
        }
    }
    (moves, 0)
}
