//! The two wheels. A pocket is known by its number, and the double zero is 37.

use std::f64::consts::TAU;

use kempelen_core::{Param, ParamKind, Values};

pub const DOUBLE_ZERO: u8 = 37;
const EUROPEAN: [u8; 37] = [
    0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10, 5, 24, 16, 33, 1, 20,
    14, 31, 9, 22, 18, 29, 7, 28, 12, 35, 3, 26,
];
const AMERICAN: [u8; 38] = [
    0,
    28,
    9,
    26,
    30,
    11,
    7,
    20,
    32,
    17,
    5,
    22,
    34,
    15,
    3,
    24,
    36,
    13,
    1,
    DOUBLE_ZERO,
    27,
    10,
    25,
    29,
    12,
    8,
    19,
    31,
    18,
    6,
    21,
    33,
    16,
    4,
    23,
    35,
    14,
    2,
];

/// Its pockets, clockwise.
#[derive(Clone, Copy)]
pub struct Wheel(pub &'static [u8]);

impl Wheel {
    pub fn param() -> Param {
        Param::new("wheel", ParamKind::Choice(&["european", "american"]), "one zero, or two")
            .or("european")
    }

    pub fn of(values: &Values) -> Self {
        Self(if values.get::<String>("wheel") == "american" { &AMERICAN } else { &EUROPEAN })
    }

    pub fn pockets(self) -> usize {
        self.0.len()
    }

    /// The house's edge on every usual bet.
    pub fn edge(self) -> f64 {
        1.0 - 36.0 / self.pockets() as f64
    }

    /// The chance of each number, if the wheel is worn by so much towards the pocket at the place `low`.
    pub fn chances(self, wear: f64, low: usize) -> Vec<f64> {
        let (count, mut chances) = (self.pockets() as f64, vec![0.0; self.pockets()]);
        for (place, &number) in self.0.iter().enumerate() {
            chances[usize::from(number)] =
                (1.0 + wear * libm::cos(TAU * (place as f64 - low as f64) / count)) / count;
        }
        chances
    }
}

pub fn name(number: u8) -> String {
    if number == DOUBLE_ZERO { "00".into() } else { number.to_string() }
}

/// Odd numbers are red from 1 to 10 and from 19 to 28, and even ones elsewhere. `None` for a zero.
pub fn is_red(number: u8) -> Option<bool> {
    (1..=36).contains(&number).then(|| (number % 2 == 1) == ((number - 1) % 18 < 10))
}
