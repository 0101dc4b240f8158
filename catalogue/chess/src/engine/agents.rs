//! The engine as agents: `best`, the five strengths, and Shannon's two types.

use std::sync::Arc;

use kempelen_core::{Evaluate, Param, ParamKind, Player, Result, Rng, Values};
use kempelen_search::trace::Describe;
use kempelen_search::tuned::Switches;
use kempelen_search::{Budget, Report};
use kempelen_session::{AgentKind, Analysis, GameKit, Job, Situation, Stock, Strategy, traced};

use super::{Engine, Pacer, Question, RESERVE, Style};
use crate::board::{Board, Move};
use crate::book::{Bias, Book};
use crate::eval::{Weights, syllabus};
use crate::movement::{Evaluation, Movement};
use crate::notation::{fen, san};
use crate::rules::{Chess, State};

type Switch = fn(&mut Switches) -> &mut bool;

const SWITCHES: [(&str, Switch, &str); 11] = [
    ("quiescence", |s| &mut s.quiescence, "play out captures before evaluating"),
    ("captures", |s| &mut s.captures_first, "try captures first"),
    ("killers", |s| &mut s.killers, "try early the moves that caused a cut-off at the same ply"),
    ("history", |s| &mut s.history, "order moves by how they have done all over the tree"),
    ("table", |s| &mut s.table, "remember positions in a transposition table"),
    ("nullmove", |s| &mut s.null_move, "cut off where even passing is good enough"),
    ("reductions", |s| &mut s.reductions, "search late moves less deeply"),
    ("futility", |s| &mut s.futility, "near the leaves, leave out what is far from the window"),
    ("extensions", |s| &mut s.extensions, "search checks and only moves more deeply"),
    ("aspiration", |s| &mut s.aspiration, "begin each iteration with a narrow window"),
    ("corrections", |s| &mut s.corrections, "correct evaluations by what searches have found"),
];

/// The words of a trace.
struct Words<'a>(&'a Chess);

impl Describe<Board, Move> for Words<'_> {
    fn position(&self, board: &Board) -> String {
        fen::write(&board.setup())
    }

    fn action(&self, _: &Board, action: Move) -> String {
        san::coordinates(action, self.0.is_960)
    }

    fn label(&self, board: &Board, action: Move) -> Option<String> {
        Some(if action == Move::NULL { "pass".to_owned() } else { san::write(board, action) })
    }

    fn mover(&self, board: &Board) -> Option<Player> {
        board.can_move().then(|| board.side.player())
    }
}

/// A book, and the biases that a game has picked up from it.
#[derive(Clone, Default)]
pub struct Repertoire {
    pub book: Arc<Book>,
    biases: Vec<Bias>,
    /// Half-moves since the last one from the book.
    out_of_book: u32,
}

impl Repertoire {
    pub fn new(book: Arc<Book>) -> Self {
        Self { book, ..Self::default() }
    }

    pub fn hear(&mut self, board: &Board, action: Move) {
        let is_known = self.book.moves(board).iter().any(|&(known, _)| known == action);
        self.out_of_book = if is_known { 0 } else { self.out_of_book + 1 };
        if self.out_of_book >= Bias::PLIES {
            self.biases.clear();
        }
        let new = self.book.biases(board, action);
        self.biases.retain(|bias| !new.contains(bias));
        self.biases.extend(new);
    }

    pub fn biases(&self) -> &[Bias] {
        &self.biases
    }
}

struct Thinking {
    engine: Engine,
    repertoire: Repertoire,
    /// The built-in book is for variety in play. A user's book also answers questions.
    analyses_by_book: bool,
}

/// The table's megabytes: no more than a search within `budget` can fill, in steps of two.
fn table_size(budget: &Budget) -> usize {
    const NODES_A_MEGABYTE: f64 = 50_000.0;
    const NODES_A_SECOND: f64 = 2e6;
    let limits = [
        budget.time.map(|time| time.as_secs_f64() * NODES_A_SECOND * budget.threads as f64),
        budget.nodes.map(|nodes| 4.0 * nodes as f64),
        budget.depth.map(|depth| 1000.0 * libm::pow(2.0, depth.into())),
    ];
    let nodes = limits.into_iter().flatten().fold(1e12, f64::min);
    let each_thread = 3 * budget.threads;
    ((nodes / NODES_A_MEGABYTE) as usize)
        .next_power_of_two()
        .min((budget.megabytes * 3 / 4).saturating_sub(each_thread))
}

impl Strategy<Chess> for Thinking {
    fn think(&mut self, at: &Situation<'_, Chess>, job: &mut Job<'_>) -> Result<Analysis> {
        let (state, unit) = (at.state, self.engine.style.game.scale().unit);
        let known = self.repertoire.book.choose(&state.board, &mut Rng::new(job.seed));
        if let Some(action) = known.filter(|_| job.is_play || self.analyses_by_book) {
            return Ok(at.spell_report(&Report::of_line(vec![action], 0.0, unit)).into());
        }
        let pacer = job.clocks.map(|[own, _]| Pacer::new(own, None, RESERVE));
        let time = job.budget.time.into_iter().chain(pacer.as_ref().map(|pacer| pacer.most)).min();
        let budget = Budget { time, ..job.budget.clone() };
        pacer.iter().for_each(Pacer::start);
        if table_size(&budget) > 2 * self.engine.megabytes() {
            self.engine = Engine::new(self.engine.style.clone(), table_size(&budget));
        }
        let question = Question {
            lines: job.lines,
            seed: job.seed,
            biases: self.repertoire.biases(),
            pacer: pacer.as_ref(),
            ..Question::new(state, &budget)
        };
        let progress = &mut |report: &Report<Move>| (job.progress)(&at.spell_report(report));
        let (report, trace) = traced!(job.trace, &Words(at.game), |tracer| self
            .engine
            .search(&question, tracer, progress));
        Ok(Analysis { report: at.spell_report(&report), trace })
    }

    fn observe(&mut self, _: &Chess, before: Option<&State>, action: Move) {
        if let Some(state) = before.filter(|_| action.dealt().is_none()) {
            self.repertoire.hear(&state.board, action);
        }
    }
}

/// An engine with every switch on or off, but for the defaults in `own`.
fn kind(name: &'static str, help: &'static str, on: bool, own: &[(&str, &str)]) -> AgentKind {
    let mut kind = AgentKind::new(name, help).threaded().with_lines();
    kind.keeps_time = true;
    let widths = "moves to follow at each ply, the last for all deeper plies";
    let params = [
        Param::new(
            "evaluation",
            ParamKind::Choice(Evaluation::NAMES),
            "in place of the game's evaluation",
        ),
        Param::new("width", ParamKind::Integers(1, 256), widths),
        Param::new(
            "oversight",
            ParamKind::Number(0.0, 1.0),
            "how apt it is to miss moves, as people do",
        )
        .or(0),
        Param::path_or("book", &["built-in", "none"], "built-in, none, a Polyglot book or a PGN")
            .or(if on { "built-in" } else { "none" }),
        Stock::param().or(if on { "trained" } else { "terms" }),
        Param::new(
            "endings",
            ParamKind::Flag,
            "use the endgame tables, and search pawn endings for a goal",
        )
        .or(on),
    ];
    let switches = SWITCHES.map(|(name, _, help)| Param::new(name, ParamKind::Flag, help).or(on));
    let with_own = |param: Param| match own.iter().find(|(name, _)| *name == param.name) {
        Some((_, default)) => param.or(default),
        None => param,
    };
    params.into_iter().chain(switches).map(with_own).fold(kind, AgentKind::param)
}

fn enlist(game: &Movement, values: &Values) -> Result<impl Fn() -> Thinking + use<>> {
    let (mut game, mut switches) = (game.clone(), Switches::all(false));
    if let Some(name) = values.optional::<String>("evaluation") {
        game.evaluation = Evaluation::named(&name);
    }
    let named = syllabus().weights(&values.get::<String>("weights"))?;
    if let Evaluation::Tapered(weights) = &mut game.evaluation {
        *weights = Weights::new(named);
    }
    SWITCHES.into_iter().for_each(|(name, switch, _)| *switch(&mut switches) = values.get(name));
    let endings = values.get("endings") && matches!(game.evaluation, Evaluation::Tapered(_));
    let widths = values.optional("width").unwrap_or_default();
    let style = Style { game, switches, widths, endings, oversight: values.get("oversight") };
    let name: String = values.get("book");
    let repertoire = Repertoire::new(Book::named(&name)?);
    Ok(move || Thinking {
        engine: Engine::new(style.clone(), 0),
        repertoire: repertoire.clone(),
        analyses_by_book: name != "built-in",
    })
}

pub fn with_agents(kit: GameKit<Chess>, game: &Movement) -> GameKit<Chess> {
    let kinds = [
        kind(
            "best",
            "the engine: alpha-beta with every switch on, a book and knowledge of endings",
            true,
            &[],
        ),
        kind(
            "shannon-a",
            "Shannon's type A: every move to one depth, with every switch off",
            false,
            &[],
        ),
        kind(
            "shannon-b",
            "Shannon's type B: the most plausible moves, followed until the position is quiet",
            false,
            &[("width", "15+15+9+9+7"), ("quiescence", "true"), ("captures", "true")],
        ),
    ];
    let add = |kit: GameKit<Chess>, kind| {
        let game = game.clone();
        kit.enlisted(kind, move |values| enlist(&game, values))
    };
    kinds.into_iter().fold(kit, add).strengths([
        "best:depth=2,oversight=0.8",
        "best:depth=3,oversight=0.45",
        "best:depth=5,oversight=0.2",
        "best:depth=9,oversight=0.05",
        "best",
    ])
}
