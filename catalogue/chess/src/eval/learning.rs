//! What `train` needs of chess.

use kempelen_core::Evaluate;
use kempelen_core::scene::Spot;
use kempelen_learn::{Layout, Lesson, Regime, Subject};
use kempelen_session::{Features, Moment, Syllabus, Worths};

use super::features::{ATTACK_BASE, BY_PAWN, COUNT, FEATURES, Group, PIECE};
use super::network::{FAMILIES, KINDS, Seen, sight};
use super::weights::{TRAINED, guesses};
use super::{ATTACK_DIVISOR, OPENING, Scratch, Tally, Weights, phase, survey};
use crate::board::{Role, Side, Square};
use crate::endings;
use crate::rules::{Chess, State};

/// The weights are a middlegame's and an endgame's for each feature.
pub fn subject() -> Subject {
    let layout = Layout::Flat { kinds: KINDS, views: 2, width: 128 };
    Subject {
        game: "chess".into(),
        features: "chess 1",
        terms: Some(2 * COUNT),
        layout: Some(layout),
    }
}

pub fn syllabus() -> Syllabus {
    let mut syllabus = Syllabus::new(subject(), (100, 340), |stock| stock.of(&TRAINED, guesses));
    let men = Role::ALL[..5].iter().map(|role| (role.name().to_owned(), PIECE + role.index()));
    let single = FEATURES.iter().filter(|it| it.length == 1 && it.group != Group::Attack);
    let single = single.map(|it| (it.name.to_lowercase().replace('_', " "), it.start));
    syllabus.watched = men.chain(single).map(|(name, feature)| (name, 2 * feature)).collect();
    (syllabus.agent, syllabus.first_round) = ("best:nodes=500,book=none", 500);
    (syllabus.opening, syllabus.sure, syllabus.lambda, syllabus.window) = (10, 0.98, 0.8, 0.95);
    syllabus.regime = Regime {
        term_rate: 0.2,
        network_rate: 0.002,
        prior: 100_000.0,
        surprise: 0.2,
        families: FAMILIES,
        ..syllabus.regime
    };
    syllabus
}

/// Tells a lesson of each count as it is found, but keeps those of the attacks.
struct Teller<'a, 'b> {
    lesson: &'a mut Lesson<'b>,
    /// How much White's middlegame and endgame weights count for the mover.
    shares: [f32; 2],
    attacks: [[i32; BY_PAWN - ATTACK_BASE]; 2],
}

impl Tally for Teller<'_, '_> {
    #[inline]
    fn add(&mut self, side: Side, feature: usize, count: i32) {
        for (stage, share) in self.shares.into_iter().enumerate() {
            self.lesson.term(2 * feature + stage, share * (side.sign() * count) as f32);
        }
    }

    fn attack(&mut self, side: Side, feature: usize, count: i32) {
        self.attacks[side.index()][feature - ATTACK_BASE] += count;
    }
}

impl Features for Chess {
    fn syllabus(&self) -> Syllabus {
        syllabus()
    }

    /// An attack is squared, so its slopes are taken at the weights as they stand.
    fn describe(&self, moment: &Moment<'_, Self>, lesson: &mut Lesson<'_>) {
        let board = &moment.state.board;
        if board.in_check() || board.spoils(moment.action) > 0 || endings::value(board).is_some() {
            return;
        }
        let (weights, middle) = (lesson.weights(), phase(board) as f32 / OPENING as f32);
        let [ahead, behind] = [1, -1].map(|lead| endings::scale(board, lead));
        let is_ahead = ahead == behind || self.evaluate(moment.state, Side::White.player()) > 0;
        let scale = if is_ahead { ahead } else { behind };
        let scale = (board.side.sign() * scale) as f32 / endings::FULL_SCALE as f32;
        let shares = [middle * scale, (1.0 - middle) * scale];
        let mut teller = Teller { lesson, shares, attacks: [[0; _]; 2] };
        survey(board, &mut teller);
        let (attacks, mut rest) = (teller.attacks, 0.0);
        for (stage, side) in (0..2).flat_map(|stage| Side::BOTH.map(|side| (stage, side))) {
            let parts = (ATTACK_BASE..).zip(attacks[side.index()]);
            let parts = parts.map(|(feature, count)| (2 * feature + stage, count as f32));
            let sum = parts.clone().map(|(it, count)| weights[it] * count).sum::<f32>().max(0.0);
            let slope = shares[stage] * side.sign() as f32 * sum / ATTACK_DIVISOR as f32;
            parts.for_each(|(weight, count)| lesson.term(weight, 2.0 * slope * count));
            rest -= slope * sum;
        }
        lesson.inputs(|to| Seen::default().look(board, to));
        lesson.value(moment.aim, rest, sight(board));
    }
}

impl Worths for Chess {
    /// A king cannot be taken off, and nor can a man that shields the king of the side that has just moved.
    fn worths(
        &self,
        State { board, .. }: &State,
        weights: kempelen_learn::Weights,
    ) -> Vec<(Spot, i32)> {
        let (weights, mut scratch) = (Weights::new(weights), Scratch::default());
        let whole = weights.judge(board, &mut scratch);
        let worth = |square: Square| {
            let mut setup = board.setup();
            let man = setup.pieces[square.index()].take()?;
            (setup.castling, setup.passed) = (setup.castling & !square.bit(), None);
            let without = weights.judge(&setup.check().ok()?, &mut scratch);
            Some((crate::scene::spot(square), man.side.sign() * (whole - without)))
        };
        Square::all().filter_map(worth).collect()
    }
}
