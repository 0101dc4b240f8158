//! Fuzzes the readers of `sgf`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("sgf");
