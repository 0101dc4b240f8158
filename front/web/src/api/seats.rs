//! Seats' links: the routes that hand them out, and the only routes that other machines can reach.

use std::sync::Arc;

use axum::extract::{Path, Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use kempelen_core::{Error, Player, Rng};
use kempelen_session::{Kind, Table};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Site, catalogue, searches, with_any_game};
use crate::games::{Clocks, Command, Game, Sight, fresh_id, seated};
use crate::links::Link;
use crate::reply::{Answer, Body, Query, Refusal, Reply, json};
use crate::{App, assets, guard};

fn listing(app: &App, game: &Game) -> Response {
    let link = |(seat, url): (Player, String)| {
        let name = game.session().seat_name(seat);
        json!({ "seat": seat, "name": name, "url": url })
    };
    json(&json!({ "links": app.links.of(&game.id).into_iter().map(link).collect::<Value>() }))
}

pub async fn list(State(app): Site, Path(id): Path<String>) -> Reply {
    Ok(with_any_game(&app.clone(), id, move |game| Ok(listing(&app, game))).await?.1)
}

pub async fn issue(State(app): Site, Path(id): Path<String>) -> Reply {
    let site = app.clone();
    let issue = move |game: &mut Game| {
        if app.registry.entry(game.entry)?.kind() != Kind::Game || game.people().next().is_none() {
            return Err(Error::input("links are for the people in a game").into());
        }
        app.links.issue(&game.id, game.people())?;
        Ok(listing(&app, game))
    };
    Ok(with_any_game(&site, id, issue).await?.1)
}

pub async fn withdraw(State(app): Site, Path(id): Path<String>) -> Response {
    app.links.withdraw(&id);
    json(&json!({}))
}

pub fn routes(app: Arc<App>) -> Router {
    Router::new()
        .route(
            "/seat/{token}",
            get(async |Path(token): Path<String>| {
                axum::response::Redirect::to(&format!("{token}/"))
            }),
        )
        .route("/seat/{token}/", get(async || assets::reply("seat.html")))
        .route(
            "/seat/{token}/app/{*name}",
            get(async |Path((_, name)): Path<(String, String)>| assets::reply(&name)),
        )
        .route("/seat/{token}/entry", get(entry))
        .route("/seat/{token}/pulse", get(pulse))
        .route("/seat/{token}/game", get(show))
        .route("/seat/{token}/game/commands", post(command))
        .route("/seat/{token}/game/think", post(think))
        .route("/seat/{token}/game/analysis", post(hint))
        .route("/seat/{token}/game/rematch", post(rematch))
        .fallback(async || Refusal::missing("route"))
        .layer(axum::middleware::from_fn_with_state(app.clone(), admit))
        .with_state(app)
}

/// Nothing is read or answered without a link's token.
async fn admit(State(app): Site, mut request: Request, next: Next) -> Response {
    let token = request.uri().path().strip_prefix("/seat/").and_then(|rest| rest.split('/').next());
    let Some(link) = token.and_then(|token| app.links.find(token)) else {
        return guard::hardened(Refusal::missing("seat; ask its host for a link").into_response());
    };
    request.extensions_mut().insert(link);
    guard::hardened(guard::with_whole_body(request, next).await.into_response())
}

type Seat = Extension<Link>;

async fn answer(
    app: &Arc<App>,
    link: Link,
    work: impl FnOnce(&mut Game) -> Answer<Value> + Send + 'static,
) -> Reply {
    Ok(json(&with_any_game(app, link.game, work).await?.1))
}

async fn entry(State(app): Site, Extension(link): Seat) -> Reply {
    answer(&app.clone(), link, move |game| {
        Ok(catalogue::for_seat(app.registry.entry(game.entry)?, game.session()))
    })
    .await
}

async fn pulse(State(app): Site, Extension(link): Seat, Path(token): Path<String>) -> Reply {
    let (round, drives) = (link.round, app.links.hear(&token));
    answer(&app, link, move |game| {
        let (ply, is_over) = (game.session().ply(), game.is_over());
        Ok(json!({ "round": round, "ply": ply, "over": is_over, "drives": drives }))
    })
    .await
}

async fn show(State(app): Site, Extension(link): Seat, Query(sight): Query<Sight>) -> Reply {
    let sight = sight.confined(link.seat)?;
    answer(&app, link, move |game| Ok(game.describe(&sight)?)).await
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
enum Order {
    Play { actions: Vec<String> },
    Resign,
}

async fn command(
    State(app): Site,
    Extension(link): Seat,
    Query(sight): Query<Sight>,
    Body(order): Body<Order>,
) -> Reply {
    let (seat, guests, mut sight) = (link.seat, app.guests.clone(), sight.confined(link.seat)?);
    answer(&app, link, move |game| {
        let command = match order {
            Order::Play { actions }
                if actions.len() == 1 && game.table.person_to_act() == Some(seat) =>
            {
                Command::Play { actions }
            }
            Order::Play { .. } => {
                return Err(
                    Error::input("a seat plays on its own turn, one action at a time").into()
                );
            }
            Order::Resign if game.people().any(|person| person == seat) => Command::Resign,
            Order::Resign => return Err(Error::input("an agent has taken this seat").into()),
        };
        game.obey(&command, &sight, &guests)?;
        sight.ply = None;
        Ok(game.describe(&sight)?)
    })
    .await
}

async fn think(State(app): Site, Extension(link): Seat) -> Reply {
    let (game, ()) = with_any_game(&app, link.game.clone(), |_| Ok(())).await?;
    Ok(searches::let_agent_move(app, link.game, game))
}

async fn hint(State(app): Site, Extension(link): Seat, Query(sight): Query<Sight>) -> Reply {
    let sight = sight.confined(link.seat)?;
    let ask = move |game: &mut Game| {
        let session = game.to_search(&sight)?;
        Ok((guard::agent(&session, "best")?, session))
    };
    let (recruit, session) = with_any_game(&app, link.game, ask).await?.1;
    Ok(searches::stream_analysis(&app, recruit, session))
}

/// A new game with new luck, to which all the links move. Everyone sits one seat along.
async fn rematch(State(app): Site, Extension(link): Seat) -> Reply {
    let site = app.clone();
    let deal = move |game: &mut Game| {
        if !game.is_over() {
            return Err(Error::input("the game is not over").into());
        }
        let agents = game
            .table
            .seats()
            .map(|(_, agent)| agent.map_or(Table::HUMAN, |it| it.spec()).to_owned());
        let mut seats: Vec<_> = agents.collect();
        seats.rotate_right(1);
        let session = game.session().set_up(None, Rng::fresh_seed())?;
        let (table, clocks) =
            (seated(session, &seats, &app.guests)?, game.clocks.as_ref().map(Clocks::rewound));
        Ok((
            Game::new(fresh_id(), app.registry.entry(game.entry)?, table, clocks),
            seats.len() as u8,
        ))
    };
    let (game, seats) = with_any_game(&site, link.game.clone(), deal).await?.1;
    crate::workers::briefly(move || {
        let id = game.id.clone();
        site.hall.add(game)?;
        site.links.carry_over(&link.game, &id, |seat| Player((seat.0 + 1) % seats));
        Ok(json(&json!({})))
    })
    .await
}
