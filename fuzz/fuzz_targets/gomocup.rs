//! Fuzzes the readers of `gomocup`.
#![cfg_attr(feature = "libfuzzer", no_main)]

kempelen_fuzz::target!("gomocup");
