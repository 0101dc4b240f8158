//! What a maker made.

use std::path::PathBuf;
use std::sync::Arc;

use kempelen::session::files::write_atomically;
use kempelen_web::export;
use pyo3::prelude::*;

use crate::commands::format_of;
use crate::patience::patiently;

#[pyclass(frozen, module = "kempelen._native")]
pub struct Work(Arc<dyn kempelen::core::Work>);

#[pymethods]
impl Work {
    #[new]
    fn new(py: Python<'_>, spec: String, seed: u64) -> PyResult<Self> {
        let work = patiently(py, move |cancel| {
            kempelen::registry().make(&spec, seed, &|_| cancel.check())
        });
        work.map(|work| Self(work.into()))
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.text())
    }

    /// As a JSON list of names and values.
    fn values(&self) -> String {
        serde_json::json!(self.0.values()).to_string()
    }

    fn file(&self, py: Python<'_>, format: String) -> PyResult<Vec<u8>> {
        let work = self.0.clone();
        patiently(py, move |cancel| export::work(&*work, &format, &|| cancel.check()))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let work = self.0.clone();
        patiently(py, move |cancel| {
            let bytes = export::work(&*work, &format_of(&path), &|| cancel.check());
            write_atomically(&path, &bytes.map_err(|error| error.at(path.display()))?)
        })
    }
}
