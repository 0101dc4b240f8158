//! A Python class as a puzzle.

use kempelen::core::{Heuristic, Puzzle, Rng};
use kempelen::session::{Position, PuzzleKit};
use pyo3::intern;
use pyo3::prelude::*;

use super::Script;
use super::node::{Action, Node};

const OWN: Heuristic =
    Heuristic { name: "own", help: "the class's own estimate", admissible: true };

/// The class names no goals to search backwards from.
pub fn start(script: Script) -> Box<dyn Position> {
    let faults = script.faults().clone();
    PuzzleKit::new(script).fallible(faults).without("bidirectional").start()
}

impl Puzzle for Script {
    type State = Node;
    type Action = Action;

    fn start(&self) -> Node {
        self.node("begin", (0, 0))
    }

    fn deal(&self, difficulty: u8, rng: &mut Rng) -> Node {
        self.node("begin", (difficulty, rng.bits()))
    }

    fn is_goal(&self, state: &Node) -> bool {
        !state.0.payoffs.is_empty()
    }

    fn actions(&self, state: &Node, out: &mut Vec<Action>) {
        state.actions(self, out);
    }

    fn apply(&self, state: &mut Node, action: Action) -> u64 {
        let cost;
        (*state, cost) = state.child(self, action);
        cost
    }

    fn heuristics(&self) -> &[Heuristic] {
        if self.0.facts.is_admissible { &[OWN] } else { &[Heuristic { admissible: false, ..OWN }] }
    }

    fn estimate(&self, _: usize, state: &Node) -> u64 {
        let ask = |value| {
            self.0.ask(|it| it.call_method1(intern!(it.py(), "estimate"), (value,))?.extract()).ok()
        };
        state.0.value.as_ref().filter(|_| !self.is_goal(state)).and_then(ask).unwrap_or(0)
    }

    fn goals(&self, _: &Node) -> Vec<Node> {
        Vec::new()
    }

    fn unit(&self) -> u64 {
        self.0.facts.unit
    }

    /// Python's objects are not measured, but guessed from the length of their text.
    fn heap_bytes(&self, state: &Node) -> usize {
        600 + 6 * state.0.text.len()
    }
}
