//! Card games.

mod small_poker;

use kempelen_session::Registry;

/// Adds this family's entries.
pub fn register(registry: &mut Registry) {
    registry.add(small_poker::kuhn());
    registry.add(small_poker::leduc());
}
