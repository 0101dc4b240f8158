//! Tasks in AVX2's registers. Left to itself, the compiler shuffles lanes for nothing.

#![allow(unsafe_code, reason = "instructions beyond the baseline")]

use std::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_or_si256, _mm256_set1_epi64x, _mm256_sllv_epi64,
    _mm256_srlv_epi64, _mm256_xor_si256,
};
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::bits::{Bits, Lanes, Law, Rows, Task, Words};

/// Only [`Avx2::run`] uses this type.
#[derive(Clone, Copy)]
struct Register(__m256i);

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),+) => {$(
        impl $operator for Register {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: there is a `Register` only where there is AVX2.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )+};
}
operators!(BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

impl Not for Register {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(!0)
    }
}

impl Bits for Register {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(bytemuck::cast([word; 8]))
    }
}

impl Words for Register {
    #[inline(always)]
    fn of(rows: Rows) -> Self {
        Self(bytemuck::cast(rows.0))
    }

    #[inline(always)]
    fn rows(self) -> Rows {
        Lanes(bytemuck::cast(self.0))
    }

    #[inline(always)]
    fn spliced(self, up: u8, other: Self, down: u8) -> Self {
        // SAFETY: there is a `Register` only where there is AVX2.
        unsafe {
            Self(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(up.into())))
                | Self(_mm256_srlv_epi64(other.0, _mm256_set1_epi64x(down.into())))
        }
    }
}

#[target_feature(enable = "avx2")]
fn wide<T: Task>(task: T, law: &impl Law) -> T::Output {
    task.run::<Register>(law)
}

/// Proof that this processor has AVX2.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    /// `None` too if `KEMPELEN_PORTABLE` is set.
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && !kempelen_core::must_be_portable()).then_some(Self(()))
    }

    #[inline]
    pub fn run<T: Task>(self, task: T, law: &impl Law) -> T::Output {
        // SAFETY: there is an `Avx2` only where there is AVX2.
        unsafe { wide(task, law) }
    }
}
