//! Checked values of parameters, and typed access to them.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::{Error, Param, ParamKind, Result};

/// A file that a parameter names, with what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enclosure {
    /// What messages call it.
    pub name: String,
    /// What it holds.
    pub bytes: Arc<Vec<u8>>,
}

impl Enclosure {
    /// A file with this name and these bytes.
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes: Arc::new(bytes) }
    }
}

/// The checked value of one parameter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A whole number, or megabytes.
    Integer(i64),
    /// A list of whole numbers.
    Integers(Vec<i64>),
    /// A finite number.
    Number(f64),
    /// A list of finite numbers.
    Numbers(Vec<f64>),
    /// On or off.
    Flag(bool),
    /// A time.
    Duration(Duration),
    /// Text, or a choice.
    Text(String),
    /// A file that has been read.
    File(Enclosure),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn joined(items: &[impl ToString]) -> String {
            items.iter().map(ToString::to_string).collect::<Vec<_>>().join("+")
        }
        match self {
            Self::Integer(value) => write!(f, "{value}"),
            Self::Integers(values) => f.write_str(&joined(values)),
            Self::Number(value) => write!(f, "{value}"),
            Self::Numbers(values) => f.write_str(&joined(values)),
            Self::Flag(value) => write!(f, "{value}"),
            Self::Duration(value) => write!(f, "{}s", value.as_secs_f64()),
            Self::Text(value) | Self::File(Enclosure { name: value, .. }) => f.write_str(value),
        }
    }
}

/// Numbers, flags and lists are themselves in JSON, and a time is its seconds.
impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Integer(value) => value.serialize(to),
            Self::Integers(values) => values.serialize(to),
            Self::Number(value) => value.serialize(to),
            Self::Numbers(values) => values.serialize(to),
            Self::Flag(value) => value.serialize(to),
            Self::Duration(value) => value.as_secs_f64().serialize(to),
            Self::Text(value) | Self::File(Enclosure { name: value, .. }) => value.serialize(to),
        }
    }
}

/// A Rust type that a [`Value`] can be read as.
pub trait FromValue: Sized {
    /// `None` if `value` has another type or does not fit.
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! from_value {
    ($($target:ty),+: $variant:ident($inner:ident) => $convert:expr) => {$(
        impl FromValue for $target {
            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$variant($inner) = value { $convert } else { None }
            }
        }
    )+};
}

from_value!(u8, u32, u64, usize, i32: Integer(number) => Self::try_from(*number).ok());
from_value!(Vec<usize>, Vec<u64>: Integers(list) => list.iter().map(|&n| n.try_into().ok()).collect());
from_value!(i64: Integer(number) => Some(*number));
from_value!(Enclosure: File(file) => Some(file.clone()));
from_value!(f64: Number(number) => Some(*number));
from_value!(Vec<f64>: Numbers(list) => Some(list.clone()));
from_value!(bool: Flag(flag) => Some(*flag));
from_value!(Duration: Duration(time) => Some(*time));
from_value!(String: Text(text) => Some(text.clone()));

/// Checked values for a list of [`Param`]s, with defaults filled in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(Vec<(String, Value)>);

impl Values {
    /// Checks `settings` against `params`.
    pub fn parse(params: &[Param], settings: &[(String, String)]) -> Result<Self> {
        let names: Vec<&str> = params.iter().map(|param| param.name.as_str()).collect();
        for (key, _) in settings {
            if !params.iter().any(|param| param.has_key(key)) {
                return Err(Error::unknown("parameter", key, &names));
            }
        }
        let mut values = Vec::new();
        for param in params {
            let mut given = settings.iter().filter(|(key, _)| param.has_key(key));
            if let Some(stem) = param.name.strip_suffix('*') {
                for (key, text) in given {
                    values.push((format!("{stem}{}", &key[stem.len()..]), param.parse(text)?));
                }
            } else if let Some(text) = given.next().map(|(_, text)| text).or(param.default.as_ref())
            {
                values.push((param.name.clone(), param.parse(text)?));
            }
        }
        Ok(Self(values))
    }

    /// Reads, with `open`, the documents and images that are named.
    pub fn enclose(
        mut self,
        params: &[Param],
        open: &dyn Fn(&str) -> Result<Enclosure>,
    ) -> Result<Self> {
        let is_file = |it: &Param| matches!(it.kind, ParamKind::Document(_) | ParamKind::Image);
        for (key, value) in &mut self.0 {
            if params.iter().any(|param| param.has_key(key) && is_file(param)) {
                *value = Value::File(open(&value.to_string())?);
            }
        }
        Ok(self)
    }

    /// The value of `name`, if it was given or has a default.
    ///
    /// # Panics
    /// If `T` does not match the declaration, which no input can cause.
    pub fn optional<T: FromValue>(&self, name: &str) -> Option<T> {
        let (_, value) = self.0.iter().find(|(key, _)| key == name)?;
        Some(
            T::from_value(value)
                .unwrap_or_else(|| panic!("`{name}` is declared with another type")),
        )
    }

    /// The value of a parameter that has a default.
    ///
    /// # Panics
    /// If `name` or `T` does not match such a declaration, which no input can cause.
    pub fn get<T: FromValue>(&self, name: &str) -> T {
        self.optional(name).unwrap_or_else(|| panic!("`{name}` is not declared with a default"))
    }

    /// Every value with its name, in the order of declaration.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}
