//! Games: the kit with which an entry offers one, and the type-erased result.

mod equilibrium;
mod features;
mod kit;
mod matchbox;
mod numbered;
mod perfect;
mod position;
mod pupil;
mod searchers;
mod solvers;
mod strategy;
mod syllabus;
mod worths;

pub use features::{Features, Moment, Rehearsal, Remark};
use kempelen_core::{Draw, Game, Notation, Player, Result, Sampling, Term};
use kempelen_search::Budget;
use kempelen_search::exact::Solution;
use kempelen_search::trace::Trace;
pub use kit::GameKit;
pub use strategy::{Situation, Strategy};
pub use syllabus::{Stock, Syllabus};
pub use worths::Worths;

/// The least that a game needs to be played in a front end.
pub trait Playable:
    Sampling
    + Notation<<Self as Game>::State, <Self as Game>::Action>
    + Draw<<Self as Game>::State, <Self as Game>::Action>
{
}

impl<G: Sampling + Notation<G::State, G::Action> + Draw<G::State, G::Action>> Playable for G {}

/// An exact solution in the entry's notation, and the search behind it if that was asked for.
pub type GameSolution = (Solution<String>, Option<Trace>);

/// What can be asked of a game's position.
pub trait GameVerbs: crate::position::Sealed {
    /// The number of sequences of exactly `depth` actions. `progress` hears a count of nodes.
    fn perft(&self, depth: u32, budget: &Budget, progress: &(dyn Fn(u64) + Sync)) -> Result<u64>;

    /// Plays uniformly random games until the budget, which counts games, is spent. Returns how
    /// many were played, and how many actions they had. `progress` hears a count of games.
    fn playouts(&self, budget: &Budget, seed: u64, progress: &(dyn Fn(u64) + Sync)) -> (u64, u64);

    /// The value under best play, recording `trace` nodes. Without a `method` it uses the usual one, or for
    /// a trace the first that has a search to record. `progress` hears a count of nodes.
    fn solve(
        &self,
        method: Option<&str>,
        budget: &Budget,
        trace: Option<usize>,
        progress: &dyn Fn(u64),
    ) -> Result<GameSolution>;

    /// The same for a game with chance or secrets, whose value is an expectation. `None` if it has no
    /// such method.
    fn reckon(
        &self,
        method: Option<&str>,
        budget: &Budget,
        progress: &dyn Fn(u64),
    ) -> Option<Result<crate::Study>>;

    /// The names of the ways to solve it, the usual one first, each with how it works.
    fn methods(&self) -> Vec<(&'static str, &'static str)>;

    /// Whether one of them is a search that can be recorded.
    fn has_traced_solver(&self) -> bool;

    /// The evaluation for `seat` in named terms, with the points to one unit and the unit's name.
    /// `None` if the game has no evaluation, or if it would give away something hidden.
    fn terms(&self, seat: Player) -> Option<(Vec<Term>, kempelen_core::Scale)>;

    /// See [`Game::stake`].
    fn stake(&self) -> f64;

    /// Chance's actions with their probabilities. Empty unless chance is to act.
    fn outcomes(&self) -> Vec<(String, f64)>;

    /// The key by which searches remember the position, if the game has one.
    fn key(&self) -> Option<u64>;

    /// A position that `seat` cannot tell from this one, chosen by `seed`.
    fn imagine(&self, seat: Player, seed: u64) -> Box<dyn crate::Position>;

    /// What `seat` sees as a tensor: its shape and its values. `None` if the game offers none.
    fn tensor(&self, seat: Player) -> Option<(Vec<usize>, Vec<f32>)>;

    /// How the game is learnt, or why it cannot be.
    fn syllabus(&self) -> Result<Syllabus>;

    /// See [`Features::margin`].
    fn margin(&self) -> Option<i32>;

    /// Keeps a game that was played from the start, to be learnt from with its syllabus's `spread`.
    fn rehearsal(&self, remarks: &[Remark<'_>], spread: f32) -> Result<Box<dyn Rehearsal>>;
}
