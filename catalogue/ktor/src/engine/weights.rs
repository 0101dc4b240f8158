//! What each feature is worth, in hundredths of a stone of final margin.

use std::sync::{Arc, LazyLock};

use kempelen_learn::Network;

use super::features::{Features, NAMES, PER_SIDE};
use super::learning::subject;
use crate::rules::{Power, Settings};

/// The shares of the board still empty for which weights are given. Between them they are interpolated.
pub const STAGES: [f32; 4] = [0.0, 0.15, 0.5, 1.0];
/// For each stage, there is a weight for each feature of each side, as that side sees it.
pub const TERMS: usize = STAGES.len() * 2 * PER_SIDE;
/// An interpolated weight is in eighths of a point.
pub const FINE: i32 = 8;

/// The terms' weights for every number of empty cells, as the side about to move sees them.
pub struct Table(Vec<Features>);

pub struct Weights {
    /// Those that stand alone.
    pub terms: Table,
    /// With the weights of the terms that it adds to.
    pub network: Option<(Arc<Network>, Table)>,
}

/// Where a weight is among the [`TERMS`].
pub fn place(stage: usize, side: usize, feature: usize) -> usize {
    (2 * stage + side) * PER_SIDE + feature
}

/// The first stage around `empty` cells, and how far it is from that to the next.
pub fn stage(empty: u32, size: usize) -> (usize, f32) {
    let share = empty as f32 / (size * size) as f32;
    let index = STAGES[1..STAGES.len() - 1].partition_point(|&stage| stage <= share);
    (index, (share - STAGES[index]) / (STAGES[index + 1] - STAGES[index]))
}

/// Weights chosen by reasoning alone.
pub fn guesses() -> Vec<f32> {
    let weight = |name| match name {
        "stones" => 100,
        "one-friend" | "two-friends" | "three-friends" => 8,
        "safe" | "safe-among-safe" | "safe-thrice-over" => 15,
        "three-short" | "within-steps" => -10,
        "two-short" | "next-in-line" => -25,
        "one-short" | "flippable" => -40,
        "empty-beside-one" | "empty-beside-three" | "empty-uncontested" | "empty-held"
        | "nearer-by-two" => 6,
        "hole-nearly-open" | "hole-begun" => 25,
        _ => 0,
    };
    NAMES.map(|(name, _)| weight(name) as f32).repeat(2 * STAGES.len())
}

/// The weights that were trained on the powers nearest to these.
pub fn trained(settings: &Settings) -> &'static kempelen_learn::Weights {
    macro_rules! shipped {
        ($name:literal) => {{
            static WEIGHTS: LazyLock<kempelen_learn::Weights> = LazyLock::new(|| {
                subject().built_in(include_bytes!(concat!("../../weights/", $name, ".weights")))
            });
            &WEIGHTS
        }};
    }
    let limit = |power: Power| settings.limits[power as usize];
    match (limit(Power::Migrate), limit(Power::Step) + limit(Power::Flip)) {
        _ if settings.cascade => shipped!("cascade"),
        (0, ..=4) => shipped!("level-1"),
        (0, _) => shipped!("level-2"),
        _ => shipped!("level-5"),
    }
}

impl Weights {
    pub fn new(weights: &kempelen_learn::Weights, size: usize) -> Self {
        let network = weights.network.clone().map(|it| (it, Table::new(weights.in_play(), size)));
        Self { terms: Table::new(&weights.terms, size), network }
    }

    /// The trained terms alone, by which a position is explained.
    pub fn of_terms(settings: &Settings) -> Self {
        Self { terms: Table::new(&trained(settings).terms, settings.size), network: None }
    }
}

impl Table {
    fn new(terms: &[f32], size: usize) -> Self {
        let at = |empty| {
            let (below, share) = stage(empty, size);
            [(0, FINE as f32), (1, -FINE as f32)].map(|(side, scale)| {
                std::array::from_fn(|feature| {
                    let [low, high] = [below, below + 1].map(|it| terms[place(it, side, feature)]);
                    (scale * (low + share * (high - low))).round() as i16
                })
            })
        };
        Self((0..=(size * size) as u32).map(at).collect())
    }

    #[inline]
    pub fn at(&self, empty: u32) -> &Features {
        &self.0[empty as usize]
    }

    /// Roughly what it is worth to flip a stone: the stone twice over, and the threats that follow.
    pub fn flip_worth(&self, empty: u32) -> i32 {
        let weights = self.at(empty)[0].map(i32::from);
        let threats = NAMES.iter().zip(weights).filter(|((name, _), _)| {
            ["two-short", "one-short", "flippable", "next-in-line"].contains(name)
        });
        ((2 * weights[0] - threats.map(|(_, weight)| weight).sum::<i32>()) / FINE).max(200)
    }

    /// The terms' value of `features` for the side about to move.
    #[inline]
    pub fn value(&self, features: &Features, empty: u32) -> i32 {
        let pairs = features.as_flattened().iter().zip(self.at(empty).as_flattened());
        pairs.map(|(&feature, &weight)| i32::from(feature) * i32::from(weight)).sum::<i32>() / FINE
    }
}
