//! How a game is learnt, and the weights that an agent may be given.

use kempelen_core::{Param, Result};
use kempelen_learn::{Regime, Subject, Weights};

use crate::files;

/// The weights that come with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stock {
    /// The strongest that it has.
    Trained,
    /// Its trained terms, with no network.
    Terms,
    /// What was written by hand.
    None,
}

impl Stock {
    /// What `weights=` calls them.
    pub const NAMES: &[&str] = &["trained", "terms", "none"];

    /// The one with this name. Any other value of `weights=` is a file.
    pub fn named(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|own| own.eq_ignore_ascii_case(name.trim()))?;
        Some([Self::Trained, Self::Terms, Self::None][index])
    }

    /// The parameter `weights` of an agent that can be given a file.
    pub fn param() -> Param {
        let help =
            "trained, terms (with no network), none (as written by hand), or a file from `train`";
        Param::path_or("weights", Self::NAMES, help)
    }

    /// This part of a game's `trained` weights, or else its `guesses`.
    pub fn of(self, trained: &Weights, guesses: impl FnOnce() -> Vec<f32>) -> Weights {
        match self {
            Self::Trained => trained.clone(),
            Self::Terms => Weights::of_terms(trained.terms.clone()),
            Self::None => Weights::of_terms(guesses()),
        }
    }
}

/// What a game has to learn, and the settings that suit it.
#[non_exhaustive]
pub struct Syllabus {
    /// What its files are for.
    pub subject: Subject,
    /// The weights that it comes with.
    pub stock: Box<dyn Fn(Stock) -> Weights + Send + Sync>,
    /// The terms' weights that are worth watching, by name and place.
    pub watched: Vec<(String, usize)>,
    /// Whether it learns which actions a search will favour, and not what positions are worth.
    pub is_policy: bool,
    /// The agent that plays itself. It takes `weights=`.
    pub agent: &'static str,
    /// The games of the first round.
    pub first_round: u64,
    /// The most actions that open a game by chance.
    pub opening: usize,
    /// How often a search is followed by a random action, which shows what mistakes cost.
    pub exploration: f64,
    /// A game is cut short once an expectation has twice in a row been this sure.
    pub sure: f32,
    /// The points in a unit of the agent's values.
    pub points: f32,
    /// See [`Aim::spread`](kempelen_learn::Aim::spread).
    pub spread: f32,
    /// How much of a position's target comes from how the game went on, and not from its own search.
    pub lambda: f32,
    /// The share of all games so far, the latest, that is learnt from.
    pub window: f64,
    /// How often a position is learnt from, on average.
    pub reuse: f64,
    /// See [`Regime`].
    pub regime: Regime,
}

impl Syllabus {
    /// The usual settings for an evaluation with so many `points` to a unit, and this `spread`.
    pub fn new(
        subject: Subject,
        (points, spread): (i32, i32),
        stock: impl Fn(Stock) -> Weights + Send + Sync + 'static,
    ) -> Self {
        let (points, spread) = (points as f32, spread as f32);
        Self {
            subject,
            stock: Box::new(stock),
            watched: Vec::new(),
            is_policy: false,
            agent: "best:nodes=500",
            first_round: 500,
            opening: 8,
            exploration: 0.0,
            sure: 0.99,
            points,
            spread,
            lambda: 0.8,
            window: 0.75,
            reuse: 8.0,
            regime: Regime {
                term_rate: 0.3,
                network_rate: 0.003,
                prior: 1000.0,
                gain: spread / 2.0,
                surprise: 2.0,
                families: &[],
            },
        }
    }

    /// The weights that a value of `weights=` stands for.
    pub fn weights(&self, name: &str) -> Result<Weights> {
        Stock::named(name).map_or_else(|| read(&self.subject, name), |it| Ok((self.stock)(it)))
    }
}

pub(super) fn read(subject: &Subject, path: &str) -> Result<Weights> {
    subject.unpack(&files::read(path.as_ref())?).map_err(|error| error.at(path))
}
