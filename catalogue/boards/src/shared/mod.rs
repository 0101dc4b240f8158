//! What several of these games have in common.

pub mod hunt;
pub mod pits;
pub mod text;
mod trail;

pub use kempelen_core::ones;
use kempelen_core::{Brush, Player};
pub use trail::Trail;

pub const FIRST_AND_SECOND: [&str; 2] = ["First", "Second"];

/// What `player` gets from a game of two that `winner` has won.
#[inline]
pub fn payoff(winner: Option<Player>, player: Player) -> f32 {
    winner.map_or(0.0, |winner| if winner == player { 1.0 } else { -1.0 })
}

/// An editor's brushes: those named for spots, then `erase`, `change the mover` and `clear`.
pub fn brushes(names: &[impl ToString]) -> Vec<Brush> {
    let own = names.iter().zip('1'..).map(|(name, key)| Brush::for_spots(name.to_string(), key));
    let usual = [
        Brush::for_spots("erase", '0'),
        Brush::for_all("change the mover", 'm'),
        Brush::for_all("clear", 'c'),
    ];
    own.chain(usual).collect()
}

/// Gives a game an evaluation that is always level, so that a search sees only wins and losses.
macro_rules! unevaluated {
    ($game:ty) => {
        impl kempelen_core::Evaluate for $game {
            fn evaluate(&self, _: &Self::State, _: kempelen_core::Player) -> i32 {
                0
            }

            fn terms(&self, _: &Self::State, _: kempelen_core::Player) -> Vec<kempelen_core::Term> {
                Vec::new()
            }

            fn scale(&self) -> kempelen_core::Scale {
                kempelen_core::Scale { unit: "payoff", points: 1, lead: 1 }
            }
        }
    };
}
pub(crate) use unevaluated;

/// An evaluation's parts with their names.
pub fn terms<const N: usize>(
    names: [&'static str; N],
    parts: [i32; N],
) -> Vec<kempelen_core::Term> {
    names
        .into_iter()
        .zip(parts)
        .map(|(name, points)| kempelen_core::Term { name, points })
        .collect()
}
