//! The evaluation and the ordering of single actions, as the generic searches need them.

use std::cell::RefCell;

use kempelen_core::{Evaluate, Plausible, Player, Scale, Term};
use kempelen_learn::{Eye, Sight};

use super::features::{NAMES, Seen, survey};
use super::weights::FINE;
use crate::rules::{Action, Ktor, State};

/// Who is taken to move next. Once a turn has begun it is valued as if it ended here.
fn next_to_move(state: &State) -> Player {
    if state.spent == [0; 5] { state.mover() } else { state.mover().other() }
}

thread_local! {
    static EYE: RefCell<Eye<Seen>> = RefCell::default();
}

impl Ktor {
    pub(super) fn outlook(&self, state: &State) -> Sight<'_> {
        let empty = self.empty_cells(state) as f32 / self.torus.area() as f32;
        Sight { ground: &self.torus.ground, stage: 1.0 - empty.sqrt() }
    }

    /// The value for `next` if it were about to begin a turn: by the terms alone, and by the network if there is one.
    pub(super) fn opinions(&self, state: &State, next: Player) -> (i32, i32) {
        let (terms, empty) = (&self.weights.terms, self.empty_cells(state));
        let Some((network, own_terms)) = &self.weights.network else {
            let value = terms.value(&self.features(state, next), empty);
            return (value, value);
        };
        let mut features = [[0; _]; 2];
        let look = |seen: &mut _, changes: &mut _| {
            features = survey(self, state, (next, 0), Some((seen, changes))).0
        };
        let learnt = EYE.with_borrow_mut(|eye| {
            network.evaluate(eye, (next.index(), self.outlook(state)), look)
        });
        (terms.value(&features, empty), own_terms.value(&features, empty) + learnt)
    }
}

impl Evaluate for Ktor {
    fn evaluate(&self, state: &State, player: Player) -> i32 {
        let next = next_to_move(state);
        let value = self.opinions(state, next).1;
        if player == next { value } else { -value }
    }

    fn terms(&self, state: &State, player: Player) -> Vec<Term> {
        let next = next_to_move(state);
        let (features, weights) =
            (self.features(state, next), self.weights.terms.at(self.empty_cells(state)));
        let mut terms: Vec<Term> = Vec::new();
        for (index, &(_, name)) in NAMES
            .iter()
            .enumerate()
            .filter(|(_, (_, term))| *term != "holes" || !state.pairs().is_empty())
        {
            let value: i32 = (0..2)
                .map(|side| i32::from(features[side][index]) * i32::from(weights[side][index]))
                .sum();
            let points = if player == next { value } else { -value };
            match terms.iter_mut().find(|term| term.name == name) {
                Some(term) => term.points += points,
                None => terms.push(Term { name, points }),
            }
        }
        // Each is a difference of running sums, so that rounding loses nothing from their total.
        let mut sum = 0;
        for term in &mut terms {
            let before = sum;
            sum += term.points;
            term.points = sum / FINE - before / FINE;
        }
        terms
    }

    fn scale(&self) -> Scale {
        Scale { unit: "stones", points: 100, lead: 100 * self.torus.size as i32 }
    }
}

impl Plausible for Ktor {
    fn priority(&self, state: &State, action: Action) -> i32 {
        let around = |cell, player: Player| {
            i32::from(self.torus.around(cell, &state.stones[player.index()]))
        };
        let mover = state.mover();
        // A cell is the better for friends beside it, and for a little contact with the enemy.
        let worth = |cell| {
            40 * around(cell, mover).min(4) + 40 * (2 - (around(cell, mover.other()) - 2).abs())
        };
        match action {
            Action::Flip(_) => 1000,
            Action::Place(cell) | Action::Drop(cell) => 200 + worth(cell),
            Action::Step(cell, direction) => worth(self.torus.next(cell, direction)) - worth(cell),
            Action::Lift(cell) => 60 * around(cell, mover.other()) - 400,
            Action::Migrate(_) => -200,
            _ => 0,
        }
    }
}
