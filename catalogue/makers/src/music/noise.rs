//! Three ways to choose one level after another.

use kempelen_core::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    White,
    Brown,
    Pink,
}

impl Colour {
    pub fn named(name: &str) -> Option<Self> {
        [("white", Self::White), ("brown", Self::Brown), ("pink", Self::Pink)]
            .into_iter()
            .find_map(|(own, colour)| (own == name).then_some(colour))
    }

    pub fn title(self) -> &'static str {
        ["White", "Brownian", "1/f"][self as usize]
    }
}

/// An endless run of levels, each below `levels`.
#[derive(Clone)]
pub struct Noise {
    pub colour: Colour,
    levels: usize,
    rng: Rng,
    level: usize,
    /// Each shows 0 to 5.
    dice: Vec<usize>,
    counter: u64,
}

impl Noise {
    pub fn new(colour: Colour, levels: usize, dice: usize, mut rng: Rng) -> Self {
        let dice = (0..dice).map(|_| rng.below(6)).collect();
        Self { colour, levels, rng, level: levels / 2, dice, counter: 0 }
    }

    /// For 1/f: each die's face, and whether it was thrown for the latest level.
    pub fn dice(&self) -> impl Iterator<Item = (usize, bool)> {
        let changed = self.counter.wrapping_sub(1) ^ self.counter.wrapping_sub(2);
        self.dice.iter().enumerate().map(move |(die, face)| (face + 1, changed >> die & 1 == 1))
    }
}

impl Iterator for Noise {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let top = self.levels - 1;
        self.level = match self.colour {
            Colour::White => self.rng.below(self.levels),
            Colour::Brown => {
                let step = [-2, -1, -1, 0, 1, 1, 2][self.rng.below(7)];
                // It is turned back at both ends.
                top - (self.level as isize + step).unsigned_abs().abs_diff(top)
            }
            Colour::Pink => {
                // Voss's rule: a die is thrown again when its bit of the counter changes.
                let changed = self.counter ^ self.counter.wrapping_sub(1);
                for (_, face) in
                    self.dice.iter_mut().enumerate().filter(|(die, _)| changed >> die & 1 == 1)
                {
                    *face = self.rng.below(6);
                }
                let most = 5 * self.dice.len();
                (2 * self.dice.iter().sum::<usize>() * top + most) / (2 * most)
            }
        };
        self.counter += 1;
        Some(self.level)
    }
}
