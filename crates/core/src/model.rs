//! The [`Model`] trait.

use std::time::Duration;

use crate::scene::{Choice, Hue, Point, Scene};
use crate::{Param, Result, Rng, Values};

/// A plot of some of a model's quantities against another, over the whole run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    /// The heading.
    pub title: String,
    /// The curves: a name, and the indices of the quantities along x and along y.
    pub curves: Vec<(String, usize, usize)>,
    /// The colours of the first curves, where they count things that have one.
    pub hues: Vec<Hue>,
    /// What the x axis measures.
    pub x_label: String,
    /// What the y axis measures.
    pub y_label: String,
}

/// A histogram of how runs end.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// The heading.
    pub title: String,
    /// The index of the quantity, which takes whole values.
    pub quantity: usize,
    /// What is expected, where that is known.
    pub theory: Option<Theory>,
}

/// How likely each value of a quantity is.
#[derive(Clone, Debug, PartialEq)]
pub struct Theory {
    /// What kind of theory it is.
    pub name: &'static str,
    /// The probability of 0, of 1, and so on.
    pub odds: Vec<f64>,
}

impl Theory {
    /// Its mean and its variance.
    pub fn moments(&self) -> (f64, f64) {
        let expected = |of: &dyn Fn(f64) -> f64| {
            (0..).zip(&self.odds).map(|(value, odds)| of(f64::from(value)) * odds).sum::<f64>()
        };
        let mean = expected(&|value| value);
        (mean, expected(&|value| (value - mean) * (value - mean)))
    }
}

/// How a model is played against the clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RealTime {
    /// The time of one step.
    pub step: Duration,
    /// The keys that it reads, each with what it does. A key is `up`, `down`, `left`, `right`, or
    /// a lower-case letter.
    pub keys: Vec<(&'static str, &'static str)>,
    /// What the pointer does, if it is read.
    pub pointer: Option<&'static str>,
}

impl RealTime {
    /// For a model that is only watched, and takes so many steps in a second.
    pub fn watched(steps: u32) -> Self {
        Self { step: Duration::from_secs(1) / steps, keys: Vec::new(), pointer: None }
    }

    /// Whether it reads neither keys nor the pointer.
    pub fn is_watched(&self) -> bool {
        self.keys.is_empty() && self.pointer.is_none()
    }
}

/// What a person is doing at one moment of real-time play.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The keys that are held down.
    pub keys: Vec<String>,
    /// Where the pointer is, as shares of the width and height of the scene's first part.
    pub pointer: Option<Point>,
}

impl Input {
    /// Whether `key` is held down.
    pub fn holds(&self, key: &str) -> bool {
        self.keys.iter().any(|held| held == key)
    }
}

/// A state that advances in steps, from typed controls and seeded noise.
pub trait Model: Send + Sync + 'static {
    /// Everything that changes.
    type State: Clone + Send + Sync;

    /// The state before the first step.
    fn start(&self, rng: &mut Rng) -> Self::State;

    /// What is set before each step, in order. Every control has a default.
    fn controls(&self) -> &[Param];

    /// The same controls with the ranges and the defaults that they have in `state`, if those depend on it.
    /// A step with these defaults is never refused.
    fn narrowed(&self, _state: &Self::State) -> Option<Vec<Param>> {
        None
    }

    /// For a model that is played a decision at a time: what its button says, such as `end the year`.
    fn turn_name(&self) -> Option<&'static str> {
        None
    }

    /// Whether its one control is a line of words, which may have spaces and commas.
    fn reads_lines(&self) -> bool {
        false
    }

    /// The number of steps in a standard run.
    fn horizon(&self) -> u64;

    /// Advances one step. Controls that do not go together are refused here, and a model that diverges
    /// fails and says so.
    fn step(&self, state: &mut Self::State, controls: &Values, rng: &mut Rng) -> Result<()>;

    /// Why the run cannot go on, if it has ended by itself.
    fn ended(&self, state: &Self::State) -> Option<String>;

    /// The names of the quantities. One called `score` is what an autopilot makes large.
    fn quantities(&self) -> Vec<String>;

    /// The quantities in `state`, in that order. All are finite.
    fn measure(&self, state: &Self::State) -> Vec<f64>;

    /// What else a player can see and needs, for programs that read the position as text. No value has a space.
    fn facts(&self, _state: &Self::State) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// All the digits of the quantity with this index, if it is a count that can outgrow an `f64`.
    fn digits(&self, _state: &Self::State, _quantity: usize) -> Option<String> {
        None
    }

    /// The histograms that show many runs of at most `steps` steps.
    fn surveys(&self, _steps: u64) -> Vec<Survey> {
        Vec::new()
    }

    /// For a model that is played by clicking on its scene: every group of controls that can be given.
    fn choices(&self, _state: &Self::State) -> Option<Vec<Choice>> {
        None
    }

    /// The plots that show a run, the most telling first.
    fn charts(&self) -> Vec<Chart>;

    /// The present state, to be shown beside the charts.
    fn scene(&self, state: &Self::State) -> Scene;

    /// For a model that is played by clicking or by turns: what happened in the last step, as pictures that are shown
    /// one after another before the scene, at [`PRELUDE_PACE`](Scene::PRELUDE_PACE).
    fn prelude(&self, _state: &Self::State) -> Vec<Scene> {
        Vec::new()
    }

    /// How it is played against the clock, if it is.
    fn real_time(&self) -> Option<RealTime> {
        None
    }

    /// In real time, the value of each control that `input` asks for. None leaves the defaults.
    fn steer(&self, _state: &Self::State, _input: &Input) -> Vec<String> {
        Vec::new()
    }
}
