//! Numbers and colours in a script, which may be left to chance.

use kempelen_core::scene::Ink;
use kempelen_core::{Error, Result, Rng};
use serde::Deserialize;

const COLOURS: [(&str, [u8; 3]); 12] = [
    ("black", [0, 0, 0]),
    ("white", [255, 255, 255]),
    ("grey", [128, 128, 128]),
    ("gray", [128, 128, 128]),
    ("red", [226, 62, 56]),
    ("orange", [244, 140, 40]),
    ("yellow", [250, 208, 60]),
    ("green", [50, 170, 100]),
    ("blue", [50, 130, 220]),
    ("purple", [140, 90, 200]),
    ("pink", [244, 130, 170]),
    ("brown", [130, 86, 50]),
];

/// A number, or two between which each copy draws its own.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a number, or two as in [10, 90]")]
pub enum Amount {
    Fixed(f64),
    Between([f64; 2]),
}

impl Amount {
    pub fn ends(self) -> [f64; 2] {
        match self {
            Self::Fixed(number) => [number; 2],
            Self::Between(ends) => ends,
        }
    }

    pub fn draw(self, rng: &mut Rng) -> f64 {
        let [low, high] = self.ends();
        low + (high - low) * rng.unit()
    }
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a colour such as \"red\" or \"#ff8800\", or a list of them"
)]
enum Names {
    One(String),
    Several(Vec<String>),
}

/// A colour, or several from which each copy draws one.
#[derive(Deserialize)]
#[serde(try_from = "Names")]
pub struct Palette(pub Vec<Ink>);

fn ink(name: &str) -> Option<Ink> {
    let name = name.trim().to_lowercase();
    let Some(digits) = name.strip_prefix('#') else {
        return COLOURS.iter().find(|(own, _)| *own == name).map(|(_, ink)| Ink(*ink));
    };
    match digits.chars().map(|c| Some(c.to_digit(16)? as u8)).collect::<Option<Vec<_>>>()?[..] {
        [red, green, blue] => Some(Ink([red, green, blue].map(|digit| 17 * digit))),
        [a, b, c, d, e, f] => Some(Ink([16 * a + b, 16 * c + d, 16 * e + f])),
        _ => None,
    }
}

impl TryFrom<Names> for Palette {
    type Error = Error;

    fn try_from(names: Names) -> Result<Self> {
        let names = match names {
            Names::One(name) => vec![name],
            Names::Several(names) if names.is_empty() => vec![String::new()],
            Names::Several(names) => names,
        };
        let known: Vec<&str> = COLOURS.iter().map(|it| it.0).chain(["#rrggbb"]).collect();
        let inks = names
            .iter()
            .map(|name| ink(name).ok_or_else(|| Error::unknown("colour", name, &known)));
        inks.collect::<Result<_>>().map(Self)
    }
}

impl Palette {
    pub fn draw(&self, rng: &mut Rng) -> Ink {
        self.0[rng.below(self.0.len())]
    }
}
