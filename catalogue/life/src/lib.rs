//! Life, and the bead games.

mod conway;

use kempelen_session::Registry;

/// Adds this family's entries.
pub fn register(registry: &mut Registry) {
    registry.add(conway::entry());
}

/// The indices of the bits that are set, from the lowest.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}
