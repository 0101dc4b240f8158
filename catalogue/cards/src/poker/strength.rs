//! How five cards rank in poker. They are a set with 16 bits for each suit, the deuce lowest.

/// A higher one beats a lower. It is the category, then the ranks that make it, then the other ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(pub u32);

const WHEEL: u32 = 0x100f;
const BROADWAY: u32 = 0x1f00;

/// It has no tables and no branches that depend on the cards.
#[inline]
pub fn strength(hand: u64) -> Strength {
    let [c, d, h, s] = [0, 16, 32, 48].map(|shift| u32::from((hand >> shift) as u16));
    let any = c | d | h | s;
    let two = c & d | h & s | (c | d) & (h | s);
    let three = c & d & (h | s) | h & s & (c | d);
    let is_straight = (any == 31 * (any & any.wrapping_neg())) | (any == WHEEL);
    let is_flush = hand.wrapping_shr(hand.trailing_zeros() & 48) == u64::from(any);
    let (pairs, has_three) = (two.count_ones(), u32::from(three != 0));
    let by_ranks = pairs + has_three * (2 * pairs) + 4 * u32::from(c & d & h & s != 0);
    let by_runs = 4 * u32::from(is_straight) + 5 * u32::from(is_flush)
        - u32::from(is_straight & is_flush & (any != BROADWAY));
    let made = if three != 0 { three } else { two };
    let others = (any ^ made) & !(u32::from(any == WHEEL) << 12);
    Strength((by_ranks + by_runs) << 26 | made << 13 | others)
}
