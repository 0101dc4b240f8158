//! Running a model from start to end.

use std::sync::Arc;

use kempelen_core::scene::{Curve, Plot};
use kempelen_core::{Chart, Effort, Error, Player, Result, Turn};
use kempelen_search::Cancel;

use super::{ModelVerbs, NEXT};
use crate::{Position, Recruit, Request, Session, Thinker, Verbs};

const MOST_FRAMES: usize = 240;
const POINTS_IN_A_CURVE: usize = 2000;

/// How to run a model.
#[derive(Clone, Default)]
pub struct RunPlan {
    /// The most steps. Without it, the model's standard run.
    pub steps: Option<u64>,
    /// A group of controls for each step. After them the agent steers, or else the last one holds.
    pub controls: Vec<String>,
    /// The agent that steers.
    pub agent: Option<Recruit>,
    /// Decides the noise.
    pub seed: u64,
    /// Whether to keep every step, or only the last.
    pub keep_history: bool,
    /// Whether to keep some of the positions, evenly spaced.
    pub keep_film: bool,
    /// For a plane: how many steps to take at once between those that are kept.
    pub stride: u64,
    /// How many threads to use. None is one.
    pub threads: usize,
    /// Stops the run.
    pub cancel: Cancel,
}

impl RunPlan {
    /// The standard run with the session's seed. A model that is played by clicking does nothing by
    /// itself, so `best` steers it.
    pub fn usual(session: &Session) -> Result<Self> {
        let pilot = || session.position().offer().roster.recruit("best");
        let agent = verbs(session.position())?.is_picked().then(pilot).transpose()?;
        Ok(Self { agent, seed: session.seed(), ..Self::default() })
    }
}

/// What happened in a run.
#[derive(Clone)]
#[non_exhaustive]
pub struct Run {
    /// The steps taken.
    pub steps: u64,
    /// The quantities at the start and after each step, or only at the end.
    pub rows: Vec<Vec<f64>>,
    /// The number of steps before each of those rows.
    pub row_steps: Vec<u64>,
    /// The positions that were kept, each with its number of steps. The last is always among them.
    pub film: Vec<(u64, Arc<dyn Position>)>,
    /// The controls of each step, if the history was kept.
    pub controls: Vec<String>,
    /// Why it ended.
    pub reason: String,
}

pub(crate) fn verbs(position: &dyn Position) -> Result<&dyn ModelVerbs> {
    match position.verbs() {
        Verbs::Model(model) => Ok(model),
        _ => Err(Error::input("only a model can be run")),
    }
}

/// Runs the model of `session` from its start. `progress` hears the count of steps now and then.
pub fn run(session: &Session, plan: &RunPlan, progress: &(dyn Fn(u64) + Sync)) -> Result<Run> {
    let model = verbs(session.position())?;
    let mut running = model.restart(plan.seed, plan.steps);
    let mut thinker =
        plan.agent.as_ref().map(|recruit| Thinker::new(recruit, plan.seed, Player(0)));
    thinker.iter_mut().try_for_each(|thinker| thinker.prepare(session, &plan.cancel))?;
    let (rows, row_steps, film, controls) = Default::default();
    let mut run = Run { steps: 0, rows, row_steps, film, controls, reason: String::new() };
    let stride = match model.plane() {
        // Its controls must be read anew at each step.
        None if model.narrowed().is_some() => 1,
        _ if !plan.keep_history && !plan.keep_film => u64::MAX,
        Some(_) => plan.stride.max(1),
        None => 1,
    };
    let mut between_frames = stride;
    while running.position().turn() != Turn::Over {
        let (position, done) = (running.position(), run.steps);
        let (action, steps) = match (plan.controls.get(done as usize), &mut thinker) {
            (Some(group), _) => (group.clone(), 1),
            (None, Some(thinker)) if model.plane().is_none() => {
                let request = Request { cancel: plan.cancel.clone(), ..Request::default() };
                (thinker.act_in(position, request)?.report.best().clone(), 1)
            }
            (None, _) => (plan.controls.last().map_or(NEXT, String::as_str).to_owned(), stride),
        };
        if plan.keep_history {
            run.rows.push(measure(position));
            run.row_steps.push(done);
        }
        if plan.keep_film && done.is_multiple_of(between_frames) {
            run.film.push((done, running.snapshot().into()));
        }
        if run.film.len() > MOST_FRAMES {
            between_frames = between_frames.saturating_mul(2);
            run.film.retain(|(step, _)| step.is_multiple_of(between_frames));
        }
        let before = thinker.is_some().then(|| running.snapshot());
        let go_on = |more: u64| plan.cancel.check().map(|()| progress(done + more));
        let taken = running.advance(&action, steps, &Effort::new(plan.threads.max(1), &go_on));
        let (action, taken) =
            taken.map_err(|e| if steps == 1 { e.at(format!("step {}", done + 1)) } else { e })?;
        thinker.iter_mut().zip(before).for_each(|(thinker, at)| thinker.hear(&*at, &action));
        run.controls.extend(plan.keep_history.then_some(action));
        run.steps += taken;
    }
    run.rows.push(measure(running.position()));
    run.row_steps.push(run.steps);
    run.reason = running.position().outcome().map(|outcome| outcome.reason).unwrap_or_default();
    run.film.push((run.steps, running.into_position().into()));
    Ok(run)
}

impl Run {
    /// The position in which it ended.
    pub fn last(&self) -> &dyn Position {
        &*self.film[self.film.len() - 1].1
    }

    /// The model's `charts`, drawn from this run.
    pub fn plots(&self, charts: &[Chart]) -> Vec<Plot> {
        plots(charts, thinned(self.rows.len()).map(|index| &self.rows[index]))
    }
}

/// The quantities of a model's position.
pub(crate) fn measure(position: &dyn Position) -> Vec<f64> {
    match position.verbs() {
        Verbs::Model(model) => model.measure(),
        _ => Vec::new(),
    }
}

/// Which of a run's `rows` to plot: a long run is thinned, but keeps its last.
pub(crate) fn thinned(rows: usize) -> impl Iterator<Item = usize> + Clone {
    (0..rows - 1).step_by(rows.div_ceil(POINTS_IN_A_CURVE)).chain([rows - 1])
}

/// Draws charts from rows of quantities.
pub(crate) fn plots<'a>(
    charts: &[Chart],
    rows: impl Iterator<Item = &'a Vec<f64>> + Clone,
) -> Vec<Plot> {
    let curve = |chart: &Chart, index: usize| {
        let (name, x, y) = &chart.curves[index];
        let line = Curve::new(name, rows.clone().map(|row| (row[*x], row[*y])));
        Curve { hue: chart.hues.get(index).copied(), ..line }
    };
    let plot = |chart: &Chart| {
        let curves = (0..chart.curves.len()).map(|index| curve(chart, index)).collect();
        Plot::new(&chart.title, [&chart.x_label, &chart.y_label], curves)
    };
    charts.iter().map(plot).collect()
}
