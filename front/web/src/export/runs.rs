//! A run of a model as a table, a picture or a film.

use std::sync::Arc;

use kempelen_core::scene::{Part, Scene, View};
use kempelen_core::{Area, Effort, Error, Result, Window};
use kempelen_render::svg::Framing;
use kempelen_session::files::csv::field;
use kempelen_session::{ModelVerbs, Position, Run, Session, Verbs};

use super::film;

/// The extensions that [`run`] takes, besides the model's own.
pub const RUN_FORMATS: [&str; 4] = ["csv", "svg", "png", "gif"];

/// A multiple of the commonest periods, so that a film of an oscillator loops.
const FRAMES_ONWARD: u64 = 120;
/// The most dots along a plane's picture, and along its film.
const DOTS: (usize, usize) = (4096, 800);

/// The steps that a plane takes between the rows or frames of a file, or of a plot without one.
pub fn stride(steps: u64, format: Option<&str>) -> u64 {
    match format {
        Some("gif") => steps.div_ceil(200),
        Some("csv") if steps <= 1_000_000 => 1,
        _ if steps <= 2000 => 1,
        _ => steps.div_ceil(512).next_power_of_two(),
    }
}

/// Planes through one window that holds them all. A picture is of the last, with `plots` unless it is a PNG.
fn planes(
    shots: &[&dyn Position],
    plots: &[Part],
    format: &str,
    go_on: &dyn Fn() -> Result<()>,
) -> Result<Vec<u8>> {
    let (skipped, most) = if format == "gif" { (0, DOTS.1) } else { (shots.len() - 1, DOTS.0) };
    let planes: Vec<_> = shots[skipped..].iter().filter_map(|it| it.verbs().plane()).collect();
    let whole = planes.iter().map(|plane| plane.subject()).reduce(Area::with);
    let window = Window::about(whole.unwrap_or(Area::ALL), (12, 12), (most, most));
    film(format, planes.len(), &|index| {
        let mut parts = vec![Part::Raster(planes[index].picture(&window))];
        parts.extend(plots.iter().filter(|_| format == "svg").cloned());
        let framing = if parts.len() > 1 { Framing::captioned("") } else { Framing::default() };
        go_on().map(|()| (Scene::new(parts, Vec::new()), framing))
    })
}

/// A plane as it is, or as a film of its next steps.
pub(super) fn onward(
    session: &Session,
    format: &str,
    go_on: &dyn Fn() -> Result<()>,
) -> Result<Vec<u8>> {
    let mut later = Vec::new();
    if let (Verbs::Model(model), "gif") = (session.position().verbs(), format) {
        let mut running = model.resume();
        for _ in 1..FRAMES_ONWARD {
            go_on()?;
            running.advance("next", 1, &Effort::PLAIN)?;
            later.push(running.snapshot());
        }
    }
    let shots: Vec<_> =
        [session.position()].into_iter().chain(later.iter().map(Box::as_ref)).collect();
    planes(&shots, &[], format, go_on)
}

/// RFC 4180 CSV: a heading, and a row for the start and for each step that was kept.
fn csv<'a>(names: &[String], rows: impl Iterator<Item = (u64, &'a Vec<f64>)>) -> String {
    let heading: String = names.iter().map(|name| format!(",{}", field(name))).collect();
    let row = |(step, values): (u64, &Vec<f64>)| {
        format!("{step}{}\r\n", values.iter().map(|it| format!(",{it:?}")).collect::<String>())
    };
    format!("step{heading}\r\n{}", rows.map(row).collect::<String>())
}

/// The steps of a session so far, as CSV.
pub(super) fn table(model: &dyn ModelVerbs, session: &Session) -> String {
    let positions = session.history().map(|(position, _)| position).chain([session.position()]);
    let measure = |position: &dyn Position| match position.verbs() {
        Verbs::Model(model) => model.measure(),
        _ => Vec::new(),
    };
    csv(&model.quantities(), (0..).zip(&positions.map(measure).collect::<Vec<_>>()))
}

/// A run of `model` as one of the [`RUN_FORMATS`], or its end in a format of the model's own.
pub fn run(
    model: &dyn ModelVerbs,
    run: &Run,
    format: &str,
    go_on: &dyn Fn() -> Result<()>,
) -> Result<Vec<u8>> {
    if let Some(file) = run.last().file(format) {
        return file;
    } else if format == "csv" {
        return Ok(
            csv(&model.quantities(), run.row_steps.iter().copied().zip(&run.rows)).into_bytes()
        );
    }
    let plots: Vec<Part> = run.plots(&model.charts()).into_iter().map(Part::Plot).collect();
    let shots: Vec<&dyn Position> = run.film.iter().map(|(_, shot)| Arc::as_ref(shot)).collect();
    if model.plane().is_some() {
        return planes(&shots, &plots, format, go_on);
    } else if format == "gif" && run.last().scene(&View::default()).parts.is_empty() {
        return Err(Error::input(
            "this model has only plots, and nothing to film; use .svg or .png",
        ));
    }
    film(format, shots.len(), &|index| {
        let mut scene = shots[index].scene(&View::default());
        scene.parts.extend(plots.iter().filter(|_| format != "gif").cloned());
        go_on().map(|()| (scene, Framing::captioned(format!("Step {}", run.film[index].0))))
    })
}
