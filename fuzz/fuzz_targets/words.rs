//! Fuzzes the readers of `words`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("words");
