//! The commands, run for their results or as the `kempelen` program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use kempelen::cli::{Answer, Call};
use kempelen::session::Session;
use kempelen::session::files::write_atomically;
use kempelen_web::export;
use pyo3::prelude::*;

use crate::catalogue::Catalogue;
use crate::errors::Raise;
use crate::patience::patiently;
use crate::state::State;

/// The extension that names a file's format.
pub fn format_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A recorded search.
#[pyclass(frozen, module = "kempelen._native")]
pub struct Trace(kempelen::search::trace::Trace, String, Session);

#[pymethods]
impl Trace {
    fn text(&self, format: &str) -> PyResult<String> {
        export::trace(&self.2, &self.1, &self.0, format).raise()
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        write_atomically(&path, self.text(&format_of(&path))?.as_bytes()).raise()
    }

    /// The same search, drawn on the board of `state`.
    fn shown_on(&self, state: &State) -> PyResult<Self> {
        Ok(Self(self.0.clone(), self.1.clone(), state.game.session().raise()?))
    }
}

/// Carries out a command. It gives the JSON, the text for people, and any trace.
#[pyfunction]
pub fn call(
    py: Python<'_>,
    catalogue: &Catalogue,
    words: Vec<String>,
    state: Option<&State>,
    progress: bool,
) -> PyResult<(String, String, Option<Trace>)> {
    let (catalogue, mut call) = (catalogue.clone(), Call::default());
    (call.words, call.shows_progress) = (words, progress);
    call.position = state.map(|state| state.game.session()).transpose().raise()?;
    let Answer { json, text, trace, .. } = patiently(py, move |cancel| {
        catalogue.guard(cancel, |cancel| {
            call.cancel = cancel.clone();
            call.answer(catalogue.registry())
        })
    })?;
    Ok((json, text, trace.map(|(trace, search, session)| Trace(trace, search, session))))
}

/// Is the `kempelen` program, and returns its status.
#[pyfunction]
pub fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| kempelen::cli::main_with(kempelen::registry(), words))
}
