//! KTOR as a game whose actions are whole plausible turns, which the shared alpha-beta searches.

use std::cell::RefCell;

use kempelen_core::{Evaluate, Game, Hashing, Notation, Plausible, Player, Scale, Term, Turn, mix};
use kempelen_search::trace::Describe;

use super::planner::Planner;
use crate::rules::{Action, Ktor, Power, State};

/// The rest of a turn, its `end` included.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The actions stand at the end of the array, from `start` on.
    actions: [Action; Self::ROOM],
    start: u8,
    /// What the planner thought of it.
    value: i32,
}

impl Plan {
    /// The most operations that the planner puts in a turn. The levels allow eight.
    pub const MOST_OPERATIONS: usize = 16;
    /// Room for every landing's two lifts as well, and for `end`.
    const ROOM: usize = Self::MOST_OPERATIONS + 2 * Power::MOST as usize + 1;

    /// The plan of these actions, given last first, and then `end`.
    pub fn new(backwards: impl Iterator<Item = Action>, value: i32) -> Self {
        let mut plan =
            Self { actions: [Action::End; Self::ROOM], start: Self::ROOM as u8 - 1, value };
        for action in backwards {
            plan.start -= 1;
            plan.actions[usize::from(plan.start)] = action;
        }
        plan
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions[usize::from(self.start)..]
    }
}

impl PartialEq for Plan {
    fn eq(&self, other: &Self) -> bool {
        self.actions() == other.actions()
    }
}

impl Eq for Plan {}

pub struct Turns {
    /// The rules, with nothing left to chance or hidden.
    pub game: Ktor,
    /// Decides among equal plans.
    pub salt: u64,
    /// The most points by which the salt shifts a position's value.
    pub noise: u32,
}

thread_local! {
    static PLANNER: RefCell<Planner> = RefCell::default();
}

const PLAN_KEYS: usize = 4096;

impl Game for Turns {
    type State = State;
    type Action = Plan;

    fn start(&self) -> State {
        self.game.start()
    }

    fn turn(&self, state: &State) -> Turn {
        self.game.turn(state)
    }

    /// Only the best plan: a search of this game always says how many it wants.
    fn actions(&self, state: &State, out: &mut Vec<Plan>) {
        self.plausible(state, 1, out);
    }

    fn apply(&self, state: &mut State, plan: Plan) {
        plan.actions().iter().for_each(|&action| self.game.apply(state, action));
    }

    /// The margin counts a little, so that a decided game is still played well.
    fn payoff(&self, state: &State, player: Player) -> f32 {
        self.game.payoff(state, player) + state.lead(player) as f32 / 1024.0
    }
}

impl Evaluate for Turns {
    fn evaluate(&self, state: &State, player: Player) -> i32 {
        let draw = mix(self.hash(state) ^ self.salt) % (2 * u64::from(self.noise) + 1);
        let shift = draw as i32 - self.noise as i32;
        self.game.evaluate(state, player) + if player.0 == 0 { shift } else { -shift }
    }

    fn terms(&self, state: &State, player: Player) -> Vec<Term> {
        self.game.terms(state, player)
    }

    fn scale(&self) -> Scale {
        self.game.scale()
    }
}

impl Hashing for Turns {
    fn hash(&self, state: &State) -> u64 {
        self.game.hash(state)
    }

    fn action_keys(&self) -> usize {
        PLAN_KEYS
    }

    /// The same for every order of the same actions.
    fn action_key(&self, plan: Plan) -> usize {
        plan.actions().iter().fold(0, |key, action| key ^ mix(action.key() as u64)) as usize
            % PLAN_KEYS
    }
}

impl Plausible for Turns {
    fn priority(&self, _: &State, plan: Plan) -> i32 {
        plan.value
    }

    fn plausible(&self, state: &State, width: usize, out: &mut Vec<Plan>) {
        PLANNER.with_borrow_mut(|planner| planner.plan((&self.game, state), width, self.salt, out));
    }

    fn admits(&self, state: &State, plan: Plan) -> bool {
        let mut state = state.clone();
        plan.actions().iter().all(|&action| {
            self.game.check(&state, action).map(|()| self.game.apply(&mut state, action)).is_ok()
        })
    }
}

/// Words for a trace of plans. In a blind game it shows the world that the search imagined.
impl Describe<State, Plan> for Turns {
    fn position(&self, state: &State) -> String {
        self.game.position_text(state)
    }

    fn action(&self, _: &State, plan: Plan) -> String {
        plan.actions()
            .iter()
            .map(|&action| self.game.write_action(action))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn mover(&self, state: &State) -> Option<Player> {
        self.turn(state).player()
    }
}
