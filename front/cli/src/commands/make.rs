//! `make`: a maker's work, as text or as a file.

use std::io::IsTerminal;
use std::path::Path;
use std::time::{Duration, Instant};

use kempelen_core::scene::Part;
use kempelen_core::{Error, Result, Spec, Work};
use kempelen_render::text::{self, Look};
use kempelen_search::Stopped;
use kempelen_session::files::write_atomically;
use kempelen_web::export;
use serde_json::{Map, json};

use super::Context;
use crate::args::Make;
use crate::output::{check_folder, print};
use crate::progress::Progress;
use crate::words;

/// In seconds, for a work that keeps no time of its own: the whole of it, and one stage.
const WATCHED_FOR: f64 = 8.0;
const SLOWEST_PACE: f64 = 0.4;
const MOST_FRAMES: usize = 400;

/// `file` takes the work in place of standard output.
pub fn make(context: &mut Context<'_>, args: &Make, file: Option<&Path>) -> Result<()> {
    if args.watch && !std::io::stdout().is_terminal() {
        return Err(Error::input("--watch needs a terminal; --out FILE.gif keeps the making"));
    }
    file.map_or(Ok(()), check_folder)?;
    let (cancel, progress) = (context.budget().cancel, Progress::start());
    let go_on = || if cancel.is_cancelled() { Err(Stopped::Cancelled.into()) } else { Ok(()) };
    let step = |steps| {
        progress.count(steps, "steps");
        go_on()
    };
    let mut spec: Spec = args.name.parse()?;
    spec.settings.extend(args.file.clone().map(|path| ("file".to_owned(), path)));
    let work = context.registry.make(&spec.to_string(), context.seed.unwrap_or(0), &step)?;
    let seconds = progress.finish();
    let is_watched = args.watch && work.stages() > 1;
    if is_watched {
        watch(&*work, context.output.colour, &go_on)?;
    }
    if let Some(path) = file {
        let format = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let bytes =
            export::work(&*work, &format, &go_on).map_err(|error| error.at(path.display()))?;
        write_atomically(path, &bytes)?;
    }
    let values: Map<_, _> =
        work.values().into_iter().map(|(name, value)| (name, json!(value))).collect();
    // A person at a terminal is shown the plots too.
    let (has_screen, colour) = (std::io::stdout().is_terminal(), context.output.colour);
    let text = || {
        if file.is_some() || is_watched {
            return String::new();
        }
        let parts = if has_screen { work.scene(work.stages() - 1).parts } else { Vec::new() };
        let plots = parts.into_iter().filter(|part| matches!(part, Part::Plot(_)));
        plots.map(|plot| words::part(plot, words::PLOT_ROWS, colour) + "\n").collect::<String>()
            + &work.text()
    };
    context.output.result(&json!({ "values": values, "seconds": seconds }), text)
}

/// Draws each stage over the last.
fn watch(work: &dyn Work, colour: bool, go_on: &dyn Fn() -> Result<()>) -> Result<()> {
    let (columns, rows) = ratatui::crossterm::terminal::size().unwrap_or((80, 24));
    let look = Look {
        colour,
        room: (columns.into(), usize::from(rows).saturating_sub(2)),
        ..Look::default()
    };
    let (last, mut height) = (work.stages() - 1, 0);
    // Each frame is a stage and the second at which it is due.
    let frames: Vec<(usize, f64)> = match work.moments() {
        moments if moments.is_empty() => {
            let count = last.clamp(1, MOST_FRAMES);
            let pace = (WATCHED_FOR / count as f64).min(SLOWEST_PACE);
            (0..=count).map(|frame| (frame * last / count, frame as f64 * pace)).collect()
        }
        moments => moments.into_iter().enumerate().collect(),
    };
    let began = Instant::now();
    for (stage, due) in frames {
        while began.elapsed().as_secs_f64() < due {
            std::thread::sleep(Duration::from_millis(4));
            go_on()?;
        }
        let picture = text::draw(&work.scene(stage), &look).to_text(colour);
        let back = if height > 0 { format!("\x1b[{height}F") } else { String::new() };
        print(&(back + &picture.replace('\n', "\x1b[K\n") + "\x1b[J"))?;
        height = picture.lines().count();
        go_on()?;
    }
    Ok(())
}
