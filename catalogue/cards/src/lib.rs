//! Card games.

mod blackjack;
mod bridge;
mod deck;
mod draw_poker;
mod felt;
mod poker;
mod poker_odds;
mod shuffles;
mod small_poker;
mod war;

use kempelen_session::Registry;

// For the benchmark beside rs_poker, and no part of the API.
#[doc(hidden)]
pub use poker::strength as poker_strength;

const FAMILY: &str = "cards";

/// Adds this family's entries.
pub fn register(registry: &mut Registry) {
    registry.add(bridge::entry());
    registry.add_format(bridge::PBN);
    registry.add(draw_poker::entry());
    registry.add(blackjack::entry());
    registry.add(small_poker::kuhn());
    registry.add(small_poker::leduc());
    registry.add(war::entry());
    registry.add(poker_odds::entry());
    registry.add(shuffles::entry());
}
