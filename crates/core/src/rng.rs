//! The seeded random source.

use rand_core::RngCore;
use rand_pcg::Pcg64Mcg;

/// Scrambles 64 bits one-to-one (the finaliser of Steele, Lea and Flood's SplitMix).
#[inline]
pub const fn mix(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Random numbers that are the same for a seed on every platform (O'Neill's PCG).
///
/// ```
/// use kempelen_core::Rng;
/// assert_eq!(Rng::new(7).below(1000), Rng::new(7).below(1000));
/// ```
#[derive(Clone, Debug)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    /// The source for `seed`.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many independent sources that come from the same seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let high = mix(mix(seed) ^ stream);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(mix(high ^ seed))))
    }

    /// A seed that no one can foresee. It has 53 bits, to survive JSON tools that read doubles.
    pub fn fresh_seed() -> u64 {
        std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) >> 11
    }

    /// Sixty-four random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`. The bias is below `bound / 2^64`, which no run can detect.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in `[0, 1)`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, which must not be empty, by probabilities that sum to one.
    /// What rounding leaves over goes to the last.
    #[inline]
    pub fn weighted<'a, T>(&mut self, items: &'a [T], probability: impl Fn(&T) -> f64) -> &'a T {
        let mut left = self.unit();
        let drawn = items.iter().find(|item| {
            left -= probability(item);
            left < 0.0
        });
        drawn.unwrap_or(&items[items.len() - 1])
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
