//! How games and puzzles meet people: as text, as a scene, in files, and in an editor.

use crate::scene::{Mark, Pick, Scene, Spot, View};
use crate::{Error, Player, Result};

/// Positions `S` and actions `A` as text. This is the boundary at which input is checked.
pub trait Notation<S, A> {
    /// What the seats are called, in order.
    fn seat_names(&self) -> Vec<String>;

    /// The position on one line, which [`parse_position`](Self::parse_position) reads back.
    fn position_text(&self, state: &S) -> String;

    /// Reads a position, refusing one that the rules cannot go on from.
    fn parse_position(&self, text: &str) -> Result<S>;

    /// The action as one word, unique among those legal in `state`.
    fn action_text(&self, state: &S, action: A) -> String;

    /// Reads an action in a position that is not over, or says why it is not legal there. `text`
    /// is trimmed. The reason must not give away anything hidden from the mover.
    fn parse_action(&self, state: &S, text: &str) -> Result<A>;

    /// Why a finished game ended as it did, as a clause such as "three in a row".
    fn reason(&self, state: &S) -> String;

    /// The action as people write it, where that differs from its text. It must parse too.
    fn action_label(&self, _state: &S, _action: A) -> Option<String> {
        None
    }

    /// The number that a score sheet gives the next action, where both players' share one.
    fn move_number(&self, _state: &S) -> Option<u32> {
        None
    }

    /// The name of the opening that has just this position.
    fn opening(&self, _state: &S) -> Option<String> {
        None
    }

    /// The exercise that a position's text sets besides, if it is a line of a test suite.
    fn exercise(&self, _text: &str) -> Result<Option<Exercise>> {
        Ok(None)
    }
}

/// What a test suite expects in a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exercise {
    /// What the suite calls it.
    pub id: Option<String>,
    /// The right actions. With none, any is right that is not to be avoided.
    pub best: Vec<String>,
    /// The wrong actions.
    pub avoid: Vec<String>,
}

impl Exercise {
    /// Whether `action` solves it.
    pub fn is_solved_by(&self, action: &String) -> bool {
        (self.best.is_empty() || self.best.contains(action)) && !self.avoid.contains(action)
    }
}

/// Marks that can be laid over a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Overlay {
    /// What asks for it.
    pub name: &'static str,
    /// What it shows.
    pub help: &'static str,
}

/// Positions `S` as scenes, and actions `A` as the picks that make them.
pub trait Draw<S, A> {
    /// What `view` shows of `state`.
    fn scene(&self, state: &S, view: &View) -> Scene;

    /// The picks that make `action`. No legal action's picks may begin another's.
    fn picks(&self, state: &S, action: A) -> Vec<Pick>;

    /// The action that front ends play for `mover` without asking, when it is the only one.
    fn formality(&self, _state: &S, _mover: Player) -> Option<A> {
        None
    }

    /// The overlays that have names.
    fn overlays(&self) -> &'static [Overlay] {
        &[]
    }

    /// What else may ask for an overlay, such as `a formula`.
    fn other_overlays(&self) -> Option<&'static str> {
        None
    }

    /// The marks of an overlay. `text` is one of the names as it is listed, or else one of [the others](Self::other_overlays).
    fn overlay(&self, _state: &S, _text: &str) -> Result<Vec<(Spot, Mark)>> {
        Err(Error::input("this entry has no overlays"))
    }

    /// Where the traveller is and what that place is called, in a puzzle in which nothing else moves.
    /// Searches of such a puzzle are shown on its board.
    fn whereabouts(&self, _state: &S) -> Option<(Spot, String)> {
        None
    }
}

/// Files that each hold one position `S`, in the entry's own formats.
pub trait Files<S> {
    /// Reads a file of any format that it knows.
    fn read(&self, bytes: &[u8]) -> Result<S>;

    /// The extensions of the files that it writes.
    fn formats(&self) -> &'static [&'static str];

    /// The file with one of those extensions.
    fn write(&self, state: &S, format: &str) -> Result<Vec<u8>>;

    /// The position that a line of a scenario file poses on the board of `state`. `None` for a heading.
    fn problem(&self, _state: &S, _line: &str) -> Result<Option<S>> {
        Err(Error::input("this entry has no scenario files"))
    }
}

/// One tool of a position editor.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Brush {
    /// What it is called, unique among the entry's brushes.
    pub name: String,
    /// The key that chooses it.
    pub key: char,
    /// Whether it is used on a spot, and not on the position as a whole.
    pub needs_spot: bool,
}

impl Brush {
    /// A brush that is used on a spot.
    pub fn for_spots(name: impl Into<String>, key: char) -> Self {
        Self { name: name.into(), key, needs_spot: true }
    }

    /// A brush that changes the position as a whole.
    pub fn for_all(name: impl Into<String>, key: char) -> Self {
        Self { needs_spot: false, ..Self::for_spots(name, key) }
    }
}

/// Setting up positions `S` by hand.
pub trait Edit<S> {
    /// The tools.
    fn brushes(&self) -> Vec<Brush>;

    /// Uses the brush with index `brush`, on a spot of the scene if it needs one. The draft may come
    /// to break the rules: it is only drawn, and written as text for [`Notation`] to check.
    fn edit(&self, draft: &mut S, brush: usize, spot: Option<Spot>);
}
