//! The [`Maker`] trait.

use crate::scene::{Part, Scene};
use crate::{Error, Result, Rng, Value};

/// Parameters and a seed become text, a picture or sound.
pub trait Maker: Send + Sync {
    /// Makes one work. Long work tells `progress` how many steps it has done, and ends with its error.
    fn make(&self, rng: &mut Rng, progress: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>>;
}

/// What a [`Maker`] has made.
pub trait Work: Send + Sync {
    /// The work as lines of text.
    fn text(&self) -> String;

    /// Facts about it, by name.
    fn values(&self) -> Vec<(String, Value)>;

    /// The number of stages in which its making can be watched. The last is the finished work.
    fn stages(&self) -> usize {
        1
    }

    /// How it looks and sounds at a stage, counted from 0.
    fn scene(&self, stage: usize) -> Scene;

    /// For a work that runs in time, such as a film or a tune, the second at which each stage begins.
    /// Its sound is that of the last stage.
    fn moments(&self) -> Vec<f64> {
        Vec::new()
    }

    /// For a work that is meant for paper, all its pages.
    fn pages(&self) -> Box<dyn Iterator<Item = Part> + '_> {
        Box::new(std::iter::empty())
    }

    /// The extensions of the files that it writes itself. Front ends add text, pictures and sound.
    fn formats(&self) -> &'static [&'static str] {
        &[]
    }

    /// The file with one of those extensions.
    fn file(&self, format: &str) -> Result<Vec<u8>> {
        Err(Error::unknown("format", format, self.formats()))
    }
}
