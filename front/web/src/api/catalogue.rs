//! What there is: the entries, with everything that a page needs to make their forms.

use axum::extract::State;
use axum::response::Response;
use kempelen_core::{Param, ParamKind};
use kempelen_session::{Entry, Kind, Roster, STRENGTHS, Session, Verbs};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Site;
use crate::guard;
use crate::markdown::html;
use crate::reply::{Query, Reply, json};
use crate::workers::briefly;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub spec: String,
}

fn heading(entry: &Entry) -> Value {
    json!({
        "name": entry.name,
        "title": entry.title(),
        "kind": entry.kind(),
        "family": entry.family,
        "summary": entry.summary,
    })
}

fn page(entry: &Entry) -> Value {
    let mut object = heading(entry);
    (object["rules"], object["parameters"]) = (html(entry.rules).into(), parameters(&entry.params));
    object
}

/// An entry as the holder of a seat's link is told of it, which is with nothing about this server.
pub fn for_seat(entry: &Entry, session: &Session) -> Value {
    let mut object = page(entry);
    object["offer"] = offer(session);
    (object["offer"]["guests"], object["offer"]["overlays"]) = (json!([]), json!([]));
    object
}

pub async fn list(State(app): Site) -> Response {
    json(&json!({ "entries": app.registry.entries().iter().map(heading).collect::<Value>() }))
}

pub async fn entry(State(app): Site, Query(Named { spec }): Query<Named>) -> Reply {
    briefly(move || {
        guard::entry(&app.registry, &spec)?;
        let entry = app.registry.entry(&spec)?;
        let mut object = page(entry);
        if entry.kind() != Kind::Maker {
            let session = app.registry.open(&spec, 0)?;
            let suits = |name: &&str| guard::seat(&session, &app.guests, name).is_ok();
            object["offer"] = offer(&session);
            object["offer"]["guests"] =
                app.guests.iter().map(|(name, _)| name).filter(suits).collect();
            object["offer"]["game_format"] =
                json!(app.registry.format_for(&spec).ok().map(|own| own.name));
            object["offer"]["links"] =
                (app.links.address.is_some() && entry.kind() == Kind::Game).into();
        }
        Ok(json(&object))
    })
    .await
}

pub fn parameters(params: &[Param]) -> Value {
    let describe = |param: &Param| {
        let mut object = match param.kind {
            ParamKind::Integer(low, high) => json!({ "type": "integer", "low": low, "high": high }),
            ParamKind::Number(low, high) => json!({ "type": "number", "low": low, "high": high }),
            ParamKind::Flag => json!({ "type": "flag" }),
            ParamKind::Choice(choices) => json!({ "type": "choice", "choices": choices }),
            ParamKind::Document(sample) => json!({ "type": "document", "sample": sample }),
            ParamKind::Image => json!({ "type": "image" }),
            _ => json!({ "type": "text" }),
        };
        (object["name"], object["help"]) = (json!(param.name), json!(param.help));
        (object["default"], object["allowed"]) =
            (json!(param.default), json!(param.kind.to_string()));
        object
    };
    params.iter().filter(|param| param.kind != ParamKind::Path).map(describe).collect()
}

fn offer(session: &Session) -> Value {
    let offer = session.position().offer();
    let agent = |name: &&str| {
        let kind = offer.roster.kind(name).ok().filter(|kind| !kind.is_outside)?;
        let alias = offer.roster.aliases().iter().find(|(alias, _)| alias == name);
        Some(json!({
            "name": name,
            "help": kind.help,
            "stands_for": alias.map(|(_, spec)| spec),
            "strength": STRENGTHS.contains(name),
            "searches": kind.searches,
            "simulates": kind.default_sims.is_some(),
            "own_limit": kind.own_limit,
            "parameters": parameters(&kind.params),
        }))
    };
    let mut object = json!({
        "seats": offer.seats,
        "hidden": offer.hidden,
        "agents": offer.roster.names().iter().filter_map(agent).collect::<Value>(),
        "agent_parameters": parameters(&Roster::shared_params()),
        "brushes": offer.brushes,
        "editor_runs": offer.editor_runs,
        "formats": offer.formats,
        "overlays": offer.overlays,
        "other_overlays": offer.other_overlays,
        "examples": offer.examples,
        "post_mortem": offer.has_post_mortem,
        "odds_trials": offer.odds.as_ref().map(|odds| odds.usual),
    });
    match session.position().verbs() {
        Verbs::Game(game) => object["solver"] = game.has_traced_solver().into(),
        Verbs::Puzzle(puzzle) => {
            let methods = puzzle.methods().into_iter();
            object["methods"] = methods
                .map(|m| json!({ "name": m.name, "help": m.help, "informed": m.informed }))
                .collect();
            object["heuristics"] = puzzle
                .heuristics()
                .iter()
                .map(|h| json!({ "name": h.name, "help": h.help }))
                .collect();
        }
        Verbs::Model(model) => {
            object["controls"] = parameters(model.controls());
            object["turn_name"] = json!(model.turn_name());
            object["reads_lines"] = model.reads_lines().into();
            object["picked"] = model.is_picked().into();
            object["surveyed"] = (!model.surveys(0).is_empty()).into();
            object["plane"] = json!(model.plane().map(|plane| json!({
                "stamps": plane.stamps().into_iter().map(|(name, _)| name).collect::<Value>(),
                "starters": plane.starters(),
                "tools": offer.tools.iter().map(|tool| json!({ "name": tool.name, "help": tool.help })).collect::<Value>(),
            })));
            object["real_time"] = json!(model.real_time().map(|pace| json!({
                "step_ms": pace.step.as_secs_f64() * 1000.0,
                "keys": pace.keys.iter().map(|(key, help)| json!({ "key": key, "help": help })).collect::<Value>(),
                "pointer": pace.pointer,
            })));
        }
        _ => {}
    }
    object
}
