//! The evaluation's weights.

use std::sync::{Arc, LazyLock};

use kempelen_learn::Network;

use super::features::{COUNT, FEATURES};
use super::learning::subject;

pub static TRAINED: LazyLock<kempelen_learn::Weights> =
    LazyLock::new(|| subject().built_in(include_bytes!("../../data/trained.weights")));

/// A middlegame and an endgame value in one number, so that one addition adds both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair(pub i64);

impl Pair {
    pub fn new((middle, end): (i32, i32)) -> Self {
        Self((i64::from(end) << 32) + i64::from(middle))
    }

    #[inline(always)]
    pub fn parts(self) -> (i32, i32) {
        (self.0 as i32, ((self.0 + (1 << 31)) >> 32) as i32)
    }
}

pub struct Weights {
    /// Those that stand alone, and explain a position.
    pub terms: [Pair; COUNT],
    /// Those that the engine plays by, and what it adds to them.
    pub in_play: [Pair; COUNT],
    pub network: Option<Arc<Network>>,
}

/// The weights that were written by hand.
pub fn guesses() -> Vec<f32> {
    let pairs = FEATURES.iter().flat_map(|it| (0..it.length as i32).map(it.guess));
    pairs.flat_map(|(middle, end)| [middle as f32, end as f32]).collect()
}

impl Weights {
    pub fn new(weights: kempelen_learn::Weights) -> Arc<Self> {
        let [terms, in_play] = [&weights.terms, weights.in_play()].map(|terms| {
            let whole = |index: usize| terms[index].round() as i32;
            std::array::from_fn(|index| Pair::new((whole(2 * index), whole(2 * index + 1))))
        });
        Arc::new(Self { terms, in_play, network: weights.network })
    }

    pub fn trained() -> Arc<Self> {
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| Weights::new(TRAINED.clone()));
        WEIGHTS.clone()
    }
}
