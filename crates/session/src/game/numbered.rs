//! A game's position behind the [`Numbered`] trait.

use kempelen_core::{Game, Player, Rng, Tensor, Turn, prefetch};

use super::Playable;
use super::position::{GamePosition, widen};
use crate::Position;
use crate::numbered::Numbered;
use crate::position::downcast;

type Number<G> = fn(&G, &<G as Game>::State, &[<G as Game>::Action], &mut Vec<u32>);

/// The methods of [`Tensor`], kept as data so that only games that have them need the trait.
pub(super) struct Encoding<G: Game> {
    pub observe: fn(&G, &G::State, Player, &mut [f32]),
    number: Number<G>,
    prefetch: fn(&G, &G::State),
}

impl<G: Tensor> Encoding<G> {
    pub fn new() -> Self {
        let number: Number<G> = |game, state, actions, out| {
            let number = |&action| game.action_number(state, action).min(u32::MAX as usize) as u32;
            out.extend(actions.iter().map(number));
        };
        Self { observe: G::observe, number, prefetch: G::prefetch }
    }
}

pub(super) struct Listed<G: Game> {
    at: GamePosition<G>,
    turn: Turn,
    actions: Vec<G::Action>,
    numbers: Vec<u32>,
    is_numbered: bool,
}

impl<G: Playable> Listed<G> {
    pub fn new(at: GamePosition<G>) -> Self {
        let (actions, numbers) = Default::default();
        let mut listed = Self { at, turn: Turn::Over, actions, numbers, is_numbered: true };
        listed.list();
        listed
    }

    fn list(&mut self) {
        let GamePosition { kit, state } = &self.at;
        self.actions.clear();
        self.numbers.clear();
        self.turn = kit.game.turn(state);
        self.is_numbered = self.turn == Turn::Over || kit.game.lists_all(state);
        if self.is_numbered && self.turn != Turn::Over {
            kit.game.actions(state, &mut self.actions);
        }
        match kit.encoding.as_ref().filter(|_| self.turn != Turn::Chance) {
            Some(encoding) => {
                (encoding.number)(&kit.game, state, &self.actions, &mut self.numbers);
                let largest = self.numbers.iter().fold(0, |most, &number| number.max(most));
                self.is_numbered &= Some(largest as usize) < kit.offer.action_numbers;
            }
            None => self.numbers.extend(0..self.actions.len() as u32),
        }
    }
}

impl<G: Playable> Numbered for Listed<G> {
    fn position(&self) -> &dyn Position {
        &self.at
    }

    fn snapshot(&self) -> Box<dyn Position> {
        Box::new(self.at.clone())
    }

    fn copy(&self) -> Box<dyn Numbered> {
        let (actions, numbers) = (self.actions.clone(), self.numbers.clone());
        Box::new(Self { at: self.at.clone(), actions, numbers, ..*self })
    }

    fn turn(&self) -> Turn {
        self.turn
    }

    fn numbers(&self) -> Option<&[u32]> {
        self.is_numbered.then_some(&self.numbers)
    }

    fn name(&self, index: usize) -> String {
        self.at.kit.game.action_text(&self.at.state, self.actions[index])
    }

    fn probability(&self, index: usize) -> f64 {
        self.at.kit.game.probability(&self.at.state, self.actions[index], self.actions.len())
    }

    fn draw(&mut self, rng: &mut Rng) -> usize {
        let drawn = self.at.kit.game.draw(&self.at.state, rng, &mut Vec::new());
        self.actions.iter().position(|&action| action == drawn).unwrap_or(0)
    }

    fn apply(&mut self, index: usize) {
        self.at.kit.game.apply(&mut self.at.state, self.actions[index]);
        self.list();
    }

    fn assume(&mut self, position: &dyn Position) {
        self.at.state.clone_from(&downcast::<GamePosition<G>>(position).state);
        self.list();
    }

    fn payoff(&self, seat: Player) -> f64 {
        widen(self.at.kit.game.payoff(&self.at.state, seat)) + 0.0
    }

    fn observe(&self, seat: Player, out: &mut [f32]) {
        let GamePosition { kit, state } = &self.at;
        kit.encoding.iter().for_each(|encoding| (encoding.observe)(&kit.game, state, seat, out));
    }

    fn prefetch(&self) {
        let GamePosition { kit, state } = &self.at;
        prefetch(&self.actions[..]);
        prefetch(&self.numbers[..]);
        kit.encoding.iter().for_each(|encoding| (encoding.prefetch)(&kit.game, state));
    }
}
