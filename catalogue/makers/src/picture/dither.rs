//! From shades to a few levels of ink.

use kempelen_core::Rng;

use super::grey::Grey;

/// Where a dot's error goes: so far right, so far down, and what share of it.
type Spread = &'static [(isize, usize, f32)];
const FLOYD_STEINBERG: Spread = &[(1, 0, 0.4375), (-1, 1, 0.1875), (0, 1, 0.3125), (1, 1, 0.0625)];
const ATKINSON: Spread =
    &[(1, 0, 0.125), (2, 0, 0.125), (-1, 1, 0.125), (0, 1, 0.125), (1, 1, 0.125), (0, 2, 0.125)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dither {
    None,
    FloydSteinberg,
    Atkinson,
    Ordered,
    Random,
}

/// Bayer's matrix of side 8, from 0 to 1.
fn bayer(x: usize, y: usize) -> f32 {
    let rank = (0..3).fold(0, |rank, bit| 4 * rank + 2 * ((x ^ y) >> bit & 1) + (y >> bit & 1));
    (rank as f32 + 0.5) / 64.0
}

impl Dither {
    pub const NAMES: [&str; 5] = ["none", "floyd-steinberg", "atkinson", "ordered", "random"];

    pub fn named(name: &str) -> Self {
        let all = [Self::None, Self::FloydSteinberg, Self::Atkinson, Self::Ordered, Self::Random];
        all.into_iter().find(|it| Self::NAMES[*it as usize] == name).unwrap_or(Self::None)
    }

    /// Each dot's ink, from 0 for white to `levels` − 1 for black.
    pub fn levels(self, grey: &Grey, levels: usize, rng: &mut Rng) -> Vec<u8> {
        let (top, width) = ((levels - 1) as f32, grey.width);
        let mut inks: Vec<f32> = grey.shades.iter().map(|shade| (1.0 - shade) * top).collect();
        let spread = match self {
            Self::FloydSteinberg => FLOYD_STEINBERG,
            Self::Atkinson => ATKINSON,
            _ => &[],
        };
        let level = |at: usize| {
            let (x, y) = (at % width, at / width);
            let nudge = match self {
                Self::Ordered => bayer(x, y),
                Self::Random => 0.001 + 0.998 * rng.unit() as f32,
                _ => 0.5,
            };
            let level = (inks[at] + nudge).floor().clamp(0.0, top);
            for &(right, down, share) in spread {
                if let Some(x) =
                    x.checked_add_signed(right).filter(|&x| x < width && y + down < grey.height)
                {
                    inks[(y + down) * width + x] += share * (inks[at] - level);
                }
            }
            level as u8
        };
        (0..grey.shades.len()).map(level).collect()
    }
}
