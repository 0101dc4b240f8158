//! Fuzzes the readers of `map`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("map");
