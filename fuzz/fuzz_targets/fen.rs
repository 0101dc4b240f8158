//! Fuzzes the readers of `fen`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("fen");
