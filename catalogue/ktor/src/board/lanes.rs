//! A board in registers, and the portable form of one.
//!
//! Everything generic over [`Lanes`] is `#[inline(always)]` and avoids closures, because vector
//! instructions are emitted only in code that ends up inside the function that enables them.

use std::hint::select_unpredictable;

use super::{Cell, Cells, Direction, Torus};

/// A set of cells with whole-board operations.
pub trait Lanes: Copy {
    /// The words of a [`Cells`] that it uses.
    const WORDS: usize;

    fn load(cells: &Cells) -> Self;
    fn store(self) -> Cells;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// Shifts every word.
    fn shift_left(self, bits: usize) -> Self;
    fn shift_right(self, bits: usize) -> Self;
    /// Moves every cell one column to the east or to the west, round the torus.
    fn sideways(self, torus: &Torus, east: bool) -> Self;

    /// The index of the set bit that has `n` set bits below it.
    #[inline(always)]
    fn nth_bit(_: &Torus, word: u64, n: u32) -> u32 {
        nth_by_halving(word, n)
    }

    #[inline(always)]
    fn none() -> Self {
        Self::load(&Cells::default())
    }

    /// Moves every cell one step, round the torus.
    #[inline(always)]
    fn moved(self, torus: &Torus, direction: Direction) -> Self {
        let (top, bottom) = (Self::load(&torus.top_row), Self::load(&torus.bottom_row));
        match direction {
            Direction::North => {
                self.minus(top).shift_left(1).or(self.and(top).shift_right(torus.size - 1))
            }
            Direction::South => {
                self.minus(bottom).shift_right(1).or(self.and(bottom).shift_left(torus.size - 1))
            }
            Direction::East => self.sideways(torus, true),
            Direction::West => self.sideways(torus, false),
        }
    }

    /// These cells and all their neighbours.
    #[inline(always)]
    fn grown(self, torus: &Torus) -> Self {
        let tall =
            self.or(self.moved(torus, Direction::North)).or(self.moved(torus, Direction::South));
        tall.or(tall.sideways(torus, true)).or(tall.sideways(torus, false))
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let mut count = 0;
        for word in &self.store().0[..Self::WORDS] {
            count += word.count_ones();
        }
        count
    }

    /// The cell that has `n` cells before it. There must be one.
    #[inline(always)]
    fn nth(self, torus: &Torus, n: u32) -> Cell {
        let words = self.store().0;
        let (mut index, mut skipped, mut total) = (0, 0, 0);
        for word in &words[..Self::WORDS - 1] {
            total += word.count_ones();
            index += usize::from(total <= n);
            skipped = select_unpredictable(total <= n, total, skipped);
        }
        Cell((64 * index as u32 + Self::nth_bit(torus, words[index], n - skipped)) as u16)
    }

    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(Cell)) {
        for (index, &word) in self.store().0[..Self::WORDS].iter().enumerate() {
            for bit in kempelen_core::ones(word) {
                visit(Cell(64 * index as u16 + u16::from(bit)));
            }
        }
    }
}

/// For each byte, the indices of its set bits, four bits for each.
static SET_BITS: [u32; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 4 | byte.trailing_zeros();
        byte += 1;
    }
    table
};

#[inline(always)]
pub(super) fn nth_by_halving(mut word: u64, mut n: u32) -> u32 {
    let mut index = 0;
    for half in [32, 16, 8] {
        let below = (word & ((1 << half) - 1)).count_ones();
        let above = (word >> half, index + half, n.wrapping_sub(below));
        (word, index, n) = select_unpredictable(below <= n, above, (word, index, n));
    }
    index + (SET_BITS[usize::from(word as u8)] >> (4 * n) & 7)
}

/// Plain words, for any processor: 4 for lanes of 16 bits, or 10 for lanes of 32.
#[derive(Clone, Copy)]
pub struct Portable<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Portable<WORDS> {
    const STRIDE: usize = if WORDS == 4 { 16 } else { 32 };

    #[inline(always)]
    fn with(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = combine(*word, other);
        }
        self
    }
}

// Inlined everywhere, these would make the crate slow to rebuild for its tests.
impl<const WORDS: usize> Lanes for Portable<WORDS> {
    const WORDS: usize = WORDS;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(cells: &Cells) -> Self {
        Self(std::array::from_fn(|index| cells.0[index]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(self) -> Cells {
        let mut cells = Cells::default();
        cells.0[..WORDS].copy_from_slice(&self.0);
        cells
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn and(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn or(self, other: Self) -> Self {
        self.with(other, |a, b| a | b)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn xor(self, other: Self) -> Self {
        self.with(other, |a, b| a ^ b)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn minus(self, other: Self) -> Self {
        self.with(other, |a, b| a & !b)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_empty(self) -> bool {
        self.0 == [0; WORDS]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shift_left(self, bits: usize) -> Self {
        self.with(self, |word, _| word << bits)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shift_right(self, bits: usize) -> Self {
        self.with(self, |word, _| word >> bits)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sideways(self, torus: &Torus, east: bool) -> Self {
        let (stride, last, words) = (Self::STRIDE, (torus.size - 1) * Self::STRIDE, self.0);
        let lane = (1 << stride) - 1;
        if east {
            let wrapped = words[last / 64] >> (last % 64) & lane;
            let carry =
                |index: usize| if index == 0 { wrapped } else { words[index - 1] >> (64 - stride) };
            Self(std::array::from_fn(|index| words[index] << stride | carry(index)))
                .and(Self::load(&torus.all))
        } else {
            let wrapped = |index: usize| {
                if index == last / 64 { (words[0] & lane) << (last % 64) } else { 0 }
            };
            let carry = |index: usize| words.get(index + 1).map_or(0, |next| next << (64 - stride));
            Self(std::array::from_fn(|index| {
                words[index] >> stride | carry(index) | wrapped(index)
            }))
        }
    }
}

/// Which [`Lanes`] a torus uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Narrow,
    Wide,
    #[cfg(target_arch = "x86_64")]
    NarrowAvx2(super::avx2::Detected),
    #[cfg(target_arch = "x86_64")]
    WideAvx2(super::avx2::Detected),
}

impl Backend {
    /// The widest that this processor has, unless `KEMPELEN_PORTABLE` is set.
    pub(super) fn choose(stride: usize) -> Self {
        let portable = if stride == 16 { Self::Narrow } else { Self::Wide };
        if kempelen_core::must_be_portable() {
            return portable;
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(detected) = super::avx2::Detected::new() {
            return if stride == 16 {
                Self::NarrowAvx2(detected)
            } else {
                Self::WideAvx2(detected)
            };
        }
        portable
    }
}

/// Evaluates `$work` with `$lanes` naming the [`Lanes`] type that suits `$torus`.
macro_rules! with_lanes {
    ($torus:expr, |$lanes:ident| $work:expr) => {
        match $torus.backend {
            $crate::board::Backend::Narrow => {
                type $lanes = $crate::board::Portable<4>;
                $work
            }
            $crate::board::Backend::Wide => {
                type $lanes = $crate::board::Portable<10>;
                $work
            }
            #[cfg(target_arch = "x86_64")]
            $crate::board::Backend::NarrowAvx2(detected) => {
                type $lanes = $crate::board::avx2::Avx2<1>;
                detected.run(
                    #[inline(always)]
                    || $work,
                )
            }
            #[cfg(target_arch = "x86_64")]
            $crate::board::Backend::WideAvx2(detected) => {
                type $lanes = $crate::board::avx2::Avx2<3>;
                detected.run(
                    #[inline(always)]
                    || $work,
                )
            }
        }
    };
}

pub(crate) use with_lanes;
