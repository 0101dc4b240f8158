//! A model's position behind the [`Position`] trait.

use std::sync::Arc;

use kempelen_core::scene::{Choice, Pick, Scene, View};
use kempelen_core::{
    Chart, Effort, Error, Input, Model, Param, Player, RealTime, Result, Rng, Survey, Turn, Values,
    figure,
};

use super::controls::{self, group};
use super::{ModelKit, ModelVerbs, NEXT, PlaneVerbs, Running, plane};
use crate::position::Sealed;
use crate::{Offer, Outcome, Position, Verbs};

/// The steps that are left to a run that has no limit.
const ENDLESS: u64 = u64::MAX;
const STEPS_BETWEEN_LOOKS: u64 = 1 << 12;
/// How often a random group of controls is drawn again when it is refused.
const DRAWS: u32 = 20;

pub(super) struct ModelPosition<M: Model> {
    pub kit: Arc<ModelKit<M>>,
    pub state: M::State,
    rng: Rng,
    pub steps_left: u64,
    /// Whether it comes from a file or a drawing, and not from the model's start.
    is_given: bool,
}

impl<M: Model> ModelPosition<M> {
    pub fn dealt(kit: Arc<ModelKit<M>>, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let (state, steps_left) = (kit.model.start(&mut rng), kit.model.horizon());
        Self { kit, state, rng, steps_left, is_given: false }
    }

    fn with(&self, state: M::State) -> Self {
        Self { kit: self.kit.clone(), state, rng: self.rng.clone(), ..*self }
    }

    pub fn given(&self, state: M::State) -> Box<dyn Position> {
        Box::new(Self { steps_left: self.horizon(), is_given: true, ..self.with(state) })
    }

    fn read(&self, action: &str) -> Result<(String, Values)> {
        let narrowed = self.narrowed();
        controls::read(narrowed.as_deref().unwrap_or(self.controls()), action, self.reads_lines())
    }

    fn step(&mut self, controls: &Values) -> Result<()> {
        self.kit.model.step(&mut self.state, controls, &mut self.rng)?;
        self.steps_left = self.steps_left.saturating_sub(1);
        Ok(())
    }
}

impl<M: Model> Sealed for ModelPosition<M> {}

impl<M: Model> Position for ModelPosition<M> {
    fn offer(&self) -> &Offer {
        &self.kit.offer
    }

    fn verbs(&self) -> Verbs<'_> {
        Verbs::Model(self)
    }

    fn set_up(&self, text: Option<&str>, seed: u64) -> Result<Box<dyn Position>> {
        match text {
            Some(text) => self.load(text.as_bytes()).unwrap_or_else(|| {
                Err(Error::input("this model starts from its parameters, not from a position"))
            }),
            None => Ok(Box::new(Self::dealt(self.kit.clone(), seed))),
        }
    }

    fn turn(&self) -> Turn {
        let over = self.steps_left == 0 || self.kit.model.ended(&self.state).is_some();
        if over { Turn::Over } else { Turn::Player(Player(0)) }
    }

    fn text(&self, _: &View) -> String {
        if let Some(plane) = self.as_plane() {
            return plane.text(&self.state);
        }
        let pairs = self.quantities().into_iter().zip(self.measure());
        let facts =
            self.kit.model.facts(&self.state).into_iter().map(|(name, it)| format!("{name}={it}"));
        pairs
            .map(|(name, value)| format!("{name}={value}"))
            .chain(facts)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn choices(&self) -> (Vec<Choice>, bool) {
        if let Some(own) = self.kit.model.choices(&self.state) {
            return (if self.turn() == Turn::Over { Vec::new() } else { own }, true);
        }
        let next = (self.turn() != Turn::Over)
            .then(|| Choice { action: NEXT.to_owned(), picks: self.picks(NEXT) });
        let complete = next.is_none() || self.controls().is_empty();
        (next.into_iter().collect(), complete)
    }

    fn play(&self, action: &str) -> Result<(String, Box<dyn Position>)> {
        if let Some(arrived) = plane::destination(action).and_then(|it| self.load(it.as_bytes())) {
            return Ok((action.to_owned(), arrived?));
        }
        let mut next = self.with(self.state.clone());
        let (action, controls) = self.read(action)?;
        next.step(&controls).map(|()| (action, Box::new(next) as _))
    }

    fn sample(&self, rng: &mut Rng) -> Option<String> {
        if self.is_picked() {
            let (mut choices, _) = self.choices();
            return (!choices.is_empty())
                .then(|| choices.swap_remove(rng.below(choices.len())).action);
        }
        let Some(narrowed) = self.narrowed() else {
            return (self.turn() != Turn::Over).then(|| controls::draw(self.controls(), 1.0, rng));
        };
        // Values that each lie in range may not go together, but those near the defaults do.
        let reaches = (0..=DRAWS).rev().map(|left| f64::from(left) / f64::from(DRAWS));
        let mut drawn = reaches.map(|reach| controls::draw(&narrowed, reach, rng));
        let is_over = self.turn() == Turn::Over;
        (!is_over).then(|| drawn.find(|it| self.play(it).is_ok()).unwrap_or_else(|| NEXT.into()))
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.turn() == Turn::Over).then(|| {
            let score = self
                .quantities()
                .iter()
                .position(|name| name == "score")
                .map(|index| self.measure()[index]);
            let ending =
                self.kit.model.ended(&self.state).unwrap_or_else(|| "the time is up".to_owned());
            let reason = score.map_or(ending.clone(), |score| {
                format!("{ending}, with a score of {}", figure(score))
            });
            Outcome { payoffs: vec![score.unwrap_or(0.0)], reason }
        })
    }

    fn scene(&self, _: &View) -> Scene {
        self.kit.model.scene(&self.state)
    }

    fn prelude(&self) -> Vec<Scene> {
        self.kit.model.prelude(&self.state)
    }

    fn picks(&self, action: &str) -> Vec<Pick> {
        let Some(choices) = self.kit.model.choices(&self.state) else {
            return vec![Pick::Button(NEXT)];
        };
        choices.into_iter().find(|it| it.action == action).map(|it| it.picks).unwrap_or_default()
    }

    fn label(&self, action: &str) -> Option<String> {
        self.reads_lines().then(|| action.replace('_', " "))
    }

    fn load(&self, bytes: &[u8]) -> Option<Result<Box<dyn Position>>> {
        Some(self.as_plane()?.read(bytes).map(|state| self.given(state)))
    }

    fn file(&self, format: &str) -> Option<Result<Vec<u8>>> {
        Some(
            self.as_plane().filter(|it| it.formats().contains(&format))?.write(&self.state, format),
        )
    }

    fn forced(&self) -> Option<String> {
        self.controls().is_empty().then(|| NEXT.to_owned())
    }
}

impl<M: Model> ModelVerbs for ModelPosition<M> {
    fn controls(&self) -> &[Param] {
        self.kit.model.controls()
    }

    fn narrowed(&self) -> Option<Vec<Param>> {
        self.kit.model.narrowed(&self.state)
    }

    fn turn_name(&self) -> Option<&'static str> {
        self.kit.model.turn_name()
    }

    fn reads_lines(&self) -> bool {
        self.kit.model.reads_lines()
    }

    fn quantities(&self) -> Vec<String> {
        self.kit.model.quantities()
    }

    fn measure(&self) -> Vec<f64> {
        self.kit.model.measure(&self.state)
    }

    fn digits(&self, quantity: usize) -> Option<String> {
        self.kit.model.digits(&self.state, quantity)
    }

    fn surveys(&self, steps: u64) -> Vec<Survey> {
        self.kit.model.surveys(steps)
    }

    fn horizon(&self) -> u64 {
        self.kit.model.horizon()
    }

    fn is_picked(&self) -> bool {
        self.kit.model.choices(&self.state).is_some()
    }

    fn plane(&self) -> Option<&dyn PlaneVerbs> {
        self.kit.plane.map(|_| self as _)
    }

    fn charts(&self) -> Vec<Chart> {
        self.kit.model.charts()
    }

    fn real_time(&self) -> Option<RealTime> {
        self.kit.model.real_time()
    }

    fn steer(&self, input: &Input) -> String {
        group(&self.kit.model.steer(&self.state, input))
    }

    fn restart(&self, seed: u64, steps: Option<u64>) -> Box<dyn Running> {
        let start = match self.is_given {
            true => self.with(self.state.clone()),
            false => Self::dealt(self.kit.clone(), seed),
        };
        Box::new(Self { steps_left: steps.unwrap_or(self.horizon()).min(ENDLESS - 1), ..start })
    }

    fn resume(&self) -> Box<dyn Running> {
        Box::new(Self { steps_left: ENDLESS, ..self.with(self.state.clone()) })
    }
}

impl<M: Model> Running for ModelPosition<M> {
    fn position(&self) -> &dyn Position {
        self
    }

    fn snapshot(&self) -> Box<dyn Position> {
        match self.kit.plane {
            Some(_) => self.given(self.state.clone()),
            None => Box::new(self.with(self.state.clone())),
        }
    }

    fn into_position(self: Box<Self>) -> Box<dyn Position> {
        self
    }

    fn advance(&mut self, action: &str, steps: u64, effort: &Effort<'_>) -> Result<(String, u64)> {
        let ((action, controls), mut taken) = (self.read(action)?, 0);
        if let Some(plane) = self.kit.plane {
            taken = steps.min(self.steps_left);
            plane(&self.kit.model).leap(&mut self.state, taken, effort)?;
            self.steps_left -= if self.steps_left == ENDLESS { 0 } else { taken };
        }
        while taken < steps && self.turn() != Turn::Over {
            if taken % STEPS_BETWEEN_LOOKS == 0 {
                (effort.go_on)(taken)?;
            }
            self.step(&controls)?;
            taken += 1;
        }
        Ok((action, taken))
    }
}
