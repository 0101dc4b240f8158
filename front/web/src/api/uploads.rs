//! Files that a page hands to a maker. They are kept in memory, and never touch the disk.

use axum::extract::State;
use kempelen_core::{Enclosure, Error, Result, Rng, Work, quoted};
use kempelen_search::Cancel;
use serde::Deserialize;
use serde_json::json;

use super::Site;
use crate::reply::{Query, Reply, Upload, json};
use crate::workers::go_on;
use crate::{App, guard};

const LONGEST_NAME: usize = 60;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    name: Option<String>,
}

pub async fn keep(State(app): Site, Query(label): Query<Label>, Upload(bytes): Upload) -> Reply {
    let tame = |c: char| if c.is_alphanumeric() || ".-".contains(c) { c } else { '_' };
    let name = label.name.as_deref().unwrap_or("file").chars().take(LONGEST_NAME);
    let name: String = name.map(tame).collect();
    let key = format!("{name}@{:x}", Rng::fresh_seed());
    app.uploads.put(key.clone(), Enclosure::new(name, bytes.to_vec()).into());
    Ok(json(&json!({ "file": key })))
}

/// The work that a request asks for. Its files can only be uploads.
pub fn make(app: &App, spec: &str, seed: u64, cancel: &Cancel) -> Result<Box<dyn Work>> {
    let open = |key: &str| match app.uploads.get(&key.to_owned()) {
        Some(file) => Ok(Enclosure::clone(&file)),
        None => Err(Error::input(format!(
            "{} is no file that this server has been sent, or still has; choose it again",
            quoted(key)
        ))),
    };
    guard::entry(&app.registry, spec)?;
    app.registry.make_from(spec, seed, &open, &|_| go_on(cancel))
}
