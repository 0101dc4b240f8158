//! The players: an evaluation, a planner of whole turns, the search over plans, and the baseline.

mod appraisal;
mod best;
mod evaluation;
mod features;
mod greedy;
mod learning;
mod planner;
mod turns;
mod weights;

pub use best::Best;
pub use greedy::Greedy;
pub use weights::Weights;
