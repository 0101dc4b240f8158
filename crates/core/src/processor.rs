//! Which instructions kernels may use.

/// Whether `KEMPELEN_PORTABLE` asks kernels to keep to the baseline's instructions.
pub fn must_be_portable() -> bool {
    std::env::var_os("KEMPELEN_PORTABLE").is_some_and(|value| !value.is_empty())
}
