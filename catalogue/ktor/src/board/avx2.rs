//! Boards in AVX2 registers.
//!
//! Every `unsafe` block here rests on one rule: [`Avx2`] is named only by `with_lanes!`, inside
//! [`Detected::run`], so its instructions run only on a processor that has them.

#![allow(unsafe_code, reason = "intrinsics for an instruction set that is chosen at run time")]

use std::arch::x86_64::{
    __cpuid, __m256i, _mm_cvtsi32_si128, _mm256_and_si256, _mm256_andnot_si256, _mm256_or_si256,
    _mm256_permute2x128_si256, _mm256_permutevar8x32_epi32, _mm256_shuffle_epi8, _mm256_sll_epi64,
    _mm256_srl_epi64, _mm256_testz_si256, _mm256_xor_si256, _pdep_u64,
};
use std::sync::LazyLock;

use super::lanes::nth_by_halving;
use super::{Cells, Lanes, Torus};

/// Proof that this processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detected(());

impl Detected {
    pub(super) fn new() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }

    /// Runs `work` compiled for those instructions.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // `inline` compiles each copy with its caller, so that an edit to one does not rebuild all.
        #[inline]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only if those features were detected.
        unsafe { enabled(work) }
    }
}

/// Whether to use `pdep`. On AMD's processors before Zen 3 it would take a third of a playout.
#[allow(unused_unsafe, reason = "older compilers require it")]
pub(super) fn has_quick_pdep() -> bool {
    static QUICK: LazyLock<bool> = LazyLock::new(|| {
        // SAFETY: every x86-64 processor has these two leaves.
        let (vendor, model) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
        let family = (model >> 8 & 0xf) + (model >> 20 & 0xff);
        vendor.to_le_bytes() == *b"Genu" || family >= 0x19
    });
    *QUICK
}

/// The controls that move every column sideways. Each output lane comes from the same place as
/// before (`near`) or from across a boundary that one shuffle cannot cross (`far`).
#[derive(Clone, Default)]
pub struct Shuffle {
    /// For lanes of 32 bits, the source lane within its register; `near` and `far` are then masks.
    index: Cells,
    /// For lanes of 16 bits, byte shuffles of the register and of its halves swapped.
    near: Cells,
    far: Cells,
}

impl Shuffle {
    /// Moves each column `columns` to the east.
    pub(super) fn new(size: usize, stride: usize, columns: usize) -> Self {
        const ZERO_BYTES: u64 = 0x8080;
        let mut shuffle = Self::default();
        for lane in 0..if stride == 16 { 16 } else { size } {
            let set = |cells: &mut Cells, value: u64| {
                cells.0[lane * stride / 64] |= value << (lane * stride % 64)
            };
            let source = (lane + size - columns) % size;
            let (near, far) =
                (lane < size && source / 8 == lane / 8, lane < size && source / 8 != lane / 8);
            if stride == 16 {
                let bytes = 0x0100 + 0x0202 * (source % 8) as u64;
                set(&mut shuffle.near, if near { bytes } else { ZERO_BYTES });
                set(&mut shuffle.far, if far { bytes } else { ZERO_BYTES });
            } else {
                set(&mut shuffle.index, (source % 8) as u64);
                set(if near { &mut shuffle.near } else { &mut shuffle.far }, u32::MAX.into());
            }
        }
        shuffle
    }
}

/// One register for lanes of 16 bits, or three for lanes of 32.
#[derive(Clone, Copy)]
pub struct Avx2<const REGISTERS: usize>([__m256i; REGISTERS]);

/// `$set`, with each register replaced by `$value`.
macro_rules! each {
    ($set:ident, |$index:ident| $value:expr) => {{
        let mut result = $set;
        for $index in 0..REGISTERS {
            // SAFETY: see the module's rule.
            result.0[$index] = unsafe { $value };
        }
        result
    }};
}

impl<const REGISTERS: usize> Lanes for Avx2<REGISTERS> {
    const WORDS: usize = if REGISTERS == 1 { 4 } else { 10 };

    #[inline(always)]
    fn load(cells: &Cells) -> Self {
        const { assert!(size_of::<Self>() <= size_of::<Cells>()) };
        // SAFETY: `Cells` is at least as large and as aligned, and any bits are a valid register.
        Self(unsafe { std::ptr::from_ref(cells).cast::<[__m256i; REGISTERS]>().read() })
    }

    #[inline(always)]
    fn store(self) -> Cells {
        let mut cells = Cells::default();
        // SAFETY: as for `load`.
        unsafe { std::ptr::from_mut(&mut cells).cast::<[__m256i; REGISTERS]>().write(self.0) };
        cells
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each!(self, |i| _mm256_and_si256(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each!(self, |i| _mm256_or_si256(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each!(self, |i| _mm256_xor_si256(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        each!(self, |i| _mm256_andnot_si256(other.0[i], self.0[i]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let mut empty = true;
        for register in self.0 {
            // SAFETY: see the module's rule.
            empty &= unsafe { _mm256_testz_si256(register, register) } == 1;
        }
        empty
    }

    #[inline(always)]
    fn shift_left(self, bits: usize) -> Self {
        each!(self, |i| _mm256_sll_epi64(self.0[i], _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn shift_right(self, bits: usize) -> Self {
        each!(self, |i| _mm256_srl_epi64(self.0[i], _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn sideways(self, torus: &Torus, east: bool) -> Self {
        let shuffle = &torus.shuffles[usize::from(!east)];
        let (index, near, far) =
            (Self::load(&shuffle.index), Self::load(&shuffle.near), Self::load(&shuffle.far));
        if REGISTERS == 1 {
            let swapped = each!(self, |i| _mm256_permute2x128_si256::<1>(self.0[i], self.0[i]));
            let from_near = each!(self, |i| _mm256_shuffle_epi8(self.0[i], near.0[i]));
            return from_near.or(each!(self, |i| _mm256_shuffle_epi8(swapped.0[i], far.0[i])));
        }
        let step = if east { REGISTERS - 1 } else { 1 };
        let from_near = each!(self, |i| _mm256_permutevar8x32_epi32(self.0[i], index.0[i]));
        let from_far = each!(self, |i| _mm256_permutevar8x32_epi32(
            self.0[(i + step) % REGISTERS],
            index.0[i]
        ));
        from_near.and(near).or(from_far.and(far))
    }

    #[inline(always)]
    fn nth_bit(torus: &Torus, word: u64, n: u32) -> u32 {
        if !torus.quick_pdep {
            return nth_by_halving(word, n);
        }
        // SAFETY: see the module's rule.
        unsafe { _pdep_u64(1 << n, word) }.trailing_zeros()
    }
}
