//! An entry whose parameters have been chosen.

use std::sync::{Mutex, PoisonError};

use kempelen::core::{Error, Rng, Turn};
use kempelen::session::{Playthrough, Record, Session, Verbs};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::catalogue::Catalogue;
use crate::errors::Raise;
use crate::state::State;

#[pyclass(frozen, module = "kempelen._native")]
pub struct Entry {
    pub start: Session,
    /// Draws for chance where it has too many outcomes to list.
    dealer: Mutex<Rng>,
}

#[pymethods]
impl Entry {
    #[new]
    fn new(catalogue: &Catalogue, spec: &str, seed: Option<u64>) -> PyResult<Self> {
        let dealer = Mutex::new(Rng::new(seed.unwrap_or_else(Rng::fresh_seed)));
        Ok(Self { start: catalogue.registry().open(spec, 0).raise()?, dealer })
    }

    /// What does not depend on the position.
    fn facts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (facts, position) = (PyDict::new(py), self.start.position());
        let offer = position.offer();
        let kind = match position.verbs() {
            Verbs::Game(_) => "game",
            Verbs::Puzzle(_) => "puzzle",
            _ => "model",
        };
        facts.set_item("kind", kind)?;
        facts.set_item("title", self.start.title())?;
        facts.set_item("spec", self.start.spec())?;
        facts.set_item("seats", &offer.seats)?;
        facts.set_item("stake", offer.stake)?;
        facts.set_item("hidden", offer.hidden)?;
        facts.set_item("house", offer.house)?;
        facts.set_item("chance", offer.chance)?;
        let is_dealt = position.turn() == Turn::Chance;
        facts.set_item("dealt", is_dealt)?;
        facts.set_item("sampled", is_dealt && !position.choices().1)?;
        facts.set_item("tensor_shape", &offer.tensor_shape)?;
        facts.set_item("action_numbers", offer.action_numbers)?;
        facts.set_item("agents", offer.roster.names())?;
        Ok(facts)
    }

    /// The standard start, or the position that `text` gives. `owner` is the package's game.
    fn state(&self, owner: Py<PyAny>, text: Option<&str>) -> PyResult<State> {
        let game = match text {
            Some(_) => self.start.set_up(text, 0).and_then(|start| Playthrough::of(&start)),
            None => Playthrough::of(&self.start),
        };
        Ok(State::new(game.raise()?, Some(owner)))
    }

    /// The game of a record.
    fn replay(&self, catalogue: &Catalogue, owner: Py<PyAny>, text: &str) -> PyResult<State> {
        let record = Record::parse(text.trim_start_matches('\u{feff}')).raise()?;
        let spec = self.start.spec();
        if record.entry != spec
            && catalogue.registry().open(&record.entry, 0).raise()?.spec() != spec
        {
            return Err(Error::input(format!("it is a game of {}, not of {spec}", record.entry)))
                .raise();
        }
        let mut state = self.state(owner, record.from.as_deref())?;
        for (number, action) in (1..).zip(&record.actions) {
            state.game.play(action).map_err(|error| error.at(format!("move {number}"))).raise()?;
        }
        Ok(state)
    }

    /// The text of a fresh position of a puzzle.
    fn deal(&self, catalogue: &Catalogue, difficulty: u8, seed: u64) -> PyResult<String> {
        let Verbs::Puzzle(puzzle) = self.start.position().verbs() else {
            return Err(Error::input(format!("{} is not a puzzle", self.start.title()))).raise();
        };
        catalogue.guard(&Default::default(), |_| Ok(puzzle.deal(difficulty, seed))).raise()
    }

    /// The next of the dealer's seeds.
    fn fresh_seed(&self) -> u64 {
        self.dealer.lock().unwrap_or_else(PoisonError::into_inner).bits()
    }
}
