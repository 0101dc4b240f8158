//! Bitboards: sets of squares, one bit for each.

use super::{Side, Square};

pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;
pub const BACK_RANKS: u64 = 0xff00_0000_0000_00ff;
pub const DARK: u64 = 0xaa55_aa55_aa55_aa55;
pub const CENTRE: u64 = 0x0000_0018_1800_0000;

#[inline(always)]
pub const fn file(file: u8) -> u64 {
    FILE_A << file
}

/// A rank counted from `side`'s end of the board.
#[inline(always)]
pub fn rank(side: Side, rank: u8) -> u64 {
    0xff << Square::new(0, rank).seen_by(side).0
}

/// The lowest square of a set that is not empty.
#[inline(always)]
pub fn first(set: u64) -> Square {
    Square(set.trailing_zeros() as u8)
}

#[inline(always)]
pub fn count(set: u64) -> i32 {
    set.count_ones() as i32
}

#[inline(always)]
pub fn several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

#[inline(always)]
pub fn squares(set: u64) -> impl Iterator<Item = Square> {
    kempelen_core::ones(set).map(Square)
}

/// Each square moved one step in the direction of `side`'s pawns.
#[inline(always)]
pub fn forward(side: Side, set: u64) -> u64 {
    if side == Side::White { set << 8 } else { set >> 8 }
}

#[inline(always)]
pub const fn west(set: u64) -> u64 {
    (set & !FILE_A) >> 1
}

#[inline(always)]
pub const fn east(set: u64) -> u64 {
    (set & !FILE_H) << 1
}

#[inline(always)]
pub const fn beside(set: u64) -> u64 {
    west(set) | east(set)
}

/// Every square in front of one of the set, as `side`'s pawns go.
#[inline(always)]
pub fn in_front(side: Side, set: u64) -> u64 {
    let spread =
        |set: u64, steps: u32| set | if side == Side::White { set << steps } else { set >> steps };
    spread(spread(spread(forward(side, set), 8), 16), 32)
}
