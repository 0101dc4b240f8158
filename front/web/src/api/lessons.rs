//! The tour.

use axum::extract::State;
use serde_json::{Value, json};

use super::Site;
use crate::lessons;
use crate::reply::{Reply, json};
use crate::workers::briefly;

pub async fn list(State(app): Site) -> Reply {
    briefly(move || {
        let describe = |(name, lesson): lessons::Named| {
            let mut object =
                lesson.map_or_else(|error| json!({ "error": error.to_string() }), |it| json!(it));
            object["name"] = name.into();
            object
        };
        Ok(json(
            &json!({ "lessons": lessons::all(&app)?.into_iter().map(describe).collect::<Value>() }),
        ))
    })
    .await
}
