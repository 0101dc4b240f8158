//! Fuzzes the readers of `csv`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("csv");
