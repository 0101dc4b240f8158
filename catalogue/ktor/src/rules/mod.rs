//! The rules: which actions are legal, and what they do.

mod apply;
mod blind;
mod check;
mod holes;
mod migration;
mod moves;
mod settings;
mod state;

use std::sync::Arc;

pub use blind::Sight;
pub use check::Fault;
use kempelen_core::{
    Chance, Game, Hashing, Pace, Player, Rng, Sampling, Shape, Solvable, Turn, mix,
};
pub use migration::{Migration, Migrations};
pub use moves::Moves;
pub use settings::{Holes, Power, Settings, params};
pub use state::{Action, Pair, Phase, State};

use crate::board::{Cell, Torus, with_lanes};
use crate::engine::Weights;

/// KTOR with its settings.
#[derive(Clone)]
pub struct Ktor {
    pub settings: Settings,
    pub torus: Torus,
    pub weights: Arc<Weights>,
}

impl Ktor {
    pub fn new(settings: Settings) -> Self {
        let torus = Torus::new(settings.size);
        let weights = Arc::new(Weights::of_terms(&settings));
        Self { settings, torus, weights }
    }

    /// The same game without what a plan cannot foresee: risk, drift and blindness.
    pub fn foreseeable(&self) -> Self {
        Self {
            settings: Settings { risk: false, drift: 0, blind: false, ..self.settings.clone() },
            ..self.clone()
        }
    }

    pub fn turn_limit(&self) -> u16 {
        2 * self.torus.area() as u16
    }

    #[inline]
    pub fn empty_cells(&self, state: &State) -> u32 {
        self.torus.area() as u32 - u32::from(state.counts[0] + state.counts[1])
    }

    /// How many more times the mover may use `power` in this turn.
    #[inline(always)]
    pub fn left(&self, state: &State, power: Power) -> u8 {
        let limit = self.settings.limits[power as usize];
        match power {
            Power::Place if state.turns == 0 => limit.min(1) - state.spent[power as usize],
            Power::Place => limit - state.spent[power as usize],
            _ => (limit - state.spent[power as usize]).min(self.pool_left(state)),
        }
    }

    #[inline(always)]
    pub fn pool_left(&self, state: &State) -> u8 {
        let [_, step, flip, land, migrate] = state.spent;
        self.settings.pool - (step + flip + land + migrate)
    }

    /// A key of the stones and the holes alone.
    #[inline]
    pub fn board_key(&self, state: &State) -> u64 {
        let words = (self.torus.size * self.torus.stride).div_ceil(64);
        let mut key = 0u64;
        for index in 0..words {
            // Each word is scrambled on its own, so that the multiplications overlap.
            let word = mix(state.stones[0].0[index] ^ mix(state.stones[1].0[index]));
            key = (key.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        state.pairs().iter().fold(key, |key, pair| mix(key ^ pair.code()))
    }
}

impl Game for Ktor {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        State::new(&self.settings.holes)
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Turn {
        match state.phase {
            Phase::Playing => Turn::Player(state.mover()),
            Phase::Over => Turn::Over,
            Phase::Marking | Phase::Drifting | Phase::Risking(_) => Turn::Chance,
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        match state.phase {
            Phase::Playing => {
                with_lanes!(self.torus, |L| Moves::<L>::of(self, state).list(self, out))
            }
            Phase::Marking => out.extend(self.markable(state).map(Action::Mark)),
            Phase::Drifting => out.extend(state.closed_pairs().map(Action::Redraw)),
            Phase::Risking(_) => out.extend([Action::Loyal, Action::Turncoat]),
            Phase::Over => {}
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        self.perform(state, action);
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        state.lead(player).signum() as f32
    }

    fn shape(&self) -> Shape {
        let drifts = self.settings.drift > 0 && self.settings.holes.count() > 0;
        Shape { chance: drifts || self.settings.risk, hidden: self.settings.blind, ..Shape::DUEL }
    }

    fn pace(&self, state: &State) -> Pace {
        let left = |power| u32::from(self.left(state, power));
        // Time is kept for one more flip than is ready, since this turn may prepare one.
        let ready =
            self.legal(state).iter().filter(|action| matches!(action, Action::Flip(_))).count();
        let flips = left(Power::Flip).min(ready as u32 + 1);
        let pooled = (left(Power::Step) + flips + left(Power::Land) + left(Power::Migrate))
            .min(self.pool_left(state).into());
        let placements = u32::from(self.settings.limits[Power::Place as usize].max(1));
        let landing = if state.lifted > 0 { 3 - u32::from(state.lifted) } else { 0 };
        Pace {
            actions: left(Power::Place) + pooled + landing,
            turns: self.empty_cells(state) / (2 * placements) + 2,
        }
    }
}

impl Chance for Ktor {
    fn probability(&self, state: &State, action: Action, outcomes: usize) -> f64 {
        let flips = f64::from(state.flips[state.mover().index()]);
        let betrayal = flips / (flips + 4.0 * self.torus.size as f64);
        match action {
            Action::Turncoat => betrayal,
            Action::Loyal => 1.0 - betrayal,
            _ => 1.0 / outcomes as f64,
        }
    }
}

impl Sampling for Ktor {
    fn count_actions(&self, state: &State, _: &mut Vec<Action>) -> usize {
        match state.phase {
            Phase::Playing => {
                with_lanes!(self.torus, |L| Moves::<L>::of(self, state).count(self)) as usize
            }
            _ => self.legal(state).len(),
        }
    }

    fn random_action(&self, state: &State, rng: &mut Rng, _: &mut Vec<Action>) -> Action {
        with_lanes!(self.torus, |L| Moves::<L>::of(self, state).random(self, rng))
    }

    fn playout(&self, state: &mut State, rng: &mut Rng, scratch: &mut Vec<Action>) -> u64 {
        with_lanes!(self.torus, |L| {
            let mut played = 0;
            while state.phase != Phase::Over {
                let action = match state.phase {
                    Phase::Playing => Moves::<L>::of(self, state).random(self, rng),
                    _ => self.draw(state, rng, scratch),
                };
                self.perform(state, action);
                played += 1;
            }
            played
        })
    }
}

impl Hashing for Ktor {
    fn hash(&self, state: &State) -> u64 {
        state.shown().iter().fold(mix(self.board_key(state) ^ state.counters_key()), |key, cell| {
            key ^ mix(cell.0.into())
        })
    }

    fn action_keys(&self) -> usize {
        Action::KINDS * Cell::LIMIT
    }

    fn action_key(&self, action: Action) -> usize {
        action.key()
    }
}

impl Solvable for Ktor {
    fn has_margin(&self) -> bool {
        true
    }

    fn final_score(&self, state: &State, player: Player) -> i32 {
        state.lead(player)
    }

    fn at_stake(&self, _: &State) -> i32 {
        self.torus.area() as i32
    }
}
