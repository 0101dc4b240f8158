//! Machines that learn, and the container in which anything learnt or worked out is stored.
//!
//! Trained [`Weights`] are those of an evaluation's terms, and perhaps a [`Network`] that adds what the terms miss.
//! [`fit`] improves both on positions that a game describes to a [`Lesson`].

mod career;
mod container;
mod fitting;
mod matchboxes;
mod network;
mod weights;

pub use career::Career;
pub use container::Label;
pub use fitting::{Aim, Fit, Lesson, Losses, Regime, Source, fit, losses};
pub use matchboxes::{Matchbox, Matchboxes};
pub use network::{Changes, Eye, Ground, Layout, Network, Sight};
pub use weights::{Subject, Weights};
