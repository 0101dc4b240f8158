//! Games and puzzles that are written in Python. `kempelen/_adapter.py` is the other half: it checks
//! what the user's class answers, and hands it over as plain tuples.

mod game;
mod node;
mod puzzle;
mod scene;

use std::sync::Arc;

use kempelen::core::Result;
use kempelen::session::{Build, Entry, Faults, Kind};
use pyo3::prelude::*;
use send_wrapper::SendWrapper;

use crate::catalogue::interned;
use crate::errors::in_python;

/// What the adapter says of the rules, once.
#[derive(FromPyObject)]
struct Facts {
    name: String,
    summary: String,
    page: String,
    is_puzzle: bool,
    seats: Vec<String>,
    has_chance: bool,
    stake: f32,
    /// The points to one unit of its evaluation, and the points that usually win, if it has one.
    scale: Option<(i32, i32)>,
    /// The shape of its observation and the count of its actions' numbers, if it has them.
    encoding: Option<(Vec<usize>, usize)>,
    is_admissible: bool,
    /// The points of a puzzle's cost that count as one.
    unit: u64,
}

struct Rules {
    adapter: Py<PyAny>,
    facts: Facts,
    faults: Faults,
}

impl Rules {
    /// Calls into the adapter. An exception is reported, which ends whatever is being done with the rules.
    fn ask<T>(&self, work: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Result<T> {
        in_python(|py| work(self.adapter.bind(py))).inspect_err(|error| self.faults.report(error))
    }
}

/// Keeps this thread known to the interpreter during `work`, without its lock. To make it known anew
/// at each call costs more than most calls do.
fn host(work: &mut dyn FnMut()) {
    let work = SendWrapper::new(work);
    Python::try_attach(|py| py.detach(move || work.take()()));
}

#[pyclass(frozen, module = "kempelen._native")]
#[derive(Clone)]
pub struct Script(Arc<Rules>);

#[pymethods]
impl Script {
    #[new]
    fn new(adapter: Bound<'_, PyAny>) -> PyResult<Self> {
        let (facts, faults) = (adapter.extract()?, Faults::new(host));
        Ok(Self(Arc::new(Rules { adapter: adapter.unbind(), facts, faults })))
    }
}

impl Script {
    pub fn faults(&self) -> &Faults {
        &self.0.faults
    }

    pub fn entry(&self) -> Entry {
        let (Facts { name, summary, page, is_puzzle, .. }, script) = (&self.0.facts, self.clone());
        let (kind, start): (_, fn(Self) -> _) =
            if *is_puzzle { (Kind::Puzzle, puzzle::start) } else { (Kind::Game, game::start) };
        let build =
            move |_: &_| script.faults().guard(&Default::default(), |_| Ok(start(script.clone())));
        Entry {
            name: interned(name),
            family: "python",
            summary: interned(summary),
            rules: interned(page),
            params: Vec::new(),
            build: Build::Late(kind, Arc::new(build)),
        }
    }
}
