//! A model that is run a step at a time.

use kempelen::core::scene::View;
use kempelen::core::{Error, Param, ParamKind};
use kempelen::session::{ModelVerbs, Position, Session, Verbs};
use numpy::PyArray3;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::entry::Entry;
use crate::errors::Raise;
use crate::pictures;

/// A control's name, its kind, its range, its words and its default.
type Control = (String, &'static str, (f64, f64), &'static [&'static str], Option<String>);

fn verbs(position: &dyn Position) -> PyResult<&dyn ModelVerbs> {
    let Verbs::Model(model) = position.verbs() else {
        return Err(Error::input("only a model has controls; a game is a PettingZoo environment"))
            .raise();
    };
    Ok(model)
}

/// The quantities as numbers, and whatever else a player is told as text, by name.
pub fn readings<'py>(py: Python<'py>, position: &dyn Position) -> PyResult<Bound<'py, PyDict>> {
    let (model, readings, text) =
        (verbs(position)?, PyDict::new(py), position.text(&View::default()));
    for (name, fact) in text.split(' ').filter_map(|pair| pair.split_once('=')) {
        readings.set_item(name, fact)?;
    }
    let mut quantities = model.quantities().into_iter().zip(model.measure());
    quantities.try_for_each(|(name, value)| readings.set_item(name, value)).map(|()| readings)
}

fn control(param: &Param) -> Control {
    let (kind, range, words) = match param.kind {
        ParamKind::Number(low, high) => ("number", (low, high), &[][..]),
        ParamKind::Integer(low, high) => ("integer", (low as f64, high as f64), &[][..]),
        ParamKind::Choice(words) => ("choice", (0.0, 0.0), words),
        ParamKind::Flag => ("choice", (0.0, 0.0), &["false", "true"][..]),
        _ => ("text", (0.0, 0.0), &[][..]),
    };
    (param.name.clone(), kind, range, words, param.default.clone())
}

#[pyclass(module = "kempelen._native")]
pub struct Model(Session);

#[pymethods]
impl Model {
    #[new]
    fn new(entry: &Entry, seed: u64) -> PyResult<Self> {
        verbs(entry.start.position())?;
        entry.start.set_up(None, seed).map(Self).raise()
    }

    /// The controls with their whole ranges, or with those that they have now.
    fn controls(&self, now: bool) -> PyResult<Vec<Control>> {
        let model = verbs(self.0.position())?;
        let narrowed = model.narrowed().filter(|_| now);
        Ok(narrowed.as_deref().unwrap_or(model.controls()).iter().map(control).collect())
    }

    /// Every action that can be given now, in a model that lists them.
    fn choices(&self) -> PyResult<Option<Vec<String>>> {
        let listed = || self.0.position().choices().0.into_iter().map(|it| it.action).collect();
        Ok(verbs(self.0.position())?.is_picked().then(listed))
    }

    fn readings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        readings(py, self.0.position())
    }

    fn step(&mut self, action: &str) -> PyResult<()> {
        self.0.play(action).raise()
    }

    /// Why it ended, if it has, and whether that is only because its standard run is done.
    fn ending(&self) -> PyResult<Option<(String, bool)>> {
        let could_go_on = |model: &dyn ModelVerbs| model.resume().position().outcome().is_none();
        let model = verbs(self.0.position())?;
        Ok(self.0.outcome().map(|outcome| (outcome.reason, could_go_on(model))))
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self(self.0.clone())
    }

    fn render(&self) -> String {
        pictures::characters(&self.0, &View::default())
    }

    fn pixels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        pictures::pixels(py, &self.0, &View::default())
    }
}
