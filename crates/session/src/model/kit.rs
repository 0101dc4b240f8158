//! How an entry says what its model can do.

use std::sync::Arc;

use kempelen_core::{Model, Plane};
use kempelen_search::Budget;

use super::NEXT;
use super::pilot::Pilot;
use super::position::ModelPosition;
use crate::position::downcast;
use crate::tool::Work;
use crate::{AgentKind, Odds, Offer, Position, Tool, study};

/// What an autopilot proposes.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// A group of controls for each coming step, such as `0.3,0`. There is at least one.
    pub plan: Vec<String>,
    /// The score that it expects in the end.
    pub score: f64,
    /// How many steps it simulated.
    pub simulated: u64,
    /// Why, in lines for a fixed-width font.
    pub reasons: Vec<String>,
}

impl Advice {
    /// One step with these controls, and no forecast.
    pub fn just(group: impl Into<String>) -> Self {
        Self { plan: vec![group.into()], score: 0.0, simulated: 0, reasons: Vec::new() }
    }

    /// One step with every control at its default.
    pub fn defaults() -> Self {
        Self::just(NEXT)
    }
}

/// An autopilot gets the state, the number of steps left, and a budget.
pub(super) type Autopilot<M> = fn(&M, &<M as Model>::State, u64, &Budget) -> Advice;
type AsPlane<M> = fn(&M) -> &dyn Plane<State = <M as Model>::State>;

/// A model and what it offers.
pub struct ModelKit<M: Model> {
    pub(super) model: M,
    pub(super) offer: Offer,
    pub(super) plane: Option<AsPlane<M>>,
}

impl<M: Model> ModelKit<M> {
    /// A kit for a model whose one seat is called `seat`.
    pub fn new(model: M, seat: &str) -> Self {
        let offer = Offer { seats: vec![seat.to_owned()], ..Offer::default() };
        Self { model, offer, plane: None }
    }

    /// Adds the agent `best`, which asks `autopilot` at every step.
    #[must_use]
    pub fn autopilot(self, help: &'static str, autopilot: Autopilot<M>) -> Self {
        self.piloted(("best", help), autopilot, false)
    }

    /// The same where nothing is left to chance: it asks again only when play leaves the plan.
    #[must_use]
    pub fn planner(self, help: &'static str, autopilot: Autopilot<M>) -> Self {
        self.piloted(("best", help), autopilot, true)
    }

    /// Adds the agent `naive`, which follows a rule of thumb that `best` can be measured against.
    #[must_use]
    pub fn naive(self, help: &'static str, rule: Autopilot<M>) -> Self {
        self.piloted(("naive", help), rule, false)
    }

    fn piloted(
        mut self,
        (name, help): (&'static str, &'static str),
        autopilot: Autopilot<M>,
        keeps_plan: bool,
    ) -> Self {
        let kind = AgentKind::new(name, help);
        self.offer.roster.add(kind, move |_| Box::new(Pilot::new(autopilot, keeps_plan)));
        self
    }

    /// Adds the agent `best` to a model in which there is nothing to decide.
    #[must_use]
    pub fn with_bystander(self) -> Self {
        self.autopilot("lets time pass: there are no controls", |_, _, _, _| Advice::defaults())
    }

    /// Offers its files, its leaps and the [`Viewer`](crate::Viewer).
    #[must_use]
    pub fn with_plane(mut self) -> Self
    where
        M: Plane,
    {
        self.offer.formats = self.model.formats();
        self.plane = Some(|model| model);
        self
    }

    /// Adds a tool, whose `work` gets as many arguments as `arguments` names.
    #[must_use]
    pub fn tool(
        mut self,
        name: &'static str,
        arguments: &'static [&'static str],
        help: &'static str,
        work: Work<M, M::State>,
    ) -> Self {
        self.offer.tools.push(Tool::new((name, arguments, help), Self::parts, work));
        self
    }

    /// Offers its exact odds beside those of trials, of which it makes the `usual` number unless told.
    #[must_use]
    pub fn odds(mut self, usual: u64, work: study::Work<M, M::State>) -> Self {
        self.offer.odds = Some(Odds::new(usual, Self::parts, work));
        self
    }

    fn parts(position: &dyn Position) -> (&M, &M::State) {
        let position = downcast::<ModelPosition<M>>(position);
        (&position.kit.model, &position.state)
    }

    /// The starting position, which is what an [`Entry`](crate::Entry) builds.
    pub fn start(self) -> Box<dyn Position> {
        Box::new(ModelPosition::dealt(Arc::new(self), 0))
    }
}
