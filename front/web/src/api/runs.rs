//! Many runs of a model, for their histograms.

use axum::extract::{Path, State};
use kempelen_core::Error;
use kempelen_core::scene::{Part, Scene};
use kempelen_render::svg::Framing;
use kempelen_search::Cancel;
use kempelen_session::{RunPlan, run_many};
use serde::Deserialize;
use serde_json::json;

use super::{Site, with_game};
use crate::games::pictures;
use crate::reply::{Body, Reply, json};
use crate::workers::cores;

const MOST_RUNS: u64 = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    runs: u64,
}

pub async fn run(
    State(app): Site,
    Path(id): Path<String>,
    Body(Order { runs }): Body<Order>,
) -> Reply {
    if !(1..=MOST_RUNS).contains(&runs) {
        return Err(Error::input(format!("runs must be from 1 to {MOST_RUNS}")).into());
    }
    let (_, session) = with_game(&app, id, |game| Ok(game.session().rewound(0))).await?;
    let work = move |cancel: &Cancel| {
        let plan =
            RunPlan { threads: cores(), cancel: cancel.clone(), ..RunPlan::usual(&session)? };
        let bulk = run_many(&session, &plan, runs, &|_| {})?;
        let scene = Scene::new(bulk.plots().into_iter().map(Part::Plot).collect(), Vec::new());
        Ok(json(
            &json!({ "remarks": bulk.remarks(), "scene": pictures(scene, Framing::default()) }),
        ))
    };
    app.workers.run(work).await
}
