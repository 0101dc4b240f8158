//! Numbers for moves, after AlphaZero's: 73 planes of the square that is left, from the mover's end.
//!
//! The planes are 8 directions by 7 distances, a knight's 8 leaps, and 3 files by 3 promotions to
//! less than a queen. Castling is the king's move to its rook.

use crate::board::{Move, Role, Side};

pub const COUNT: usize = 73 * 64;

/// Clockwise from straight ahead, in files and ranks.
const DIRECTIONS: [(isize, isize); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const LEAPS: [(isize, isize); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// The plane of a move by so many files and ranks, each with 7 added.
const PLANES: [[u8; 15]; 15] = {
    let (mut planes, mut plane) = ([[0; 15]; 15], 0);
    while plane < 64 {
        let ((files, ranks), times) = if plane < 56 {
            (DIRECTIONS[plane / 7], plane as isize % 7 + 1)
        } else {
            (LEAPS[plane - 56], 1)
        };
        planes[(7 + files * times) as usize][(7 + ranks * times) as usize] = plane as u8;
        plane += 1;
    }
    planes
};

#[inline]
pub fn of(action: Move, mover: Side) -> usize {
    let [from, to] = [action.from(), action.to()].map(|square| square.seen_by(mover).index());
    let (files, ranks) = (7 + to % 8 - from % 8, 7 + to / 8 - from / 8);
    let plane = match action.promotion() {
        None | Some(Role::Queen) => PLANES[files][ranks].into(),
        Some(role) => 64 + 3 * (files - 6) + role.index() - Role::Knight.index(),
    };
    64 * plane + from
}
