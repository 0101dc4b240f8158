//! What makers make.

use std::sync::Arc;

use axum::extract::{Path, State};
use kempelen_core::{Error, Result, Work};
use kempelen_render::svg::Framing;
use kempelen_search::Cancel;
use serde::Deserialize;
use serde_json::{Map, json};

use super::{Site, uploads};
use crate::games::pictures;
use crate::reply::{Query, Reply, download, json};
use crate::workers::go_on;
use crate::{App, export};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    spec: String,
    #[serde(default)]
    seed: u64,
    stage: Option<usize>,
}

impl Order {
    fn fill(&self, app: &App, cancel: &Cancel) -> Result<Arc<Box<dyn Work>>> {
        let key = (self.spec.clone(), self.seed);
        if let Some(work) = app.works.get(&key) {
            return Ok(work);
        }
        let work = Arc::new(uploads::make(app, &self.spec, self.seed, cancel)?);
        app.works.put(key, work.clone());
        Ok(work)
    }
}

pub async fn show(State(app): Site, Query(order): Query<Order>) -> Reply {
    let workers = app.workers.clone();
    let make = move |cancel: &Cancel| {
        let work = order.fill(&app, cancel)?;
        let (stage, stages) = (order.stage.unwrap_or(work.stages() - 1), work.stages());
        if stage >= stages {
            return Err(Error::input(format!("the stages are 0 to {}", stages - 1)).into());
        }
        let scene = work.scene(stage);
        let mut reply = json!({ "stage": stage, "stages": stages });
        // What belongs to the whole work is not sent again with each stage.
        if order.stage.is_none() {
            let values = work.values().into_iter().map(|(name, value)| (name, json!(value)));
            reply["values"] = values.collect::<Map<_, _>>().into();
            reply["formats"] = export::formats(&**work, &scene).into();
            reply["moments"] = work.moments().into();
        }
        reply["scene"] = pictures(scene, Framing::default());
        Ok(json(&reply))
    };
    workers.run(make).await
}

pub async fn export(
    State(app): Site,
    Path(format): Path<String>,
    Query(order): Query<Order>,
) -> Reply {
    let workers = app.workers.clone();
    let write = move |cancel: &Cancel| {
        let bytes = export::work(&**order.fill(&app, cancel)?, &format, &|| go_on(cancel))?;
        Ok(download(app.registry.entry(&order.spec)?.name, &format, bytes))
    };
    workers.run(write).await
}
