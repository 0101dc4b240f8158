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

#[cfg(test)]
mod tests {
    use kempelen_core::Rng;

    use super::*;
    use crate::board::Square;
    use crate::eval::Weights;

    #[test]
    fn updates_through_random_games_equal_a_plain_list_of_the_men() {
        let (network, mut eye, mut rng) =
            (Weights::trained().network.clone().unwrap(), Eye::default(), Rng::new(1));
        let (mut board, mut sorts) = (Board::start(0), [false; 8]);
        for _ in 0..3000 {
            let list = |(): &mut (), changes: &mut Changes| {
                for (square, man) in Square::all().filter_map(|it| Some((it, board.piece_on(it)?)))
                {
                    for (view, viewer) in [board.side, board.side.other()].into_iter().enumerate() {
                        let man = 6 * usize::from(man.side != viewer) + man.role.index();
                        changes.set(
                            view,
                            64 * man + (square.index() ^ orientation(&board, viewer)),
                            true,
                        );
                    }
                }
            };
            let plain = network.evaluate(&mut Eye::default(), (0, sight(&board)), list);
            assert_eq!(for_white(&network, &board, &mut eye), board.side.sign() * plain);
            sorts[sort(&board)] = true;
            let action =
                board.random_move(&mut rng, &mut Vec::new()).filter(|_| board.number < 150);
            board =
                action.map_or_else(|| Board::start(rng.below(960) as u16), |it| board.after(it));
        }
        assert_eq!(sorts, [true; 8]);
    }
}
