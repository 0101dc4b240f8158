//! Fuzzes the readers of `life`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("life");
