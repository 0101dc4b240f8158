//! A position of a game or a puzzle, with OpenSpiel's names for its methods. `_native.pyi` documents them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use kempelen::core::scene::View;
use kempelen::core::{Error, Player, Result, Rng, Turn};
use kempelen::session::files::write_atomically;
use kempelen::session::{Playthrough, Verbs};
use numpy::{PyArray1, PyArray3};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString};

use crate::commands::format_of;
use crate::errors::Raise;
use crate::patience::patiently;
use crate::pictures;

/// OpenSpiel's numbers for chance, for the end, and for an action that has no number.
const CHANCE: i32 = -1;
const TERMINAL: i32 = -4;
const NO_NUMBER: i64 = -1;

/// A position of a game or a puzzle, with the actions that led to it.
#[pyclass(module = "kempelen")]
pub struct State {
    pub game: Playthrough,
    /// The package's game. An agent's state gets it a moment after it is made.
    owner: Option<Py<PyAny>>,
}

/// The number of `turn` for Python.
#[inline]
pub fn mover(turn: Turn) -> i32 {
    match turn {
        Turn::Player(player) => player.0.into(),
        Turn::Chance => CHANCE,
        Turn::Over => TERMINAL,
    }
}

impl State {
    pub fn new(game: Playthrough, owner: Option<Py<PyAny>>) -> Self {
        Self { game, owner }
    }

    /// Whether chance is to act, with too many outcomes to list. It then has the one action 0, which draws.
    #[inline]
    fn is_sampled(&self) -> bool {
        self.game.turn() == Turn::Chance && self.game.legal().is_err()
    }

    #[inline]
    fn legal(&self, player: Option<i32>) -> PyResult<&[u32]> {
        if player.is_some_and(|player| player != mover(self.game.turn())) {
            Ok(&[])
        } else if self.is_sampled() {
            Ok(&[0])
        } else {
            self.game.legal().raise()
        }
    }

    /// The seat with this number, or else the one to move.
    fn seat(&self, player: Option<i32>) -> PyResult<Player> {
        let seat = match player.map(usize::try_from) {
            Some(Ok(number)) => self.game.origin().seat(number),
            Some(Err(_)) => Err(Error::input("players are numbered from 0")),
            None => self
                .game
                .turn()
                .player()
                .ok_or_else(|| Error::input("no player is to move, so name one")),
        };
        seat.raise()
    }

    fn view(&self, player: Option<i32>) -> PyResult<View> {
        Ok(View::of(player.map(|_| self.seat(player)).transpose()?))
    }

    fn seats(&self) -> impl ExactSizeIterator<Item = Player> + use<> {
        (0..self.num_players() as u8).map(Player)
    }

    fn lacks(&self, what: &str) -> Error {
        Error::input(format!("{} has no {what}", self.game.origin().title()))
    }

    fn actions(&self) -> Result<Vec<String>> {
        Ok(self.game.session()?.history().map(|(_, action)| action.to_owned()).collect())
    }
}

/// Python keeps only the numbers up to 256 ready, and making the others would be most of a step's cost.
fn list_of<'py>(py: Python<'py>, numbers: &[u32]) -> PyResult<Bound<'py, PyList>> {
    static READY: PyOnceLock<Vec<Py<PyInt>>> = PyOnceLock::new();
    let ready = READY.get_or_init(py, || (0..8192).map(|it| PyInt::new(py, it).unbind()).collect());
    let int = |&number: &u32| match ready.get(number as usize) {
        Some(int) => int.bind(py).clone(),
        None => PyInt::new(py, number),
    };
    PyList::new(py, numbers.iter().map(int))
}

fn number(action: &Bound<'_, PyAny>) -> PyResult<u32> {
    action.extract().map_err(|error: PyErr| {
        match error.is_instance_of::<PyTypeError>(action.py()) {
            true => {
                PyTypeError::new_err(format!("an action is a number or a text, not {action:?}"))
            }
            false => {
                crate::errors::exception(Error::input(format!("action {action} is not legal")))
            }
        }
    })
}

#[pymethods]
impl State {
    fn get_game(&self, py: Python<'_>) -> Option<Py<PyAny>> {
        self.owner.as_ref().map(|owner| owner.clone_ref(py))
    }

    fn _adopt(&mut self, owner: Py<PyAny>) {
        self.owner = Some(owner);
    }

    fn _title(&self) -> &str {
        self.game.origin().title()
    }

    fn num_players(&self) -> usize {
        self.game.position().offer().seats.len()
    }

    fn num_distinct_actions(&self) -> PyResult<usize> {
        self.game
            .position()
            .offer()
            .action_numbers
            .ok_or_else(|| self.lacks("fixed numbers for its actions"))
            .raise()
    }

    fn current_player(&self) -> i32 {
        mover(self.game.turn())
    }

    fn is_terminal(&self) -> bool {
        self.game.turn() == Turn::Over
    }

    fn is_chance_node(&self) -> bool {
        self.game.turn() == Turn::Chance
    }

    fn is_player_node(&self) -> bool {
        self.game.turn().player().is_some()
    }

    fn is_simultaneous_node(&self) -> bool {
        false
    }

    #[pyo3(signature = (player=None))]
    fn legal_actions<'py>(
        &self,
        py: Python<'py>,
        player: Option<i32>,
    ) -> PyResult<Bound<'py, PyList>> {
        let legal = self.legal(player)?;
        if legal.is_sorted() {
            return list_of(py, legal);
        }
        let mut sorted = legal.to_vec();
        sorted.sort_unstable();
        list_of(py, &sorted)
    }

    #[pyo3(signature = (player=None))]
    fn legal_actions_mask<'py>(
        &self,
        py: Python<'py>,
        player: Option<i32>,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let legal = self.legal(player)?;
        let is_chance = self.is_chance_node() && !legal.is_empty();
        let mut mask = vec![0; if is_chance { legal.len() } else { self.num_distinct_actions()? }];
        legal.iter().for_each(|&number| mask[number as usize] = 1);
        Ok(PyArray1::from_vec(py, mask))
    }

    fn chance_outcomes(&self) -> PyResult<Vec<(u32, f64)>> {
        if self.is_sampled() { Ok(vec![(0, 1.0)]) } else { self.game.outcomes().raise() }
    }

    fn apply_action(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        if let Ok(text) = action.cast::<PyString>() {
            let is_over =
                self.is_terminal().then(|| Error::input("no action is legal: it is over"));
            return is_over
                .map_or(Ok(()), Err)
                .raise()
                .and_then(|()| self.game.play(text.to_str()?).raise());
        }
        match (number(action)?, &self.owner) {
            (0, Some(owner)) if self.is_sampled() => {
                let seed = owner.bind(action.py()).call_method0("_fresh_seed")?.extract()?;
                self.game.draw(&mut Rng::new(seed)).raise()
            }
            (number, _) => self.game.apply(number).raise(),
        }
    }

    fn play_chance(&mut self, seed: u64) -> PyResult<()> {
        let mut rng = Rng::new(seed);
        while self.is_chance_node() {
            self.game.draw(&mut rng).raise()?;
        }
        Ok(())
    }

    fn child(&self, action: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut child = self.clone(action.py());
        child.apply_action(action).map(|()| child)
    }

    fn clone(&self, py: Python<'_>) -> Self {
        Self { game: self.game.clone(), owner: self.get_game(py) }
    }

    fn returns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.seats().map(|seat| self.game.payoff(seat)))
    }

    fn rewards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.returns(py)
    }

    fn player_return(&self, player: i32) -> PyResult<f64> {
        Ok(self.game.payoff(self.seat(Some(player))?))
    }

    fn cost(&self) -> PyResult<f64> {
        let Verbs::Puzzle(puzzle) = self.game.position().verbs() else {
            return Err(self.lacks("costs")).raise();
        };
        Ok(puzzle.spent())
    }

    #[pyo3(signature = (first, second=None, /))]
    fn action_to_string(
        &self,
        first: &Bound<'_, PyAny>,
        second: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<String> {
        match number(second.unwrap_or(first))? {
            0 if self.is_sampled() => Ok("deal".into()),
            number => self.game.name(number).raise(),
        }
    }

    fn string_to_action(&self, text: &str) -> PyResult<u32> {
        self.game.number(text).raise()
    }

    /// The standard text of an agent's answer, which is a number or a text.
    fn _spell(&self, action: &Bound<'_, PyAny>) -> PyResult<String> {
        match action.cast::<PyString>() {
            Ok(text) => Ok(self.game.position().play(text.to_str()?.trim()).raise()?.0),
            Err(_) => self.game.name(number(action)?).raise(),
        }
    }

    fn history(&self) -> Vec<i64> {
        self.game.history().map(|number| number.map_or(NO_NUMBER, i64::from)).collect()
    }

    fn history_str(&self) -> PyResult<String> {
        Ok(self.actions().raise()?.join(" "))
    }

    fn move_number(&self) -> usize {
        self.game.ply()
    }

    #[pyo3(signature = (player=None))]
    fn observation_string(&self, player: Option<i32>) -> PyResult<String> {
        Ok(self.game.position().text(&View::of(Some(self.seat(player)?))))
    }

    #[pyo3(signature = (player=None))]
    fn information_state_string(&self, player: Option<i32>) -> PyResult<String> {
        self.game.knowledge(self.seat(player)?).raise()
    }

    #[pyo3(signature = (player=None))]
    fn observation_tensor<'py>(
        &self,
        py: Python<'py>,
        player: Option<i32>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let shape = self.game.position().offer().tensor_shape.as_ref();
        let mut values =
            vec![0.0; shape.ok_or_else(|| self.lacks("tensor")).raise()?.iter().product()];
        self.game.observe(self.seat(player)?, &mut values).raise()?;
        Ok(PyArray1::from_vec(py, values))
    }

    #[pyo3(signature = (player=None))]
    fn information_state_tensor<'py>(
        &self,
        py: Python<'py>,
        player: Option<i32>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        self.observation_tensor(py, player)
    }

    fn serialize(&self) -> PyResult<String> {
        Ok(pictures::record(&self.game.session().raise()?).to_json())
    }

    #[pyo3(signature = (player=None))]
    fn render(&self, player: Option<i32>) -> PyResult<String> {
        Ok(pictures::characters(&self.game.session().raise()?, &self.view(player)?))
    }

    #[pyo3(signature = (player=None))]
    fn svg(&self, player: Option<i32>) -> PyResult<String> {
        pictures::svg(&self.game.session().raise()?, &self.view(player)?)
    }

    fn _pixels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        pictures::pixels(py, &self.game.session().raise()?, &View::default())
    }

    #[pyo3(signature = (path, player=None))]
    fn save(&self, py: Python<'_>, path: PathBuf, player: Option<i32>) -> PyResult<()> {
        let (session, view) = (self.game.session().raise()?, self.view(player)?);
        patiently(py, move |cancel| {
            write_atomically(
                &path,
                &pictures::file(&session, &view, &format_of(&path), &|| cancel.check())?,
            )
        })
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None)
    }

    fn __str__(&self) -> String {
        self.game.position().text(&View::default())
    }

    fn __repr__(&self) -> String {
        format!("<State of {}: {}>", self._title(), self.__str__())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.origin().spec() == other.game.origin().spec() && self.__str__() == other.__str__()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.__str__().hash(&mut hasher);
        hasher.finish()
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.clone(py)
    }

    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone(py)
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<(Py<PyAny>, (String,))> {
        let owner = self.get_game(py).unwrap_or_else(|| py.None());
        Ok((owner.getattr(py, "deserialize_state")?, (self.serialize()?,)))
    }
}
