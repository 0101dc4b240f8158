//! A plane of cells, two pixels to a character: watched, drawn on, and pasted into.

mod input;
mod view;

use std::io::stdout;
use std::time::{Duration, Instant};

use kempelen_core::Result;
use kempelen_session::Viewer;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, EnableBracketedPaste};
use ratatui::crossterm::execute;
use ratatui::layout::Rect;

use super::app::App;

/// The least time between two drawings.
const FRAME: Duration = Duration::from_millis(25);
/// A game that is being kept is saved after this long without a change.
const CALM: Duration = Duration::from_millis(500);

/// What a line that is being typed is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prompt {
    Open,
    Write,
}

pub struct Screen<'a> {
    viewer: &'a mut Viewer,
    /// Where the cells are on the screen.
    picture: Rect,
    /// The pixels along a dot.
    dot: i32,
    /// The pixel that the keys draw at, once they have been used.
    cursor: Option<(i32, i32)>,
    /// Where the mouse was, while it drags the view.
    grip: Option<(i32, i32)>,
    /// A jump is two to this power steps.
    jump: u32,
    /// The index of the built-in pattern that was last taken in hand.
    stamp: Option<usize>,
    prompt: Option<(Prompt, String)>,
    shows_help: bool,
}

impl<'a> Screen<'a> {
    pub fn new(viewer: &'a mut Viewer) -> Self {
        Self {
            viewer,
            picture: Rect::default(),
            dot: 1,
            cursor: None,
            grip: None,
            jump: 10,
            stamp: None,
            prompt: None,
            shows_help: false,
        }
    }

    fn keep(&mut self, app: &mut App) -> Result<()> {
        self.viewer.keep(&mut app.host.table)?;
        app.host.keeper.update(&app.host.table)
    }
}

pub fn drive(
    terminal: &mut DefaultTerminal,
    app: &mut App,
    viewer: &mut Viewer,
) -> std::io::Result<()> {
    execute!(stdout(), EnableBracketedPaste)?;
    let (mut screen, mut drawn, mut is_stale) = (Screen::new(viewer), None::<Instant>, true);
    app.remark = None;
    while !app.leaving {
        let ticked = screen.viewer.tick();
        is_stale |= app.report(ticked).unwrap_or(true);
        if is_stale && drawn.is_none_or(|drawn| drawn.elapsed() >= FRAME) {
            terminal.draw(|frame| screen.draw(frame, app))?;
            (is_stale, drawn) = (false, Some(Instant::now()));
        }
        let is_busy = is_stale || screen.viewer.is_busy();
        if event::poll(if is_busy { Duration::from_millis(1) } else { CALM })? {
            let heard = screen.hear(&event::read()?, app);
            is_stale = true;
            app.report(heard);
        } else if !is_busy {
            let kept = screen.keep(app);
            is_stale = app.report(kept).is_none();
        }
    }
    Ok(())
}
