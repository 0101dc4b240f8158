//! Who is ahead, from the turns that each would need alone.

use kempelen_core::{Evaluate, Plausible, Player, Scale, Term};

use super::board::{Men, ROLLS};
use super::rules::{State, Wander};
use super::solitaire::turns;

/// A lead of so many turns makes a player e times likelier to win.
const LEAD: f64 = 11.0;
/// The share of a possible capture that is counted, for the taker may have a better move.
const ZEAL: f64 = 0.9;
const POINTS: f64 = 10_000.0;

impl Wander {
    /// The turns that each seat can expect to lose to the next roll of each other seat.
    fn dangers(&self, state: &State) -> [f64; 4] {
        let mut dangers = [0.0; 4];
        for (taker, (roll, sixteenths)) in
            (0..self.players).flat_map(|it| ROLLS.map(|roll| (it, roll)))
        {
            let victims = state.men[taker].moves(roll).find_map(|(_, to)| {
                let cells = (0..self.players).map(|seat| (seat, self.translate(to, taker, seat)));
                cells.into_iter().find(|&(seat, cell)| state.men[seat].has(cell))
            });
            if let Some((seat, cell)) = victims {
                let men = state.men[seat];
                let loss = turns(Men { out: men.out ^ 1 << cell, yard: men.yard + 1 }) - turns(men);
                dangers[seat] += ZEAL * f64::from(sixteenths) / 16.0 * loss;
            }
        }
        dangers
    }

    /// A player's points, if each seat is so many turns further from the goal than it looks. They sum to zero.
    fn points(&self, state: &State, delays: [f64; 4], player: Player) -> i32 {
        let mut weights = [0.0; 4];
        for (seat, weight) in weights[..self.players].iter_mut().enumerate() {
            *weight = libm::exp(-(turns(state.men[seat]) + delays[seat]) / LEAD);
        }
        let all: f64 = weights.iter().sum();
        let shares = weights.map(|weight| (POINTS * weight / all) as i32);
        self.players as i32 * shares[player.index()] - shares.iter().sum::<i32>()
    }
}

impl Evaluate for Wander {
    fn evaluate(&self, state: &State, player: Player) -> i32 {
        self.points(state, self.dangers(state), player)
    }

    fn terms(&self, state: &State, player: Player) -> Vec<Term> {
        let race = self.points(state, [0.0; 4], player);
        vec![
            Term { name: "race", points: race },
            Term { name: "danger", points: self.evaluate(state, player) - race },
        ]
    }

    fn scale(&self) -> Scale {
        let whole = POINTS as i32 * self.players as i32;
        Scale { unit: "% above an even chance", points: whole / 100, lead: whole - POINTS as i32 }
    }
}

impl Plausible for Wander {}
