//! The instructions that the network's loops are compiled for.
//!
//! The loops have no fused operations, and their sums are of whole numbers or in a fixed order, so every set of
//! instructions gives the same bits.

#![allow(unsafe_code, reason = "calls for an instruction set that is chosen at run time")]

use super::ONE;

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Vectors {
    /// Those that this processor has, narrowest first.
    pub fn all() -> Vec<Self> {
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, is_x86_feature_detected!("avx2")),
        ];
        sets.into_iter().filter(|&(_, is_there)| is_there).map(|(set, _)| Self(set)).collect()
    }

    /// The widest, unless `KEMPELEN_PORTABLE` is set.
    pub fn widest() -> Self {
        let widest = Self::all().pop().filter(|_| !kempelen_core::must_be_portable());
        widest.unwrap_or(Self(Set::Portable))
    }

    /// Runs `work` compiled for these instructions.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2")]
        fn avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        match self.0 {
            Set::Portable => work(),
            // SAFETY: `all` makes this only if the feature was detected.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { avx2(work) },
        }
    }

    /// For each of two rows of weights, the sum of their products with the squares of the clipped `sums`.
    #[inline(always)]
    pub fn squares(self, sums: &[Block<i16>], rows: [&[Block<i16>]; 2]) -> [i32; 2] {
        let product = |(&sum, &weight): (&i16, &i16)| {
            i32::from(sum.clamp(0, ONE).wrapping_pow(2)).wrapping_mul(weight.into())
        };
        let block = |(sums, weights): (&Block<i16>, &Block<i16>)| {
            sums.0.iter().zip(&weights.0).map(product).fold(0, i32::wrapping_add)
        };
        match self.0 {
            Set::Portable => {
                rows.map(|row| sums.iter().zip(row).map(block).fold(0, i32::wrapping_add))
            }
            // SAFETY: `all` makes this only if the feature was detected.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { squares_by_avx2(sums, rows) },
        }
    }
}

/// Left to itself, the compiler uses half of each register.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn squares_by_avx2(sums: &[Block<i16>], [one, other]: [&[Block<i16>]; 2]) -> [i32; 2] {
    use std::arch::x86_64::*;
    // SAFETY: the two have the same size, and any bits are a value of either.
    let halves =
        |block: &Block<i16>| unsafe { std::mem::transmute::<[i16; BLOCK], [__m256i; 2]>(block.0) };
    let (zero, most) = (_mm256_setzero_si256(), _mm256_set1_epi16(ONE));
    let mut totals = [zero; 2];
    for ((sums, one), other) in sums.iter().zip(one).zip(other) {
        for half in 0..2 {
            let output = _mm256_min_epi16(_mm256_max_epi16(halves(sums)[half], zero), most);
            let square = _mm256_mullo_epi16(output, output);
            totals[0] = _mm256_add_epi32(totals[0], _mm256_madd_epi16(square, halves(one)[half]));
            totals[1] = _mm256_add_epi32(totals[1], _mm256_madd_epi16(square, halves(other)[half]));
        }
    }
    let pairs = _mm256_hadd_epi32(totals[0], totals[1]);
    let fours = _mm_add_epi32(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256::<1>(pairs));
    let both = _mm_hadd_epi32(fours, fours);
    [_mm_cvtsi128_si32(both), _mm_extract_epi32::<1>(both)]
}

/// Hidden units are handled in blocks of so many.
pub const BLOCK: usize = 32;

/// A number for each unit of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Block<T>(pub [T; BLOCK]);

impl<T: Copy> Block<T> {
    /// Changes each number by its counterpart in `other`.
    #[inline(always)]
    pub fn merge<U: Copy>(&mut self, other: &Block<U>, merge: impl Fn(T, U) -> T) {
        let (mut own, other) = (self.0, other.0);
        for unit in 0..BLOCK {
            own[unit] = merge(own[unit], other[unit]);
        }
        self.0 = own;
    }
}

impl Block<f32> {
    /// Adds the products of two blocks.
    #[inline(always)]
    pub fn add_products(&mut self, one: &Self, other: &Self) {
        let mut products = *one;
        products.merge(other, |one, other| one * other);
        self.merge(&products, |sum, product| sum + product);
    }

    /// The sum, by halves.
    #[inline(always)]
    pub fn sum(self) -> f32 {
        let mut sums = self.0;
        for half in [16, 8, 4, 2, 1] {
            for unit in 0..half {
                sums[unit] += sums[unit + half];
            }
        }
        sums[0]
    }
}
