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
fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}
