//! Fuzzes the readers of `weights`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("weights");
