//! Watching a search: the events that it gives off, and the bounded record of them.

mod document;
mod dot;
mod outline;
mod recorder;

pub use document::{Node, Step, Trace};
pub use recorder::{Describe, Recorder};
use serde::Serialize;

/// Why a node got its value, or what happened to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Why {
    /// The search arrived at it.
    Entered,
    /// The game is over there.
    Final,
    /// The search looked no further, and evaluated it.
    Evaluated,
    /// Its value came up from its children.
    BackedUp,
    /// One child was enough to show that play avoids it. Its value is a bound.
    Cutoff,
    /// The transposition table knew it.
    Table,
    /// Too little is still at stake to bring its value inside the window.
    Futile,
    /// A cut-off at its parent made it needless, or it lies beyond IDA*'s bound.
    Pruned,
    /// A selective search did not think it plausible.
    Implausible,
    /// A selective search left it out near the leaves, as too unlikely to reach the window.
    Hopeless,
    /// Its evaluation lies so far beyond the window that it was not searched.
    Ample,
    /// Even passing was good enough for its mover, so its actions were not searched.
    Passed,
    /// It repeats an earlier position, which is a draw.
    Repeated,
    /// A rule or an endgame table gave its value.
    Known,
    /// Best-first search chose it as the most significant leaf, and listed its actions.
    Significant,
    /// The attacker has no threat left there that could win.
    Exhausted,
    /// Proof-number search left it open for a node that now looks quicker to settle. Its value is the
    /// disproof number's share of both numbers.
    Postponed,
    /// A random playout began there.
    Playout,
    /// Monte Carlo search had proved its value.
    Proven,
    /// A path search put it on the frontier.
    Generated,
    /// A path search listed its successors.
    Expanded,
    /// A path search has another way to its position that is no dearer.
    Superseded,
    /// A depth-first search backed out of it.
    Abandoned,
    /// A depth-first search backed out of it, and may come there again by another way.
    Unmarked,
    /// IDA* began again at it. The step's value is the new bound.
    Restarted,
    /// It lies on the path that was found.
    Solution,
    /// It is a problem solved by solving any one of its children.
    Alternatives,
    /// It is a problem solved by solving all of its children.
    Reduced,
    /// It is a problem solved in one move.
    Primitive,
}

impl Why {
    /// Whether the node was passed over, and so has no position or value.
    pub(crate) fn is_skipped(self) -> bool {
        matches!(self, Self::Pruned | Self::Implausible | Self::Hopeless)
    }
}

/// Something that a search over states `S` and actions `A` has done.
///
/// Tree searches move a cursor with `Root`, `Enter` and `Leave`. Path searches give their nodes
/// numbers of their own, with 0 for the start. Values and windows are always for the root's mover.
#[derive(Debug)]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Event<'a, S, A> {
    /// A new pass starts at the root, `state`. A pass that deepens drops the marks of the last.
    Root { state: &'a S, deepens: bool },
    /// The cursor moves by `action` from `parent` to `child`.
    Enter { parent: &'a S, action: A, child: &'a S, window: Option<(f64, f64)> },
    /// The cursor's node has this `value`, and the cursor moves back up.
    Leave { value: f64, why: Why },
    /// As `Leave`, for one sample of the node's `value`, of which the node keeps the mean.
    Sample { value: f64, why: Why },
    /// The cursor's node, `parent`, passes over `action`.
    Skip { parent: &'a S, action: A, why: Why },
    /// A path search reaches `state` as `node`, at cost `g`, with `h` to go. It comes `from` a node, by
    /// an action, with the state in which that is played. A number used before supersedes the older
    /// node, and a second node that comes from none is a goal to search backwards from.
    Generate {
        node: usize,
        from: Option<(usize, &'a S, A)>,
        state: &'a S,
        g: u64,
        h: u64,
        why: Why,
    },
    /// A path search begins again from its start, within a new `bound`.
    Restart { bound: u64 },
    /// Something happens to a path search's `node`.
    Mark { node: usize, why: Why },
}

/// Receives a search's events.
pub trait Tracer<S, A> {
    /// False if events are thrown away, so that searches need not make them.
    const ON: bool;

    /// Takes one event.
    fn record(&mut self, event: Event<'_, S, A>);

    /// Whether anything is kept of the cursor's children. If not, `Skip` events may be left out.
    fn keeps_children(&self) -> bool {
        Self::ON
    }

    /// Takes the event that `make` makes, which is not called when tracing is off.
    #[inline(always)]
    fn note<'a>(&mut self, make: impl FnOnce() -> Event<'a, S, A>)
    where
        S: 'a,
    {
        if Self::ON {
            self.record(make());
        }
    }
}

/// The tracer that costs nothing.
#[derive(Clone, Copy, Debug)]
pub struct Off;

impl<S, A> Tracer<S, A> for Off {
    const ON: bool = false;

    fn record(&mut self, _: Event<'_, S, A>) {}
}
