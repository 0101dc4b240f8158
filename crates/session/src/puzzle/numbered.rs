//! A puzzle's position behind the [`Numbered`] trait. An action's number is its index.

use kempelen_core::{Player, Puzzle, Turn};

use super::Presentable;
use super::position::PuzzlePosition;
use crate::Position;
use crate::numbered::Numbered;
use crate::position::downcast;

pub(super) struct Listed<P: Puzzle> {
    at: PuzzlePosition<P>,
    actions: Vec<P::Action>,
    numbers: Vec<u32>,
}

impl<P: Presentable> Listed<P> {
    pub fn new(at: PuzzlePosition<P>) -> Self {
        let actions = at.legal();
        Self { at, numbers: (0..actions.len() as u32).collect(), actions }
    }
}

impl<P: Presentable> Numbered for Listed<P> {
    fn position(&self) -> &dyn Position {
        &self.at
    }

    fn snapshot(&self) -> Box<dyn Position> {
        Box::new(self.at.clone())
    }

    fn copy(&self) -> Box<dyn Numbered> {
        let (actions, numbers) = (self.actions.clone(), self.numbers.clone());
        Box::new(Self { at: self.at.clone(), actions, numbers })
    }

    fn turn(&self) -> Turn {
        if self.actions.is_empty() { Turn::Over } else { Turn::Player(Player(0)) }
    }

    fn numbers(&self) -> Option<&[u32]> {
        Some(&self.numbers)
    }

    fn name(&self, index: usize) -> String {
        self.at.kit.puzzle.action_text(&self.at.state, self.actions[index])
    }

    fn apply(&mut self, index: usize) {
        let mut at = self.at.clone();
        at.spent = at.spent.saturating_add(at.kit.puzzle.apply(&mut at.state, self.actions[index]));
        *self = Self::new(at);
    }

    fn assume(&mut self, position: &dyn Position) {
        *self = Self::new(downcast::<PuzzlePosition<P>>(position).clone());
    }

    fn payoff(&self, _: Player) -> f64 {
        self.at.kit.puzzle.is_goal(&self.at.state).into()
    }
}
