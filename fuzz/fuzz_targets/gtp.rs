//! Fuzzes the readers of `gtp`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("gtp");
