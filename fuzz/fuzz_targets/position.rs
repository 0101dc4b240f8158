//! Fuzzes the readers of `position`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("position");
