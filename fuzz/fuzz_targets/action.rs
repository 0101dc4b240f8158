//! Fuzzes the readers of `action`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("action");
