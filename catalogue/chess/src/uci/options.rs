//! The options that the engine offers.

use std::time::Duration;

use kempelen_common::number_in;
use kempelen_core::{Error, Result, quoted};

use crate::engine::RESERVE;

enum Kind {
    Spin(u64, u64, u64),
    Check(bool),
    Button,
    Text,
}

/// Oversight and nodes at some ratings, between which `UCI_Elo` goes smoothly.
const LADDER: [(f64, f64, f64); 5] = [
    (800.0, 0.9, 100.0),
    (1400.0, 0.45, 600.0),
    (1900.0, 0.2, 3000.0),
    (2400.0, 0.05, 20_000.0),
    (2800.0, 0.0, 100_000.0),
];

const OPTIONS: [(&str, Kind); 11] = [
    ("Hash", Kind::Spin(16, 1, 65_536)),
    ("Clear Hash", Kind::Button),
    ("Threads", Kind::Spin(1, 1, 256)),
    ("MultiPV", Kind::Spin(1, 1, 256)),
    ("Ponder", Kind::Check(false)),
    ("Move Overhead", Kind::Spin(RESERVE.as_millis() as u64, 0, 5000)),
    ("OwnBook", Kind::Check(false)),
    ("BookFile", Kind::Text),
    ("UCI_Chess960", Kind::Check(false)),
    ("UCI_LimitStrength", Kind::Check(false)),
    ("UCI_Elo", Kind::Spin(1500, LADDER[0].0 as u64, LADDER[4].0 as u64)),
];

/// The options' values. A check is 0 or 1.
pub struct Options {
    numbers: [u64; OPTIONS.len()],
    pub book_file: String,
}

impl Default for Options {
    fn default() -> Self {
        let default = |(_, kind): (&str, Kind)| match kind {
            Kind::Spin(default, ..) => default,
            Kind::Check(default) => default.into(),
            Kind::Button | Kind::Text => 0,
        };
        Self { numbers: OPTIONS.map(default), book_file: String::new() }
    }
}

impl Options {
    pub fn declarations() -> impl Iterator<Item = String> {
        OPTIONS.into_iter().map(|(name, kind)| {
            let kind = match kind {
                Kind::Spin(default, least, most) => {
                    format!("spin default {default} min {least} max {most}")
                }
                Kind::Check(default) => format!("check default {default}"),
                Kind::Button => "button".to_owned(),
                Kind::Text => "string default <empty>".to_owned(),
            };
            format!("option name {name} type {kind}")
        })
    }

    /// Sets an option, and returns its proper name.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&'static str> {
        let index = OPTIONS.iter().position(|(other, _)| other.eq_ignore_ascii_case(name));
        let index =
            index.ok_or_else(|| Error::unknown("option", name, &OPTIONS.map(|(name, _)| name)))?;
        let name = OPTIONS[index].0;
        match OPTIONS[index].1 {
            Kind::Spin(_, least, most) => {
                self.numbers[index] = number_in(name, value, least..=most)?
            }
            Kind::Check(_) => {
                let wrong = |_| {
                    Error::input(format!("{name} must be true or false, not {}", quoted(value)))
                };
                self.numbers[index] = value.to_lowercase().parse::<bool>().map_err(wrong)?.into();
            }
            Kind::Text => self.book_file = value.replace("<empty>", ""),
            Kind::Button => {}
        }
        Ok(name)
    }

    pub fn number(&self, name: &str) -> usize {
        self.numbers[OPTIONS.iter().position(|(other, _)| *other == name).expect("it is declared")]
            as usize
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.number(name) != 0
    }

    pub fn overhead(&self) -> Duration {
        Duration::from_millis(self.number("Move Overhead") as u64)
    }

    /// The oversight and the nodes of a limited strength.
    pub fn handicap(&self) -> Option<(f64, u64)> {
        let elo = self.number("UCI_Elo") as f64;
        let pair = LADDER
            .windows(2)
            .find(|pair| elo <= pair[1].0)
            .filter(|_| self.is_on("UCI_LimitStrength"))?;
        let (low, high) = (pair[0], pair[1]);
        let share = (elo - low.0) / (high.0 - low.0);
        Some((low.1 + share * (high.1 - low.1), (low.2 * libm::pow(high.2 / low.2, share)) as u64))
    }
}
