//! The network's inputs: each man on its square, as each side sees it with its own king on the right.

use kempelen_learn::{Changes, Eye, Network, Sight};

use super::pawns::orientation;
use super::{OPENING, phase};
use crate::board::bits::squares;
use crate::board::{Board, Role, Side};

/// For the viewer's men and the other's, by role and square.
pub const KINDS: usize = 2 * 6 * 64;

/// The inputs that are alike: a man anywhere, on a rank, on a file and on a colour; and a side's men on a square.
pub const FAMILIES: &[fn(usize) -> usize] = &[
    |kind| kind / 64,
    |kind| kind / 8,
    |kind| kind / 64 * 8 + kind % 8,
    |kind| kind / 64 * 2 + (kind + kind / 8) % 2,
    |kind| kind / (6 * 64) * 64 + kind % 64,
];

/// The men as a network last saw them: where they stand, and for each bit of a man's number, where those that have it do.
/// A man's number is its role's, plus 8 if it is Black's.
#[derive(Default)]
pub struct Seen(u64, [u64; 4]);

pub fn sight(board: &Board) -> Sight<'static> {
    Sight::flat(1.0 - phase(board) as f32 / OPENING as f32)
}

impl Seen {
    #[inline(always)]
    fn of(board: &Board) -> Self {
        let [knights, bishops, rooks, queens, kings] =
            [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King]
                .map(|it| board.all(it));
        let bits =
            [knights | rooks | kings, bishops | rooks, queens | kings, board.men(Side::Black)];
        Self(board.occupied(), bits)
    }

    /// Lists the men on some squares. The mover's view is the first.
    #[inline(always)]
    fn list(&self, (board, among): (&Board, u64), is_on: bool, changes: &mut Changes) {
        let viewers =
            [board.side, board.side.other()].map(|it| (it.index(), orientation(board, it)));
        for square in squares(self.0 & among) {
            let [one, two, four, side] = self.1.map(|set| (set >> square.index() & 1) as usize);
            for (view, (viewer, turn)) in viewers.into_iter().enumerate() {
                let man = 6 * (side ^ viewer) + one + 2 * two + 4 * four;
                changes.set(view, 64 * man + (square.index() ^ turn), is_on);
            }
        }
    }

    /// The last board must have had the same [`sort`].
    #[inline(always)]
    pub fn look(&mut self, board: &Board, changes: &mut Changes) {
        let now = Self::of(board);
        let changed = (0..4).fold(self.0 ^ now.0, |all, bit| all | self.1[bit] ^ now.1[bit]);
        self.list((board, changed), false, changes);
        now.list((board, changed), true, changes);
        *self = now;
    }
}

/// Boards of one sort have the same mover and are turned alike.
#[inline(always)]
fn sort(board: &Board) -> usize {
    let [white, black] = Side::BOTH.map(|side| orientation(board, side) & 1);
    board.side.index() + 2 * white + 4 * black
}

/// What the network adds for White.
#[inline(always)]
pub fn for_white(network: &Network, board: &Board, eye: &mut Eye<Seen>) -> i32 {
    let at = (sort(board), sight(board));
    board.side.sign() * network.evaluate(eye, at, |seen, changes| seen.look(board, changes))
}
