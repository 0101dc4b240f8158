//! Errors on their way between Rust and Python. An exception that went into Rust comes out as itself.

use std::path::Path;
use std::sync::Arc;

use kempelen::core::{Cause, Error, Result};
use pyo3::prelude::*;

pyo3::import_exception!(kempelen._errors, InputError);
pyo3::import_exception!(kempelen._errors, FailureError);

/// Turns a result's error into an exception.
pub trait Raise<T> {
    fn raise(self) -> PyResult<T>;
}

impl<T> Raise<T> for Result<T> {
    #[inline]
    fn raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

#[cold]
pub fn exception(error: Error) -> PyErr {
    match &error {
        Error::Input(message) => InputError::new_err(message.clone()),
        Error::Foreign(_, Cause(cause)) if cause.is::<PyErr>() => Python::attach(|py| {
            cause.downcast_ref::<PyErr>().expect("it was just checked").clone_ref(py)
        }),
        _ => FailureError::new_err(error.to_string()),
    }
}

/// A traceback without the frames in this package's private modules.
fn users_frames(traceback: &str) -> String {
    const START: &str = "  File \"";
    let is_ours = |frame: &str| {
        let path = Path::new(frame.split('"').next().unwrap_or_default());
        let is_private =
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('_'));
        is_private && path.parent().is_some_and(|folder| folder.ends_with("kempelen"))
    };
    traceback.split(START).filter(|frame| !is_ours(frame)).collect::<Vec<_>>().join(START)
}

/// Runs Python code from any thread. An exception becomes an error whose words are its traceback.
pub fn in_python<T>(work: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T> {
    let attempt = |py: Python<'_>| {
        work(py).map_err(|raised| {
            let frames = raised.traceback(py).and_then(|it| it.format().ok()).unwrap_or_default();
            Error::Foreign(format!("{}{raised}", users_frames(&frames)), Cause(Arc::new(raised)))
        })
    };
    Python::try_attach(attempt).unwrap_or_else(|| Err(Error::failure("Python is shutting down")))
}
