//! One generation of 64×64 cells.

use super::bits::{Lanes, Law, Rows, Sum, Words, add};

/// A row is a word, with its leftmost cell in the lowest bit. Each lane holds a band of sixteen rows, so
/// that the rows above and below a vector's are the vectors before and after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tile([Rows; 16]);

/// The size of a tile, and of those before it. At the far edges of a bounded field they are cut short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cut {
    pub width: u8,
    pub height: u8,
    pub west_width: u8,
    pub north_height: u8,
}

impl Cut {
    pub const NONE: Self = Self { width: 64, height: 64, west_width: 64, north_height: 64 };
}

/// Which tiles of a 3×3 square have something new in or beside them, in reading order from bit 0.
pub type News = u16;

impl Tile {
    pub const SIDE: i128 = 64;
    pub const EMPTY: Self = Self([Lanes([0; 4]); 16]);

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0[y % 16].0[y / 16 % 4]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % 16].0[y / 16 % 4]
    }

    pub fn population(&self) -> u32 {
        self.0.iter().flat_map(|rows| rows.0).map(u64::count_ones).sum()
    }

    /// Takes the place of `old`, and says who must hear of it.
    pub fn replace(&self, old: &mut Self, cut: Cut) -> News {
        let change = |y: usize| self.row(y) ^ old.row(y);
        let all = (0..64).fold(0, |all, y| all | change(y));
        let news = news([change(0), all, change(usize::from(cut.height) - 1)], cut);
        *old = *self;
        news
    }
}

/// `changes` are those in the top row, in any row, and in the bottom one.
#[inline(always)]
fn news([top, all, bottom]: [u64; 3], cut: Cut) -> News {
    let row = |bits: u64| bits & 1 | u64::from(bits != 0) << 1 | (bits >> (cut.width - 1) & 1) << 2;
    (row(top) | row(all) << 3 | row(bottom) << 6) as News
}

/// Writes the next generation of the middle of nine tiles over `out`, which holds the one before this.
/// The news is of what differs from that, so that blinkers are as quiet as blocks.
#[inline(always)]
pub fn step<W: Words>(law: &impl Law, tiles: [&Tile; 9], cut: Cut, out: &mut Tile) -> News {
    if cut == Cut::NONE {
        return whole::<W>(law, tiles, Cut::NONE, out);
    }
    // The row beyond a short tile is put where the next row of a whole one would be.
    let (height, mut next) = (usize::from(cut.height), Tile::EMPTY);
    let mut middle = [*tiles[3], *tiles[4], *tiles[5]];
    (0..3).filter(|_| height < 64).for_each(|k| *middle[k].row_mut(height) = tiles[6 + k].row(0));
    let mut tiles = tiles;
    (0..3).for_each(|k| tiles[3 + k] = &middle[k]);
    whole::<W>(law, tiles, cut, &mut next);
    (height..64).for_each(|y| *next.row_mut(y) = 0);
    next.replace(out, cut)
}

#[inline(always)]
fn sum<W: Words>(west: Rows, own: Rows, east: Rows, cut: Cut) -> Sum<W> {
    let own = W::of(own);
    let left = own.spliced(1, W::of(west), cut.west_width - 1);
    add(left, W::of(east).spliced(cut.width - 1, own, 1), own)
}

#[inline(always)]
fn whole<W: Words>(law: &impl Law, tiles: [&Tile; 9], cut: Cut, out: &mut Tile) -> News {
    let [west, own, east] = [&tiles[3].0, &tiles[4].0, &tiles[5].0];
    let before = |k: usize| {
        let [a, b, c, _] = tiles[3 + k].0[15].0;
        Lanes([tiles[k].row(usize::from(cut.north_height) - 1), a, b, c])
    };
    let after = |k: usize| {
        let [_, b, c, d] = tiles[3 + k].0[0].0;
        Lanes([b, c, d, tiles[6 + k].row(0)])
    };
    let (inside, mut changes) = (W::of(Lanes([!0 >> (64 - cut.width); 4])), W::splat(0));
    let (top, bottom) = (out.row(0), out.row(63));
    let mut above = sum::<W>(before(0), before(1), before(2), cut);
    let (mut first, last) =
        (sum(west[0], own[0], east[0], cut), sum(after(0), after(1), after(2), cut));
    for y in (0..16).step_by(2) {
        let second = sum(west[y + 1], own[y + 1], east[y + 1], cut);
        let below = if y < 14 { sum(west[y + 2], own[y + 2], east[y + 2], cut) } else { last };
        let upper = law.next(W::of(own[y]), [first, second, above]) & inside;
        let lower = law.next(W::of(own[y + 1]), [first, second, below]) & inside;
        changes = changes | (upper ^ W::of(out.0[y])) | (lower ^ W::of(out.0[y + 1]));
        (out.0[y], out.0[y + 1], above, first) = (upper.rows(), lower.rows(), second, below);
    }
    let [a, b, c, d] = changes.rows().0;
    news([top ^ out.row(0), a | b | c | d, bottom ^ out.row(63)], cut)
}
