//! Fuzzes the readers of `record`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("record");
