//! Making, showing, changing and exporting games.

use std::sync::Arc;

use axum::extract::{Path, State};
use kempelen_core::scene::Scene;
use kempelen_core::scene::Spot;
use kempelen_core::{Error, Result, Rng};
use kempelen_render::svg::{self, Framing};
use kempelen_session::{Clock, Kind, Record, Stroke, Table, Verbs, files};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Site, with_game};
use crate::games::{Clocks, Command, Game, Sight, fresh_id, pictures, seated, table_of};
use crate::reply::{Body, Query, Reply, Seed, Upload, download, json};
use crate::workers::{briefly, go_on};
use crate::{App, export, guard, lock};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    entry: String,
    seed: Option<Seed>,
    from: Option<String>,
    difficulty: Option<u8>,
    seats: Option<Vec<String>>,
    #[serde(default)]
    actions: Vec<String>,
    clock: Option<String>,
}

impl NewGame {
    fn table(&self, App { registry, guests, .. }: &App) -> Result<Table> {
        guard::entry(registry, &self.entry)?;
        let seed = self.seed.map_or_else(Rng::fresh_seed, |seed| seed.0);
        let start = registry.open(&self.entry, seed)?;
        let dealt = match (self.difficulty, start.position().verbs()) {
            (None, _) => None,
            (Some(level @ 1..=5), Verbs::Puzzle(puzzle)) if self.from.is_none() => {
                Some(puzzle.deal(level, seed))
            }
            _ => {
                return Err(Error::input(
                    "difficulty, from 1 to 5, deals a puzzle in place of from",
                ));
            }
        };
        let from = self.from.as_deref().or(dealt.as_deref());
        let mut session = start.set_up(from, seed).map_err(|error| error.at("the position"))?;
        session.play_all(&self.actions)?;
        let usual = |seat| if seat == 0 { Table::HUMAN } else { "best" }.to_owned();
        let seats = self
            .seats
            .clone()
            .unwrap_or_else(|| (0..start.position().offer().seats.len()).map(usual).collect());
        seated(session, &seats, guests)
    }
}

pub async fn open(
    app: Arc<App>,
    clock: Option<Clock>,
    table: impl FnOnce(&App) -> Result<Table> + Send + 'static,
) -> Reply {
    briefly(move || {
        let table = table(&app)?;
        let entry = app.registry.entry(table.session().spec())?;
        if clock.is_some() && entry.kind() == Kind::Model {
            return Err(Error::input("a model has no clocks").into());
        }
        let clocks = clock.map(|clock| Clocks::new(clock, table.seats().count()));
        let game = app.hall.add(Game::new(fresh_id(), entry, table, clocks))?;
        Ok(json(&lock(&game).describe(&Sight::default())?))
    })
    .await
}

pub async fn create(State(app): Site, Body(asked): Body<NewGame>) -> Reply {
    let clock = asked.clock.as_deref().map(str::parse).transpose()?;
    open(app, clock, move |app| asked.table(app)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Import {
    entry: Option<String>,
}

/// Opens a record or a file of one game, or else a position of `entry`.
pub async fn import(
    State(app): Site,
    Query(Import { entry }): Query<Import>,
    Upload(bytes): Upload,
) -> Reply {
    open(app, None, move |app| {
        let registry = &app.registry;
        if registry.holds_games(&bytes) {
            return table_of(app, &registry.only_game(bytes.to_vec())?.record(registry)?);
        }
        let Some(entry) = entry.filter(|_| !Record::resembles(&bytes)) else {
            return table_of(app, &Record::parse(&files::decode(&bytes))?);
        };
        guard::entry(registry, &entry)?;
        let from = registry.open(&entry, 0)?.read(&bytes)?.from();
        NewGame { entry, from, ..NewGame::default() }.table(app)
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    skip: Option<u32>,
    most: Option<u32>,
}

pub async fn list(State(app): Site, Query(page): Query<Page>) -> Reply {
    let (skipped, most) = (page.skip.unwrap_or(0), page.most.unwrap_or(50).min(1000));
    briefly(move || Ok(json(&json!({ "games": app.hall.store.list(skipped, most)? })))).await
}

async fn answer(
    app: &Arc<App>,
    id: String,
    work: impl FnOnce(&mut Game) -> crate::reply::Answer<Value> + Send + 'static,
) -> Reply {
    Ok(with_game(app, id, |game| work(game).map(|value| json(&value))).await?.1)
}

pub async fn show(State(app): Site, Path(id): Path<String>, Query(sight): Query<Sight>) -> Reply {
    answer(&app, id, move |game| Ok(game.describe(&sight)?)).await
}

/// The pictures that lead up to a position.
pub async fn prelude(
    State(app): Site,
    Path(id): Path<String>,
    Query(sight): Query<Sight>,
) -> Reply {
    answer(&app, id, move |game| {
        let (shown, framing) = (game.table.at(game.place(&sight))?, Framing::default());
        let scenes = shown.position().prelude();
        let pictures: Value = scenes.iter().map(|scene| svg::draw(scene, &framing)).collect();
        Ok(json!({ "pace_ms": Scene::PRELUDE_PACE.as_millis() as u64, "pictures": pictures }))
    })
    .await
}

pub async fn command(
    State(app): Site,
    Path(id): Path<String>,
    Query(mut sight): Query<Sight>,
    Body(command): Body<Command>,
) -> Reply {
    let guests = app.guests.clone();
    answer(&app, id, move |game| {
        // The reply is for whoever gave the command, though the turn may have passed to another person.
        if game.is_secret() {
            sight.seat = game.view(&sight)?.seat.map(|seat| seat.index());
        }
        let place = game.obey(&command, &sight, &guests)?;
        (sight.line, sight.ply) = place.map(|place| (place.line, place.ply)).unzip();
        Ok(game.describe(&sight)?)
    })
    .await
}

pub async fn close(State(app): Site, Path(id): Path<String>) -> Reply {
    briefly(move || app.hall.close(&id).map(|()| json(&json!({})))).await
}

pub async fn delete(State(app): Site, Path(id): Path<String>) -> Reply {
    app.links.withdraw(&id);
    briefly(move || app.hall.delete(&id).map(|()| json(&json!({})))).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edits {
    from: Option<String>,
    #[serde(default)]
    strokes: Vec<Edit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    brush: String,
    spot: Option<u32>,
}

pub async fn sketch(
    State(app): Site,
    Path(id): Path<String>,
    Query(sight): Query<Sight>,
    Body(edits): Body<Edits>,
) -> Reply {
    answer(&app, id, move |game| {
        let session = match &edits.from {
            Some(text) => game.session().set_up(Some(text), 0)?,
            None => game.must_be_open("the editor").and(game.table.at(game.place(&sight)))?,
        };
        let strokes: Vec<_> = edits
            .strokes
            .into_iter()
            .map(|Edit { brush, spot }| Stroke { brush, spot: spot.map(Spot) })
            .collect();
        let sketch = session.position().sketch(&strokes)?;
        let edited = session.set_up(Some(&sketch.text), 0);
        Ok(json!({
            "position": sketch.text,
            "fault": sketch.fault.map(|fault| fault.to_string()),
            "status": edited.ok().map(|edited| edited.status()),
            "scene": pictures(sketch.scene, sight.framing(&session)),
        }))
    })
    .await
}

pub async fn export(
    State(app): Site,
    Path((id, format)): Path<(String, String)>,
    Query(sight): Query<Sight>,
) -> Reply {
    let is_own = app.registry.formats().iter().any(|own| own.name == format);
    let wants_record = is_own || format == export::RECORD;
    let framed = sight.clone();
    let (_, (name, record, session, view)) = with_game(&app, id, move |game| {
        let record =
            wants_record.then(|| game.must_be_open("the record").map(|()| game.table.record()));
        Ok((
            game.entry,
            record.transpose()?,
            game.table.at(game.place(&sight))?,
            game.view(&sight)?,
        ))
    })
    .await?;
    if let Some(record) = record {
        let text = if is_own { export::games(&app.registry, &record)? } else { record.to_json() };
        return Ok(download(name, &format, text.into_bytes()));
    }
    let draw = move |cancel: &_| {
        let bytes = export::session(&session, &view, &framed.framing(&session), &format, &|| {
            go_on(cancel)
        })?;
        Ok(download(name, &format, bytes))
    };
    app.workers.run(draw).await
}
