//! What an entry is written against: the traits for games, puzzles, models and makers, typed
//! parameters, the seeded random source, and the declarative [`scene`].
//!
//! ```
//! use kempelen_core::{Game, Player, Turn};
//!
//! /// Take one or two matches; whoever takes the last one wins.
//! struct Matches;
//!
//! impl Game for Matches {
//!     type State = (u8, Player);
//!     type Action = u8;
//!
//!     fn start(&self) -> Self::State {
//!         (7, Player(0))
//!     }
//!     fn turn(&self, &(left, mover): &Self::State) -> Turn {
//!         if left == 0 { Turn::Over } else { Turn::Player(mover) }
//!     }
//!     fn actions(&self, &(left, _): &Self::State, out: &mut Vec<u8>) {
//!         out.extend(1..=left.min(2));
//!     }
//!     fn apply(&self, state: &mut Self::State, taken: u8) {
//!         *state = (state.0 - taken, state.1.other());
//!     }
//!     fn payoff(&self, &(_, mover): &Self::State, player: Player) -> f32 {
//!         if player == mover { -1.0 } else { 1.0 }
//!     }
//! }
//!
//! assert_eq!(Matches.child(&Matches.start(), 2), (5, Player(1)));
//! ```

mod error;
mod game;
mod judge;
mod maker;
mod model;
mod numbers;
mod params;
mod plane;
mod present;
mod processor;
mod puzzle;
mod rng;
pub mod scene;

pub use error::{Cause, Error, Result, brief, quoted};
pub use game::{Chance, Game, Hashing, Hidden, Pace, Player, Sampling, Shape, Tensor, Turn};
pub use judge::{Evaluate, Plausible, Scale, Solvable, Term};
pub use maker::{Maker, Work};
pub use model::{Chart, Input, Model, RealTime, Survey, Theory};
pub use numbers::{figure, gcd, grouped, ones};
pub use params::{Enclosure, FromValue, Param, ParamKind, Spec, Value, Values, parse_duration};
pub use plane::{Area, Effort, Plane, Shade, Window};
pub use present::{Brush, Draw, Edit, Exercise, Files, Notation, Overlay};
pub use processor::must_be_portable;
#[doc(hidden)]
pub use processor::prefetch;
pub use puzzle::{Cost, Heuristic, Puzzle};
pub use rng::{Rng, mix};
