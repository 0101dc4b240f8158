//! The commands, one to a file, and what they share.

mod analyse;
mod catalogue;
mod convert;
mod count;
mod games;
mod make;
mod matches;
mod odds;
mod paths;
mod plan;
mod positions;
mod post_mortems;
mod review;
mod run;
mod show;
mod solve;
mod tool;
mod train;
mod web;

pub use analyse::{analyse, describe_analysis};
pub use catalogue::{completions, list, manual, rules};
pub use convert::{convert, formats as convert_formats};
pub use count::{perft, playouts};
use kempelen_core::{Error, Result};
use kempelen_search::{Budget, Cancel};
use kempelen_session::{Record, Registry, Session, Verbs};
pub use make::make;
pub use matches::{formats as event_formats, merge, play_match, report};
pub use odds::odds;
use positions::Tally;
pub use review::review;
pub use run::run_model;
pub use show::{describe_position, show};
pub use solve::solve;
pub use tool::tool;
pub use train::train;
pub use web::web;

use crate::Call;
use crate::args::{Common, Limits, Start, Tracing};
use crate::output::{Output, TraceFile, is_captured};

/// What every command is given.
pub struct Context<'a> {
    pub registry: &'a Registry,
    pub output: Output,
    pub seed: Option<u64>,
    pub threads: Option<usize>,
    pub cancel: Cancel,
    /// The text that the position in hand was read from.
    source: Option<String>,
    /// See [`Call::position`].
    given: Option<Session>,
}

impl<'a> Context<'a> {
    pub fn new(
        registry: &'a Registry,
        common: Common,
        own_formats: &[&'static str],
        call: Call,
    ) -> Result<Self> {
        let output = Output::new(common.json, common.out, own_formats)?;
        Ok(Self {
            registry,
            output,
            seed: common.seed,
            threads: common.threads.map(usize::from),
            cancel: call.cancel,
            source: None,
            given: call.position,
        })
    }

    /// From here on, Ctrl-C asks the work to stop and report what it has. A second one does not wait.
    fn catch_interrupts(&self) {
        if is_captured() {
            return;
        }
        let cancel = self.cancel.clone();
        // It fails only if a handler is set already, by this or by a program that embeds it.
        let _ = ctrlc::set_handler(move || {
            if cancel.is_cancelled() { std::process::exit(130) } else { cancel.cancel() }
        });
    }

    /// The threads asked for, or else all.
    pub fn cores(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// A budget with no limits but memory.
    fn budget(&self) -> Budget {
        self.catch_interrupts();
        Budget { threads: self.cores(), cancel: self.cancel.clone(), ..Budget::default() }
    }

    fn limited_budget(&self, limits: &Limits) -> Budget {
        Budget {
            time: limits.time,
            nodes: limits.nodes,
            megabytes: limits.memory as usize,
            ..self.budget()
        }
    }

    /// The entry `name` at the position that the flags give.
    pub fn open(&self, name: &str, start: &Start) -> Result<Session> {
        if let Some(session) = &self.given {
            return Ok(session.reseeded(self.seed.unwrap_or(0)));
        }
        begin(
            &self.registry.open(name, self.seed.unwrap_or(0))?,
            start,
            start.from.as_deref(),
            "--from",
        )
    }

    /// The game in `record`, which must be one of the entry `name` if that is given.
    pub fn replay(&self, record: &Record, name: Option<&str>) -> Result<Session> {
        let session = record.replay(self.registry)?;
        // A bare name accepts the record's parameters; given ones must be the record's.
        let same = match name {
            Some(name) if name.contains(':') => {
                self.registry.open(name, 0)?.spec() == session.spec()
            }
            Some(name) => {
                self.registry.entry(name)?.name == self.registry.entry(session.spec())?.name
            }
            None => true,
        };
        if !same {
            let (spec, name) = (session.spec(), name.unwrap_or_default());
            return Err(Error::input(format!("it is a game of {spec}, not of {name}")));
        }
        Ok(self.seed.map_or(session.clone(), |seed| session.reseeded(seed)))
    }
}

/// `entry` from the position `from`, which came from `place`, after the moves of `start`.
fn begin(entry: &Session, start: &Start, from: Option<&str>, place: &str) -> Result<Session> {
    let dealt = match (start.difficulty, entry.position().verbs()) {
        (Some(difficulty), Verbs::Puzzle(puzzle)) => Some(puzzle.deal(difficulty, entry.seed())),
        (Some(_), _) => {
            return Err(Error::input(format!(
                "--difficulty deals a puzzle, and {} is not one",
                entry.title()
            )));
        }
        (None, _) => None,
    };
    let mut session =
        entry.set_up(from.or(dealt.as_deref()), entry.seed()).map_err(|error| error.at(place))?;
    start.play_moves(&mut session)?;
    Ok(session)
}

impl Start {
    pub fn play_moves(&self, session: &mut Session) -> Result<()> {
        if let Some(name) = &self.example {
            let examples = &session.position().offer().examples;
            let names: Vec<_> = examples.iter().map(|example| example.name).collect();
            let found = examples.iter().find(|example| example.name.eq_ignore_ascii_case(name));
            let actions = found.ok_or_else(|| Error::unknown("example", name, &names))?.actions;
            session.play_all(actions.split_whitespace()).map_err(|error| error.at("--example"))?;
        }
        session
            .play_all(self.moves.iter().flat_map(|moves| moves.split_whitespace()))
            .map_err(|error| error.at("--moves"))
    }
}

impl Tracing {
    /// Where the trace goes, and how many nodes it keeps, if one is wanted.
    fn target(&self, output: &Output) -> Result<(Option<TraceFile<'_>>, Option<usize>)> {
        if self.trace.is_some() && output.has_traced.replace(true) {
            return Err(Error::failure(
                "--trace keeps one search, and there are several positions",
            ));
        }
        let file =
            self.trace.as_deref().map(|path| TraceFile::new(path, !output.json)).transpose()?;
        Ok((file, self.trace.as_ref().map(|_| self.trace_nodes as usize)))
    }
}

/// Says that `command` does not take this kind of entry, and which commands do.
fn wrong_kind(command: &str, session: &Session) -> Error {
    let (kind, verbs) = match session.position().verbs() {
        Verbs::Game(_) => ("game", "play, show, analyse, solve, perft, playouts or match"),
        Verbs::Puzzle(_) => ("puzzle", "play, show, analyse, solve or match"),
        _ => ("model", "play, show, run, solve or match"),
    };
    Error::input(format!(
        "`{command}` does not take {}, which is a {kind}; use {verbs}",
        session.title()
    ))
}
