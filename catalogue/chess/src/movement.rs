//! Chess with no memory, which only mate and stalemate end. Perft counts it, and the engine searches it.

use std::sync::Arc;

use kempelen_core::{
    Chance, Evaluate, Game, Hashing, Plausible, Player, Sampling, Scale, Term, Turn,
};

use crate::board::{Board, Move, STANDARD_START, Side, mailbox};
use crate::engine::plausibility;
use crate::eval::{Weights, simple};

/// How positions are judged.
#[derive(Clone)]
pub enum Evaluation {
    Tapered(Arc<Weights>),
    Activity,
    Material,
}

impl Evaluation {
    pub const NAMES: &[&str] = &["tapered", "activity", "material"];

    /// One of [`NAMES`](Self::NAMES).
    pub fn named(name: &str) -> Self {
        match name {
            "activity" => Self::Activity,
            "material" => Self::Material,
            _ => Self::Tapered(Weights::trained()),
        }
    }
}

#[derive(Clone)]
pub struct Movement {
    pub evaluation: Evaluation,
    /// Whether moves are listed by the mailbox and not by bitboards.
    pub by_mailbox: bool,
}

impl Default for Movement {
    fn default() -> Self {
        Self { evaluation: Evaluation::Tapered(Weights::trained()), by_mailbox: false }
    }
}

impl Game for Movement {
    type State = Board;
    type Action = Move;

    fn start(&self) -> Board {
        Board::start(STANDARD_START)
    }

    #[inline]
    fn turn(&self, board: &Board) -> Turn {
        if board.can_move() { Turn::Player(board.side.player()) } else { Turn::Over }
    }

    #[inline]
    fn actions(&self, board: &Board, out: &mut Vec<Move>) {
        if self.by_mailbox { mailbox::push_moves(board, out) } else { board.push_moves(out) }
    }

    #[inline(always)]
    fn apply(&self, board: &mut Board, action: Move) {
        board.play(action);
    }

    #[inline(always)]
    fn child(&self, board: &Board, action: Move) -> Board {
        board.after(action)
    }

    fn payoff(&self, board: &Board, player: Player) -> f32 {
        match board.in_check() {
            false => 0.0,
            true if board.side.player() == player => -1.0,
            true => 1.0,
        }
    }
}

impl Chance for Movement {}

impl Sampling for Movement {
    #[inline(always)]
    fn count_actions(&self, board: &Board, scratch: &mut Vec<Move>) -> usize {
        if !self.by_mailbox {
            return board.count_moves();
        }
        scratch.clear();
        mailbox::push_moves(board, scratch);
        scratch.len()
    }
}

impl Hashing for Movement {
    #[inline(always)]
    fn hash(&self, board: &Board) -> u64 {
        board.key()
    }

    fn action_keys(&self) -> usize {
        Move::CODES
    }

    #[inline(always)]
    fn action_key(&self, action: Move) -> usize {
        action.0.into()
    }
}

impl Evaluate for Movement {
    fn evaluate(&self, board: &Board, player: Player) -> i32 {
        let sum = |terms: &[Term]| terms.iter().map(|term| term.points).sum();
        Side::of(player).sign()
            * match &self.evaluation {
                Evaluation::Tapered(weights) => weights.evaluate(board),
                Evaluation::Activity => sum(&simple::activity(board)),
                Evaluation::Material => sum(&simple::material(board)),
            }
    }

    fn terms(&self, board: &Board, player: Player) -> Vec<Term> {
        let mut terms = match &self.evaluation {
            Evaluation::Tapered(weights) => weights.terms(board),
            Evaluation::Activity => simple::activity(board).into(),
            Evaluation::Material => simple::material(board).into(),
        };
        terms.iter_mut().for_each(|term| term.points *= Side::of(player).sign());
        terms
    }

    #[inline]
    fn scale(&self) -> Scale {
        match self.evaluation {
            Evaluation::Activity => Scale { unit: "points", points: 1, lead: 30 },
            _ => Scale { unit: "pawns", points: 100, lead: 400 },
        }
    }
}

impl Plausible for Movement {
    fn priority(&self, board: &Board, action: Move) -> i32 {
        plausibility(board, action)
    }
}
