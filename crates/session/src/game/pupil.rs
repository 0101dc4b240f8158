//! Learning a game that has no features of its own, and playing by what was learnt.
//!
//! Its terms' weights are percentages of the game's named terms, after one for having the turn. Its network's inputs
//! are the binary digits of the numbers in its tensor.

use std::cell::RefCell;

use kempelen_core::{Game, Player, Result, Rng, Scale, Term, Turn, Values, ones};
use kempelen_learn::{Changes, Eye, Layout, Lesson, Regime, Sight, Subject, Weights};
use kempelen_search::{Line, Report};

use super::kit::Explainer;
use super::strategy::Adapter;
use super::syllabus::read;
use super::{GameKit, Moment, Playable, Situation, Stock, Strategy, Syllabus};
use crate::agent::Agent;
use crate::{AgentKind, Analysis, Job};

/// A number's digits: three after the point, eight before it, and its sign.
const DIGITS: usize = 12;
/// A game with a larger tensor learns only terms.
const MOST_NUMBERS: usize = 4096;
/// For a game with no evaluation.
const BLANK: Scale = Scale { unit: "payoff", points: 1, lead: 1 };
/// So many of chance's turns in a row are averaged over. Later ones are drawn.
const AVERAGED: u32 = 2;

thread_local! {
    static EYE: RefCell<Eye<Vec<u16>>> = RefCell::default();
}

type Observer<G> = fn(&G, &<G as Game>::State, Player, &mut [f32]);
/// An agent that searches with a [`Judge`], and what makes one.
pub(super) type Searcher<G> = (AgentKind, fn(Judge<G>, &Values) -> Box<dyn Agent>);

/// A scale that is fine enough for what is learnt, and how many of its points make one of the game's.
pub(super) fn finer(Scale { unit, points, lead }: Scale) -> (i32, Scale) {
    let times = (1000 / lead.max(1)).max(1);
    let unit = if unit == BLANK.unit { "points" } else { unit };
    (times, Scale { unit, points: points.saturating_mul(times), lead: lead * times })
}

/// What can be read of a game's positions.
pub(super) struct Reader<G: Game> {
    explain: Option<Explainer<G>>,
    /// With the tensor's size.
    observe: Option<(Observer<G>, usize)>,
}

impl<G: Game> Clone for Reader<G> {
    fn clone(&self) -> Self {
        Self { explain: self.explain, observe: self.observe }
    }
}

impl<G: Game> Reader<G> {
    pub fn of(kit: &GameKit<G>) -> Self {
        let size = kit.offer.tensor_shape.as_ref().map(|shape| shape.iter().product());
        let size = size.filter(|size| (1..=MOST_NUMBERS).contains(size));
        Self {
            explain: kit.explainer,
            observe: kit.encoding.as_ref().map(|it| it.observe).zip(size),
        }
    }

    fn subject(&self, game: &str) -> Subject {
        let layout = self.observe.map(|(_, size)| Layout::Flat {
            kinds: DIGITS * size,
            views: 1,
            width: if size > 256 { 32 } else { 64 },
        });
        Subject { game: game.into(), features: "terms and tensor 1", terms: None, layout }
    }

    /// What each weight multiplies.
    fn terms(&self, game: &G, state: &G::State, mover: Player) -> (Vec<Term>, Scale) {
        let (mut terms, scale) =
            self.explain.map_or((Vec::new(), BLANK), |explain| explain(game, state, mover));
        let (times, scale) = finer(scale);
        terms.iter_mut().for_each(|term| term.points = term.points.saturating_mul(times));
        terms.insert(0, Term { name: "having the turn", points: scale.lead });
        (terms, scale)
    }

    fn look(
        &self,
        (game, state, mover): (&G, &G::State, Player),
        seen: &mut Vec<u16>,
        to: &mut Changes,
    ) {
        let Some((observe, size)) = self.observe else { return };
        let mut tensor = vec![0.0; size];
        observe(game, state, mover, &mut tensor);
        seen.resize(size, 0);
        for (index, (old, number)) in seen.iter_mut().zip(tensor).enumerate() {
            let new = ((8.0 * number.abs() + 0.5) as u16).min(2047) | u16::from(number < 0.0) << 11;
            for digit in ones((std::mem::replace(old, new) ^ new).into()) {
                to.set(0, DIGITS * index + usize::from(digit), new >> digit & 1 == 1);
            }
        }
    }

    pub fn syllabus(&self, game: &G, spec: &str) -> Syllabus {
        let (terms, scale) = self.terms(game, &game.start(), Player(0));
        let watched =
            terms.iter().zip(0..).map(|(term, place)| (term.name.into(), place)).collect();
        let guesses: Vec<f32> =
            (0..terms.len()).map(|place| 100.0 * f32::from(place > 0)).collect();
        let stock = move |_| Weights::of_terms(guesses.clone());
        let usual = Syllabus::new(self.subject(spec), (scale.points, scale.lead), stock);
        Syllabus {
            watched,
            exploration: 0.05,
            regime: Regime { term_rate: 1.0, ..usual.regime },
            ..usual
        }
    }

    pub fn describe(&self, game: &G, moment: &Moment<'_, G>, lesson: &mut Lesson<'_>) {
        let (&Moment { state, mover, aim, .. }, known) = (moment, lesson.weights().len());
        for (place, term) in self.terms(game, state, mover).0.iter().enumerate().take(known) {
            lesson.term(place, term.points as f32 / 100.0);
        }
        lesson.inputs(|to| self.look((game, state, mover), &mut Vec::new(), to));
        lesson.value(aim, 0.0, Sight::flat(0.0));
    }
}

/// A learnt evaluation.
pub(super) struct Judge<G: Game>(Reader<G>, Weights);

impl<G: Game> Judge<G> {
    /// The points for `player`, and what they mean.
    pub fn evaluate(&self, game: &G, state: &G::State, player: Player) -> (i32, Scale) {
        let (Self(reader, weights), mover) = (self, game.turn(state).player().unwrap_or(player));
        let (terms, scale) = reader.terms(game, state, mover);
        let parts =
            terms.iter().zip(weights.in_play()).map(|(term, weight)| term.points as f32 * weight);
        let learnt = weights.network.as_ref().map_or(0, |network| {
            let look = |seen: &mut _, to: &mut _| reader.look((game, state, mover), seen, to);
            // The eye is taken out, because a game's own code runs meanwhile.
            let mut eye = EYE.take();
            let points = network.evaluate(&mut eye, (mover.index(), Sight::flat(0.0)), look);
            EYE.set(eye);
            points
        });
        let points = (parts.sum::<f32>() / 100.0).clamp(-300_000.0, 300_000.0) as i32 + learnt;
        (if player == mover { points } else { -points }, scale)
    }
}

impl<G: Playable> Judge<G> {
    /// What `player` may expect once chance has acted.
    fn expect(
        &self,
        (game, state, player): (&G, &G::State, Player),
        turns: u32,
        rng: &mut Rng,
    ) -> f64 {
        let after = |action, rng: &mut Rng| {
            self.expect((game, &game.child(state, action), player), turns + 1, rng)
        };
        match game.turn(state) {
            Turn::Over => game.payoff(state, player).into(),
            Turn::Player(_) => {
                let (points, scale) = self.evaluate(game, state, player);
                (game.shape().stake * scale.expectation(points)).into()
            }
            Turn::Chance if turns < AVERAGED && game.lists_all(state) => {
                let outcomes = game.legal(state);
                let odds = |action| game.probability(state, action, outcomes.len());
                outcomes.iter().map(|&action| odds(action) * after(action, rng)).sum()
            }
            Turn::Chance => after(game.draw(state, rng, &mut Vec::new()), rng),
        }
    }
}

/// Where there is chance it looks one action ahead, as Tesauro's TD-Gammon did.
impl<G: Playable> Strategy<G> for Judge<G> {
    fn think(&mut self, at: &Situation<'_, G>, job: &mut Job<'_>) -> Result<Analysis> {
        at.must_be_listed()?;
        let (game, mover) = (at.game, at.game.turn(at.state).player().unwrap_or_default());
        let (mut actions, mut rng) = (game.legal(at.state), Rng::new(job.seed));
        rng.shuffle(&mut actions);
        let line = |&action| {
            Line::new(
                vec![action],
                self.expect((game, &game.child(at.state, action), mover), 0, &mut rng),
            )
        };
        let mut lines: Vec<_> = actions.iter().map(line).collect();
        lines.sort_by(|one, other| other.value.total_cmp(&one.value));
        lines.truncate(job.lines);
        let (nodes, rest) =
            (actions.len() as u64, Report::of_line(vec![actions[0]], 0.0, "payoff"));
        Ok(at.spell_report(&Report { lines, nodes, ..rest }).into())
    }
}

impl<G: Playable> GameKit<G> {
    /// Whether it is a game of two with nothing hidden, and has something to learn from.
    pub(super) fn can_learn(&self) -> bool {
        let (shape, reader) = (self.game.shape(), Reader::of(self));
        let can_read =
            self.school.is_some() || reader.explain.is_some() || reader.observe.is_some();
        shape.players == 2 && !shape.hidden && !shape.house && can_read
    }

    /// Adds the agent that `best` comes to when it is given a file of weights, unless the game sees to that itself.
    pub(super) fn with_pupil(mut self) -> Self {
        if self.school.is_some() || !self.can_learn() {
            return self;
        }
        let glancing =
            AgentKind::new("best", "looks one action ahead").without_search().with_lines();
        let (kind, make) =
            self.searcher.take().unwrap_or((glancing, |judge, _| Box::new(Adapter::new(judge))));
        let reader = Reader::of(&self);
        self.offer.roster.add_pupil(
            kind.param(Stock::param()),
            Box::new(move |values, spec| {
                let weights = read(&reader.subject(spec), &values.get::<String>("weights"))?;
                let (reader, values) = (reader.clone(), values.clone());
                Ok(Box::new(move || make(Judge(reader.clone(), weights.clone()), &values)))
            }),
        );
        self
    }
}
