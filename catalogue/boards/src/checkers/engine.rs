//! The engine: the shared alpha-beta, which plays out captures and asks the endgame tables.

use std::sync::Arc;

use kempelen_core::{Game, Param, ParamKind, Player, Result, Values};
use kempelen_learn::Eye;
use kempelen_search::exact::Fate;
use kempelen_search::tuned::{AlphaBeta, Options, Settled, Switches, Tactics};
use kempelen_search::{Budget, Cancel, Line, Report};
use kempelen_session::{AgentKind, Analysis, GameKit, Job, Situation, Stock, Strategy, traced};

use super::board::{Board, Move};
use super::eval::{TRAINED, Weights, spoils};
use super::learning::{Seen, syllabus};
use super::rules::{Checkers, State};
use super::tables;

const LONGEST_LINE: usize = 40;

#[derive(Clone, Copy)]
struct Brief<'a> {
    weights: &'a Weights,
    quiescence: bool,
    /// The most pieces for which the tables are asked.
    pieces: u32,
}

impl Brief<'_> {
    #[inline]
    fn fate(&self, board: &Board) -> Option<Fate> {
        (board.occupied().count_ones() <= self.pieces).then(|| tables::fate(board))
    }
}

impl Tactics<Checkers> for Brief<'_> {
    const GESTURES: usize = 2 * 35 * 2;
    type Memory = Eye<Seen>;

    /// Having to move is so often a burden that there is no null move.
    fn switches(&self) -> Switches {
        let mut switches = Switches::all(true);
        (switches.null_move, switches.corrections, switches.quiescence) =
            (false, false, self.quiescence);
        switches
    }

    #[inline]
    fn evaluate(&self, _: &Checkers, State { board, .. }: &State, eye: &mut Eye<Seen>) -> i32 {
        self.weights.judge(board, eye)
    }

    #[inline]
    fn settled(&self, State { board, trail, .. }: &State, _: u32) -> Option<Settled> {
        if !board.can_move() {
            return Some(Settled::LostIn(0));
        } else if trail.repeats > 0 || trail.is_drawn() {
            return Some(Settled::Worth(0));
        }
        self.fate(board).map(|fate| match fate.distance() {
            None => Settled::Worth(0),
            Some(actions) if fate > Fate::DRAWN => Settled::WonIn(actions),
            Some(actions) => Settled::LostIn(actions),
        })
    }

    /// A capture must be made, so the mover cannot rest on the evaluation.
    #[inline]
    fn in_check(&self, state: &State) -> bool {
        state.board.jumpers() != 0
    }

    /// A sacrifice forces the reply, and a threat of capture nearly does.
    #[inline]
    fn gives_check(&self, state: &State, action: Move) -> bool {
        let after = state.board.after(action);
        after.jumpers() != 0 || Board { mover: state.board.mover, ..after }.jumpers() != 0
    }

    fn checks(&self, state: &State, out: &mut Vec<Move>) {
        state.board.moves(|action| {
            out.extend(
                (self.spoils(state, action) == 0 && self.gives_check(state, action))
                    .then_some(action),
            )
        });
    }

    #[inline]
    fn noisy(&self, state: &State, out: &mut Vec<Move>) {
        state.board.moves(|action| out.extend((self.spoils(state, action) > 0).then_some(action)));
    }

    #[inline]
    fn quiet(&self, _: &Checkers, state: &State, out: &mut Vec<Move>) {
        state.board.moves(|action| out.extend((self.spoils(state, action) == 0).then_some(action)));
    }

    #[inline]
    fn recall(&self, state: &State, key: u16) -> Option<Move> {
        let mut found = None;
        state.board.moves(|action| {
            found = found
                .or((u16::from(action.from) << 6 | u16::from(action.to) == key).then_some(action))
        });
        found
    }

    #[inline]
    fn spoils(&self, state: &State, action: Move) -> i32 {
        spoils(&state.board, action)
    }

    #[inline]
    fn gesture(&self, State { board, .. }: &State, action: Move) -> usize {
        (board.mover.index() * 35 + usize::from(action.to)) * 2
            + (board.kings >> action.from & 1) as usize
    }
}

struct Engine {
    weights: Arc<Weights>,
    quiescence: bool,
    pieces: u32,
    search: AlphaBeta<Eye<Seen>>,
}

/// The moves of an ending that the tables have, best first. Of drawing moves, the best is the one that looks it.
fn ranked(board: &Board) -> Vec<(Move, Fate)> {
    let mut options = tables::options(board);
    let looks = |action| {
        TRAINED.evaluate(&board.after(action), board.mover)
            - 100 * i32::from(board.after(action).jumpers() != 0)
    };
    options.sort_by_key(|&(action, fate)| std::cmp::Reverse((fate, looks(action))));
    options
}

fn by_tables(game: &Checkers, state: &State, lines: usize) -> Report<Move> {
    let line = |(first, fate): (Move, Fate)| {
        let (mut actions, mut state) = (vec![first], game.child(state, first));
        while game.turn(&state).player().is_some() && actions.len() < LONGEST_LINE {
            actions.push(ranked(&state.board)[0].0);
            game.apply(&mut state, actions[actions.len() - 1]);
        }
        Line::new(actions, fate.result().into()).ending_in(fate.distance())
    };
    Report::of_results(ranked(&state.board).into_iter().take(lines).map(line).collect())
        .because(["The endgame tables have this position."])
}

impl Strategy<Checkers> for Engine {
    fn prepare(&mut self, _: &Checkers, _: Player, cancel: &Cancel) -> Result<()> {
        tables::prepare(self.pieces, &Budget { cancel: cancel.clone(), ..Budget::default() })
    }

    fn think(&mut self, at: &Situation<'_, Checkers>, job: &mut Job<'_>) -> Result<Analysis> {
        let weights = &*self.weights;
        let brief = Brief { weights, quiescence: self.quiescence, pieces: self.pieces };
        if brief.fate(&at.state.board).is_some() && job.trace.is_none() {
            return Ok(at.spell_report(&by_tables(at.game, at.state, job.lines)).into());
        }
        let (root, options) = (
            (at.game, &brief, at.state),
            Options { lines: job.lines, seed: job.seed, ..Options::default() },
        );
        let progress = &mut |report: &Report<Move>| (job.progress)(&at.spell_report(report));
        let (report, trace) = traced!(job.trace, at, |tracer| self.search.search_with(
            root,
            &job.budget,
            &options,
            tracer,
            progress
        ));
        let report =
            brief.fate(&at.state.board).map_or(report, |_| by_tables(at.game, at.state, job.lines));
        Ok(Analysis { report: at.spell_report(&report), trace })
    }
}

pub fn with_agents(kit: GameKit<Checkers>) -> GameKit<Checkers> {
    let pieces = ParamKind::Integer(0, tables::MOST_PIECES.into());
    let kind = AgentKind::new(
        "best",
        "selective alpha-beta on Samuel's terms and a network, with endgame tables",
    )
    .threaded()
    .with_lines();
    let kind = kind
        .param(
            Param::new(
                "tables",
                pieces,
                "the most pieces in its endgame tables, which are built when first needed",
            )
            .or(4),
        )
        .param(
            Param::new("quiescence", ParamKind::Flag, "play out captures before evaluating")
                .or(true),
        );
    let engine = |values: &Values| {
        let weights = Arc::new(Weights::new(syllabus().weights(&values.get::<String>("weights"))?));
        let (quiescence, pieces) = (values.get("quiescence"), values.get("tables"));
        Ok(move || Engine {
            weights: weights.clone(),
            quiescence,
            pieces,
            search: AlphaBeta::default(),
        })
    };
    kit.enlisted(kind.param(Stock::param()), engine).strengths([
        "greedy:blunder=0.3",
        "best:depth=1,tables=0,blunder=0.12",
        "best:depth=4,tables=0,blunder=0.02",
        "best:nodes=15000,tables=3",
        "best",
    ])
}
