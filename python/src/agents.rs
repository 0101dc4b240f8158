//! Python functions as agents.

use std::sync::Arc;

use kempelen::core::{Error, Result};
use kempelen::search::Report;
use kempelen::session::{AgentKind, Analysis, Job, Question, Registry, Request, Thinker};
use pyo3::prelude::*;

use crate::errors::{Raise, in_python};
use crate::model::readings;
use crate::script::Script;
use crate::state::State;

/// What the package's wrapper of an agent answers.
#[derive(FromPyObject)]
enum Decision<'py> {
    Action(String),
    /// Search these rules, which begin in the present position, with the agent of this spec.
    Search(PyRef<'py, Script>, String),
}

/// `decide` is called with a state or a model's readings, a seed, and the seconds that it has.
pub fn add(
    registry: &mut Registry,
    (name, help, searches): (&'static str, &'static str, bool),
    decide: Arc<Py<PyAny>>,
) {
    let kind = AgentKind::new(name, help);
    let kind = if searches { kind } else { kind.without_search() };
    registry.add_agent(kind, move |question, job| {
        let (seed, seconds) = (job.seed, job.budget.time.map(|time| time.as_secs_f64()));
        let decision = in_python(|py| {
            let (asked, model) = match question {
                Question::Game(game) => (Bound::new(py, State::new(game, None))?.into_any(), None),
                Question::Model(at) => (readings(py, at)?.into_any(), Some(at)),
                _ => {
                    return Err(Error::input("a Python agent cannot play this kind of entry"))
                        .raise();
                }
            };
            Ok(match (decide.bind(py).call1((asked, seed, seconds))?.extract()?, model) {
                (Decision::Action(action), None) => Ok(action),
                (Decision::Action(action), Some(at)) => {
                    Ok(at.play(&action).map_err(|it| it.at(name)).raise()?.0)
                }
                (Decision::Search(script, spec), _) => Err((script.clone(), spec)),
            })
        })?;
        match decision {
            Ok(action) => Ok(Report::of_line(vec![action], 0.0, "payoff").into()),
            Err((script, spec)) => search(&script, &spec, job),
        }
    });
}

/// The spec's own limits come before the job's.
fn search(script: &Script, spec: &str, job: &mut Job<'_>) -> Result<Analysis> {
    let (mut registry, entry) = (Registry::default(), script.entry());
    let name = entry.name;
    registry.add(entry);
    let session = registry.open(name, job.seed)?;
    let has_own =
        |key| spec.parse::<kempelen::core::Spec>().is_ok_and(|spec| spec.get(key).is_some());
    let is_timed = job.clocks.is_some() || !["depth", "nodes", "sims"].into_iter().any(has_own);
    let limits = [
        (
            "time",
            job.budget
                .time
                .filter(|_| is_timed)
                .map(|time| format!("{}s", time.as_secs_f64().max(0.001))),
        ),
        ("nodes", job.budget.nodes.map(|nodes| nodes.to_string())),
        ("depth", job.budget.depth.map(|depth| depth.to_string())),
    ];
    let limits: Vec<_> =
        limits.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    let recruit = session.position().offer().roster.recruit_with(spec, &limits)?;
    let (trace, cancel) = (job.trace, job.budget.cancel.clone());
    let mut thinker = Thinker::new(&recruit, job.seed, session.turn().player().unwrap_or_default());
    thinker.analyse(
        &session,
        Request { trace, cancel, progress: Some(job.progress), ..Request::default() },
    )
}
