//! What `train` needs of Go. It learns which moves a search will visit.

use std::sync::LazyLock;

use kempelen_learn::{Lesson, Subject, Weights};
use kempelen_session::{Features, Moment, Syllabus};

use super::cues::Cue;
use super::policy::{ELSEWHERE, RECKLESS, WEIGHTS, features, replies};
use super::priors::moves;
use crate::rules::{Go, Move};

pub static TRAINED: LazyLock<Weights> =
    LazyLock::new(|| subject().built_in(include_bytes!("trained.weights")));

fn subject() -> Subject {
    Subject { game: "go".into(), features: "go 1", terms: Some(WEIGHTS), layout: None }
}

pub fn syllabus() -> Syllabus {
    let mut syllabus =
        Syllabus::new(subject(), (1, 1000), |stock| stock.of(&TRAINED, || vec![0.0; WEIGHTS]));
    let names = Cue::NAMES.into_iter().chain(["throw away a stone", "throw away a chain"]);
    syllabus.watched = names.map(String::from).zip(0..RECKLESS + 2).collect();
    (syllabus.is_policy, syllabus.agent) = (true, "best:sims=1000,lines=12,resign=0");
    (syllabus.first_round, syllabus.opening, syllabus.sure, syllabus.window) = (100, 4, 0.75, 0.9);
    syllabus.regime.term_rate = 0.02;
    syllabus
}

impl Features for Go {
    fn syllabus(&self) -> Syllabus {
        syllabus()
    }

    fn describe(&self, &Moment { state, shares, .. }: &Moment<'_, Self>, lesson: &mut Lesson<'_>) {
        let moves = moves(self, state);
        let visits = |point: usize| {
            shares
                .iter()
                .find(|(action, _)| *action == Move::Play(point as u16))
                .map_or(0.0, |it| it.1)
        };
        let whole: f32 = moves.iter().map(|&(point, _)| visits(point)).sum();
        if whole == 0.0 {
            return;
        }
        let mut found = Vec::new();
        features(state, &moves, |point, feature| found.push((point, feature)));
        found.sort_unstable();
        for &(point, _) in &moves {
            let own = found[found.partition_point(|it| it.0 < point)..]
                .iter()
                .take_while(|it| it.0 == point);
            own.for_each(|&(_, feature)| lesson.term(feature, 1.0));
            lesson.option(visits(point) / whole);
        }
        lesson.choice();

        let mut left = 1.0;
        replies(&state.board, &state.flow, |point, features| {
            if moves.contains(&(point, false)) {
                features.into_iter().for_each(|feature| lesson.term(feature, 1.0));
                lesson.option(visits(point) / whole);
                left -= visits(point) / whole;
            }
        });
        lesson.term(ELSEWHERE, 1.0);
        lesson.option(left);
        lesson.choice();
    }
}
