//! The engine. It looks for a forced win, then searches, and then makes sure that its choice allows none.

use kempelen_core::{Game, Param, ParamKind, Plausible, Result, Values};
use kempelen_learn::{Eye, Weights};
use kempelen_search::trace::Trace;
use kempelen_search::tuned::{AlphaBeta, Options, Settled, Switches, Tactics};
use kempelen_search::{Budget, DECISIVE, Purse, Report};
use kempelen_session::{AgentKind, Analysis, GameKit, Job, Situation, Stock, Strategy, traced};

use super::geometry::MOST_CELLS;
use super::learning::{Seen, syllabus};
use super::patterns::does;
use super::present::name;
use super::rules::{Gomoku, State};
use crate::shared::hunt::{Way, for_hunt, with_hunters};

/// How often a choice may be refuted and made anew.
const ATTEMPTS: usize = 4;
/// The search's margins suit smaller numbers than the evaluation's.
const COARSENESS: i32 = 3;

struct Brief<'a> {
    game: &'a Gomoku,
    weights: &'a Weights,
    /// The moves to choose among.
    only: &'a [u16],
}

impl Brief<'_> {
    #[inline]
    fn does(state: &State, cell: u16, deeds: u8) -> bool {
        state.deeds[state.mover.index()][usize::from(cell)] & deeds != 0
    }

    #[inline]
    fn list(&self, state: &State, out: &mut Vec<u16>, keeps: impl Fn(u16) -> bool) {
        if self.game.turn(state).player().is_some() {
            self.game.candidates(state, out);
            out.retain(|&cell| keeps(cell));
        }
    }
}

impl Tactics<Gomoku> for Brief<'_> {
    const GESTURES: usize = 2 * MOST_CELLS;
    type Memory = Eye<Seen>;

    fn switches(&self) -> Switches {
        let mut switches = Switches::all(true);
        (switches.null_move, switches.corrections) = (false, false);
        switches
    }

    #[inline]
    fn evaluate(&self, game: &Gomoku, state: &State, eye: &mut Eye<Seen>) -> i32 {
        game.judge(self.weights, state, eye) / COARSENESS
    }

    #[inline]
    fn settled(&self, state: &State, _: u32) -> Option<Settled> {
        let (game, other) = (self.game, state.mover.other());
        let (options, must_block) = (game.options(state, state.mover), self.in_check(state));
        match state.winner {
            Some(_) => Some(Settled::LostIn(0)),
            None if game.turn(state).player().is_none() => Some(Settled::Worth(0)),
            None if options & does::FIVE != 0 => Some(Settled::WonIn(1)),
            None if must_block => {
                game.doing(state, other, does::FIVE).nth(1).map(|_| Settled::LostIn(2))
            }
            None => (options & does::WIN != 0).then_some(Settled::WonIn(3)),
        }
    }

    #[inline]
    fn in_check(&self, state: &State) -> bool {
        self.game.options(state, state.mover.other()) & does::FIVE != 0
    }

    #[inline]
    fn gives_check(&self, state: &State, cell: u16) -> bool {
        Self::does(state, cell, does::FOUR | does::THREE)
    }

    fn checks(&self, state: &State, out: &mut Vec<u16>) {
        self.list(state, out, |cell| {
            self.gives_check(state, cell) && self.spoils(state, cell) == 0
        });
    }

    #[inline]
    fn noisy(&self, state: &State, out: &mut Vec<u16>) {
        if self.game.options(state, state.mover) & does::FOUR_AND_MORE != 0 {
            self.list(state, out, |cell| self.spoils(state, cell) > 0);
        }
    }

    #[inline]
    fn quiet(&self, _: &Gomoku, state: &State, out: &mut Vec<u16>) {
        self.list(state, out, |cell| self.spoils(state, cell) == 0);
    }

    #[inline]
    fn recall(&self, state: &State, cell: u16) -> Option<u16> {
        let is_empty =
            usize::from(cell) < self.game.geometry.cells && self.game.owner(state, cell).is_none();
        let is_urgent = self.game.options(state, state.mover.other()) & does::WIN != 0;
        let may_parry = || {
            (state.deeds[0][usize::from(cell)] | state.deeds[1][usize::from(cell)]) & does::FOUR
                != 0
        };
        (is_empty && (!is_urgent || may_parry())).then_some(cell)
    }

    /// Quiescence follows the fours that make more besides.
    #[inline]
    fn spoils(&self, state: &State, cell: u16) -> i32 {
        300 * i32::from(Self::does(state, cell, does::FOUR_AND_MORE))
    }

    #[inline]
    fn promise(&self, state: &State, cell: u16) -> i32 {
        100 * self.game.priority(state, cell)
    }

    #[inline]
    fn gesture(&self, state: &State, cell: u16) -> usize {
        2 * usize::from(cell) + state.mover.index()
    }

    fn overlooks(&self, _: &State, cell: u16, ply: u32) -> bool {
        ply == 0 && !self.only.contains(&cell)
    }
}

struct Engine {
    search: AlphaBeta<Eye<Seen>>,
    weights: Weights,
    skips_hunts: bool,
}

impl Engine {
    fn search(
        &mut self,
        at: &Situation<'_, Gomoku>,
        job: &mut Job<'_>,
        only: &[u16],
        budget: &Budget,
    ) -> (Report<u16>, Option<Trace>) {
        let (brief, options) = (
            Brief { game: at.game, weights: &self.weights, only },
            Options { lines: job.lines, seed: job.seed, ..Options::default() },
        );
        let refined = |report: &Report<u16>| {
            let mut report = report.clone();
            report
                .lines
                .iter_mut()
                .filter(|line| line.value.abs() < DECISIVE)
                .for_each(|line| line.value *= f64::from(COARSENESS));
            report
        };
        let progress =
            &mut |report: &Report<u16>| (job.progress)(&at.spell_report(&refined(report)));
        let (report, trace) = traced!(job.trace, at, |tracer| self.search.search_with(
            (at.game, &brief, at.state),
            budget,
            &options,
            tracer,
            progress
        ));
        (refined(&report), trace)
    }
}

impl Strategy<Gomoku> for Engine {
    fn think(&mut self, at: &Situation<'_, Gomoku>, job: &mut Job<'_>) -> Result<Analysis> {
        let (whole, mut hunter, mut only) = (job.budget.clone(), at.game.clone(), Vec::new());
        let mut purse = Purse::new(&whole);
        for way in [Way::ThreatSpace, Way::ProofNumber].into_iter().filter(|_| !self.skips_hunts) {
            let catch = way.hunt((at, at.state), &mut hunter, &for_hunt(&purse, 8), job.trace);
            purse.spent += catch.nodes;
            if let Some(line) = catch.win {
                return Ok(Analysis {
                    report: way.announce(at, line, purse.spent),
                    trace: catch.trace,
                });
            }
        }

        at.game.candidates(at.state, &mut only);
        only.sort_by_key(|&cell| -at.game.priority(at.state, cell));
        only.truncate(if at.state.filled == 0 { 1 } else { usize::MAX });
        let mut reasons = Vec::new();
        loop {
            let is_last = self.skips_hunts || only.len() == 1 || reasons.len() == ATTEMPTS;
            let budget = Budget {
                depth: whole.depth.or((only.len() == 1).then_some(6)),
                ..purse.share(if is_last { 100 } else { 70 })
            };
            let (report, trace) = self.search(at, job, &only, &budget);
            purse.spent += report.nodes;
            let (best, child) = (*report.best(), at.game.child(at.state, *report.best()));
            let is_open = !is_last
                && report.value().abs() < DECISIVE
                && at.game.turn(&child).player().is_some();
            let catch = is_open.then(|| {
                Way::ProofNumber.hunt((at, &child), &mut hunter, &for_hunt(&purse, 50), None)
            });
            purse.spent += catch.as_ref().map_or(0, |catch| catch.nodes);
            let Some(win) = catch.and_then(|catch| catch.win) else {
                return Ok(Analysis {
                    report: at
                        .spell_report(&Report { nodes: purse.spent, ..report.because(reasons) }),
                    trace,
                });
            };
            let [tried, answer] = [best, win[0]].map(|cell| name(at.game, cell));
            reasons.push(format!("{tried} looked best, but loses by force to {answer}."));
            only.retain(|&cell| cell != best);
        }
    }
}

pub fn with_agents(kit: GameKit<Gomoku>, game: Gomoku) -> GameKit<Gomoku> {
    let kind = AgentKind::new(
        "best",
        "selective alpha-beta on patterns, with threat-space and proof-number search",
    )
    .threaded()
    .with_lines();
    let hunts =
        Param::new("threats", ParamKind::Flag, "look for forced wins for both sides").or(true);
    let engine = |values: &Values| {
        let weights = syllabus().weights(&values.get::<String>("weights"))?;
        let skips_hunts = !values.get::<bool>("threats");
        Ok(move || Engine { search: AlphaBeta::default(), weights: weights.clone(), skips_hunts })
    };
    let kit = kit.enlisted(kind.param(hunts).param(Stock::param()), engine);
    let same = game.clone();
    with_hunters(kit, move || same.clone(), move || game.clone()).strengths([
        "alphabeta:depth=1,width=6,blunder=0.25",
        "best:depth=1,threats=false,blunder=0.05",
        "best:depth=3,threats=false",
        "best:nodes=10000",
        "best",
    ])
}
