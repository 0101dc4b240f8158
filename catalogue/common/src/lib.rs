//! What is not particular to one family of the catalogue.

mod integrator;
mod processor;
mod words;

pub use integrator::Integrator;
pub use processor::must_be_portable;
pub use words::{english, letters, own_words, plain, word_params};
