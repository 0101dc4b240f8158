//! Keys as controls.

use kempelen_core::Input;

/// −1 while the key for `less` is held, 1 for `more`, and 0 for both or neither.
pub fn axis(input: &Input, less: &str, more: &str) -> f64 {
    f64::from(i8::from(input.holds(more)) - i8::from(input.holds(less)))
}
