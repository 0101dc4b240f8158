//! Fuzzes the readers of `uci`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("uci");
