//! Fuzzes the readers of `spec`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("spec");
