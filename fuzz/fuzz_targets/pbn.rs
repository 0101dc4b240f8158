//! Fuzzes the readers of `pbn`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("pbn");
