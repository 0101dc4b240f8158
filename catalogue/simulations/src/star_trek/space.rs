//! Places and courses. The galaxy is 8×8 quadrants, and each of those 8×8 sectors.

use std::fmt;

pub const SIDE: i32 = 8;
pub const CELLS: usize = 64;
/// The way of each whole course from 1, in rows down and columns to the right.
const COMPASS: [(f64, f64); 9] = [
    (0.0, 1.0),
    (-1.0, 1.0),
    (-1.0, 0.0),
    (-1.0, -1.0),
    (0.0, -1.0),
    (1.0, -1.0),
    (1.0, 0.0),
    (1.0, 1.0),
    (0.0, 1.0),
];
/// Each covers half a row of the galaxy.
pub const REGIONS: [[&str; 2]; 8] = [
    ["Antares", "Sirius"],
    ["Rigel", "Deneb"],
    ["Procyon", "Capella"],
    ["Vega", "Betelgeuse"],
    ["Canopus", "Aldebaran"],
    ["Altair", "Regulus"],
    ["Sagittarius", "Arcturus"],
    ["Pollux", "Spica"],
];

/// A row and a column from 0: of a quadrant, of a sector in one, or of a sector in the whole galaxy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(pub i32, pub i32);

impl Place {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CELLS).map(Self::of)
    }

    pub fn of(index: usize) -> Self {
        Self(index as i32 / SIDE, index as i32 % SIDE)
    }

    pub fn index(self) -> usize {
        (self.0 * SIDE + self.1) as usize
    }

    pub fn is_inside(self) -> bool {
        (0..SIDE).contains(&self.0) && (0..SIDE).contains(&self.1)
    }

    /// It and those that touch it.
    pub fn around(self) -> impl Iterator<Item = Self> + Clone {
        (0..9)
            .map(move |at| Self(self.0 + at / 3 - 1, self.1 + at % 3 - 1))
            .filter(|it| it.is_inside())
    }

    /// The number of a king's moves to `other`.
    pub fn steps(self, other: Self) -> i32 {
        (self.0 - other.0).abs().max((self.1 - other.1).abs())
    }

    pub fn distance(self, other: Self) -> f64 {
        f64::from((self.0 - other.0).pow(2) + (self.1 - other.1).pow(2)).sqrt()
    }

    /// A `sector` of this quadrant, as a place in the whole galaxy.
    pub fn with(self, sector: Self) -> Self {
        Self(SIDE * self.0 + sector.0, SIDE * self.1 + sector.1)
    }

    /// The quadrant and the sector of a place in the whole galaxy.
    pub fn split(self) -> (Self, Self) {
        (Self(self.0 / SIDE, self.1 / SIDE), Self(self.0 % SIDE, self.1 % SIDE))
    }

    /// A quadrant's.
    pub fn name(self) -> String {
        let region = REGIONS[self.0 as usize][self.1 as usize / 4];
        format!("{region} {}", ["I", "II", "III", "IV"][self.1 as usize % 4])
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0 + 1, self.1 + 1)
    }
}

/// One step's way, of which the longer part is one sector.
#[derive(Clone, Copy, Debug)]
pub struct Course(f64, f64);

impl Course {
    /// From 1 to 9.
    pub fn numbered(number: f64) -> Self {
        let whole = (number as usize).min(8);
        let ((from, to), share) = ((COMPASS[whole - 1], COMPASS[whole]), number - whole as f64);
        Self(from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
    }

    pub fn between(from: Place, to: Place) -> Self {
        let steps = f64::from(from.steps(to).max(1));
        Self(f64::from(to.0 - from.0) / steps, f64::from(to.1 - from.1) / steps)
    }

    pub fn number(self) -> f64 {
        match self {
            Self(down @ ..=0.0, 1.0) => 1.0 - down,
            Self(-1.0, right) => 3.0 - right,
            Self(down, -1.0) => 5.0 + down,
            Self(1.0, right) => 7.0 + right,
            Self(down, _) => 9.0 - down,
        }
    }

    pub fn after(self, from: Place, steps: i32) -> Place {
        let along = |way: f64| (way * f64::from(steps) + 0.5).floor() as i32;
        Place(from.0 + along(self.0), from.1 + along(self.1))
    }

    /// The sectors that it crosses on the way out of a quadrant.
    pub fn track(self, from: Place) -> impl Iterator<Item = Place> {
        (1..=SIDE).map(move |steps| self.after(from, steps)).take_while(|it| it.is_inside())
    }
}
