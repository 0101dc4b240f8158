//! A position of any entry, with its type erased.

use std::any::Any;

use kempelen_core::scene::{Choice, Mark, Pick, Scene, Spot, View};
use kempelen_core::{Brush, Error, Exercise, Overlay, Pace, Player, Result, Rng, Turn};
use kempelen_search::Cancel;

use crate::editor::no_editor;
use crate::numbered::Numbered;
use crate::{Faults, GameVerbs, ModelVerbs, Odds, PuzzleVerbs, Roster, Sketch, Stroke, Tool};

/// What an entry offers with the parameters that it was given.
#[derive(Default)]
#[non_exhaustive]
pub struct Offer {
    /// What the seats are called.
    pub seats: Vec<String>,
    /// A game's largest payoff.
    pub stake: Option<f64>,
    /// Whether seats see less than the referee.
    pub hidden: bool,
    /// Whether they play against a house, so that their payoffs need not sum to zero.
    pub house: bool,
    /// Its agents.
    pub roster: Roster,
    /// Its own tools.
    pub tools: Vec<Tool>,
    /// Its way of setting exact odds beside simulated ones.
    pub odds: Option<Odds>,
    /// The tools of its position editor.
    pub brushes: Vec<Brush>,
    /// For a puzzle that is first drawn and then watched: the method that its editor runs.
    pub editor_runs: Option<&'static str>,
    /// The extensions of the files that it writes itself.
    pub formats: &'static [&'static str],
    /// The overlays that have names.
    pub overlays: Vec<Overlay>,
    /// What else may ask for one, such as `a formula`.
    pub other_overlays: Option<&'static str>,
    /// Whether perft goes on through draws by repetition, move count or material.
    pub counts_past_draws: bool,
    /// Whether it is solved by a [post-mortem](crate::GameKit::post_mortem).
    pub has_post_mortem: bool,
    /// Games to play through.
    pub examples: Vec<Example>,
    /// Whether chance acts once the players have begun.
    pub chance: bool,
    /// The dimensions of a game's [observation](kempelen_core::Tensor), if it has one.
    pub tensor_shape: Option<Vec<usize>>,
    /// How many numbers its players' actions have, if it numbers them.
    pub action_numbers: Option<usize>,
    pub(crate) faults: Option<Faults>,
}

impl Offer {
    /// Does `work` under [`Faults::guard`], if the rules can fail.
    pub(crate) fn guard<T>(
        &self,
        cancel: &Cancel,
        work: impl FnOnce(&Cancel) -> Result<T>,
    ) -> Result<T> {
        match &self.faults {
            Some(faults) => faults.guard(cancel, work),
            None => work(cancel),
        }
    }

    /// The same, for work that is too short to be cancelled.
    #[inline]
    pub(crate) fn check<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        match &self.faults {
            Some(faults) => faults.watch(&Cancel::default(), |_| work()),
            None => work(),
        }
    }
}

/// A game that is worth seeing, from the standard start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Example {
    /// What asks for it.
    pub name: &'static str,
    /// Who played, and when.
    pub title: &'static str,
    /// Its actions, with spaces between.
    pub actions: &'static str,
}

/// How something ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// What each seat gets: 1 for a solved puzzle, and a model's score or 0.
    pub payoffs: Vec<f64>,
    /// Why, as a clause.
    pub reason: String,
}

/// What only one kind of entry can do.
#[non_exhaustive]
pub enum Verbs<'a> {
    /// A game's.
    Game(&'a dyn GameVerbs),
    /// A puzzle's.
    Puzzle(&'a dyn PuzzleVerbs),
    /// A model's.
    Model(&'a dyn ModelVerbs),
}

impl<'a> Verbs<'a> {
    /// A plane's, if it is a model of that kind.
    pub fn plane(self) -> Option<&'a dyn crate::PlaneVerbs> {
        if let Self::Model(model) = self { model.plane() } else { None }
    }
}

/// Keeps [`Position`] free to grow: only this crate's kits implement it.
pub trait Sealed {
    /// A copy that changes in place, if it is a game's or a puzzle's position.
    fn numbered(&self) -> Option<Box<dyn Numbered>> {
        None
    }
}

/// A state together with its rules. Actions cross this boundary as text.
pub trait Position: Any + Send + Sync + Sealed {
    /// What the entry offers.
    fn offer(&self) -> &Offer;

    /// What this kind of entry can do besides.
    fn verbs(&self) -> Verbs<'_>;

    /// Another position under the same rules: the one that `text` gives, or else the start.
    /// `seed` decides a model's noise.
    fn set_up(&self, text: Option<&str>, seed: u64) -> Result<Box<dyn Position>>;

    /// Who acts.
    fn turn(&self) -> Turn;

    /// The position in the entry's notation, as `view` knows it.
    fn text(&self, view: &View) -> String;

    /// The legal actions with their picks, and whether they are all listed.
    fn choices(&self) -> (Vec<Choice>, bool);

    /// The action in its standard form and the position after it, or why it is not legal.
    fn play(&self, action: &str) -> Result<(String, Box<dyn Position>)>;

    /// A random action, for a player or for chance. `None` if there is none.
    fn sample(&self, rng: &mut Rng) -> Option<String>;

    /// See [`Chance::luck`](kempelen_core::Chance::luck).
    fn luck(&self) -> Option<u64> {
        None
    }

    /// How it ended, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// The picture, without choices or marks of the last turn.
    fn scene(&self, view: &View) -> Scene;

    /// See [`Model::prelude`](kempelen_core::Model::prelude).
    fn prelude(&self) -> Vec<Scene> {
        Vec::new()
    }

    /// The picks that make a legal `action`.
    fn picks(&self, action: &str) -> Vec<Pick>;

    /// This position after some edits, as the referee sees it.
    fn sketch(&self, _strokes: &[Stroke]) -> Result<Sketch> {
        Err(no_editor())
    }

    /// The position in a file of the entry's own. `None` if it has no such files.
    fn load(&self, _bytes: &[u8]) -> Option<Result<Box<dyn Position>>> {
        None
    }

    /// The position that a line of a scenario file poses on this board. `None` for a heading.
    fn problem(&self, _line: &str) -> Result<Option<Box<dyn Position>>> {
        Err(Error::input("this entry has no scenario files"))
    }

    /// This position as a file. `None` unless `format` is one of the [`Offer`]'s.
    fn file(&self, _format: &str) -> Option<Result<Vec<u8>>> {
        None
    }

    /// Whether `seat` learns of a legal `action` played here.
    fn sees(&self, _action: &str, _seat: Player) -> bool {
        true
    }

    /// The action that is played for a person who has no other.
    fn formality(&self) -> Option<String> {
        None
    }

    /// The only legal action, if there is just one.
    fn forced(&self) -> Option<String> {
        None
    }

    /// How many decisions the mover's time must cover.
    fn pace(&self) -> Pace {
        Pace { actions: 1, turns: 25 }
    }

    /// See [`Game::can_win`](kempelen_core::Game::can_win).
    fn can_win(&self, _seat: Player) -> bool {
        true
    }

    /// See [`Game::is_claimed`](kempelen_core::Game::is_claimed).
    fn is_claimed(&self) -> bool {
        false
    }

    /// See [`Game::amendments`](kempelen_core::Game::amendments).
    fn amendments(&self) -> Vec<Choice> {
        Vec::new()
    }

    /// A legal `action` as people write it, where that differs.
    fn label(&self, _action: &str) -> Option<String> {
        None
    }

    /// The number that a score sheet gives the next action, where both players' share one.
    fn move_number(&self) -> Option<u32> {
        None
    }

    /// The name of the opening that has just this position.
    fn opening(&self) -> Option<String> {
        None
    }

    /// The exercise that a line of a test suite sets.
    fn exercise(&self, _text: &str) -> Result<Option<Exercise>> {
        Ok(None)
    }

    /// The marks of an overlay.
    fn overlay(&self, _text: &str) -> Result<Vec<(Spot, Mark)>> {
        Err(Error::input("this entry has no overlays"))
    }
}

/// The concrete position behind a trait object. Kits use it on positions that they made.
pub(crate) fn downcast<P: Position>(position: &dyn Position) -> &P {
    (position as &dyn Any)
        .downcast_ref()
        .expect("an entry's agents and tools get its own positions")
}
