//! Fuzzes the readers of `http`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("http");
