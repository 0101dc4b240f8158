//! Studies: an entry's exact odds beside simulated ones, and the post-mortem of a deal.

use axum::extract::{Path, State};
use axum::response::Response;
use kempelen_core::Error;
use kempelen_core::scene::Scene;
use kempelen_render::svg::{self, Framing};
use kempelen_search::{Budget, Cancel};
use kempelen_session::{Comparison, Odds, Study, Verbs};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Site, with_game};
use crate::games::{Game, Sight};
use crate::reply::{Body, Query, Reply, Seed, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    trials: Option<u64>,
    #[serde(default)]
    seed: Seed,
}

pub async fn study(
    State(app): Site,
    Path(id): Path<String>,
    Query(sight): Query<Sight>,
    Body(Order { trials, seed }): Body<Order>,
) -> Reply {
    let (_, session) =
        with_game(&app, id, move |game| Ok(game.table.at(game.place(&sight))?)).await?;
    let work = move |cancel: &Cancel| {
        let (position, budget) =
            (session.position(), Budget { cancel: cancel.clone(), ..Budget::default() });
        let study = Odds::of(position)?.study(position, (trials, seed.0), &budget, &|_| {})?;
        Ok(reply(study))
    };
    app.workers.run(work).await
}

/// A deal solved with its cards face up.
pub async fn post_mortem(
    State(app): Site,
    Path(id): Path<String>,
    Query(sight): Query<Sight>,
) -> Reply {
    let find = move |game: &mut Game| {
        game.must_be_open("a post-mortem")?;
        Ok(game.table.at(game.place(&sight))?.reopened())
    };
    let (_, mut session) = with_game(&app, id, find).await?;
    let work = move |cancel: &Cancel| {
        session.play_chance()?;
        let (position, budget) =
            (session.position(), Budget { cancel: cancel.clone(), ..Budget::default() });
        let study = match position.verbs() {
            Verbs::Game(game) if position.offer().has_post_mortem => {
                game.reckon(None, &budget, &|_| {})
            }
            _ => None,
        };
        Ok(reply(study.ok_or(Error::input("this entry has no post-mortem"))??))
    };
    app.workers.run(work).await
}

fn reply(study: Study) -> Response {
    let row = |comparison: &Comparison| {
        let mut row = json!(comparison);
        row["cells"] = json!(comparison.cells());
        row
    };
    let picture = |part| svg::draw(&Scene::new(vec![part], Vec::new()), &Framing::default());
    json(&json!({
        "remarks": study.remarks,
        "comparisons": study.comparisons.iter().map(row).collect::<Value>(),
        "pictures": study.parts.into_iter().map(picture).collect::<Value>(),
    }))
}
