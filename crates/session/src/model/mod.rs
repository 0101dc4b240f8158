//! Models: the kit with which an entry offers one, the type-erased result, and running it.

mod bulk;
mod controls;
mod kit;
mod pilot;
mod plane;
mod position;
mod run;

pub use bulk::{Bulk, run_many};
use kempelen_core::{Chart, Effort, Input, Param, RealTime, Result, Survey};
pub use kit::{Advice, ModelKit};
pub use plane::PlaneVerbs;
pub use run::{Run, RunPlan, run};
pub(crate) use run::{measure, plots, thinned, verbs};

use crate::Position;
use crate::position::Sealed;

/// The action that takes one step with every control at its default.
pub(crate) const NEXT: &str = "next";

/// What can be asked of a model's position.
pub trait ModelVerbs: Sealed {
    /// What is set before each step.
    fn controls(&self) -> &[Param];
    /// See [`Model::narrowed`](kempelen_core::Model::narrowed).
    fn narrowed(&self) -> Option<Vec<Param>>;
    /// See [`Model::turn_name`](kempelen_core::Model::turn_name).
    fn turn_name(&self) -> Option<&'static str>;
    /// See [`Model::reads_lines`](kempelen_core::Model::reads_lines).
    fn reads_lines(&self) -> bool;
    /// The names of the quantities.
    fn quantities(&self) -> Vec<String>;
    /// Their present values.
    fn measure(&self) -> Vec<f64>;
    /// See [`Model::digits`](kempelen_core::Model::digits).
    fn digits(&self, quantity: usize) -> Option<String>;
    /// The plots that show a run.
    fn charts(&self) -> Vec<Chart>;
    /// The histograms that show many runs of at most so many steps.
    fn surveys(&self, steps: u64) -> Vec<Survey>;
    /// The number of steps in a standard run.
    fn horizon(&self) -> u64;
    /// How it is played against the clock, if it is.
    fn real_time(&self) -> Option<RealTime>;
    /// Whether it is played by clicking on its scene, as a game is.
    fn is_picked(&self) -> bool;
    /// What it can do besides, if it is a plane of cells.
    fn plane(&self) -> Option<&dyn PlaneVerbs>;
    /// The action that `input` asks for.
    fn steer(&self, input: &Input) -> String;
    /// The start of a run whose noise follows from `seed`, of `steps` steps or the standard number. A
    /// position that was given, and not dealt, is its own start.
    fn restart(&self, seed: u64, steps: Option<u64>) -> Box<dyn Running>;
    /// This position, to be run on for as long as the model allows.
    fn resume(&self) -> Box<dyn Running>;
}

/// A model's position that changes in place, which is much quicker than making each anew.
pub trait Running: Send + Sealed {
    /// It as it is now.
    fn position(&self) -> &dyn Position;
    /// A copy of that, to keep.
    fn snapshot(&self) -> Box<dyn Position>;
    /// It, once it is to change no more.
    fn into_position(self: Box<Self>) -> Box<dyn Position>;
    /// Takes so many steps with one group of controls, unless it ends first. Returns the group in its
    /// standard form, and how many were taken.
    fn advance(&mut self, action: &str, steps: u64, effort: &Effort<'_>) -> Result<(String, u64)>;
}
