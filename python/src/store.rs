//! The store of an event's games. Python's own `sqlite3` must not open it meanwhile: two copies of
//! SQLite in one process undo each other's locks.

use std::path::PathBuf;

use kempelen::arena::{self, Played};
use pyo3::prelude::*;

use crate::errors::Raise;

/// A game's number, its agents, its payoffs, why it ended, its first position and its actions.
type Row = (u64, Vec<String>, Vec<f64>, String, Option<String>, Vec<String>);

#[pyclass(frozen, module = "kempelen._native")]
pub struct Store(arena::Store);

#[pymethods]
impl Store {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        arena::Store::open(&path).map(Self).raise()
    }

    /// The shards, of so many `parts` at most, that lack some game.
    fn unfinished(&self, py: Python<'_>, parts: u32) -> PyResult<Vec<String>> {
        Ok(py
            .detach(|| self.0.unfinished(parts))
            .raise()?
            .iter()
            .map(ToString::to_string)
            .collect())
    }

    /// Takes the games that it lacks from another store of its event.
    fn merge(&self, py: Python<'_>, path: PathBuf) -> PyResult<usize> {
        py.detach(|| self.0.merge(&arena::Store::open(&path)?)).raise()
    }

    /// Up to `most` games, from the one after the number `last`.
    fn games(&self, py: Python<'_>, last: u64, most: usize) -> PyResult<Vec<Row>> {
        let row = |Played { index, agents, payoffs, reason, from, actions, .. }: Played| {
            let names = agents.into_iter().map(|agent| self.0.heading().distinct_name(agent));
            (
                index + 1,
                names.collect(),
                payoffs,
                reason,
                from,
                actions.lines().map(String::from).collect(),
            )
        };
        Ok(py.detach(|| self.0.games(last, most)).raise()?.into_iter().map(row).collect())
    }
}
