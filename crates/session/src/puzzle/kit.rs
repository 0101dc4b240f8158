//! How an entry says what its puzzle can do.

use std::sync::Arc;

use kempelen_core::{Edit, Files, Puzzle, Result};
use kempelen_search::paths::{Quest, Reach, reachable};

use super::follower::Follower;
use super::method::Solver;
use super::position::PuzzlePosition;
use super::{Method, Presentable, standard};
use crate::editor::{Editor, sketch};
use crate::position::downcast;
use crate::tool::Work;
use crate::{Faults, Offer, Position, Tool};

type AsFiles<P> = fn(&P) -> &dyn Files<<P as Puzzle>::State>;
type Refit<P> = fn(&P, Option<&str>) -> Result<Option<Box<dyn Position>>>;

/// A puzzle and what it offers.
pub struct PuzzleKit<P: Puzzle> {
    pub(super) puzzle: P,
    pub(super) offer: Offer,
    pub(super) editor: Option<Editor<P, P::State>>,
    pub(super) methods: Vec<(Method, Solver<P>)>,
    pub(super) files: Option<AsFiles<P>>,
    pub(super) refit: Option<Refit<P>>,
    pub(super) fallback: Option<&'static str>,
}

impl<P: Presentable> PuzzleKit<P> {
    /// A kit with the standard methods, of which A* is the default, and a census. The agent `best`
    /// follows the default method.
    pub fn new(puzzle: P) -> Self {
        let mut offer = Offer { seats: puzzle.seat_names(), ..Offer::default() };
        offer.roster.add(Follower::<P>::kind(), |values| Box::new(Follower::<P>::new(values)));
        let kit = Self {
            puzzle,
            offer,
            editor: None,
            methods: standard::methods(),
            files: None,
            refit: None,
            fallback: None,
        };
        let help = "count the positions that can be reached, and the moves to the farthest";
        kit.tool("census", &[], help, |puzzle, state, _, budget| {
            let Reach { positions, farthest } = reachable(&Quest::new(puzzle, state, budget))?;
            Ok(vec![("positions", positions.into()), ("farthest", farthest.into())])
        })
    }

    /// Adds a method, in place of any with the same name.
    #[must_use]
    pub fn method(mut self, method: Method, solver: Solver<P>) -> Self {
        match self.methods.iter_mut().find(|(other, _)| other.name == method.name) {
            Some(place) => *place = (method, solver),
            None => self.methods.push((method, solver)),
        }
        self
    }

    /// Takes away the method `name`.
    #[must_use]
    pub fn without(mut self, name: &str) -> Self {
        self.methods.retain(|(method, _)| method.name != name);
        self
    }

    /// Makes the method `name` the default.
    #[must_use]
    pub fn prefer(mut self, name: &str) -> Self {
        self.methods.sort_by_key(|(method, _)| method.name != name);
        self
    }

    /// Names a quick method for `best` to follow when the default runs out of its limits. Without one,
    /// `best` has no limit of time or nodes.
    #[must_use]
    pub fn fall_back_on(mut self, name: &'static str) -> Self {
        self.fallback = Some(name);
        self
    }

    /// Lets a position decide parameters that were left open, such as its size. `refit` gets the
    /// position's text, or `None` for the standard start, and returns another kit's start if this
    /// one does not suit.
    #[must_use]
    pub fn refitting(mut self, refit: Refit<P>) -> Self {
        self.refit = Some(refit);
        self
    }

    /// Reads and writes the puzzle's own files.
    #[must_use]
    pub fn with_files(mut self) -> Self
    where
        P: Files<P::State>,
    {
        self.offer.formats = self.puzzle.formats();
        self.files = Some(|puzzle| puzzle);
        self
    }

    /// Makes front ends begin in the editor, and run the method `name` from there.
    #[must_use]
    pub fn editor_runs(mut self, name: &'static str) -> Self {
        self.offer.editor_runs = Some(name);
        self
    }

    /// Declares that the rules can fail, and report to `faults` when they do.
    #[must_use]
    pub fn fallible(mut self, faults: Faults) -> Self {
        self.offer.faults = Some(faults);
        self
    }

    /// Offers the position editor.
    #[must_use]
    pub fn with_editor(mut self) -> Self
    where
        P: Edit<P::State>,
    {
        self.offer.brushes = self.puzzle.brushes();
        self.editor = Some(sketch::<P, _, P::Action>);
        self
    }

    /// Adds a tool, whose `work` gets as many arguments as `arguments` names.
    #[must_use]
    pub fn tool(
        mut self,
        name: &'static str,
        arguments: &'static [&'static str],
        help: &'static str,
        work: Work<P, P::State>,
    ) -> Self {
        let parts: fn(&dyn Position) -> (&P, &P::State) = |position| {
            let position = downcast::<PuzzlePosition<P>>(position);
            (&position.kit.puzzle, &position.state)
        };
        self.offer.tools.push(Tool::new((name, arguments, help), parts, work));
        self
    }

    /// The starting position, which is what an [`Entry`](crate::Entry) builds.
    pub fn start(self) -> Box<dyn Position> {
        Box::new(PuzzlePosition { state: self.puzzle.start(), spent: 0, kit: Arc::new(self) })
    }
}
