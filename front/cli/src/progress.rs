//! Progress on standard error, shown only on a terminal and only for work that lasts.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_millis(200);

/// When progress was last drawn, and how many lines that took.
struct Drawn {
    at: Instant,
    lines: usize,
}

impl Drawn {
    /// What takes it off the screen, from its last line.
    fn eraser(&self) -> String {
        format!("\r\x1b[K{}", "\x1b[A\x1b[K".repeat(self.lines.saturating_sub(1)))
    }
}

/// Times a piece of work, and shows how it is going.
pub struct Progress {
    started: Instant,
    /// `None` without a terminal to draw on.
    drawn: Option<Mutex<Drawn>>,
}

/// A bar that is filled to `share`, from 0 to 1.
pub fn bar(share: f64) -> String {
    const WIDTH: usize = 30;
    let full = (share.clamp(0.0, 1.0) * WIDTH as f64) as usize;
    format!("{}{} {:3.0}%", "█".repeat(full), "░".repeat(WIDTH - full), 100.0 * share)
}

impl Progress {
    pub fn start() -> Self {
        let is_wanted = crate::call::captured(|call| call.shows_progress).unwrap_or(true);
        let shown =
            is_wanted && std::io::stderr().is_terminal() && !crate::output::terminal_is_dumb();
        let started = Instant::now();
        Self { started, drawn: shown.then(|| Mutex::new(Drawn { at: started, lines: 0 })) }
    }

    pub fn is_shown(&self) -> bool {
        self.drawn.is_some()
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// Shows as much of `text` as the screen holds.
    pub fn show(&self, text: impl FnOnce() -> String) {
        let Some(Ok(mut drawn)) = self.drawn.as_ref().map(Mutex::try_lock) else { return };
        if drawn.at.elapsed() >= PAUSE {
            let size = ratatui::crossterm::terminal::size()
                .ok()
                .filter(|&(columns, rows)| columns > 1 && rows > 1);
            let (columns, rows) = size.unwrap_or((80, 24));
            let text = format!("{:.0}s  {}", self.seconds(), text());
            let cut = |line: &str| line.chars().take(usize::from(columns) - 1).collect::<String>();
            let lines: Vec<_> = text.lines().take(usize::from(rows) - 1).map(cut).collect();
            let _ = std::io::stderr().write_all((drawn.eraser() + &lines.join("\n")).as_bytes());
            *drawn = Drawn { at: Instant::now(), lines: lines.len() };
        }
    }

    /// Shows a count of `what`.
    pub fn count(&self, count: u64, what: &str) {
        self.show(|| format!("{} {what}", crate::words::count(count)));
    }

    /// Shows how much of `what` is done, from 0 to 1.
    pub fn bar(&self, share: f64, what: &str) {
        self.show(|| format!("{} {what}", bar(share)));
    }

    /// Clears it, and returns the seconds that the work took.
    pub fn finish(self) -> f64 {
        self.seconds()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(drawn) = self
            .drawn
            .as_mut()
            .and_then(|drawn| drawn.get_mut().ok())
            .filter(|drawn| drawn.lines > 0)
        {
            let _ = write!(std::io::stderr(), "{}", drawn.eraser());
        }
    }
}
