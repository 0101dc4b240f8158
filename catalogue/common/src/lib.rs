//! What is not particular to one family of the catalogue.

mod integrator;
mod notation;
mod processor;
pub mod sheets;
mod words;

pub use integrator::Integrator;
pub use notation::{find_action, key_of};
pub use processor::must_be_portable;
pub use words::{english, letters, own_words, plain, word_params};
