//! Play on a full screen, with mouse and keys.

mod app;
mod board;
mod dials;
mod input;
mod learner;
mod live;
mod panel;
mod plane;
mod prelude;
mod replay;
#[cfg(test)]
mod tests;
mod thinking;
mod view;
mod workshop;

use std::io::stdout;
use std::time::Duration;

use app::App;
use kempelen_core::{Error, Result};
use kempelen_session::{Verbs, Viewer};
use ratatui::DefaultTerminal;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableMouseCapture,
};
use ratatui::crossterm::execute;

use super::Host;
use crate::{output, words};

/// A position that was set up is printed on leaving, so that it is not lost, unless it is longer than this.
const LONGEST_PRINTED: usize = 20_000;

/// Gives the terminal back, however the screen is left.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        let _ = execute!(stdout(), DisableMouseCapture, DisableBracketedPaste, Show);
        let _ = execute!(stdout(), event::PopKeyboardEnhancementFlags);
        let _ = ratatui::try_restore();
    }
}

/// Plays until the person leaves.
pub fn run(host: Host, greeting: Option<String>, threads: usize) -> Result<()> {
    let mut app = App::new(host, greeting, output::colour_is_allowed());
    let real_time = match app.host.table.session().position().verbs() {
        Verbs::Model(model) => model.real_time(),
        _ => None,
    };
    let session = app.host.table.session();
    let viewer = session.position().verbs().plane().map(|_| Viewer::new(session, threads));
    let mut viewer = viewer.transpose()?;
    let played = on_full_screen(|terminal| match (&mut viewer, &real_time) {
        (Some(viewer), _) => plane::drive(terminal, &mut app, viewer),
        (_, Some(pace)) => live::drive(terminal, &mut app, pace),
        _ => drive(terminal, &mut app),
    });
    viewer.map_or(Ok(()), |mut viewer| viewer.keep(&mut app.host.table))?;
    played.map_err(|error| Error::failure(format!("the terminal failed: {error}")))?;
    // The screen is gone, so leave the position where it can still be seen.
    let (session, view) = (app.host.table.session(), app.host.table.view());
    output::print(&format!(
        "{}\n{}\n",
        words::picture(&session.scene(&view), &view, app.colour),
        session.status()
    ))?;
    if let Some(from) = session
        .from()
        .filter(|from| from.len() <= LONGEST_PRINTED && !session.position().offer().hidden)
    {
        output::print(&format!("It began from: {from}\n"))?;
    }
    app.host.keeper.update(&app.host.table)
}

fn on_full_screen(
    play: impl FnOnce(&mut DefaultTerminal) -> std::io::Result<()>,
) -> std::io::Result<()> {
    // A signal must end the process itself: once the terminal has gone, waiting for its input
    // never returns. Nothing is lost, because a kept game is saved at every change.
    let _ = ctrlc::set_handler(|| {
        drop(Restore);
        std::process::exit(1);
    });
    let _restore = Restore;
    let mut terminal = ratatui::try_init()?;
    execute!(stdout(), EnableMouseCapture)?;
    play(&mut terminal)
}

fn drive(terminal: &mut DefaultTerminal, app: &mut App) -> std::io::Result<()> {
    let mut stale = true;
    while !app.leaving {
        if app.editing {
            workshop::drive(terminal, app)?;
            stale = true;
            continue;
        }
        if app.advance() | std::mem::take(&mut stale) {
            terminal.draw(|frame| view::draw(frame, app))?;
        }
        if event::poll(Duration::from_millis(15))? {
            stale = input::handle(app, &event::read()?);
        }
    }
    Ok(())
}
