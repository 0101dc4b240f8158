//! The engine: the shared Monte Carlo search, with Go's priors and playouts.

mod cues;
mod learning;
mod manners;
pub mod policy;
mod priors;

use std::sync::{Arc, LazyLock};

use kempelen_core::{Game, Hashing, Param, ParamKind, Player, Result, Rng};
use kempelen_search::mcts::{Expertise, Hunch, Mcts, Options};
use kempelen_search::trace::{Off, Tracer};
use kempelen_search::{Budget, Line, Progress, Purse, Report};
use kempelen_session::{
    AgentKind, Analysis, GameKit, Job, Session, Situation, Stock, Strategy, traced,
};
use manners::Outlook;
use policy::Policy;

use crate::playout::{Playout, Replies, holder};
use crate::points::{PASS, POINTS, every};
use crate::rules::{Go, Move, State};

/// The simulations when only a depth is given, which means nothing here.
const USUAL_SIMULATIONS: u64 = 5000;
/// The share of a payoff that depends on the margin, so that a game that is decided is still played well.
const GREED: f32 = 0.04;
/// It resigns when its chance of winning is below this.
pub const RESIGNS_BELOW: f64 = 0.04;

struct Expert<'a> {
    game: &'a Go,
    policy: Option<&'a Policy>,
    /// What White gets beside its area.
    allowance: f32,
}

impl Expertise<Go> for Expert<'_> {
    const RIPE: u32 = 4;
    const PATIENCE: f32 = 30.0;
    type Notes = Replies;

    fn candidates(&self, state: &State, out: &mut Vec<(Move, Hunch)>) {
        priors::candidates((self.game, self.policy), state, out);
    }

    fn play_out(
        &self,
        state: &mut State,
        replies: &mut Replies,
        rng: &mut Rng,
        played: &mut Vec<(Player, Move)>,
    ) -> f32 {
        if self.game.is_over(state) && !self.game.proposes {
            return self.game.payoff(state, Player(0));
        }
        let board = Arc::make_mut(&mut state.board);
        let tell = |side, point| {
            played.push((side, if point == PASS { Move::Pass } else { Move::Play(point as u16) }))
        };
        Playout::new(board, state.flow, rng).by(self.policy).run(Some(replies), tell);
        let margin = every(board.size).map(|point| holder(board, point)).sum::<i32>() as f32
            - self.allowance;
        for pair in played.windows(2) {
            let [asked, reply] = [pair[0].1, pair[1].1].map(|action| self.game.action_key(action));
            replies.learn(pair[1].0, (asked, reply), (margin > 0.0) == (pair[1].0 == Player(0)));
        }
        let result = f32::from(i8::from(margin > 0.0) - i8::from(margin < 0.0));
        (1.0 - GREED) * result
            + GREED * (2.0 * margin / (board.size * board.size) as f32).clamp(-1.0, 1.0)
    }
}

pub struct Engine(Mcts<Go>, Option<Arc<Policy>>);

impl Default for Engine {
    fn default() -> Self {
        static POLICY: LazyLock<Option<Arc<Policy>>> =
            LazyLock::new(|| Policy::new(&learning::TRAINED));
        Self(Mcts::default(), POLICY.clone())
    }
}

impl Engine {
    /// One that plays by the weights that a value of `weights=` stands for.
    pub fn by(weights: &str) -> Result<Self> {
        if weights.eq_ignore_ascii_case(Stock::NAMES[0]) {
            return Ok(Self::default());
        }
        Ok(Self(Mcts::default(), Policy::new(&learning::syllabus().weights(weights)?)))
    }

    /// The same, with no tree.
    pub fn fresh(&self) -> Self {
        Self(Mcts::default(), self.1.clone())
    }

    /// Whether a game is so far gone and so surely lost that its chance is below `least`.
    pub fn is_hopeless(&self, state: &State, report: &Report<Move>, least: f64) -> bool {
        let is_late = 3 * state.board.stone_count() > state.board.size.pow(2);
        let chance = |line: &Line<Move>| {
            // A learnt prior's games are many, so once the real ones are far more they are taken out, as if half were won.
            let (games, imagined) = (line.visits.unwrap_or(0) as f64, f64::from(priors::TRUST));
            let growth = if self.1.is_some() && games > 5.0 * imagined {
                1.0 + imagined / games
            } else {
                1.0
            };
            ((1.0 + growth * line.value) / 2.0).max(0.0)
        };
        // A pass that manners put first was not searched.
        least > 0.0
            && is_late
            && report.nodes >= 200
            && report
                .lines
                .iter()
                .take(3)
                .filter(|line| line.visits.is_some())
                .all(|line| chance(line) < least)
    }

    pub fn advance(&mut self, game: &Go, action: Move) {
        self.0.advance(game, if action == Move::Settle { Move::Pass } else { action });
    }

    /// Every move that it tried, with the one to play first.
    pub fn decide<T: Tracer<State, Move>>(
        &mut self,
        (game, state): (&Go, &State),
        (budget, seed): (&Budget, u64),
        tracer: &mut T,
        progress: Progress<'_, Move>,
    ) -> Report<Move> {
        let nodes = budget.nodes.or(budget.time.is_none().then_some(USUAL_SIMULATIONS));
        let budget = Budget { nodes, ..budget.clone() };
        let purse = Purse::new(&budget);
        let outlook = Outlook::of(game, state, &purse.share(15));
        let expert = Expert { game, policy: self.1.as_deref(), allowance: game.allowance(state) };
        // Learnt priors are worth more than RAVE's estimates, so those are left sooner.
        let rave = if self.1.is_some() { 250.0 } else { 3000.0 };
        let options = Options { rave, lines: POINTS, seed, ..Options::default() };
        let report = self.0.search_with(
            (game, &expert, state),
            &purse.share(100),
            &options,
            tracer,
            progress,
        );
        manners::mind(game, state, outlook.as_ref(), report)
    }
}

/// What a short search makes of a position that is not over.
pub fn glance(game: &Go, state: &State) -> Report<Move> {
    let budget = Budget { megabytes: 32, ..Budget::nodes(2000) };
    Engine::default().decide((game, state), (&budget, 0), &mut Off, &mut |_| {})
}

struct Best(Engine, f64);

impl Strategy<Go> for Best {
    fn think(&mut self, at: &Situation<'_, Go>, job: &mut Job<'_>) -> Result<Analysis> {
        let wanted = job.lines;
        let spell = |report: &Report<Move>| {
            let lines = report.lines[..wanted.min(report.lines.len())].to_vec();
            at.spell_report(&Report {
                depth: lines[0].actions.len() as u32,
                lines,
                ..report.clone()
            })
        };
        let (root, orders) = ((at.game, at.state), (&job.budget, job.seed));
        let progress = &mut |report: &Report<Move>| (job.progress)(&spell(report));
        let (report, trace) =
            traced!(job.trace, at, |tracer| self.0.decide(root, orders, tracer, progress));
        let mut spelt = spell(&report);
        if job.is_play && self.0.is_hopeless(at.state, &report, self.1) {
            spelt.lines[0].actions = vec![Session::RESIGN.to_owned()];
        }
        Ok(Analysis { report: spelt, trace })
    }

    fn observe(&mut self, game: &Go, before: Option<&State>, action: Move) {
        if before.is_some_and(|state| game.turn(state).player().is_some()) {
            self.0.advance(game, action);
        }
    }
}

pub fn with_agent(kit: GameKit<Go>) -> GameKit<Go> {
    let resign = Param::new(
        "resign",
        ParamKind::Number(0.0, 0.5),
        "it resigns when its chance of winning is below this",
    );
    let kind = AgentKind::new(
        "best",
        "Monte Carlo tree search with RAVE, priors, and playouts that know some Go",
    );
    let kind = kind.threaded().with_lines().param(resign.or(RESIGNS_BELOW)).param(Stock::param());
    kit.with_features().enlisted(kind, |values| {
        let (engine, resign) =
            (Engine::by(&values.get::<String>("weights"))?, values.get("resign"));
        Ok(move || Best(engine.fresh(), resign))
    })
}
