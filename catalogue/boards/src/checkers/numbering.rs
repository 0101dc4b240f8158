//! A number for every move that the board has room for, as seen from the mover's end.

use std::sync::LazyLock;

use kempelen_core::Player;

use super::board::{BOARD, Move, WAYS, number, step};
use crate::shared::ones;

/// The steps come first: a square by a way.
const STEPS: usize = 32 * WAYS.len();

/// Every series of jumps that takes no square twice: its square, its length and its route, in order.
static JUMPS: LazyLock<Vec<(u8, u32, u32)>> = LazyLock::new(|| {
    let mut jumps = Vec::new();
    let mut open: Vec<_> = ones(BOARD).map(|from| (from, 1u64 << from, 0u64, 0)).collect();
    while let Some((from, at, taken, route)) = open.pop() {
        for (index, way) in (0..).zip(WAYS) {
            let over = step(at, way) & BOARD & !taken;
            let (landing, length) = (step(over, way) & BOARD, taken.count_ones());
            if landing != 0 {
                let route = route | index << (2 * length);
                jumps.push((from, length + 1, route));
                open.push((from, landing, taken | over, route));
            }
        }
    }
    jumps.sort_unstable();
    jumps
});

pub fn count() -> usize {
    STEPS + JUMPS.len()
}

pub fn of(action: Move, mover: Player) -> usize {
    const LAST_PLACE: u8 = BOARD.ilog2() as u8;
    /// The bit of each way that turns it round.
    const TURNS: u32 = 0xaaaa_aaaa;
    let (is_turned, length) = (mover.0 == 1, action.taken.count_ones());
    let [from, to] =
        [action.from, action.to].map(|it| if is_turned { LAST_PLACE - it } else { it });
    if length == 0 {
        let way = WAYS.iter().position(|&way| from.wrapping_add_signed(way) == to);
        return usize::from(number(from) - 1) * WAYS.len() + way.unwrap_or(0);
    }
    let route = action.route ^ if is_turned { TURNS >> (32 - 2 * length) } else { 0 };
    STEPS + JUMPS.partition_point(|&jump| jump < (from, length, route))
}
