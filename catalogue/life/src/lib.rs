//! Life, and the bead games.

mod beads;
mod conway;
mod duel;
mod rna;
mod struggle;

use kempelen_session::Registry;

/// Adds this family's entries.
pub fn register(registry: &mut Registry) {
    for entry in [conway::entry, duel::entry, beads::entry, struggle::entry, rna::entry] {
        registry.add(entry());
    }
}

/// The indices of the bits that are set, from the lowest.
#[inline]
fn ones(bits: u64) -> impl Iterator<Item = usize> + Clone {
    kempelen_core::ones(bits).map(usize::from)
}
