//! Searches that work on any [`Game`](kempelen_core::Game) or [`Puzzle`](kempelen_core::Puzzle).
//!
//! Every search takes a [`Budget`] and a [`Tracer`](trace::Tracer). With [`Off`](trace::Off)
//! tracing compiles away; with a [`Recorder`](trace::Recorder) the same nodes are visited and kept.
//!
//! | Module | Searches |
//! | --- | --- |
//! | [`textbook`] | minimax, alpha-beta, expectimax and max-n, written to be read |
//! | [`tuned`] | the alpha-beta that plays |
//! | [`mcts`] | Monte Carlo tree search, and its information-set form |
//! | [`exact`] | the solver, retrograde analysis, perft and the census |
//! | [`forcing`] | threat-space and proof-number search |
//! | [`matrix`] | mixed strategies for a table of payoffs |
//! | [`cfr`] | CFR+, for small games that hide something |
//! | [`paths`] | searches for puzzles, from depth-first to IDA* |

mod budget;
pub mod cfr;
pub mod exact;
pub mod forcing;
pub mod matrix;
pub mod mcts;
pub mod paths;
mod report;
mod score;
pub mod textbook;
pub mod trace;
pub mod tuned;

pub use budget::{Budget, Cancel, Meter, Purse, Stopped};
pub use report::{Line, Progress, Report};
pub use score::{DECISIVE, MOST_DEPTH};
