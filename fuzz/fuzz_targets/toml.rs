//! Fuzzes the readers of `toml`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("toml");
