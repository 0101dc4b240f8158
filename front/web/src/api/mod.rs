//! The HTTP API, which `docs/http-api.md` describes.

mod catalogue;
mod events;
mod games;
mod lessons;
mod live;
mod odds;
mod review;
mod runs;
mod searches;
mod seats;
mod thumbnail;
mod traces;
mod trainings;
mod uploads;
mod viewer;
mod works;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post};
pub use catalogue::parameters;
pub use seats::routes as seat_routes;
use serde_json::json;

use crate::games::{Game, Shared};
use crate::reply::{Answer, Refusal, json};
use crate::workers::briefly;
use crate::{App, assets, guard};

type Site = State<Arc<App>>;

pub fn routes(app: Arc<App>) -> Router {
    let api = Router::new()
        .route("/status", get(status))
        .route("/entries", get(catalogue::list))
        .route("/entry", get(catalogue::entry))
        .route("/entry/thumbnail", get(thumbnail::draw))
        .route("/games", get(games::list).post(games::create))
        .route("/import", post(games::import))
        .route("/games/{id}", get(games::show).delete(games::delete))
        .route("/games/{id}/commands", post(games::command))
        .route("/games/{id}/close", post(games::close))
        .route("/games/{id}/sketch", post(games::sketch))
        .route("/games/{id}/export/{format}", get(games::export))
        .route("/games/{id}/think", post(searches::think))
        .route("/games/{id}/analysis", post(searches::analyse))
        .route("/games/{id}/draw", post(searches::offer_draw))
        .route("/games/{id}/review", post(review::review))
        .route("/games/{id}/traces", post(traces::search))
        .route("/games/{id}/live", get(live::connect))
        .route("/games/{id}/view", get(viewer::connect))
        .route("/games/{id}/runs", post(runs::run))
        .route("/games/{id}/odds", post(odds::study))
        .route("/games/{id}/post-mortem", post(odds::post_mortem))
        .route("/games/{id}/links", get(seats::list).post(seats::issue).delete(seats::withdraw))
        .route("/games/{id}/prelude", get(games::prelude))
        .route("/events", get(events::list).post(events::create))
        .route("/events/import", post(events::import))
        .route("/events/{id}", get(events::show).delete(events::delete))
        .route("/events/{id}/stop", post(events::stop))
        .route("/events/{id}/resume", post(events::resume))
        .route("/events/{id}/games", get(events::games))
        .route("/events/{id}/games/{number}", post(events::open))
        .route("/events/{id}/export/{format}", get(events::export))
        .route("/trainings", get(trainings::list))
        .route("/trainings/{id}", get(trainings::show))
        .route("/lessons", get(lessons::list))
        .route("/trees", post(traces::typed_tree))
        .route("/traces/{id}/nodes/{node}", get(traces::node))
        .route("/traces/{id}/export/{format}", get(traces::export))
        .route("/uploads", post(uploads::keep))
        .route("/work", get(works::show))
        .route("/work/export/{format}", get(works::export))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .fallback(async || Refusal::missing("route"));
    let guard = axum::middleware::from_fn_with_state(app.clone(), guard::check);
    Router::new().nest("/api", api).fallback(get(assets::serve)).layer(guard).with_state(app)
}

async fn status(State(app): Site) -> axum::response::Response {
    json(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "open_games": app.hall.count(),
        "searches": app.workers.busy(),
    }))
}

/// As [`with_any_game`], but not while the game is being played through its seats' links.
async fn with_game<T: Send + 'static>(
    app: &Arc<App>,
    id: String,
    work: impl FnOnce(&mut Game) -> Answer<T> + Send + 'static,
) -> Answer<(Shared, T)> {
    let is_linked = !app.links.of(&id).is_empty();
    with_any_game(app, id, move |game| {
        if is_linked && !game.is_over() {
            return Err(Refusal::new(
                StatusCode::LOCKED,
                "this game is being played through its seats' links",
            ));
        }
        work(game)
    })
    .await
}

/// Does brief work on the game `id`, and saves any change. The game is returned too.
async fn with_any_game<T: Send + 'static>(
    app: &Arc<App>,
    id: String,
    work: impl FnOnce(&mut Game) -> Answer<T> + Send + 'static,
) -> Answer<(Shared, T)> {
    let app = app.clone();
    briefly(move || {
        let game = app.hall.get(&app, &id)?;
        app.hall.with(&game, work).map(|answer| (game, answer))
    })
    .await
}
