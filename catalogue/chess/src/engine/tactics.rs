//! What the shared alpha-beta is told of chess.

use kempelen_core::Evaluate;
use kempelen_search::Report;
use kempelen_search::tuned::{Settled, Switches, Tactics};

use super::human::Frailty;
use super::pacer::Pacer;
use crate::board::bits::count;
use crate::board::{Board, Move, Piece, Wanted};
use crate::book::Bias;
use crate::endings::{bishop_and_knight, king_and_pawn, pawn_race};
use crate::eval::Scratch;
use crate::movement::{Evaluation, Movement};
use crate::rules::FIFTY_MOVES;

const EVALUATIONS: usize = 1 << 16;

/// What one thread remembers of evaluations.
pub struct Caches {
    scratch: Scratch,
    /// The upper half of a key, and its position's value for White.
    values: Vec<(u32, i32)>,
}

impl Default for Caches {
    fn default() -> Self {
        Self { scratch: Scratch::default(), values: vec![(0, 0); EVALUATIONS] }
    }
}

/// The terms of one search.
pub struct Brief<'a> {
    pub switches: Switches,
    pub past: &'a [u64],
    /// Whether it may use the king-and-pawn table.
    pub knows_endings: bool,
    /// Whether it is the search of a pawn ending.
    pub seeks_queen: bool,
    pub mates: Option<&'a bishop_and_knight::Table>,
    pub frailty: Option<Frailty>,
    pub biases: &'a [Bias],
    /// The moves to choose among; with none, all.
    pub only: &'a [Move],
    pub pacer: Option<&'a Pacer>,
}

impl Tactics<Movement> for Brief<'_> {
    const GESTURES: usize = 12 * 64;
    type Memory = Caches;

    fn switches(&self) -> Switches {
        self.switches
    }

    #[inline]
    fn evaluate(&self, game: &Movement, board: &Board, caches: &mut Caches) -> i32 {
        let Evaluation::Tapered(weights) = &game.evaluation else {
            return game.evaluate(board, board.side.player());
        };
        let (kept, check) =
            (&mut caches.values[board.key() as usize % EVALUATIONS], (board.key() >> 32) as u32);
        if kept.0 != check {
            *kept = (check, weights.judge(board, &mut caches.scratch));
        }
        let mut value = kept.1 + self.biases.iter().map(|bias| bias.for_white(board)).sum::<i32>();
        if self.seeks_queen {
            value += pawn_race::approach(board);
        }
        if let Some(frailty) = self.frailty {
            value += frailty.misjudgement(board);
        }
        // A lead fades as the fifty moves run out, which makes the leader look for progress.
        let fading =
            if self.switches.corrections { i32::from(board.clock.min(FIFTY_MOVES)) } else { 0 };
        board.side.sign() * (value - value.clamp(-500, 500) * fading / 256)
    }

    #[inline]
    fn settled(&self, board: &Board, ply: u32) -> Option<Settled> {
        let is_drawn = board.clock >= FIFTY_MOVES && board.can_move()
            || board.is_dead()
            || self.knows_endings && king_and_pawn::wins(board) == Some(false);
        if is_drawn {
            Some(Settled::Worth(0))
        } else if self.seeks_queen {
            pawn_race::goal_reached(board, ply).map(Settled::Worth)
        } else {
            let plies = 2 * self.mates?.moves_to_mate(board)?;
            (u32::from(board.clock) + plies <= FIFTY_MOVES.into()).then_some(Settled::LostIn(plies))
        }
    }

    #[inline]
    fn past(&self) -> &[u64] {
        self.past
    }

    #[inline]
    fn reversible(&self, board: &Board) -> usize {
        board.clock.into()
    }

    #[inline]
    fn in_check(&self, board: &Board) -> bool {
        board.in_check()
    }

    #[inline]
    fn gives_check(&self, board: &Board, action: Move) -> bool {
        board.gives_check(action)
    }

    fn checks(&self, board: &Board, out: &mut Vec<Move>) {
        board.each_move(Wanted::Quiet, |action| {
            if board.gives_check(action) {
                out.push(action);
            }
        });
    }

    fn noisy(&self, board: &Board, out: &mut Vec<Move>) {
        board.each_move(Wanted::Noisy, |action| out.push(action));
    }

    fn quiet(&self, _: &Movement, board: &Board, out: &mut Vec<Move>) {
        board.each_move(Wanted::Quiet, |action| out.push(action));
    }

    #[inline]
    fn recall(&self, board: &Board, key: u16) -> Option<Move> {
        Some(Move(key)).filter(|&action| usize::from(key) < Move::CODES && board.allows(action))
    }

    #[inline]
    fn spoils(&self, board: &Board, action: Move) -> i32 {
        board.spoils(action)
    }

    #[inline]
    fn exchange_wins(&self, board: &Board, action: Move, least: i32) -> bool {
        board.exchange_wins(action, least)
    }

    #[inline]
    fn gesture(&self, board: &Board, action: Move) -> usize {
        64 * Piece::new(board.side, board.mover(action)).index() + action.to().index()
    }

    #[inline]
    fn structure(&self, board: &Board) -> u64 {
        board.pawn_key()
    }

    /// Zugzwang is common with only pawns to move, and in the mates against a bare king.
    #[inline]
    fn pass(&self, board: &Board) -> Option<Move> {
        (board.officers(board.side) != 0 && count(board.men(board.side.other())) > 1)
            .then_some(Move::NULL)
    }

    #[inline]
    fn is_fallible(&self) -> bool {
        self.frailty.is_some()
    }

    fn overlooks(&self, board: &Board, action: Move, ply: u32) -> bool {
        if ply == 0 && !self.only.is_empty() {
            return !self.only.contains(&action);
        }
        self.frailty.is_some_and(|frailty| frailty.overlooks(board, action, ply))
    }

    fn is_enough(&self, report: &Report<Move>, focus: f64) -> bool {
        self.pacer.is_some_and(|pacer| pacer.is_enough(report, focus))
    }
}
