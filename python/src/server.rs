//! The browser app, served from a thread of its own.

use std::path::PathBuf;
use std::thread::JoinHandle;

use kempelen::core::Result;
use kempelen::search::Cancel;
use kempelen::web::{self, Options};
use pyo3::prelude::*;

use crate::catalogue::Catalogue;
use crate::errors::Raise;

#[pyclass(module = "kempelen._native")]
pub struct Server {
    #[pyo3(get)]
    address: String,
    cancel: Cancel,
    thread: Option<JoinHandle<Result<()>>>,
}

#[pymethods]
impl Server {
    #[new]
    fn new(
        py: Python<'_>,
        catalogue: &Catalogue,
        port: Option<u16>,
        data: Option<PathBuf>,
    ) -> PyResult<Self> {
        let (mut options, cancel) = (Options::default(), Cancel::default());
        (options.port, options.data) = (port, data);
        let server = py.detach(|| web::Server::bind(catalogue.registry(), &options)).raise()?;
        let (address, own) = (server.address(), cancel.clone());
        let thread = std::thread::Builder::new().spawn(move || server.run_until(&own))?;
        Ok(Self { address, cancel, thread: Some(thread) })
    }

    fn close(&mut self, py: Python<'_>) -> PyResult<()> {
        self.cancel.cancel();
        let thread = self.thread.take();
        py.detach(|| thread.and_then(|thread| thread.join().ok())).unwrap_or(Ok(())).raise()
    }
}
