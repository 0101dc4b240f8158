//! The agent `best`: alpha-beta over plausible turns.

use std::sync::Arc;
use std::time::Instant;

use kempelen_core::{Evaluate, Game, Hidden, Param, ParamKind, Plausible, Result, Values};
use kempelen_search::trace::Trace;
use kempelen_search::tuned::{AlphaBeta, Options};
use kempelen_search::{Budget, Report};
use kempelen_session::{AgentKind, Analysis, Features, Job, Situation, Stock, Strategy, traced};

use super::turns::{Plan, Turns};
use super::weights::Weights;
use crate::rules::{Action, Ktor, Phase, Power, State};

const MOST_WIDTH: usize = 2000;

pub struct Best {
    search: AlphaBeta,
    turns: Option<u32>,
    widths: Option<Vec<usize>>,
    weights: Arc<Weights>,
    noise: u32,
    /// The rest of the turn that it has chosen, last action first, each with the view that it expects.
    plan: Vec<(u64, Action)>,
    value: f64,
}

impl Best {
    pub fn kind() -> AgentKind {
        let mut kind = AgentKind::new(
            "best",
            "plans plausible whole turns, and searches them with alpha-beta",
        );
        kind.own_limit = Some("turns");
        let noise = "the most stones by which it misjudges a position, so that its games vary";
        kind.threaded()
            .with_lines()
            .param(Stock::param())
            .param(Param::new("noise", ParamKind::Number(0.0, 100.0), noise).or(0))
            .param(Param::new("turns", ParamKind::Integer(1, 100), "whole turns to look ahead"))
            .param(Param::new(
                "width",
                ParamKind::Integers(1, MOST_WIDTH as i64),
                "turns to follow at each ply; by default they grow with the time",
            ))
    }

    pub fn enlist(game: &Ktor, values: &Values) -> Result<impl Fn() -> Self + use<>> {
        let weights = game.syllabus().weights(&values.get::<String>("weights"))?;
        let weights = Arc::new(Weights::new(&weights, game.torus.size));
        let (turns, widths) = (values.optional("turns"), values.optional::<Vec<usize>>("width"));
        let noise = (100.0 * values.get::<f64>("noise")) as u32;
        Ok(move || Self {
            search: AlphaBeta::default(),
            turns,
            widths: widths.clone(),
            weights: weights.clone(),
            noise,
            plan: Vec::new(),
            value: 0.0,
        })
    }

    fn search(
        &mut self,
        at: &Situation<'_, Ktor>,
        job: &mut Job<'_>,
    ) -> (Report<Action>, Option<Trace>) {
        let started = Instant::now();
        let game = Ktor { weights: self.weights.clone(), ..at.game.foreseeable() };
        let turns = Turns { game, salt: job.seed, noise: self.noise };
        let (landing, state) = finish_landing(&turns.game, at.state);

        // A plan that may be upset leaves time for another.
        let settings = &at.game.settings;
        let time =
            job.turn_time.map(|time| if settings.blind || settings.risk { time / 2 } else { time });
        let actions_in_a_turn =
            u32::from(settings.limits[Power::Place as usize] + settings.pool + 1);
        let depth = job
            .budget
            .depth
            .map(|actions| actions.div_ceil(actions_in_a_turn))
            .into_iter()
            .chain(self.turns)
            .min();
        let mut budget = Budget { time, depth, ..job.budget.clone() };
        let mut widths =
            self.widths.clone().unwrap_or_else(|| affordable_widths(&turns, &state, &budget));
        budget.time = time.map(|time| time.saturating_sub(started.elapsed()));
        widths[0] = widths[0].max(job.lines);
        let options = Options { lines: job.lines, widths, seed: job.seed };

        let flatten = |report: &Report<Plan>| Report {
            depth: report.depth * actions_in_a_turn,
            ..report.map(|plans| {
                landing.iter().chain(plans.iter().flat_map(Plan::actions)).copied().collect()
            })
        };
        let progress =
            &mut |report: &Report<Plan>| (job.progress)(&spell(at.game, &flatten(report)));
        let (report, trace) = traced!(job.trace, &turns, |tracer| self.search.search(
            (&turns, &state),
            &budget,
            &options,
            tracer,
            progress
        ));

        let report = flatten(&report);
        self.remember(at, &report);
        (report, trace)
    }

    /// Keeps the first turn of the best line, expecting every placed stone to be loyal.
    fn remember(&mut self, at: &Situation<'_, Ktor>, report: &Report<Action>) {
        let (mut state, mover) = (at.state.clone(), at.state.mover());
        self.value = report.value();
        self.plan.clear();
        for &action in &report.lines[0].actions {
            self.plan.insert(0, (at.game.view_key(&state, mover), action));
            if action == Action::End {
                break;
            }
            at.game.apply(&mut state, action);
            if let Phase::Risking(_) = state.phase {
                at.game.apply(&mut state, Action::Loyal);
            }
        }
    }
}

/// Widths that grow with the budget, because more turns at the root gain more than a deeper look.
///
/// The budget is counted in plans that it can afford to make. Under a time limit a trial measures
/// that, since a plan's cost depends on the machine, the level and the position.
fn affordable_widths(turns: &Turns, state: &State, budget: &Budget) -> Vec<usize> {
    const TRIAL: usize = 4;
    /// For a search that is limited only by depth.
    const USUAL_PLANS: f64 = 200.0;
    let by_time = budget.time.map(|time| {
        let started = Instant::now();
        turns.plausible(state, TRIAL, &mut Vec::new());
        TRIAL as f64 * time.as_secs_f64() / started.elapsed().as_secs_f64().max(1e-6)
    });
    let plans = by_time
        .into_iter()
        .chain(budget.nodes.map(|nodes| nodes as f64))
        .reduce(f64::min)
        .unwrap_or(USUAL_PLANS);
    // The root's plans are made before the clock is looked at, so they get a fraction of the budget.
    let root =
        (4.0 * plans.sqrt()).min(plans / 4.0).min((MOST_WIDTH.min(8 * budget.megabytes)) as f64);
    let reply = (plans.sqrt() / 5.0).clamp(2.0, 48.0);
    [root, reply, reply / 2.0].map(|width| (width.round() as usize).max(2)).into()
}

fn spell(game: &Ktor, report: &Report<Action>) -> Report<String> {
    report.map(|actions| actions.iter().map(|&action| game.write_action(action)).collect())
}

/// The planner begins between operations, so a landing under way is finished by evaluation alone.
fn finish_landing(game: &Ktor, state: &State) -> (Vec<Action>, State) {
    let (mut actions, mut state) = (Vec::new(), state.clone());
    while state.lifted > 0 {
        let worth = |&action: &Action| game.evaluate(&game.child(&state, action), state.mover());
        let action =
            game.legal(&state).into_iter().max_by_key(worth).expect("a landing can be finished");
        game.apply(&mut state, action);
        actions.push(action);
    }
    (actions, state)
}

impl Strategy<Ktor> for Best {
    fn think(&mut self, at: &Situation<'_, Ktor>, job: &mut Job<'_>) -> Result<Analysis> {
        let view = at.game.view_key(at.state, at.state.mover());
        let (report, trace) = match self.plan.last() {
            Some(&(expected, _)) if expected == view => {
                let rest = self.plan.iter().rev().map(|&(_, action)| action).collect();
                (Report::of_line(rest, self.value, at.game.scale().unit), None)
            }
            _ => self.search(at, job),
        };
        self.plan.pop();
        Ok(Analysis { report: spell(at.game, &report), trace })
    }
}
