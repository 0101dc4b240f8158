//! What `train` needs of KTOR.

use std::sync::Arc;

use kempelen_core::scene::Spot;
use kempelen_core::{Evaluate, Player};
use kempelen_learn::{Layout, Lesson, Regime, Subject};
use kempelen_session::{Features, Moment, Syllabus, Worths};

use super::features::{NAMES, PER_SIDE, RADII, Seen, survey};
use super::weights::{STAGES, TERMS, Weights, guesses, place, stage, trained};
use crate::rules::{Ktor, State};

pub fn subject() -> Subject {
    let layout = Layout::Torus { radii: RADII.into(), width: 32 };
    Subject { game: "ktor".into(), features: "ktor 1", terms: Some(TERMS), layout: Some(layout) }
}

impl Features for Ktor {
    fn syllabus(&self) -> Syllabus {
        let (trained, spread) = (trained(&self.settings), 200 * self.torus.size as i32);
        let mut syllabus =
            Syllabus::new(subject(), (100, spread), move |stock| stock.of(trained, guesses));
        // Those of the side that has just moved, in the middle of a game.
        let watch = |feature: usize| (NAMES[feature].0.into(), place(STAGES.len() / 2, 1, feature));
        syllabus.watched = (0..PER_SIDE - 5).map(watch).collect();
        (syllabus.agent, syllabus.first_round) = ("best:turns=1,width=4", 300);
        (syllabus.exploration, syllabus.lambda, syllabus.window) = (0.08, 0.8, 0.8);
        syllabus.reuse = 4.0;
        syllabus.opening = 24;
        syllabus.regime = Regime { term_rate: 0.15, gain: 100.0, ..syllabus.regime };
        syllabus
    }

    /// Only positions between turns are learnt from, since a plan is judged by the one that it leaves.
    fn describe(
        &self,
        &Moment { state, mover, aim, .. }: &Moment<'_, Self>,
        lesson: &mut Lesson<'_>,
    ) {
        if state.spent != [0; 5] {
            return;
        }
        let (below, share) = stage(self.empty_cells(state), self.torus.size);
        let features = lesson
            .inputs(|to| survey(self, state, (mover, 0), Some((&mut Seen::default(), to))).0)
            .unwrap_or_else(|| self.features(state, mover));
        for ((side, sign), counts) in [(0, 1.0), (1, -1.0)].into_iter().zip(features) {
            for (feature, count) in counts.into_iter().map(f32::from).enumerate() {
                lesson.term(place(below, side, feature), sign * count * (1.0 - share));
                lesson.term(place(below + 1, side, feature), sign * count * share);
            }
        }
        lesson.value(aim, 0.0, self.outlook(state));
    }

    fn margin(&self, state: &State) -> Option<i32> {
        Some(100 * state.lead(Player(0)))
    }
}

impl Worths for Ktor {
    fn worths(&self, state: &State, weights: kempelen_learn::Weights) -> Vec<(Spot, i32)> {
        let game =
            Self { weights: Arc::new(Weights::new(&weights, self.torus.size)), ..self.clone() };
        let worth = |cell| {
            let (owner, mut without) = (state.owner(cell)?, state.clone());
            without.take(cell, owner);
            Some((
                crate::scene::spot(cell),
                game.evaluate(state, owner) - game.evaluate(&without, owner),
            ))
        };
        self.torus.all.iter().filter_map(worth).collect()
    }
}
