//! `kempelen._native`: what the Python package needs of Rust. Users meet only `State` directly;
//! `python/kempelen` wraps the rest, and `_native.pyi` there describes all of it.

mod agents;
mod batch;
mod catalogue;
mod commands;
mod crew;
mod entry;
mod errors;
mod model;
mod patience;
mod pictures;
mod script;
mod server;
mod state;
mod store;
mod tables;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        catalogue::Catalogue,
        commands::{Trace, call, command},
        entry::Entry,
        model::Model,
        script::Script,
        server::Server,
        state::State,
        store::Store,
        work::Work,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
