//! How the five prices move.

use kempelen_core::Rng;

pub const NAMES: [&str; 5] = ["airships", "biscuits", "cables", "dyes", "engines"];
pub const FIRST_PRICES: Prices = [100.0, 85.0, 150.0, 140.0, 110.0];
pub const FEE: f64 = 0.01;
/// The steepest trend, in percent a day, and the most days that one lasts.
pub const STEEPEST: i32 = 10;
pub const LONGEST: usize = 5;
pub const JUMP: f64 = 10.0;

pub type Prices = [f64; 5];

/// The part of a price's change that a trend of so many percent makes.
pub fn drift(slope: i32, price: f64) -> f64 {
    (f64::from(slope) * price / 100.0).floor()
}

/// What traders cannot see.
#[derive(Clone, Copy, Debug)]
pub struct Exchange {
    slope: i32,
    days_of_trend: usize,
    /// The days until some price jumps up, and until one jumps down.
    jumps: [usize; 2],
}

impl Exchange {
    pub fn new(rng: &mut Rng) -> Self {
        let mut exchange = Self { slope: 0, days_of_trend: 0, jumps: [0; 2] };
        exchange.turn(rng);
        exchange
    }

    fn turn(&mut self, rng: &mut Rng) {
        let size = (f64::from(STEEPEST) * rng.unit()).round() as i32;
        (self.slope, self.days_of_trend) = ([size, -size][rng.below(2)], 1 + rng.below(LONGEST));
    }

    /// The next day's prices.
    pub fn day(&mut self, prices: Prices, rng: &mut Rng) -> Prices {
        let mut next = prices.map(|price| {
            let (fraction, noise) = (rng.below(4) as f64 / 4.0, (3.5 - 6.0 * rng.unit()).floor());
            price + drift(self.slope, price) + fraction + noise
        });
        for (days, jump) in self.jumps.iter_mut().zip([JUMP, -JUMP]) {
            if *days == 0 {
                next[rng.below(NAMES.len())] += jump;
                *days = 1 + rng.below(LONGEST);
            }
            *days -= 1;
        }
        self.days_of_trend -= 1;
        if self.days_of_trend == 0 {
            self.turn(rng);
        }
        next.map(|price| price.max(0.0))
    }
}
