//! Following the trainings that the host named. They are run by other threads or processes, and only read here.

use axum::extract::{Path, State};
use kempelen_arena::Course;
use kempelen_core::scene::{Part, Scene};
use kempelen_render::svg::{self, Framing};
use serde_json::{Value, json};

use super::Site;
use crate::App;
use crate::export::training;
use crate::reply::{Answer, Refusal, Reply, json};
use crate::workers::briefly;

/// The training with this number, from 1, and its heading.
fn read(app: &App, number: usize) -> Answer<(Course, Value)> {
    let path =
        app.trainings.get(number.wrapping_sub(1)).ok_or_else(|| Refusal::missing("training"))?;
    let course = Course::read(path)?;
    let spec = course.recipe.games.first().map_or("", String::as_str);
    let heading = json!({
        "id": number.to_string(),
        "file": path.file_name().map(|name| name.to_string_lossy()),
        "entry": app.registry.entry(spec).map_or(spec, |entry| entry.title()),
        "verdict": training::verdict(&course),
    });
    Ok((course, heading))
}

pub async fn list(State(app): Site) -> Reply {
    briefly(move || {
        let describe = |number: usize| match read(&app, number) {
            Ok((_, heading)) => heading,
            Err(Refusal(_, error)) => json!({ "id": number.to_string(), "error": error }),
        };
        Ok(json(
            &json!({ "trainings": (1..=app.trainings.len()).map(describe).collect::<Value>() }),
        ))
    })
    .await
}

pub async fn show(State(app): Site, Path(id): Path<String>) -> Reply {
    briefly(move || {
        let (course, mut object) = read(&app, id.parse().unwrap_or(0))?;
        let draw =
            |plot| svg::draw(&Scene::new(vec![Part::Plot(plot)], Vec::new()), &Framing::default());
        object["plots"] = training::plots(&course).into_iter().map(draw).collect();
        (object["weights"], object["course"]) = (json!(training::weights(&course)), json!(course));
        Ok(json(&object))
    })
    .await
}
