//! Parameters, declared once: parsing, validation and help all come from a [`Param`].

mod spec;
mod values;

use std::fmt;
use std::time::Duration;

pub use spec::Spec;
pub use values::{Enclosure, FromValue, Value, Values};

use crate::{Error, Result, quoted};

/// The type and range of a parameter. Ranges include both ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParamKind {
    /// A whole number in a range.
    Integer(i64, i64),
    /// Whole numbers in a range, joined by `+`.
    Integers(i64, i64),
    /// A number in a range.
    Number(f64, f64),
    /// Numbers in a range, joined by `+`.
    Numbers(f64, f64),
    /// `true` or `false`.
    Flag,
    /// One of some words.
    Choice(&'static [&'static str]),
    /// A time, such as `100ms` or `1.5s`.
    Duration,
    /// An amount of memory in megabytes, with an optional `MB` or `GB`.
    Megabytes,
    /// Text that its owner checks.
    Text,
    /// A file, a folder or a program on this machine. The server refuses a request that gives one.
    Path,
    /// For a maker: a text file, read as an [`Enclosure`]. In the browser it is uploaded, or written
    /// there, starting from this sample.
    Document(&'static str),
    /// For a maker: a picture's file, read in the same way.
    Image,
}

const MOST_MEGABYTES: i64 = 1 << 20;

impl fmt::Display for ParamKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(low, high) => write!(f, "a whole number from {low} to {high}"),
            Self::Integers(low, high) => {
                write!(f, "whole numbers from {low} to {high} joined by +")
            }
            Self::Number(low, high) => write!(f, "a number from {low} to {high}"),
            Self::Numbers(low, high) => write!(f, "numbers from {low} to {high} joined by +"),
            Self::Flag => write!(f, "true or false"),
            Self::Choice(words) => write!(f, "one of {}", words.join(", ")),
            Self::Duration => write!(f, "a time such as 100ms, 2s or 5m"),
            Self::Megabytes => write!(f, "megabytes from 1 to {MOST_MEGABYTES}"),
            Self::Text => write!(f, "text"),
            Self::Path => write!(f, "a path"),
            Self::Document(_) => write!(f, "a text file"),
            Self::Image => write!(f, "a picture's file"),
        }
    }
}

/// The declaration of one parameter or control.
///
/// ```
/// use kempelen_core::{Param, ParamKind};
/// let size = Param::new("size", ParamKind::Integer(5, 19), "cells along a side").or("15");
/// assert!(size.parse("20").unwrap_err().to_string().contains("from 5 to 19"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// The key in a spec. One that ends in `.*` stands for every key that begins as it does.
    pub name: String,
    /// Its type and range.
    pub kind: ParamKind,
    /// What it does.
    pub help: String,
    /// Its value when not given. Without one it is simply absent.
    pub default: Option<String>,
    /// For a [path](ParamKind::Path): the values that are words, and name no file.
    words: &'static [&'static str],
}

impl Param {
    /// A parameter with no default.
    pub fn new(name: impl Into<String>, kind: ParamKind, help: impl Into<String>) -> Self {
        Self { name: name.into(), kind, help: help.into(), default: None, words: &[] }
    }

    /// Sets the default, written as a user would write it.
    #[must_use]
    pub fn or(mut self, default: impl ToString) -> Self {
        self.default = Some(default.to_string());
        self
    }

    /// A parameter that is a [path](ParamKind::Path) or one of some `words`, of which the first is its default.
    pub fn path_or(name: &str, words: &'static [&'static str], help: &str) -> Self {
        let default = words.first().map(ToString::to_string);
        Self { default, words, ..Self::new(name, ParamKind::Path, help) }
    }

    /// Whether this value of it names something on this machine.
    pub fn is_path(&self, value: &str) -> bool {
        self.kind == ParamKind::Path
            && !self.words.iter().any(|word| word.eq_ignore_ascii_case(value.trim()))
    }

    /// Whether `key` is one of its keys.
    pub(crate) fn has_key(&self, key: &str) -> bool {
        match self.name.strip_suffix('*') {
            Some(stem) => {
                key.len() > stem.len()
                    && key.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
            }
            None => key.eq_ignore_ascii_case(&self.name),
        }
    }

    /// Reads a value, or says what is allowed.
    pub fn parse(&self, text: &str) -> Result<Value> {
        self.read(text.trim()).ok_or_else(|| {
            Error::input(format!("{} must be {}, not {}", self.name, self.kind, quoted(text)))
        })
    }

    fn read(&self, text: &str) -> Option<Value> {
        let lower = text.to_ascii_lowercase();
        match self.kind {
            ParamKind::Integer(low, high) => within(text, low, high).map(Value::Integer),
            ParamKind::Integers(low, high) => list(text, low, high).map(Value::Integers),
            ParamKind::Number(low, high) => within(text, low, high).map(Value::Number),
            ParamKind::Numbers(low, high) => list(text, low, high).map(Value::Numbers),
            ParamKind::Flag => match lower.as_str() {
                "true" | "yes" | "on" | "1" => Some(Value::Flag(true)),
                "false" | "no" | "off" | "0" => Some(Value::Flag(false)),
                _ => None,
            },
            ParamKind::Choice(words) => {
                words.contains(&lower.as_str()).then_some(Value::Text(lower))
            }
            // A bare number could mean seconds or milliseconds, and a wrong guess is a thousandfold.
            ParamKind::Duration if text.ends_with(|c: char| c.is_ascii_digit()) => None,
            ParamKind::Duration => parse_duration(text).ok().map(Value::Duration),
            ParamKind::Megabytes => {
                let (digits, factor) = match lower.strip_suffix("gb") {
                    Some(digits) => (digits, 1024),
                    None => (lower.strip_suffix("mb").unwrap_or(&lower), 1),
                };
                within(digits, 1, MOST_MEGABYTES / factor).map(|n| Value::Integer(n * factor))
            }
            ParamKind::Text | ParamKind::Path | ParamKind::Document(_) | ParamKind::Image => {
                (!text.is_empty() && !text.contains(char::is_control))
                    .then(|| Value::Text(text.to_owned()))
            }
        }
    }
}

fn within<T: std::str::FromStr + PartialOrd>(text: &str, low: T, high: T) -> Option<T> {
    text.trim().parse().ok().filter(|value| (low..=high).contains(value))
}

fn list<T: std::str::FromStr + PartialOrd + Copy>(text: &str, low: T, high: T) -> Option<Vec<T>> {
    text.split('+').map(|item| within(item, low, high)).collect()
}

/// Reads a positive time of at most a year: `100ms`, `2s`, `5m`, `1h`, or a number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration> {
    const YEAR: f64 = 366.0 * 86_400.0;
    let lower = text.trim().to_ascii_lowercase();
    let (digits, factor) = [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0)]
        .into_iter()
        .find_map(|(unit, factor)| Some((lower.strip_suffix(unit)?, factor)))
        .unwrap_or((&lower, 1.0));
    within(digits, 1e-6 / factor, YEAR / factor)
        .map(|amount: f64| Duration::from_secs_f64(amount * factor))
        .ok_or_else(|| {
            Error::input(format!("{} is not a positive time such as 100ms, 2s or 5m", quoted(text)))
        })
}
