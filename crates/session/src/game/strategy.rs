//! Agents that know their game's type.

use std::marker::PhantomData;

use kempelen_core::{Error, Game, Player, Result, Rng};
use kempelen_search::trace::Describe;
use kempelen_search::{Cancel, Report};

use super::Playable;
use super::kit::ViewText;
use super::position::GamePosition;
use crate::agent::{Agent, Briefing};
use crate::position::downcast;
use crate::{Analysis, Job, Outcome, Position};

/// A position for an agent to decide in, and the words to describe its search.
pub struct Situation<'a, G: Game> {
    /// The rules.
    pub game: &'a G,
    /// The position. In a game that hides something it is only a world that the mover could be in.
    pub state: &'a G::State,
    pub(super) view_text: Option<ViewText<G>>,
}

impl<G: Playable> Situation<'_, G> {
    /// Actions from this position on, in the game's notation.
    pub fn spell(&self, actions: &[G::Action]) -> Vec<String> {
        let mut state = self.state.clone();
        let spell = |&action| {
            let text = self.game.action_text(&state, action);
            self.game.apply(&mut state, action);
            text
        };
        actions.iter().map(spell).collect()
    }

    /// Fails where there are too many actions for a search to try them all.
    pub fn must_be_listed(&self) -> Result<()> {
        let fault = "there are too many actions here to search; `best` and `solve` need no search";
        if self.game.lists_all(self.state) { Ok(()) } else { Err(Error::input(fault)) }
    }

    /// A report from this position, in the game's notation.
    pub fn spell_report(&self, report: &Report<G::Action>) -> Report<String> {
        report.map(|actions| self.spell(actions))
    }
}

impl<G: Playable> Describe<G::State, G::Action> for Situation<'_, G> {
    fn position(&self, state: &G::State) -> String {
        match self.view_text.zip(self.game.turn(self.state).player()) {
            Some((view_text, seat)) => view_text(self.game, state, seat),
            None => self.game.position_text(state),
        }
    }

    fn action(&self, state: &G::State, action: G::Action) -> String {
        self.game.action_text(state, action)
    }

    fn label(&self, state: &G::State, action: G::Action) -> Option<String> {
        self.game.action_label(state, action)
    }

    fn mover(&self, state: &G::State) -> Option<Player> {
        self.game.turn(state).player()
    }
}

/// How an agent plays one game of `G`.
pub trait Strategy<G: Game>: Send + 'static {
    /// Gets ready, before any clock runs.
    fn prepare(&mut self, _game: &G, _seat: Player, _cancel: &Cancel) -> Result<()> {
        Ok(())
    }

    /// Decides for the player to move.
    fn think(&mut self, at: &Situation<'_, G>, job: &mut Job<'_>) -> Result<Analysis>;

    /// Hears of each action that its seat saw, its own included. It is told the position that the
    /// action was played in, unless the game hides something.
    fn observe(&mut self, _game: &G, _before: Option<&G::State>, _action: G::Action) {}

    /// Hears what its `seat` got from the game, if it is a [learner](super::GameKit::learner). `last` need
    /// not be over by the rules: someone may have resigned.
    fn conclude(&mut self, _game: &G, _last: &G::State, _seat: Player, _payoff: f64) {}
}

/// Erases a strategy's type, and keeps the true state of a hidden game from it.
pub(super) struct Adapter<G, S>(S, PhantomData<G>);

impl<G, S> Adapter<G, S> {
    pub fn new(strategy: S) -> Self {
        Self(strategy, PhantomData)
    }
}

impl<G: Playable, S: Strategy<G>> Agent for Adapter<G, S> {
    fn prepare(&mut self, at: &Briefing<'_>, cancel: &Cancel) -> Result<()> {
        self.0.prepare(&downcast::<GamePosition<G>>(at.first).kit.game, at.seat, cancel)
    }

    fn think(&mut self, position: &dyn Position, job: &mut Job<'_>) -> Result<Analysis> {
        let GamePosition { kit, state } = downcast::<GamePosition<G>>(position);
        let mover = kit.game.turn(state).player().unwrap_or_default();
        let state = &kit.imagine(state, mover, &mut Rng::stream(job.seed, u64::MAX));
        let view_text = kit.secrets.as_ref().map(|secrets| secrets.view_text);
        self.0.think(&Situation { game: &kit.game, state, view_text }, job)
    }

    fn observe(&mut self, position: &dyn Position, action: &str) {
        let GamePosition { kit, state } = downcast::<GamePosition<G>>(position);
        if let Ok(action) = kit.game.parse_action(state, action) {
            self.0.observe(&kit.game, kit.secrets.is_none().then_some(state), action);
        }
    }

    fn conclude(&mut self, position: &dyn Position, seat: Player, outcome: &Outcome) {
        let GamePosition { kit, state } = downcast::<GamePosition<G>>(position);
        let last = kit.imagine(state, seat, &mut Rng::new(0));
        self.0.conclude(&kit.game, &last, seat, outcome.payoffs[seat.index()]);
    }
}
