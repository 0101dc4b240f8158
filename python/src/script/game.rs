//! A Python class as a game.

use kempelen::core::{
    Chance, Evaluate, Game, Hashing, Plausible, Player, Sampling, Scale, Shape, Solvable, Tensor,
    Term, Turn,
};
use kempelen::session::{GameKit, Position};
use pyo3::intern;
use pyo3::prelude::*;

use super::Script;
use super::node::{Action, Node};

const ACTION_KEYS: usize = 4096;

pub fn start(script: Script) -> Box<dyn Position> {
    let (shape, facts) = (script.shape(), &script.0.facts);
    let kit = GameKit::new(script.clone()).fallible(script.faults().clone());
    let kit = kit.with_search().with_mcts().with_solver().with_retrograde().with_census();
    let kit = if facts.encoding.is_some() { kit.with_tensor() } else { kit };
    // Python is slow, so the strengths are modest.
    let (best, [novice, casual, club, expert]) = match facts.scale {
        Some(_) if shape.players == 2 && !shape.chance => (
            "alphabeta",
            [
                "greedy:blunder=0.5",
                "alphabeta:depth=2,blunder=0.2",
                "alphabeta:depth=3,blunder=0.05",
                "alphabeta:depth=4",
            ],
        ),
        _ => (
            "mcts:sims=2000",
            [
                "mcts:sims=10,blunder=0.3",
                "mcts:sims=30,blunder=0.1",
                "mcts:sims=100",
                "mcts:sims=500",
            ],
        ),
    };
    kit.alias("best", best).strengths([novice, casual, club, expert, "best"]).start()
}

impl Game for Script {
    type State = Node;
    type Action = Action;

    fn start(&self) -> Node {
        self.node("begin", (0, 0))
    }

    fn turn(&self, state: &Node) -> Turn {
        state.0.turn
    }

    fn actions(&self, state: &Node, out: &mut Vec<Action>) {
        state.actions(self, out);
    }

    fn apply(&self, state: &mut Node, action: Action) {
        *state = state.child(self, action).0;
    }

    fn payoff(&self, state: &Node, player: Player) -> f32 {
        state.0.payoffs.get(player.index()).copied().unwrap_or(0.0)
    }

    fn shape(&self) -> Shape {
        let (facts, players) = (&self.0.facts, self.0.facts.seats.len());
        Shape {
            players,
            chance: facts.has_chance,
            hidden: false,
            house: players == 1,
            stake: facts.stake,
        }
    }
}

impl Chance for Script {
    fn probability(&self, state: &Node, action: Action, _: usize) -> f64 {
        state.listing(self, action).map_or(1.0, |it| it.figure)
    }
}

impl Sampling for Script {}
impl Plausible for Script {}
impl Solvable for Script {}

impl Hashing for Script {
    fn hash(&self, state: &Node) -> u64 {
        state.0.key
    }

    fn action_keys(&self) -> usize {
        ACTION_KEYS
    }

    fn action_key(&self, action: Action) -> usize {
        action.0 as usize % ACTION_KEYS
    }
}

impl Evaluate for Script {
    fn evaluate(&self, state: &Node, player: Player) -> i32 {
        let ask = |value| {
            let points = |it: &Bound<'_, PyAny>| {
                it.call_method1(intern!(it.py(), "points"), (value, player.0))?.extract()
            };
            self.0.ask(points).ok()
        };
        state.0.value.as_ref().filter(|_| self.0.facts.scale.is_some()).and_then(ask).unwrap_or(0)
    }

    fn terms(&self, state: &Node, player: Player) -> Vec<Term> {
        let whole = |_| Term { name: "evaluation", points: self.evaluate(state, player) };
        self.0.facts.scale.map(whole).into_iter().collect()
    }

    fn scale(&self) -> Scale {
        let (points, lead) = self.0.facts.scale.unwrap_or((1000, 1000));
        Scale { unit: "points", points, lead }
    }
}

impl Tensor for Script {
    fn tensor_shape(&self) -> Vec<usize> {
        self.0.facts.encoding.as_ref().map_or(Vec::new(), |(shape, _)| shape.clone())
    }

    fn observe(&self, state: &Node, seat: Player, out: &mut [f32]) {
        let ask = |value| {
            self.0.ask(|it| it.call_method1("observe", (value, seat.0))?.extract::<Vec<f32>>()).ok()
        };
        let values = state.0.value.as_ref().and_then(ask).unwrap_or_default();
        out.iter_mut().zip(values).for_each(|(out, value)| *out = value);
    }

    fn action_numbers(&self) -> usize {
        self.0.facts.encoding.as_ref().map_or(0, |(_, count)| *count)
    }

    fn action_number(&self, state: &Node, action: Action) -> usize {
        state.listing(self, action).map_or(0, |it| it.figure as usize)
    }
}
