//! What is not particular to one family of the catalogue.

mod integrator;
mod notation;
mod optimiser;
pub mod sheets;
mod sketch;
mod template;
mod words;

pub use integrator::{Integrator, crossing};
pub use notation::{find_action, key_of, number_in};
pub use optimiser::{Knob, Summit, climb};
pub use sketch::Sketch;
pub use template::{Piece, pieces};
pub use words::{english, letters, own_words, plain, word_params};
