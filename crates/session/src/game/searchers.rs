//! The generic searches, as agents.

use kempelen_core::{Evaluate, Hidden, Param, ParamKind, Result, Values};
use kempelen_search::mcts::{self, Mcts, Simulable, information_set_mcts};
use kempelen_search::textbook;
use kempelen_search::tuned::{self, AlphaBeta, Searchable};

use super::pupil::{Judge, finer};
use super::strategy::Adapter;
use super::{GameKit, Playable, Situation, Strategy};
use crate::{AgentKind, Analysis, Job, traced};

/// The body of [`Strategy::think`] for a search that takes a tracer and a progress callback.
macro_rules! think {
    ($at:ident, $job:ident, |$tracer:ident, $progress:ident| $search:expr) => {{
        $at.must_be_listed()?;
        let $progress =
            &mut |report: &kempelen_search::Report<_>| ($job.progress)(&$at.spell_report(report));
        let (report, trace) = traced!($job.trace, $at, |$tracer| $search);
        Ok(Analysis { report: $at.spell_report(&report), trace })
    }};
}

#[derive(Clone, Copy)]
enum Textbook {
    Minimax,
    AlphaBeta,
    Expectimax,
    MaxN,
    BestFirst,
}

impl<G: Playable + Evaluate> Strategy<G> for Textbook {
    fn think(&mut self, at: &Situation<'_, G>, job: &mut Job<'_>) -> Result<Analysis> {
        think!(at, job, |tracer, progress| {
            let search = match self {
                Self::Minimax => textbook::minimax,
                Self::AlphaBeta => textbook::alpha_beta,
                Self::Expectimax => textbook::expectimax,
                Self::MaxN => textbook::max_n,
                Self::BestFirst => textbook::best_first,
            };
            search(at.game, at.state, &job.budget, tracer, progress)
        })
    }
}

struct Tuned<G: Playable> {
    search: AlphaBeta,
    widths: Vec<usize>,
    judge: Option<Judge<G>>,
}

impl<G: Playable> Tuned<G> {
    fn new(judge: Option<Judge<G>>, values: &Values) -> Self {
        let widths = values.optional("width").unwrap_or_default();
        Self { search: AlphaBeta::default(), widths, judge }
    }
}

impl<G: Playable + Searchable> Strategy<G> for Tuned<G> {
    fn think(&mut self, at: &Situation<'_, G>, job: &mut Job<'_>) -> Result<Analysis> {
        let options =
            tuned::Options { lines: job.lines, widths: self.widths.clone(), seed: job.seed };
        let judge = self
            .judge
            .as_ref()
            .map(|judge| |state: &G::State, player| judge.evaluate(at.game, state, player).0);
        think!(at, job, |tracer, progress| self.search.search_by(
            (at.game, judge.as_ref().map(|judge| (judge as _, finer(at.game.scale()).1)), at.state),
            &job.budget,
            &options,
            tracer,
            progress
        ))
    }
}

struct MonteCarlo<G: Playable>(Mcts<G>, mcts::Options);

impl<G: Playable + Simulable> Strategy<G> for MonteCarlo<G> {
    fn think(&mut self, at: &Situation<'_, G>, job: &mut Job<'_>) -> Result<Analysis> {
        at.game.pace(at.state).must_end()?;
        let options = mcts::Options { lines: job.lines, seed: job.seed, ..self.1 };
        think!(at, job, |tracer, progress| self.0.search(
            (at.game, at.state),
            &job.budget,
            &options,
            tracer,
            progress
        ))
    }

    fn observe(&mut self, game: &G, _: Option<&G::State>, action: G::Action) {
        self.0.advance(game, action);
    }
}

struct InformationSets(f32);

impl<G: Playable + Hidden> Strategy<G> for InformationSets {
    fn think(&mut self, at: &Situation<'_, G>, job: &mut Job<'_>) -> Result<Analysis> {
        let options = mcts::Options {
            exploration: self.0,
            lines: job.lines,
            seed: job.seed,
            ..Default::default()
        };
        think!(at, job, |tracer, progress| information_set_mcts(
            (at.game, at.state),
            &job.budget,
            &options,
            tracer,
            progress
        ))
    }
}

fn simulating(name: &'static str, help: &'static str) -> AgentKind {
    let exploration = Param::new("c", ParamKind::Number(0.0, 100.0), "the weight of exploration");
    let kind = AgentKind { default_sims: Some(10_000), ..AgentKind::new(name, help) };
    kind.threaded().with_lines().param(exploration.or(mcts::Options::default().exploration))
}

fn exploration(values: &Values) -> f32 {
    values.get::<f64>("c") as f32
}

impl<G: Playable> GameKit<G> {
    /// Adds the searches that evaluate, with `greedy`, and explains evaluations by their terms.
    #[must_use]
    pub fn with_search(mut self) -> Self
    where
        G: Searchable,
    {
        self.hasher = Some(G::hash);
        let shape = self.game.shape();
        if shape.hidden {
            return self;
        }
        self.explainer = Some(|game, state, seat| (game.terms(state, seat), game.scale()));
        let (duel, two) = (self.is_plain_duel(), shape.players == 2);
        for (suits, name, help, search) in [
            (duel, "minimax", "textbook minimax: every line, to a fixed depth", Textbook::Minimax),
            (
                duel,
                "textbook-alphabeta",
                "textbook alpha-beta: minimax's answer from fewer nodes",
                Textbook::AlphaBeta,
            ),
            (
                duel,
                "best-first",
                "best-first deepening: always grows the most significant line",
                Textbook::BestFirst,
            ),
            (
                two,
                "expectimax",
                "minimax on expected payoffs, averaging over chance",
                Textbook::Expectimax,
            ),
            (true, "maxn", "max-n: each player takes what is best for itself", Textbook::MaxN),
        ] {
            if suits {
                self = self.agent(AgentKind::new(name, help), move |_| search);
            }
        }
        if !duel {
            return self.alias("greedy", "maxn:depth=1");
        }
        let help =
            "actions to follow at each ply, the last for all deeper plies (Shannon's type B)";
        let kind = AgentKind::new(
            "alphabeta",
            "tuned alpha-beta: deepening, windows, a table, killers and history",
        );
        let kind = kind.threaded().with_lines().param(Param::new(
            "width",
            ParamKind::Integers(1, 10_000),
            help,
        ));
        self.searcher = Some((kind.clone(), |judge, values| {
            Box::new(Adapter::new(Tuned::new(Some(judge), values)))
        }));
        self.agent(kind, |values| Tuned::new(None, values)).alias("greedy", "alphabeta:depth=1")
    }

    /// Adds Monte Carlo tree search.
    #[must_use]
    pub fn with_mcts(self) -> Self
    where
        G: Simulable,
    {
        if self.game.shape().hidden {
            return self;
        }
        let kind = simulating("mcts", "Monte Carlo tree search with uniformly random playouts")
            .param(Param::new("proofs", ParamKind::Flag, "prove wins and losses").or(true))
            .param(
                Param::new(
                    "priors",
                    ParamKind::Flag,
                    "explore by the game's own ordering of actions",
                )
                .or(false),
            )
            .param(
                Param::new(
                    "rave",
                    ParamKind::Number(0.0, 1e6),
                    "visits until RAVE counts half; 0 is off",
                )
                .or(0),
            );
        self.agent(kind, |values| {
            let (proofs, priors, rave) =
                (values.get("proofs"), values.get("priors"), values.get::<f64>("rave") as f32);
            let options = mcts::Options {
                exploration: exploration(values),
                proofs,
                priors,
                rave,
                ..Default::default()
            };
            MonteCarlo(Mcts::default(), options)
        })
    }

    pub(super) fn with_information_sets(self) -> Self
    where
        G: Hidden,
    {
        let kind = simulating(
            "ismcts",
            "information-set MCTS: imagines what it cannot see, anew each simulation",
        );
        self.agent(kind, |values| InformationSets(exploration(values))).alias("mcts", "ismcts")
    }
}
