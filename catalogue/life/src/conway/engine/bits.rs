//! The rule as logic on many cells at once, one to a bit.

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use crate::conway::rule::Counts;

pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The same word in every lane.
    fn splat(word: u32) -> Self;
}

/// 256 bits, which the compiler keeps in one AVX2 register or two narrower ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Lanes<T, const N: usize>(pub [T; N]);

impl<T: Copy, const N: usize> Lanes<T, N> {
    #[inline(always)]
    pub fn with(mut self, other: Self, combine: impl Fn(T, T) -> T) -> Self {
        for lane in 0..N {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn each(self, change: impl Fn(T) -> T) -> Self {
        self.with(self, |word, _| change(word))
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),+) => {$(
        impl<T: Copy + $operator<Output = T>, const N: usize> $operator for Lanes<T, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(other, T::$method)
            }
        }
    )+};
}
lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<T: Copy + Not<Output = T>, const N: usize> Not for Lanes<T, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.each(T::not)
    }
}

impl Bits for Lanes<u32, 8> {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([word; 8])
    }
}

impl Bits for Lanes<u64, 4> {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([u64::from(word) << 32 | u64::from(word); 4])
    }
}

/// Four rows of 64 cells.
pub type Rows = Lanes<u64, 4>;

/// [`Rows`] as they are best worked on.
pub trait Words: Bits {
    fn of(rows: Rows) -> Self;

    fn rows(self) -> Rows;

    /// Each word shifted `up`, with that of `other` shifted `down`. Both are less than 64.
    fn spliced(self, up: u8, other: Self, down: u8) -> Self;
}

impl Words for Rows {
    #[inline(always)]
    fn of(rows: Rows) -> Self {
        rows
    }

    #[inline(always)]
    fn rows(self) -> Rows {
        self
    }

    #[inline(always)]
    fn spliced(self, up: u8, other: Self, down: u8) -> Self {
        self.with(other, |own, other| own << (up & 63) | other >> (down & 63))
    }
}

/// A number from 0 to 3 for each cell: its low bit and its high one.
pub type Sum<B> = (B, B);

/// Two calls with the same `a` and `b` share some of their work.
#[inline(always)]
pub fn add<B: Bits>(a: B, b: B, c: B) -> Sum<B> {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

pub trait Law: Copy + Sync {
    /// Which `cells` live next, given the sums along the three rows of their 3×3 squares.
    fn next<B: Bits>(&self, cells: B, rows: [Sum<B>; 3]) -> B;
}

#[derive(Clone, Copy)]
pub struct Conway;

impl Law for Conway {
    /// The square holds 3, or 4 with the cell itself: its pairs number one if it is odd, and else two.
    #[inline(always)]
    fn next<B: Bits>(&self, cells: B, [a, b, c]: [Sum<B>; 3]) -> B {
        let ((ones, carry), (twos, fours)) = (add(a.0, b.0, c.0), add(a.1, b.1, c.1));
        (ones | cells) & ((carry | twos) ^ fours) & !(carry ^ twos ^ ones)
    }
}

/// Any rule, as a polynomial over two elements in the cell and the four bits of its square's sum.
/// Each coefficient fills a word.
#[derive(Clone, Copy)]
pub struct Polynomial([u32; 20]);

impl Polynomial {
    pub fn of(counts: Counts) -> Self {
        let mut terms: [u32; 20] = std::array::from_fn(|index| {
            let (alive, sum) = (index % 2, index / 2);
            if sum >= alive && counts.lives(alive == 1, sum - alive) { !0 } else { 0 }
        });
        for (bit, index) in (0..5).flat_map(|bit| (0..20).map(move |index| (1 << bit, index))) {
            if index & bit != 0 {
                terms[index] ^= terms[index ^ bit];
            }
        }
        Self(terms)
    }

    /// The four terms from `first`, in the cell and the lowest bit.
    #[inline(always)]
    fn part<B: Bits>(&self, first: usize, cells: B, ones: B) -> B {
        let term = |index: usize| B::splat(self.0[first + index]);
        term(0) ^ cells & term(1) ^ ones & (term(2) ^ cells & term(3))
    }
}

impl Law for Polynomial {
    #[inline(always)]
    fn next<B: Bits>(&self, cells: B, [a, b, c]: [Sum<B>; 3]) -> B {
        let ((ones, carry), (pairs, quads)) = (add(a.0, b.0, c.0), add(a.1, b.1, c.1));
        let (twos, fours, eights) = (carry ^ pairs, carry & pairs ^ quads, carry & pairs & quads);
        self.part(0, cells, ones)
            ^ twos & self.part(4, cells, ones)
            ^ fours & (self.part(8, cells, ones) ^ twos & self.part(12, cells, ones))
            ^ eights & self.part(16, cells, ones)
    }
}

/// Work that is compiled for each law and each instruction set. `run` must be inlined.
pub trait Task {
    type Output;

    fn run<W: Words>(self, law: &impl Law) -> Self::Output;
}

/// A rule, and the widest instructions that this processor can follow it with.
#[derive(Clone, Copy)]
pub struct Kernel {
    /// `None` for Conway's rule, which needs half the work.
    polynomial: Option<Polynomial>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<Avx2>,
}

impl Kernel {
    pub fn new(counts: Counts) -> Self {
        Self {
            polynomial: (counts != Counts::CONWAY).then(|| Polynomial::of(counts)),
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
        }
    }

    #[inline]
    pub fn run<T: Task>(&self, task: T) -> T::Output {
        match &self.polynomial {
            None => self.widest(task, &Conway),
            Some(polynomial) => self.widest(task, polynomial),
        }
    }

    #[inline]
    fn widest<T: Task>(&self, task: T, law: &impl Law) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return avx2.run(task, law);
        }
        task.run::<Rows>(law)
    }
}
