//! Fuzzes the readers of `pdn`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("pdn");
