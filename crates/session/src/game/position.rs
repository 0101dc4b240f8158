//! A game's position behind the [`Position`] trait.

use std::sync::Arc;

use kempelen_core::scene::{Choice, Mark, Pick, Scene, Spot, View};
use kempelen_core::{Error, Exercise, Game, Pace, Player, Result, Rng, Scale, Term, Turn};
use kempelen_search::exact::perft;
use kempelen_search::{Budget, Meter};

use super::numbered::Listed;
use super::pupil::Reader;
use super::solvers::Solver;
use super::{GameKit, GameSolution, GameVerbs, Playable, Rehearsal, Remark, Situation, Syllabus};
use crate::editor::no_editor;
use crate::numbered::Numbered;
use crate::position::Sealed;
use crate::{Offer, Outcome, Position, Sketch, Stroke, Study, Verbs};

pub(super) struct GamePosition<G: Game> {
    pub kit: Arc<GameKit<G>>,
    pub state: G::State,
}

impl<G: Playable> GamePosition<G> {
    fn with(&self, state: G::State) -> Box<dyn Position> {
        Box::new(Self { kit: self.kit.clone(), state })
    }

    fn read(&self, action: &str) -> Result<G::Action> {
        if self.turn() == Turn::Over && !self.is_claimed() {
            return Err(Error::input("the game is over"));
        }
        self.kit.game.parse_action(&self.state, action)
    }

    fn offer_all(&self, actions: Vec<G::Action>) -> Vec<Choice> {
        let picks = |action| self.kit.game.picks(&self.state, action);
        actions
            .into_iter()
            .map(|action| Choice { action: self.write(action), picks: picks(action) })
            .collect()
    }

    fn write(&self, action: G::Action) -> String {
        self.kit.game.action_text(&self.state, action)
    }
}

/// The number with the same shortest decimals, so that a payoff of 0.1 stays 0.1.
pub(super) fn widen(payoff: f32) -> f64 {
    if payoff.fract() == 0.0 { payoff.into() } else { payoff.to_string().parse().unwrap_or(0.0) }
}

impl<G: Game> Clone for GamePosition<G> {
    fn clone(&self) -> Self {
        Self { kit: self.kit.clone(), state: self.state.clone() }
    }
}

impl<G: Playable> Sealed for GamePosition<G> {
    fn numbered(&self) -> Option<Box<dyn Numbered>> {
        Some(Box::new(Listed::new(self.clone())))
    }
}

impl<G: Playable> Position for GamePosition<G> {
    fn offer(&self) -> &Offer {
        &self.kit.offer
    }

    fn verbs(&self) -> Verbs<'_> {
        Verbs::Game(self)
    }

    fn set_up(&self, text: Option<&str>, _seed: u64) -> Result<Box<dyn Position>> {
        let Some(text) = text else { return Ok(self.with(self.kit.game.start())) };
        let kit = match &self.kit.remaker {
            Some(remaker) => Arc::new((remaker.kit)(text)?),
            None => self.kit.clone(),
        };
        Ok(Box::new(Self { state: kit.game.parse_position(text)?, kit }))
    }

    fn load(&self, bytes: &[u8]) -> Option<Result<Box<dyn Position>>> {
        let text = (self.kit.remaker.as_ref()?.read)(bytes);
        Some(text.and_then(|text| self.set_up(Some(&text), 0)))
    }

    fn turn(&self) -> Turn {
        self.kit.game.turn(&self.state)
    }

    fn text(&self, view: &View) -> String {
        match self.kit.secrets.as_ref().zip(view.seat) {
            Some((secrets, seat)) => (secrets.view_text)(&self.kit.game, &self.state, seat),
            None => self.kit.game.position_text(&self.state),
        }
    }

    fn choices(&self) -> (Vec<Choice>, bool) {
        let game = &self.kit.game;
        (self.offer_all(game.legal(&self.state)), game.lists_all(&self.state))
    }

    fn amendments(&self) -> Vec<Choice> {
        let mut actions = Vec::new();
        self.kit.game.amendments(&self.state, &mut actions);
        self.offer_all(actions)
    }

    fn play(&self, action: &str) -> Result<(String, Box<dyn Position>)> {
        let action = self.read(action)?;
        Ok((self.write(action), self.with(self.kit.game.child(&self.state, action))))
    }

    fn sample(&self, rng: &mut Rng) -> Option<String> {
        self.kit.game.sample(&self.state, rng, &mut Vec::new()).map(|action| self.write(action))
    }

    fn luck(&self) -> Option<u64> {
        self.kit.game.luck(&self.state)
    }

    fn outcome(&self) -> Option<Outcome> {
        let game = &self.kit.game;
        let payoff = |seat| widen(game.payoff(&self.state, Player(seat as u8))) + 0.0;
        (self.turn() == Turn::Over).then(|| Outcome {
            payoffs: (0..game.shape().players).map(payoff).collect(),
            reason: game.reason(&self.state),
        })
    }

    fn scene(&self, view: &View) -> Scene {
        self.kit.game.scene(&self.state, view)
    }

    fn sketch(&self, strokes: &[Stroke]) -> Result<Sketch> {
        self.kit.editor.ok_or_else(no_editor)?(&self.kit.game, &self.state, strokes)
    }

    fn picks(&self, action: &str) -> Vec<Pick> {
        self.read(action).map(|action| self.kit.game.picks(&self.state, action)).unwrap_or_default()
    }

    fn sees(&self, action: &str, seat: Player) -> bool {
        let Some(secrets) = &self.kit.secrets else { return true };
        self.read(action)
            .is_ok_and(|action| (secrets.sees)(&self.kit.game, &self.state, action, seat))
    }

    fn formality(&self) -> Option<String> {
        let action = self.kit.game.formality(&self.state, self.turn().player()?)?;
        self.forced().filter(|forced| *forced == self.write(action))
    }

    fn forced(&self) -> Option<String> {
        let game = &self.kit.game;
        (game.count_actions(&self.state, &mut Vec::new()) == 1)
            .then(|| self.write(game.legal(&self.state)[0]))
    }

    fn pace(&self) -> Pace {
        self.kit.game.pace(&self.state)
    }

    fn can_win(&self, seat: Player) -> bool {
        self.kit.game.can_win(&self.state, seat)
    }

    fn is_claimed(&self) -> bool {
        self.kit.game.is_claimed(&self.state)
    }

    fn label(&self, action: &str) -> Option<String> {
        self.kit.game.action_label(&self.state, self.read(action).ok()?)
    }

    fn move_number(&self) -> Option<u32> {
        self.kit.game.move_number(&self.state)
    }

    fn opening(&self) -> Option<String> {
        self.kit.game.opening(&self.state)
    }

    fn exercise(&self, text: &str) -> Result<Option<Exercise>> {
        self.kit.game.exercise(text)
    }

    fn overlay(&self, text: &str) -> Result<Vec<(Spot, Mark)>> {
        let GameKit { game, offer, school, .. } = &*self.kit;
        let names = Vec::from_iter(offer.overlays.iter().map(|overlay| overlay.name));
        let name = names.iter().find(|name| name.eq_ignore_ascii_case(text.trim()));
        match (name, school.as_ref().and_then(|school| school.worths)) {
            (Some(&super::worths::NAME), Some(worths)) => worths(game, &self.state),
            (None, _) if offer.other_overlays.is_none() && !names.is_empty() => {
                Err(Error::unknown("overlay", text, &names))
            }
            _ => game.overlay(&self.state, name.unwrap_or(&text)),
        }
    }
}

impl<G: Playable> GameVerbs for GamePosition<G> {
    fn perft(&self, depth: u32, budget: &Budget, progress: &(dyn Fn(u64) + Sync)) -> Result<u64> {
        let game = &self.kit.game;
        match self.kit.counter {
            _ if depth > 0 && self.turn() == Turn::Chance && !game.lists_all(&self.state) => {
                Err(Error::input(
                    "chance has too many outcomes here to count; give a position after it",
                ))
            }
            _ if depth == 1 && !game.lists_all(&self.state) => {
                Ok(game.count_actions(&self.state, &mut Vec::new()) as u64)
            }
            _ if depth > 1 && !game.lists_all(&self.state) => {
                Err(Error::input("there are too many actions here to count beyond depth 1"))
            }
            Some(count) => count(&self.kit.game, &self.state, depth, budget, progress),
            None => Ok(perft((&self.kit.game, &self.state), depth, budget, progress)?),
        }
    }

    fn playouts(&self, budget: &Budget, seed: u64, progress: &(dyn Fn(u64) + Sync)) -> (u64, u64) {
        let play = |thread: u64, mut meter: Meter| {
            let (mut rng, mut scratch, mut actions) = (Rng::stream(seed, thread), Vec::new(), 0);
            let mut last_report = std::time::Duration::ZERO;
            while meter.tick().is_ok() {
                if meter.report_due(&mut last_report) {
                    progress(meter.all_nodes());
                }
                actions += self.kit.game.playout(&mut self.state.clone(), &mut rng, &mut scratch);
            }
            (meter.nodes(), actions)
        };
        std::thread::scope(|scope| {
            let meters = (0..).zip(Meter::split(budget, budget.threads.max(1)));
            let threads: Vec<_> =
                meters.map(|(thread, meter)| scope.spawn(move || play(thread, meter))).collect();
            let counts =
                threads.into_iter().map(|thread| thread.join().expect("a playout panicked"));
            counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1))
        })
    }

    fn solve(
        &self,
        method: Option<&str>,
        budget: &Budget,
        trace: Option<usize>,
        progress: &dyn Fn(u64),
    ) -> Result<GameSolution> {
        let solvers = &self.kit.solvers;
        if solvers.is_empty() {
            let agents = self.kit.offer.roster.names().join(", ");
            let cause = match self.kit.is_plain_duel() {
                true => "this game is too large to solve",
                _ if !self.kit.reckonings.is_empty() => "its solution makes no search to record",
                false => "the exact solver takes games of two with no chance and nothing hidden",
            };
            return Err(Error::input(format!("{cause}; analyse this one with: {agents}")));
        } else if self.turn().player().is_none() {
            return Err(Error::input("no player is to move"));
        }
        let is_named = |name: &str| method.is_none_or(|method| method.eq_ignore_ascii_case(name));
        let mut named = solvers.iter().filter(|solver| is_named(solver.name)).peekable();
        let Some(&&Solver { name, .. }) = named.peek() else {
            let names: Vec<_> = solvers.iter().map(|solver| solver.name).collect();
            return Err(Error::unknown("method", method.unwrap_or_default(), &names));
        };
        let solver = named.find(|solver| solver.is_traced || trace.is_none());
        let solver = solver.ok_or(Error::input(format!("`{name}` makes no search to record")))?;
        let at = Situation { game: &self.kit.game, state: &self.state, view_text: None };
        self.kit.offer.guard(&budget.cancel, |cancel| {
            (solver.solve)(
                &at,
                &Budget { cancel: cancel.clone(), ..budget.clone() },
                trace,
                progress,
            )
        })
    }

    fn reckon(
        &self,
        method: Option<&str>,
        budget: &Budget,
        progress: &dyn Fn(u64),
    ) -> Option<Result<Study>> {
        let all = &self.kit.reckonings;
        let method = method.unwrap_or(all.first()?.name);
        Some(match all.iter().find(|it| it.name.eq_ignore_ascii_case(method)) {
            Some(found) => (found.reckon)(&self.kit.game, &self.state, budget, progress),
            None => {
                Err(Error::unknown("method", method, &Vec::from_iter(all.iter().map(|it| it.name))))
            }
        })
    }

    fn methods(&self) -> Vec<(&'static str, &'static str)> {
        let reckonings = self.kit.reckonings.iter().map(|it| (it.name, it.help));
        self.kit.solvers.iter().map(|it| (it.name, it.help)).chain(reckonings).collect()
    }

    fn has_traced_solver(&self) -> bool {
        self.kit.solvers.iter().any(|solver| solver.is_traced)
    }

    fn terms(&self, seat: Player) -> Option<(Vec<Term>, Scale)> {
        let explained =
            self.kit.explainer.map(|explain| explain(&self.kit.game, &self.state, seat));
        explained.filter(|(terms, _)| !terms.is_empty())
    }

    fn stake(&self) -> f64 {
        self.kit.game.stake(&self.state).into()
    }

    fn outcomes(&self) -> Vec<(String, f64)> {
        let game = &self.kit.game;
        let actions =
            if self.turn() == Turn::Chance { game.legal(&self.state) } else { Vec::new() };
        actions
            .iter()
            .map(|&action| {
                (self.write(action), game.probability(&self.state, action, actions.len()))
            })
            .collect()
    }

    fn key(&self) -> Option<u64> {
        self.kit.hasher.map(|hash| hash(&self.kit.game, &self.state))
    }

    fn imagine(&self, seat: Player, seed: u64) -> Box<dyn Position> {
        self.with(self.kit.imagine(&self.state, seat, &mut Rng::new(seed)))
    }

    fn tensor(&self, seat: Player) -> Option<(Vec<usize>, Vec<f32>)> {
        let (encoding, shape) =
            self.kit.encoding.as_ref().zip(self.kit.offer.tensor_shape.clone())?;
        let mut values = vec![0.0; shape.iter().product()];
        (encoding.observe)(&self.kit.game, &self.state, seat, &mut values);
        Some((shape, values))
    }

    fn syllabus(&self) -> Result<Syllabus> {
        let kit = &*self.kit;
        match &kit.school {
            _ if !kit.can_learn() => Err(Error::input(
                "training takes a game of two with nothing hidden, and with an evaluation or a tensor",
            )),
            Some(school) => Ok((school.syllabus)(&kit.game)),
            None => Ok(Reader::of(kit).syllabus(&kit.game, kit.offer.roster.game())),
        }
    }

    fn margin(&self) -> Option<i32> {
        (self.kit.school.as_ref()?.margin)(&self.kit.game, &self.state)
    }

    fn rehearsal(&self, remarks: &[Remark<'_>], spread: f32) -> Result<Box<dyn Rehearsal>> {
        self.keep(remarks, spread)
    }
}
