//! What `train` needs of checkers, and the network's inputs: each piece on its square, as each side sees it.

use kempelen_core::scene::Spot;
use kempelen_learn::{Changes, Eye, Layout, Lesson, Sight, Subject};
use kempelen_session::{Features, Moment, Syllabus, Worths};

use super::board::{Board, number};
use super::eval::{FEATURES, SHIPPED, STAGES, Weights, features, guesses, shares};
use super::rules::{Checkers, State};
use super::terms::{MAN, TERMS};
use crate::shared::ones;

/// The bits of a board.
const SQUARES: usize = 35;

/// Each side's men and kings, as a network last saw them.
pub type Seen = [u64; 4];

pub fn sight(board: &Board) -> Sight<'static> {
    Sight::flat((24 - board.occupied().count_ones().min(24)) as f32 / 20.0)
}

/// The mover's view is the first.
#[inline(always)]
pub fn look(board: &Board, seen: &mut Seen, changes: &mut Changes) {
    for (piece, before) in seen.iter_mut().enumerate() {
        let now = board.pieces[piece / 2] & if piece % 2 == 0 { !board.kings } else { board.kings };
        for square in ones(std::mem::replace(before, now) ^ now).map(usize::from) {
            let kinds = [SQUARES * piece + square, SQUARES * (piece ^ 2) + SQUARES - 1 - square];
            for (side, kind) in kinds.into_iter().enumerate() {
                changes.set(side ^ board.mover.index(), kind, now >> square & 1 == 1);
            }
        }
    }
}

/// The weights are an opening's and an ending's for each feature.
pub fn subject() -> Subject {
    let layout = Some(Layout::Flat { kinds: 4 * SQUARES, views: 2, width: 128 });
    Subject { game: "checkers".into(), features: "checkers 1", terms: Some(2 * FEATURES), layout }
}

pub fn syllabus() -> Syllabus {
    let mut syllabus = Syllabus::new(subject(), (MAN, 120), |stock| stock.of(&SHIPPED, guesses));
    syllabus.watched = (0..).zip(TERMS).map(|(term, (name, _))| (name.into(), 2 * term)).collect();
    (syllabus.first_round, syllabus.opening, syllabus.sure) = (1000, 11, 0.995);
    (syllabus.lambda, syllabus.window) = (0.85, 0.9);
    (syllabus.regime.term_rate, syllabus.regime.prior) = (0.1, 50_000.0);
    syllabus
}

impl Features for Checkers {
    fn syllabus(&self) -> Syllabus {
        syllabus()
    }

    fn describe(&self, moment: &Moment<'_, Self>, lesson: &mut Lesson<'_>) {
        let board = &moment.state.board;
        if board.jumpers() != 0 || board.after(moment.action).jumpers() != 0 {
            return;
        }
        let sign = 1.0 - 2.0 * f32::from(board.mover.0);
        let shares = shares(board).map(|share| sign * share as f32 / STAGES as f32);
        features(board, |_, feature, count| {
            (0..2).for_each(|stage| lesson.term(2 * feature + stage, shares[stage] * count as f32));
        });
        lesson.inputs(|to| look(board, &mut Seen::default(), to));
        lesson.value(moment.aim, 0.0, sight(board));
    }
}

impl Worths for Checkers {
    fn worths(
        &self,
        State { board, .. }: &State,
        weights: kempelen_learn::Weights,
    ) -> Vec<(Spot, i32)> {
        let (weights, mut eye) = (Weights::new(weights), Eye::default());
        let whole = weights.judge(board, &mut eye);
        let worth = |place: u8| {
            let (pieces, kings) =
                (board.pieces.map(|set| set & !(1 << place)), board.kings & !(1 << place));
            let loss = whole - weights.judge(&Board { pieces, kings, ..*board }, &mut eye);
            (Spot(number(place).into()), if board.own() >> place & 1 == 1 { loss } else { -loss })
        };
        ones(board.occupied()).map(worth).collect()
    }
}
