//! The evaluation, which is the worth of what each side could make next; and the ordering of moves.

use kempelen_core::{Evaluate, Game, Plausible, Player, Scale, Term};

use super::patterns::{MEANINGS, does, worth};
use super::rules::{Gomoku, State};
use crate::shared::terms;

/// In percent: what the mover's chances count for, who gets to take one first; the other's; and having the turn.
pub const GUESSES: [f32; 3] = [300.0, 200.0, 0.0];
pub const POINTS: i32 = 200;

/// What those weights multiply, given what each side's chances are worth.
#[inline]
pub fn counts(state: &State, worths: [i32; 2]) -> [i32; 3] {
    [worths[state.mover.index() & 1], -worths[!state.mover.index() & 1], POINTS]
}

/// By the weights that were written by hand, which are whole and so lose nothing when parts are added.
#[inline]
fn guess(state: &State, player: Player, worths: [i32; 2]) -> i32 {
    let [own, other, _] = counts(state, worths);
    let lead = (GUESSES[0] / 100.0) as i32 * own + (GUESSES[1] / 100.0) as i32 * other;
    if player == state.mover { lead } else { -lead }
}

impl Evaluate for Gomoku {
    #[inline]
    fn evaluate(&self, state: &State, player: Player) -> i32 {
        guess(state, player, state.worths)
    }

    fn terms(&self, state: &State, player: Player) -> Vec<Term> {
        let part = |term: usize| {
            guess(
                state,
                player,
                state.shapes.map(|shapes| shapes.iter().map(|&shape| worth(shape)[term]).sum()),
            )
        };
        terms(
            ["twos to make", "threes to make", "fours to make", "forks to make"],
            [0, 1, 2, 3].map(part),
        )
    }

    fn scale(&self) -> Scale {
        Scale { unit: "threats", points: POINTS, lead: 5 * POINTS }
    }
}

impl Plausible for Gomoku {
    /// A five, then stopping one, then an open four; and then what the cell is worth to both sides, and the middle.
    #[inline]
    fn priority(&self, state: &State, cell: u16) -> i32 {
        let meaning =
            |side: Player| MEANINGS[usize::from(state.shapes[side.index()][usize::from(cell)])];
        let ((own, own_worth), (other, other_worth)) =
            (meaning(state.mover), meaning(state.mover.other()));
        let urgency = [
            (own & does::FIVE, 8000),
            (other & does::FIVE, 4000),
            (own & does::WIN, 1500),
            (other & does::WIN, 500),
        ];
        let (places, last) =
            (self.geometry.places[usize::from(cell)], self.geometry.size as u8 + 9);
        let off_centre =
            i32::from((2 * places[0].1).abs_diff(last) + (2 * places[1].1).abs_diff(last));
        let urgent =
            urgency.into_iter().find(|&(deed, _)| deed != 0).map_or(0, |(_, points)| points);
        urgent + (3 * i32::from(own_worth) + 2 * i32::from(other_worth)).min(490)
            - (off_centre + 3) / 4
    }

    fn plausible(&self, state: &State, _: usize, out: &mut Vec<u16>) {
        if self.turn(state).player().is_some() {
            self.candidates(state, out);
        }
    }
}
