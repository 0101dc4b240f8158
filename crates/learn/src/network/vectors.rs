//! The instructions that the network's loops are compiled for.
//!
//! The loops are plain code over arrays, with no fused operations and their sums in a fixed order, so every set of
//! instructions gives the same bits.

#![allow(unsafe_code, reason = "calls for an instruction set that is chosen at run time")]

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
