//! Matches between agents, what their results show, and the store that keeps their games.
//!
//! A [`Plan`] says what to play. An [`Event`] is a plan that has been checked, and gives [`Results`]
//! when it is run. Games come in sets, which share an opening and their luck while the seats go round.
//! On a puzzle or a model, a set is one instance, and each of its games is one agent's attempt.
//!
//! A [`Training`] improves an agent's weights by self-play, and tries each candidate in such a match.

mod event;
mod game;
mod heading;
mod ledger;
mod plan;
mod played;
mod referee;
mod results;
mod running;
mod schedule;
#[cfg(test)]
mod simulations;
mod starts;
mod stats;
mod store;
mod training;

pub use event::Event;
pub use heading::Heading;
pub use plan::Plan;
pub use played::Played;
pub use results::{Results, Standing, Test, Versus};
pub use running::{Glimpse, Run};
pub use schedule::Shard;
pub use starts::Opening;
pub use stats::{EloModel, Hypothesis, Sprt};
pub use store::Store;
pub use training::{Activity, Course, Gain, Learner, Recipe, Round, Stint, Training};
