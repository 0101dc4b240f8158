//! Fuzzes the readers of `replies`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("replies");
