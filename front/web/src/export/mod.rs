//! The files that both the browser and the command line give out.
//!
//! Long work calls `go_on` now and then, and ends with its error.

mod document;
pub mod event;
mod handout;
mod runs;
mod searched;
pub mod training;
mod works;

use kempelen_core::scene::{Part, Scene, View};
use kempelen_core::{Error, Result};
use kempelen_render::svg::{self, Framing};
use kempelen_search::trace::Trace;
use kempelen_session::{Record, Registry, Session, Study, Transcript, Verbs};
pub use runs::{RUN_FORMATS, run, stride};
pub(crate) use searched::{Finding, Searched};
pub(crate) use works::formats;
pub use works::work;

/// The extension of an exported record.
pub const RECORD: &str = "kempelen";

/// The extensions that [`session`] takes.
pub const PICTURES: [&str; 3] = ["svg", "png", "gif"];

/// The extensions that [`study`] takes.
pub const STILLS: [&str; 2] = ["svg", "png"];

/// A study's plots and tables as one picture, over its figures and remarks.
pub fn study(study: &Study, format: &str) -> Result<Vec<u8>> {
    let line = |[name, exact, simulated]: [String; 3]| match exact.is_empty() {
        true => format!("{name}: {simulated} simulated"),
        false => format!("{name}: {exact} exactly, {simulated} simulated"),
    };
    let lines = study.comparisons.iter().map(|it| Part::Text(line(it.cells())));
    let scene = Scene::new(study.parts.iter().cloned().chain(lines).collect(), Vec::new());
    film(format, 1, &|_| Ok((scene.clone(), Framing::captioned(study.remarks.join(" ")))))
}

/// The last of `count` frames as a picture, or all of them as an animation.
fn film(
    format: &str,
    count: usize,
    frame: &dyn Fn(usize) -> Result<(Scene, Framing)>,
) -> Result<Vec<u8>> {
    match format {
        "gif" => kempelen_render::gif(count, frame),
        "svg" => frame(count - 1).map(|(scene, framing)| svg::draw(&scene, &framing).into_bytes()),
        "png" => {
            frame(count - 1).and_then(|(scene, framing)| kempelen_render::png(&scene, &framing))
        }
        _ => Err(Error::unknown("picture format", format, &PICTURES)),
    }
}

/// The present position as `svg` or `png`, or the whole game as a `gif` with a frame for each turn.
/// The entry's own formats come before those, and a model's steps so far make a `csv`. A plane has no turns, and its `gif` is of what comes next.
pub fn session(
    session: &Session,
    view: &View,
    framing: &Framing,
    format: &str,
    go_on: &dyn Fn() -> Result<()>,
) -> Result<Vec<u8>> {
    if let Some(file) = session.position().file(format) {
        return file;
    }
    if session.position().verbs().plane().is_some() {
        return runs::onward(session, format, go_on);
    }
    if let (Verbs::Model(model), "csv") = (session.position().verbs(), format) {
        return Ok(runs::table(model, session).into_bytes());
    }
    // Each frame is a ply, with the number of a picture of its prelude if it is one.
    let mut frames = Vec::new();
    for ply in session.frames() {
        let has_prelude = format == "gif" && ply == session.ply();
        let before = if has_prelude { session.position().prelude().len() } else { 0 };
        frames.extend((0..before).step_by(4).map(Some).chain([None]).map(|picture| (ply, picture)));
    }
    film(format, frames.len(), &|index| {
        let (ply, picture) = frames[index];
        let (then, mut framing) = (session.rewound(ply), framing.clone());
        let is_news = then.position().offer().seats.len() > 1 || then.outcome().is_some();
        framing.caption =
            Some(if is_news { then.status() } else { format!("Step {}", then.ply()) });
        let scene = picture
            .map_or_else(|| then.picture(view), |it| then.position().prelude().swap_remove(it));
        go_on().map(|()| (scene, framing))
    })
}

/// A record in its entry's usual format for games, such as PGN.
pub fn games(registry: &Registry, record: &Record) -> Result<String> {
    (registry.format_for(&record.entry)?.write)(&Transcript::of(registry, record)?)
}

/// The extensions that [`trace`] takes.
pub const TRACES: [&str; 5] = ["html", "json", "dot", "gv", "txt"];

/// The search `search` of the session's position, as a page, JSON, Graphviz or an outline.
pub fn trace(session: &Session, search: &str, trace: &Trace, format: &str) -> Result<String> {
    Ok(match format {
        "html" => trace_page(session, search, trace),
        "json" => trace.to_json(session.title(), search),
        "dot" | "gv" => trace.to_dot(&format!("{} by {search}", session.title())),
        "txt" => trace.to_outline(),
        _ => return Err(Error::unknown("format for a trace", format, &TRACES)),
    })
}

/// One HTML page, needing nothing else, that replays the search `search` of the session's position.
fn trace_page(session: &Session, search: &str, trace: &Trace) -> String {
    Searched {
        session: Some(session.clone()),
        search: search.into(),
        trace: trace.clone(),
        finding: None,
    }
    .page()
}
