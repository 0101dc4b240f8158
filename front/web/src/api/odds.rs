//! An entry's exact odds, beside simulated ones.

use axum::extract::{Path, State};
use kempelen_core::scene::Scene;
use kempelen_render::svg::{self, Framing};
use kempelen_search::{Budget, Cancel};
use kempelen_session::{Comparison, Odds};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Site, with_game};
use crate::games::Sight;
use crate::reply::{Body, Query, Reply, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    trials: Option<u64>,
    #[serde(default)]
    seed: u64,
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
        let study = Odds::of(position)?.study(position, (trials, seed), &budget, &|_| {})?;
        let row = |comparison: &Comparison| {
            let mut row = json!(comparison);
            row["cells"] = json!(comparison.cells());
            row
        };
        let picture = |part| svg::draw(&Scene::new(vec![part], Vec::new()), &Framing::default());
        Ok(json(&json!({
            "remarks": study.remarks,
            "comparisons": study.comparisons.iter().map(row).collect::<Value>(),
            "pictures": study.parts.into_iter().map(picture).collect::<Value>(),
        })))
    };
    app.workers.run(work).await
}
