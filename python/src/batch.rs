//! [`Tables`] for Python, with NumPy's arrays.

use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::errors::Raise;
use crate::state::State;
use crate::tables::{Rows, Tables};

/// The arrays, each flattened.
#[derive(FromPyObject)]
struct Arrays<'py>(
    PyReadwriteArray1<'py, f32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, i64>,
    PyReadwriteArray1<'py, f32>,
    PyReadwriteArray1<'py, bool>,
);

#[pyclass(module = "kempelen._native")]
pub struct Batch(Tables);

#[pymethods]
impl Batch {
    #[new]
    fn new(start: &State, size: usize, threads: usize) -> PyResult<Self> {
        Tables::new(&start.game, size, threads).map(Self).raise()
    }

    fn seed(&mut self, seed: u64) {
        self.0.seed(seed);
    }

    fn step(
        &mut self,
        py: Python<'_>,
        actions: Option<PyReadonlyArray1<'_, i64>>,
        mut arrays: Arrays<'_>,
    ) -> PyResult<()> {
        let actions = actions.as_ref().map(|it| it.as_slice()).transpose()?;
        let rows = Rows {
            observations: arrays.0.as_slice_mut()?,
            masks: arrays.1.as_slice_mut()?,
            players: arrays.2.as_slice_mut()?,
            rewards: arrays.3.as_slice_mut()?,
            done: arrays.4.as_slice_mut()?,
        };
        py.detach(|| self.0.step(actions, rows)).raise()
    }

    fn sample(&mut self, py: Python<'_>, mut actions: PyReadwriteArray1<'_, i64>) -> PyResult<()> {
        let actions = actions.as_slice_mut()?;
        py.detach(|| self.0.sample(actions)).raise()
    }

    fn state(&self, row: usize, owner: Py<PyAny>) -> State {
        State::new(self.0.game(row).clone(), Some(owner))
    }
}
