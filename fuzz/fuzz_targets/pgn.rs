//! Fuzzes the readers of `pgn`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("pgn");
