//! Agents: what is on offer, how a spec chooses one, and how one spends its time.

mod kind;
mod memory;
mod recruit;
mod roster;
mod thinker;
mod visitor;

use std::time::Duration;

use kempelen_core::{Player, Result};
use kempelen_search::trace::Trace;
use kempelen_search::{Budget, Cancel, Progress, Report};
pub use kind::AgentKind;
pub use memory::{Lore, Memory};
pub use recruit::Recruit;
pub use roster::{Roster, STRENGTHS};
pub use thinker::{Clock, Request, Thinker};
pub use visitor::Question;
pub(crate) use visitor::Visitor;

use crate::{Outcome, Position, Session};

/// What an agent concluded.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// Its lines, in the entry's notation.
    pub report: Report<String>,
    /// The search behind them, if that was asked for and there was one.
    pub trace: Option<Trace>,
}

impl From<Report<String>> for Analysis {
    fn from(report: Report<String>) -> Self {
        Self { report, trace: None }
    }
}

/// One decision for an agent to make.
#[non_exhaustive]
pub struct Job<'a> {
    /// What it may spend. The time is this action's share of the turn.
    pub budget: Budget,
    /// All the time left for the turn, for an agent that plans a turn at once.
    pub turn_time: Option<Duration>,
    /// The mover's clock and its opponent's, for an agent that [keeps time](AgentKind::keeps_time).
    pub clocks: Option<[Clock; 2]>,
    /// Whether the action will be played, and is not just asked about.
    pub is_play: bool,
    /// Decides whatever it does at random.
    pub seed: u64,
    /// How many lines are wanted.
    pub lines: usize,
    /// How many nodes of the search to record, if any.
    pub trace: Option<usize>,
    /// Hears of progress.
    pub progress: Progress<'a, String>,
}

/// Evaluates `$search` with `$tracer` bound to a recorder that keeps `$most` nodes in the words of
/// `$describe`, or to no tracer if `$most` is `None`. Gives the result and the optional trace.
///
/// It is a macro because a closure cannot be generic in the tracer's type.
#[macro_export]
macro_rules! traced {
    ($most:expr, $describe:expr, |$tracer:ident| $search:expr) => {
        if let Some(most) = $most {
            let describe = $describe;
            let mut recorder = kempelen_search::trace::Recorder::new(describe, most);
            let $tracer = &mut recorder;
            ($search, Some(recorder.finish()))
        } else {
            let $tracer = &mut kempelen_search::trace::Off;
            ($search, None)
        }
    };
}

/// What an agent is told before a game.
pub(crate) struct Briefing<'a> {
    pub session: &'a Session,
    pub seat: Player,
    pub first: &'a dyn Position,
}

/// An agent for one game, with its type erased.
pub(crate) trait Agent: Send {
    /// Gets ready, before any clock runs.
    fn prepare(&mut self, _at: &Briefing<'_>, _cancel: &Cancel) -> Result<()> {
        Ok(())
    }

    /// Decides for the player to move.
    fn think(&mut self, position: &dyn Position, job: &mut Job<'_>) -> Result<Analysis>;

    /// Hears of an action that its seat saw played in `position`.
    fn observe(&mut self, _position: &dyn Position, _action: &str) {}

    /// Hears that there was an action which its seat did not see.
    fn miss(&mut self) {}

    /// Hears how the game ended.
    fn conclude(&mut self, _position: &dyn Position, _seat: Player, _outcome: &Outcome) {}
}

/// An agent that remembers nothing is just a function.
impl<F: Fn(&dyn Position, &mut Job<'_>) -> Result<Analysis> + Send> Agent for F {
    fn think(&mut self, position: &dyn Position, job: &mut Job<'_>) -> Result<Analysis> {
        self(position, job)
    }
}
