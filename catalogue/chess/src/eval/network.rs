//! The network's inputs: each man on its square, as each side sees it with its own king on the right.

use kempelen_learn::{Changes, Eye, Network, Sight};

use super::{OPENING, phase};
use crate::board::bits::squares;
use crate::board::{Board, Role, Side};

/// For the viewer's men and the other's, by role and square.
pub const KINDS: usize = 2 * 6 * 64;

/// The men as a network last saw them, and for each side, the bits of a square that its view turns over.
#[derive(Default)]
pub struct Seen {
    men: [[u64; 6]; 2],
    turns: [usize; 2],
}

pub fn sight(board: &Board) -> Sight<'static> {
    Sight::flat(1.0 - phase(board) as f32 / OPENING as f32)
}

impl Seen {
    /// Shows the mover's view first.
    #[inline(always)]
    fn show(&mut self, mover: Side, set: impl Fn(Side, Role) -> u64, changes: &mut Changes) {
        for side in Side::BOTH {
            for role in Role::ALL {
                let now = set(side, role);
                let before = std::mem::replace(&mut self.men[side.index()][role.index()], now);
                for square in squares(now ^ before) {
                    for (view, viewer) in [mover, mover.other()].into_iter().enumerate() {
                        let man = 6 * usize::from(side != viewer) + role.index();
                        let kind = 64 * man + (square.index() ^ self.turns[viewer.index()]);
                        changes.set(view, kind, now & square.bit() != 0);
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub fn look(&mut self, board: &Board, changes: &mut Changes) {
        let turns =
            Side::BOTH.map(|side| 56 * side.index() + 7 * usize::from(board.king(side).file() < 4));
        if turns != self.turns {
            self.show(board.side, |_, _| 0, changes);
            self.turns = turns;
        }
        self.show(board.side, |side, role| board.set(side, role), changes);
    }
}

/// What the network adds for White.
#[inline(always)]
pub fn for_white(network: &Network, board: &Board, eye: &mut Eye<Seen>) -> i32 {
    let at = (board.side.player(), sight(board));
    board.side.sign() * network.evaluate(eye, at, |seen, changes| seen.look(board, changes))
}
