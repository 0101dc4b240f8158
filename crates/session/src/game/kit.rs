//! How an entry says what its game can do.

use std::sync::Arc;

use kempelen_core::{Edit, Game, Hidden, Player, Result, Rng, Scale, Shape, Tensor, Term, Values};
use kempelen_search::Budget;

use super::Playable;
use super::features::School;
use super::numbered::Encoding;
use super::position::GamePosition;
use super::pupil::Searcher;
use super::solvers::{Reckoning, Solver};
use super::strategy::{Adapter, Strategy};
use crate::editor::{Editor, sketch};
use crate::outside::{Gomocup, Gtp};
use crate::position::downcast;
use crate::tool::Work;
use crate::{
    AgentKind, Example, Faults, Lore, Memory, Odds, Offer, Position, Program, STRENGTHS, Tool,
    study,
};

type State<G> = <G as Game>::State;
pub(super) type ViewText<G> = fn(&G, &State<G>, Player) -> String;
type Counter<G> = fn(&G, &State<G>, u32, &Budget, &(dyn Fn(u64) + Sync)) -> Result<u64>;
pub(super) type Explainer<G> = fn(&G, &State<G>, Player) -> (Vec<Term>, Scale);

/// The methods of [`Hidden`], kept as data so that only games that hide something need the trait.
pub(super) struct Secrets<G: Game> {
    pub view_text: ViewText<G>,
    pub imagine: fn(&G, &State<G>, Player, &mut Rng) -> State<G>,
    pub sees: fn(&G, &State<G>, G::Action, Player) -> bool,
}

/// See [`GameKit::with_rules_in_positions`].
pub(super) struct Remaker<G: Game> {
    pub kit: fn(&str) -> Result<GameKit<G>>,
    pub read: fn(&[u8]) -> Result<String>,
}

/// A game and what it offers. Each `with_` method needs some capabilities, and registers those of
/// its algorithms that suit the game's [`Shape`].
pub struct GameKit<G: Game> {
    pub(super) game: G,
    pub(super) offer: Offer,
    pub(super) editor: Option<Editor<G, State<G>>>,
    pub(super) secrets: Option<Secrets<G>>,
    pub(super) solvers: Vec<Solver<G>>,
    pub(super) reckonings: Vec<Reckoning<G>>,
    pub(super) remaker: Option<Remaker<G>>,
    pub(super) counter: Option<Counter<G>>,
    pub(super) explainer: Option<Explainer<G>>,
    pub(super) encoding: Option<Encoding<G>>,
    pub(super) hasher: Option<fn(&G, &State<G>) -> u64>,
    pub(super) school: Option<School<G>>,
    pub(super) searcher: Option<Searcher<G>>,
}

impl<G: Playable> GameKit<G> {
    /// A kit that offers only `random`.
    pub fn new(game: G) -> Self {
        let (seats, stake) = (game.seat_names(), Some(game.shape().stake.into()));
        let (Shape { house, chance, .. }, overlays) = (game.shape(), game.overlays().into());
        let other_overlays = game.other_overlays();
        let offer =
            Offer { seats, stake, house, chance, overlays, other_overlays, ..Offer::default() };
        Self {
            game,
            offer,
            editor: None,
            secrets: None,
            solvers: Vec::new(),
            reckonings: Vec::new(),
            remaker: None,
            counter: None,
            explainer: None,
            encoding: None,
            hasher: None,
            school: None,
            searcher: None,
        }
    }

    /// Whether it is a game of two with nothing hidden and no chance once play has begun.
    pub(super) fn is_plain_duel(&self) -> bool {
        let shape = self.game.shape();
        shape.players == 2 && !shape.chance && !shape.hidden
    }

    /// A state that `seat` cannot tell from `state`, which is that one if nothing is hidden.
    pub(super) fn imagine(&self, state: &State<G>, seat: Player, rng: &mut Rng) -> State<G> {
        self.secrets.as_ref().map_or_else(
            || state.clone(),
            |secrets| (secrets.imagine)(&self.game, state, seat, rng),
        )
    }

    /// Adds an agent, which `make` makes anew for each game from the values of its parameters.
    #[must_use]
    pub fn agent<S: Strategy<G>>(
        mut self,
        kind: AgentKind,
        make: impl Fn(&Values) -> S + Send + Sync + 'static,
    ) -> Self {
        self.offer.roster.add(kind, move |values| Box::new(Adapter::new(make(values))));
        self
    }

    /// Adds an agent whose parameters may name files or programs. `enlist` checks and loads those
    /// once for a spec, and returns what makes the agent for each game.
    #[must_use]
    pub fn enlisted<S: Strategy<G>, M: Fn() -> S + Send + Sync + 'static>(
        mut self,
        kind: AgentKind,
        enlist: impl Fn(&Values) -> Result<M> + Send + Sync + 'static,
    ) -> Self {
        self.offer.roster.add_enlisted(
            kind,
            Box::new(move |values, _| {
                let make = enlist(values)?;
                Ok(Box::new(move || Box::new(Adapter::new(make()))))
            }),
        );
        self
    }

    /// Adds an agent that learns. Its games share one memory, and it gets the parameter `file` to keep that in.
    #[must_use]
    pub fn learner<L: Lore, S: Strategy<G>>(
        mut self,
        kind: AgentKind,
        make: fn(&Values, Memory<L>) -> S,
    ) -> Self {
        let make = move |values: &Values, memory| Box::new(Adapter::new(make(values, memory))) as _;
        self.offer.roster.add_learner(kind, make);
        self
    }

    /// Adds an [outside](AgentKind::outside) agent. `make` makes what speaks its protocol in each game.
    #[must_use]
    pub fn outside<S: Strategy<G>>(mut self, kind: AgentKind, make: fn(Program) -> S) -> Self {
        self.offer.roster.add_outside(kind, move |program| Box::new(Adapter::new(make(program))));
        self
    }

    /// Adds the agent `gtp`, for a game of two in which stones are put on a square grid. `setup` has
    /// the commands that follow `clear_board`, such as `komi 7.5`.
    #[must_use]
    pub fn with_gtp(mut self, setup: Vec<String>) -> Self {
        self.offer
            .roster
            .add_outside(Gtp::kind(), move |program| Box::new(Gtp::new(program, setup.clone())));
        self
    }

    /// Adds the agent `gomocup`, for such a game too. `rule` is the protocol's number for its rules.
    #[must_use]
    pub fn with_gomocup(mut self, rule: u8) -> Self {
        self.offer
            .roster
            .add_outside(Gomocup::kind(), move |program| Box::new(Gomocup::new(program, rule)));
        self
    }

    /// Gives perft a count of its own, for a game with draws that by custom do not stop it.
    #[must_use]
    pub fn with_perft(mut self, counter: Counter<G>) -> Self {
        (self.counter, self.offer.counts_past_draws) = (Some(counter), true);
        self
    }

    /// Lets `name` stand for an agent's `spec`.
    #[must_use]
    pub fn alias(mut self, name: &'static str, spec: &str) -> Self {
        self.offer.roster.alias(name, spec);
        self
    }

    /// Gives the specs of the five strengths, weakest first.
    #[must_use]
    pub fn strengths(self, specs: [&str; 5]) -> Self {
        STRENGTHS.into_iter().zip(specs).fold(self, |kit, (name, spec)| kit.alias(name, spec))
    }

    /// Offers the observation tensor, and numbers for the actions.
    #[must_use]
    pub fn with_tensor(mut self) -> Self
    where
        G: Tensor,
    {
        self.encoding = Some(Encoding::new());
        self.offer.tensor_shape = Some(self.game.tensor_shape());
        self.offer.action_numbers = Some(self.game.action_numbers());
        self
    }

    /// Keeps from each seat what it cannot see, and adds information-set MCTS if the actions can be listed.
    #[must_use]
    pub fn with_hidden(mut self) -> Self
    where
        G: Hidden,
    {
        if !self.game.shape().hidden {
            return self;
        }
        self.offer.hidden = true;
        self.secrets =
            Some(Secrets { view_text: G::view_text, imagine: G::imagine, sees: G::sees });
        if self.game.lists_all(&self.game.start()) { self.with_information_sets() } else { self }
    }

    /// Offers a game that can be played through from the start.
    #[must_use]
    pub fn example(mut self, example: Example) -> Self {
        self.offer.examples.push(example);
        self
    }

    /// Declares that the rules can fail, and report to `faults` when they do.
    #[must_use]
    pub fn fallible(mut self, faults: Faults) -> Self {
        self.offer.faults = Some(faults);
        self
    }

    /// Offers the position editor.
    #[must_use]
    pub fn with_editor(mut self) -> Self
    where
        G: Edit<State<G>>,
    {
        self.offer.brushes = self.game.brushes();
        self.editor = Some(sketch::<G, _, G::Action>);
        self
    }

    /// Adds a tool, whose `work` gets as many arguments as `arguments` names.
    #[must_use]
    pub fn tool(
        mut self,
        name: &'static str,
        arguments: &'static [&'static str],
        help: &'static str,
        work: Work<G, State<G>>,
    ) -> Self {
        self.offer.tools.push(Tool::new((name, arguments, help), Self::parts, work));
        self
    }

    /// Offers its exact odds beside those of trials, of which it makes the `usual` number unless told.
    #[must_use]
    pub fn odds(mut self, usual: u64, work: study::Work<G, State<G>>) -> Self {
        self.offer.odds = Some(Odds::new(usual, Self::parts, work));
        self
    }

    /// For a game whose positions spell out rules of their own, as a table of payoffs does. `kit` makes the
    /// kit for a position's text, and `read` turns a file into such a text.
    #[must_use]
    pub fn with_rules_in_positions(
        mut self,
        kit: fn(&str) -> Result<Self>,
        read: fn(&[u8]) -> Result<String>,
    ) -> Self {
        self.remaker = Some(Remaker { kit, read });
        self
    }

    fn parts(position: &dyn Position) -> (&G, &State<G>) {
        let position = downcast::<GamePosition<G>>(position);
        (&position.kit.game, &position.state)
    }

    /// The starting position, which is what an [`Entry`](crate::Entry) builds.
    ///
    /// # Panics
    /// If the game hides something and [`with_hidden`](Self::with_hidden) was not called.
    pub fn start(self) -> Box<dyn Position> {
        assert_eq!(
            self.game.shape().hidden,
            self.secrets.is_some(),
            "a game with secrets needs `with_hidden`"
        );
        Box::new(GamePosition { state: self.game.start(), kit: Arc::new(self.with_pupil()) })
    }
}
