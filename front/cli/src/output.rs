//! Where results go: standard output as text or JSON, and files by their extension.

use std::io::{ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use kempelen_core::{Error, Result};
use kempelen_search::trace::Trace;
use kempelen_session::Session;
use kempelen_session::files::{AtomicFile, write_atomically};
use kempelen_web::export;
use serde_json::Value;

use crate::call::captured;

/// The nodes kept in a trace unless more are asked for. Graphviz still lays out this many quickly.
pub const TRACE_NODES: usize = 2000;

/// Whether colour is wanted at all: see <https://no-color.org>.
pub fn colour_is_allowed() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && !terminal_is_dumb()
}

/// Whether this is a [`Call`](crate::Call), whose output is kept.
pub fn is_captured() -> bool {
    captured(|_| ()).is_some()
}

pub fn terminal_is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Reports on standard error. If even that is closed, there is no one to tell.
pub fn complain(error: &Error) {
    if captured(|call| call.complaints.push(error.clone())).is_none() {
        let _ = writeln!(std::io::stderr(), "error: {error}");
    }
}

/// Whether the command has a file to finish, and so must go on when no one reads what it prints.
pub static OWES_FILE: AtomicBool = AtomicBool::new(false);

/// Prints text. A reader that has gone, as `head` does, ends the program quietly, unless it [owes a file](OWES_FILE).
pub fn print(text: &str) -> Result<()> {
    if captured(|call| call.answer.text += text).is_some() {
        return Ok(());
    }
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => match OWES_FILE.load(Relaxed) {
            true => Ok(()),
            false => std::process::exit(0),
        },
        written => written
            .map_err(|error| Error::failure(format!("cannot write to standard output: {error}"))),
    }
}

/// The format that a file's extension names. It is checked before any work is done.
pub fn format_of<'a>(path: &Path, formats: &[&'a str]) -> Result<&'a str> {
    let extension = path.extension().unwrap_or_default();
    let format =
        formats.iter().find(|format| extension.eq_ignore_ascii_case(format)).ok_or_else(|| {
            Error::input(format!(
                "cannot tell the format of {}; end its name with .{}",
                path.display(),
                formats.join(" or .")
            ))
        })?;
    check_folder(path).map(|()| *format)
}

pub fn check_folder(path: &Path) -> Result<()> {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() && !folder.is_dir() => Err(Error::input(
            format!("cannot write {}: there is no folder {}", path.display(), folder.display()),
        )),
        _ => Ok(()),
    }
}

/// Where a trace is to go.
pub struct TraceFile<'a> {
    path: &'a Path,
    /// `None` for standard output.
    format: Option<&'static str>,
}

impl<'a> TraceFile<'a> {
    /// `may_print` allows `-`.
    pub fn new(path: &'a Path, may_print: bool) -> Result<Self> {
        let format = if (may_print || is_captured()) && path == Path::new("-") {
            None
        } else {
            OWES_FILE.store(true, Relaxed);
            Some(format_of(path, &export::TRACES)?)
        };
        Ok(Self { path, format })
    }

    /// Writes the trace of the search `search` of the session's position.
    pub fn write(&self, trace: Option<&Trace>, session: &Session, search: &str) -> Result<()> {
        let trace = trace.ok_or_else(|| {
            Error::input(format!("`{search}` makes no search that can be traced here"))
        })?;
        let Some(format) = self.format else {
            let whole = || Some((trace.clone(), search.to_owned(), session.clone()));
            let kept = captured(|call| call.answer.trace = whole());
            return kept.map_or_else(|| print(&trace.to_outline()), Ok);
        };
        write_atomically(self.path, export::trace(session, search, trace, format)?.as_bytes())
    }
}

pub struct Output {
    pub json: bool,
    /// Whether text for people may be coloured.
    pub colour: bool,
    /// The file of `--out` with its format, and that file once there is something in it.
    file: Option<(PathBuf, &'static str)>,
    kept: Option<AtomicFile>,
    /// Whether the command fills that file itself.
    is_own: bool,
    /// Whether a trace has been asked for already.
    pub has_traced: std::cell::Cell<bool>,
}

impl Output {
    /// `own_formats` are those that the command writes itself, with [`keep`](Self::keep).
    pub fn new(json: bool, out: Option<PathBuf>, own_formats: &[&'static str]) -> Result<Self> {
        let mut formats = [own_formats, &["json", "jsonl", "txt"]].concat();
        let mut seen = std::collections::HashSet::new();
        formats.retain(|format| seen.insert(*format));
        let file =
            out.map(|path| format_of(&path, &formats).map(|format| (path, format))).transpose()?;
        let is_own = file.as_ref().is_some_and(|(_, format)| own_formats.contains(format));
        let into_text = matches!(file, Some((_, "txt")));
        let colour =
            std::io::stdout().is_terminal() && colour_is_allowed() && !into_text && !is_captured();
        Ok(Self { json, colour, file, kept: None, is_own, has_traced: false.into() })
    }

    pub fn file_format(&self) -> Option<&'static str> {
        self.file.as_ref().map(|(_, format)| *format)
    }

    /// The same, if the command fills the file itself.
    pub fn own_format(&self) -> Option<&'static str> {
        self.file_format().filter(|_| self.is_own)
    }

    /// Adds to the file of `--out`.
    pub fn keep(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let Some((path, _)) = &self.file else { return Ok(()) };
        // After a failure the file is dropped, and the old one stays.
        let mut file = self.kept.take().map_or_else(|| AtomicFile::create(path), Ok)?;
        file.write(bytes.as_ref()).map(|()| self.kept = Some(file))
    }

    /// Fills the file of `--out`, which has room for only one result.
    pub fn keep_only(&mut self, bytes: Vec<u8>) -> Result<()> {
        if self.kept.take().is_some() {
            return Err(Error::failure(
                "--out with this format holds one position or game, and there are several",
            ));
        }
        self.keep(bytes)
    }

    /// Leaves the file of `--out` as it was.
    pub fn discard(&mut self) {
        self.kept = None;
    }

    /// Whether the file of `--out` is the one at `path`.
    pub fn replaces(&self, path: &Path) -> bool {
        let own = self.file.as_ref().and_then(|(own, _)| own.canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }

    /// Gives one result: as `object` to programs, and as what `text` makes to people.
    pub fn result(&mut self, object: &Value, text: impl FnOnce() -> String) -> Result<()> {
        self.results(std::slice::from_ref(object), text)
    }

    /// Gives several that people get as one text.
    pub fn results(&mut self, objects: &[Value], text: impl FnOnce() -> String) -> Result<()> {
        self.lines(&objects.iter().map(|object| format!("{object}\n")).collect::<String>(), text)
    }

    /// The same, for JSON that has been written already.
    pub fn lines(&mut self, line: &str, text: impl FnOnce() -> String) -> Result<()> {
        let is_json = self.json && captured(|call| call.answer.json += line).is_none();
        let text =
            if !is_json || self.file_format() == Some("txt") { text() } else { String::new() };
        match self.file_format().filter(|_| !self.is_own) {
            Some("json" | "jsonl") => self.keep(line)?,
            Some("txt") => self.keep(&text)?,
            _ => {}
        }
        print(if is_json { line } else { &text })
    }

    /// Writes the file of `--out`, unless there was no result to put in it.
    pub fn finish(&mut self) -> Result<()> {
        self.kept.take().map_or(Ok(()), AtomicFile::finish)
    }
}
