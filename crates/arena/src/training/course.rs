//! What a training is, and what it has come to. The fields are the keys of the JSON.

use std::str::FromStr;

use kempelen_core::Error;
use serde::{Deserialize, Serialize};

use crate::Results;

/// What is learnt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Learner {
    /// The weights of the named terms.
    Terms,
    /// Those, and a network that adds what they miss.
    Network,
    /// Which actions a search will favour.
    Patterns,
}

impl Learner {
    const ALL: [Self; 3] = [Self::Terms, Self::Network, Self::Patterns];

    /// What people call it.
    pub fn name(self) -> &'static str {
        ["terms", "network", "patterns"][self as usize]
    }
}

impl FromStr for Learner {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| Error::unknown("learner", text, &Self::ALL.map(Self::name)))
    }
}

/// What decides a training's games and weights. What is left out is the game's usual.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recipe {
    /// The game's spec. Several of one entry are played in turn, and candidates are tried on the first.
    pub games: Vec<String>,
    /// See [`Learner`].
    pub learner: Option<Learner>,
    /// The weights to begin from: what `weights=` takes, or `zero`. Usually `none`.
    pub start: Option<String>,
    /// The agent that plays itself, without its `weights=`.
    pub agent: Option<String>,
    /// Decides everything random.
    pub seed: u64,
}

/// How one set of weights did against another. The interval is a 95% one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gain {
    /// The games of the match.
    pub games: u64,
    /// Its points a game, a draw being half.
    pub score: f64,
    /// Its lead.
    pub elo: f64,
    /// The low end of that lead's interval.
    pub elo_low: f64,
    /// The high end.
    pub elo_high: f64,
}

impl Gain {
    pub(super) fn of(results: &Results) -> Option<Self> {
        let (games, crate::Standing { score, elo, elo_low, elo_high, .. }) =
            (results.games, results.agents[0].clone());
        (games > 0).then_some(Self { games, score, elo, elo_low, elo_high })
    }
}

/// Some self-play, a fit, and the trial of the candidate that it made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// The games of self-play in it and before it.
    pub games: u64,
    /// The candidate's loss, on games that are never learnt from.
    pub loss: Option<f64>,
    /// That of its terms alone.
    pub terms_loss: Option<f64>,
    /// How it did against the champion.
    pub trial: Gain,
    /// If it became the champion, which takes half the points in both matches: how it did against the starting weights.
    pub gain: Option<Gain>,
    /// Its [watched](Course::watched) weights.
    pub weights: Vec<f32>,
}

/// A training so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Course {
    /// With nothing left out.
    pub recipe: Recipe,
    /// The games of self-play.
    pub games: u64,
    /// The positions that were searched in them.
    pub positions: u64,
    /// The time spent, over all its runs.
    pub seconds: f64,
    /// The names of the weights that are worth watching, each with its starting value.
    pub watched: Vec<(String, f32)>,
    /// The rounds that are finished.
    pub rounds: Vec<Round>,
}

impl Course {
    /// The round that made the champion, from 1. With 0 it is still the starting weights.
    pub fn champion(&self) -> usize {
        self.rounds.iter().rposition(|round| round.gain.is_some()).map_or(0, |index| index + 1)
    }

    /// How the champion did against the starting weights, if it is not those.
    pub fn gain(&self) -> Option<Gain> {
        self.rounds.iter().rev().find_map(|round| round.gain)
    }

    /// The games of self-play in the finished rounds.
    pub(super) fn learnt(&self) -> u64 {
        self.rounds.last().map_or(0, |round| round.games)
    }
}
