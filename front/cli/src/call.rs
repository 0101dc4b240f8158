//! Commands as functions, for a program that wants their results in place of their output.

use std::cell::RefCell;

use clap::Parser;
use kempelen_core::{Error, Result};
use kempelen_search::Cancel;
use kempelen_search::trace::Trace;
use kempelen_session::{Registry, Session};

use crate::args::Cli;

/// One command to carry out. Nothing is printed, and Ctrl-C is left to the caller.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Call {
    /// The command and its arguments.
    pub words: Vec<String>,
    /// The game to work on, in place of the start of the entry that is named, or of a file to review.
    pub position: Option<Session>,
    /// Stops the work.
    pub cancel: Cancel,
    /// Whether progress is shown, if standard error is a terminal.
    pub shows_progress: bool,
}

/// What a command would have printed.
#[derive(Default)]
#[non_exhaustive]
pub struct Answer {
    /// Its results as JSON, one on each line.
    pub json: String,
    /// The same for people.
    pub text: String,
    /// The search that `--trace -` asked for, with its name and the game that it was made in.
    pub trace: Option<(Trace, String, Session)>,
}

/// A call that is under way.
#[derive(Default)]
pub(crate) struct Capture {
    pub answer: Answer,
    pub complaints: Vec<Error>,
    pub shows_progress: bool,
}

thread_local! {
    static CAPTURE: RefCell<Option<Capture>> = const { RefCell::new(None) };
}

/// Does `work` on this thread's call. `None` if there is none, and output goes to the process's own streams.
pub(crate) fn captured<T>(work: impl FnOnce(&mut Capture) -> T) -> Option<T> {
    CAPTURE.with_borrow_mut(|capture| capture.as_mut().map(work))
}

impl Call {
    /// Carries it out on the entries of `registry`. If items of a file were skipped, the error names the first few.
    pub fn answer(self, registry: Registry) -> Result<Answer> {
        let words = std::iter::once("kempelen").chain(self.words.iter().map(String::as_str));
        let mut cli = Cli::try_parse_from(words).map_err(|error| {
            let message = error.to_string();
            Error::input(message.lines().next().unwrap_or_default().trim_start_matches("error: "))
        })?;
        cli.common.json = true;
        let capture = Capture { shows_progress: self.shows_progress, ..Capture::default() };
        let outer = CAPTURE.replace(Some(capture));
        let outcome = crate::run(registry, cli, self);
        let Capture { answer, complaints, .. } = CAPTURE.replace(outer).unwrap_or_default();
        outcome.map(|()| answer).map_err(|error| match error {
            Error::Input(last) => Error::Input(
                complaints.iter().take(5).map(|it| format!("{it}\n")).collect::<String>() + &last,
            ),
            error => error,
        })
    }
}
