//! Asking agents: for their move, for an analysis, and whether they would take a draw.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{Path, State};
use axum::response::Response;
use kempelen_core::{Error, Result, Spec};
use kempelen_search::{Cancel, Report};
use kempelen_session::{Analysis, Ending, Recruit, Request, Session, Thinker};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Site, with_game};
use crate::games::{Shared, Sight};
use crate::reply::{Body, Query, Reply, json};
use crate::{App, guard};

const ACTIONS_IN_A_LINE: usize = 60;
/// An agent takes a draw if the other side expects at least this payoff.
const CLEARLY_AHEAD: f64 = 0.2;

pub fn describe(session: &Session, report: &Report<String>, started: Instant) -> Value {
    let line = |(index, line): (usize, &kempelen_search::Line<String>)| {
        json!({
            "value": line.value,
            "phrase": report.phrase(index),
            "expectation": session.expectation(line.value, report.unit),
            "visits": line.visits,
            "actions": line.actions.iter().take(ACTIONS_IN_A_LINE).collect::<Vec<_>>(),
            "labels": session.labels(&line.actions[..line.actions.len().min(ACTIONS_IN_A_LINE)]),
            "turn": session.first_turn(&line.actions),
        })
    };
    json!({
        "mover": session.turn().player(),
        "unit": report.unit,
        "depth": report.depth,
        "nodes": report.nodes,
        "proven": report.proven,
        "reasons": report.reasons,
        "seconds": started.elapsed().as_secs_f64(),
        "lines": report.lines.iter().enumerate().map(line).collect::<Value>(),
    })
}

/// What `recruit` makes of the session's position.
pub fn consult(recruit: &Recruit, session: &Session, request: Request<'_>) -> Result<Analysis> {
    Thinker::new(recruit, session.seed(), session.turn().player().unwrap_or_default())
        .analyse(session, request)
}

/// Lets the agent whose turn it is play one action.
pub async fn think(State(app): Site, Path(id): Path<String>) -> Reply {
    let (shared, ()) = with_game(&app, id.clone(), |_| Ok(())).await?;
    Ok(let_agent_move(app, id, shared))
}

pub fn let_agent_move(app: Arc<App>, id: String, shared: Shared) -> Response {
    app.workers.clone().stream(move |cancel, listener| {
        let task = app.hall.with(&shared, |game| {
            let mover = game.session().turn().player();
            let clock = mover.zip(game.clocks.as_ref()).map(|(seat, clocks)| clocks.of(seat));
            Ok(game
                .table
                .errand()
                .map(|errand| (errand, mover, clock, game.table.revision(), game.is_secret())))
        })?;
        let Some((errand, mover, clock, revision, is_secret)) = task else {
            return Ok(json!({ "played": false }));
        };
        let brief = |report: &Report<String>| {
            let (depth, nodes) = (report.depth, report.nodes);
            (!is_secret && nodes > 0)
                .then(|| json!({ "depth": depth, "nodes": nodes, "phrase": report.phrase(0) }))
        };
        let (started, progress) = (Instant::now(), &mut |report: &Report<String>| {
            brief(report).into_iter().for_each(|news| listener.tell(news))
        });
        let finished = errand.run(Request {
            clock,
            cancel: cancel.clone(),
            progress: Some(progress),
            ..Request::default()
        });
        let (spent, is_wanted) = (started.elapsed(), !listener.has_left());
        let analysis = app.hall.with(&shared, |game| {
            if !is_wanted || game.table.revision() != revision {
                return Ok(None);
            }
            game.check_flag(spent)?;
            let analysis = game.table.accept(finished)?;
            game.run_clocks(mover);
            Ok(analysis)
        })?;
        app.hall.wake(&id);
        let search = analysis.as_ref().and_then(|analysis| brief(&analysis.report));
        Ok(json!({ "played": analysis.is_some(), "search": search }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    agent: Option<String>,
    /// Unlike `lines=` in the spec, an agent that has only one line ignores it.
    lines: Option<u32>,
}

pub async fn analyse(
    State(app): Site,
    Path(id): Path<String>,
    Query(sight): Query<Sight>,
    Body(asked): Body<Question>,
) -> Reply {
    let (_, (session, recruit)) = with_game(&app, id, move |game| {
        let (session, text) = (game.to_search(&sight)?, asked.agent.as_deref().unwrap_or("best"));
        let has_lines =
            guard::agent(&session, text)?.kind().params.iter().any(|param| param.name == "lines");
        let mut spec: Spec = text.parse()?;
        asked
            .lines
            .filter(|_| has_lines)
            .into_iter()
            .for_each(|lines| spec.set_default("lines", lines));
        let recruit = guard::agent(&session, &spec.to_string())?;
        Ok((session, recruit))
    })
    .await?;
    Ok(stream_analysis(&app, recruit, session))
}

pub fn stream_analysis(app: &App, recruit: Recruit, session: Session) -> Response {
    app.workers.stream(move |cancel, listener| {
        let started = Instant::now();
        let progress =
            &mut |report: &Report<String>| listener.tell(describe(&session, report, started));
        let request =
            Request { cancel: cancel.clone(), progress: Some(progress), ..Request::default() };
        Ok(describe(&session, &consult(&recruit, &session, request)?.report, started))
    })
}

/// Whether the mover's opponents have nothing to lose by a draw. It is judged from what the mover
/// knows, so the answer gives nothing away.
fn would_agree(session: &Session, cancel: &Cancel) -> Result<bool> {
    let request = Request { cancel: cancel.clone(), ..Request::default() };
    let Analysis { report, .. } =
        consult(&guard::agent(session, "best:time=400ms")?, session, request)?;
    let expected = session.expectation(report.value(), report.unit).unwrap_or(report.value());
    Ok(expected >= CLEARLY_AHEAD || report.proven && report.value() >= 0.0)
}

/// Offers a draw for the person to move. Other people share the screen, and are asked there.
pub async fn offer_draw(State(app): Site, Path(id): Path<String>) -> Reply {
    let (shared, (session, revision, has_agents)) = with_game(&app, id, |game| {
        if game.table.person_to_act().is_none() || game.table.seats().count() < 2 {
            return Err(Error::input("a draw is offered to an opponent, on your own turn").into());
        }
        Ok((
            game.session().clone(),
            game.table.revision(),
            game.table.seats().any(|(_, agent)| agent.is_some()),
        ))
    })
    .await?;
    let workers = app.workers.clone();
    let decide = move |cancel: &Cancel| {
        let agrees = !has_agents || would_agree(&session, cancel)?;
        app.hall.with(&shared, |game| {
            let accepted = agrees && game.table.revision() == revision;
            if accepted {
                game.table.end(Ending::Agreed)?;
                game.run_clocks(None);
            }
            Ok(json(&json!({ "accepted": accepted })))
        })
    };
    workers.run(decide).await
}
