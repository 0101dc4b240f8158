//! Rules, as Golly writes them.

use std::fmt;
use std::str::FromStr;

use kempelen_core::{Error, Result, quoted};

use super::field::Field;

/// The numbers of neighbours that give birth and that let a cell survive, as sets of bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    pub const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub fn lives(self, is_alive: bool, neighbours: usize) -> bool {
        (if is_alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub counts: Counts,
    pub field: Field,
}

impl Rule {
    pub const CONWAY: Self = Self { counts: Counts::CONWAY, field: Field::PLANE };

    /// Whether `text` names Conway's rule with states that only record the past.
    pub fn is_history(text: &str) -> bool {
        text.split(':').next().is_some_and(|name| name.trim().eq_ignore_ascii_case("lifehistory"))
    }
}

const NAMES: [(&str, &str); 8] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conway'slife", "b3/s23"),
    ("lifehistory", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("day&night", "b3678/s34678"),
    ("daynight", "b3678/s34678"),
];

/// Reads `b3/s23`, `s23/b3`, `b3s23`, `b234`, or the older `23/3`, which has survival first.
fn counts(text: &str) -> Option<Counts> {
    let digits =
        |text: &str| text.chars().try_fold(0, |set, digit| Some(set | 1u16 << digit.to_digit(9)?));
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None if text.starts_with('b') => text.split_at(text.find('s').unwrap_or(text.len())),
        None if text.starts_with('s') => text.split_at(text.find('b').unwrap_or(text.len())),
        None => return None,
    };
    let has_birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if has_birth_first { (first, second) } else { (second, first) };
    Some(Counts {
        birth: digits(birth.strip_prefix('b').unwrap_or(birth))?,
        survival: digits(survival.strip_prefix('s').unwrap_or(survival))?,
    })
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refuse =
            |why: &str| Error::input(format!("the rule {} is not supported: {why}", quoted(text)));
        let lower = text.to_lowercase().replace(char::is_whitespace, "");
        let (name, suffix) = lower.split_once(':').unwrap_or((&lower, ""));
        let spelt = NAMES.iter().find(|(known, _)| *known == name).map_or(name, |(_, it)| it);
        let counts = counts(spelt).ok_or_else(|| {
            refuse("a rule has two states and counts eight neighbours, as in B3/S23 or B36/S23")
        })?;
        if counts.lives(false, 0) {
            return Err(refuse("with B0, all of empty space would come to life"));
        }
        Ok(Self { counts, field: Field::parse(suffix).map_err(refuse)? })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |set: u16| crate::ones(set.into()).map(|n| n.to_string()).collect::<String>();
        write!(f, "B{}/S{}{}", digits(self.counts.birth), digits(self.counts.survival), self.field)
    }
}
