//! What `train` needs of chess.

use kempelen_core::Evaluate;
use kempelen_core::scene::Spot;
use kempelen_learn::{Layout, Lesson, Subject};
use kempelen_session::{Features, Moment, Syllabus};

use super::features::{ATTACK_BASE, BY_PAWN, COUNT, FEATURES, Group, PIECE};
use super::network::{KINDS, Seen, sight};
use super::weights::{TRAINED, guesses};
use super::{ATTACK_DIVISOR, Counts, OPENING, Scratch, Weights, phase};
use crate::board::{Role, Side, Square};
use crate::endings;
use crate::rules::{Chess, State};

/// The weights are a middlegame's and an endgame's for each feature.
pub fn subject() -> Subject {
    let layout = Layout::Flat { kinds: KINDS, views: 2, width: 64 };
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
    (syllabus.opening, syllabus.sure, syllabus.lambda, syllabus.window) = (10, 0.98, 0.6, 0.95);
    (syllabus.regime.term_rate, syllabus.regime.prior) = (0.2, 100_000.0);
    syllabus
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
        let (Counts(counts), weights) = (Counts::of(board), lesson.weights());
        let middle = phase(board) as f32 / OPENING as f32;
        let scale = endings::scale(board, self.evaluate(moment.state, Side::White.player()));
        let scale = (board.side.sign() * scale) as f32 / endings::FULL_SCALE as f32;
        let (attack, mut rest) = (ATTACK_BASE..BY_PAWN, 0.0);
        for (stage, share) in [middle * scale, (1.0 - middle) * scale].into_iter().enumerate() {
            let [white, black] = [0, 1].map(|side| {
                let part = |index: usize| weights[2 * index + stage] * counts[index][side] as f32;
                attack.clone().map(part).sum::<f32>().max(0.0)
            });
            rest -= share * (white * white - black * black) / ATTACK_DIVISOR as f32;
            let steep = [white, black].map(|sum| 2.0 * sum / ATTACK_DIVISOR as f32);
            for (index, &[own, other]) in counts.iter().enumerate().filter(|(_, it)| **it != [0; 2])
            {
                let slopes = if attack.contains(&index) { steep } else { [1.0; 2] };
                let count = slopes[0] * own as f32 - slopes[1] * other as f32;
                lesson.term(2 * index + stage, share * count);
            }
        }
        lesson
            .value(moment.aim, rest, sight(board), |changes| Seen::default().look(board, changes));
    }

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
