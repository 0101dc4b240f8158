//! A work's values.

use kempelen_core::Value;

/// A work's values, from their names.
pub fn named(values: impl IntoIterator<Item = (&'static str, Value)>) -> Vec<(String, Value)> {
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// A count as a value.
pub fn count(number: usize) -> Value {
    Value::Integer(number as i64)
}
