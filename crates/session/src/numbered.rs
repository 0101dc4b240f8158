//! A position that changes in place and whose actions are numbers: the quick way above the generic code.

use kempelen_core::{Player, Rng, Turn};

use crate::Position;

/// A game's or a puzzle's position with its legal actions listed. An action is known by its index in that list.
pub trait Numbered: Send + Sync {
    fn position(&self) -> &dyn Position;

    /// A copy of the position, to keep.
    fn snapshot(&self) -> Box<dyn Position>;

    fn copy(&self) -> Box<dyn Numbered>;

    fn turn(&self) -> Turn;

    /// Each action's number: the game's own for a player, or else its index. `None` where some
    /// are not listed, or have none.
    fn numbers(&self) -> Option<&[u32]>;

    fn name(&self, index: usize) -> String;

    /// How likely an action of chance is.
    fn probability(&self, _index: usize) -> f64 {
        1.0
    }

    /// Draws one of chance's listed actions.
    fn draw(&mut self, _rng: &mut Rng) -> usize {
        0
    }

    fn apply(&mut self, index: usize);

    /// Becomes `position`, which has the same rules.
    fn assume(&mut self, position: &dyn Position);

    /// What `seat` gets, now that it is over.
    fn payoff(&self, seat: Player) -> f64;

    /// See [`Tensor::observe`](kempelen_core::Tensor::observe).
    fn observe(&self, _seat: Player, _out: &mut [f32]) {}

    /// Begins to fetch what it points to.
    fn prefetch(&self) {}
}
