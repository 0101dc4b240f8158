//! The catalogue of entries that a program offers.

use std::sync::Arc;

use kempelen_core::{Enclosure, Error, Maker, Param, Result, Rng, Spec, Values, Work};
use serde::{Deserialize, Serialize};

use crate::agent::Visitor;
use crate::{AgentKind, Analysis, Format, Job, Position, Question, Session, files};

/// The kinds of entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Players and chance take discrete actions.
    Game,
    /// One agent seeks a cheapest path to a goal.
    Puzzle,
    /// A state advances in steps from controls.
    Model,
    /// Parameters and a seed become text, a picture or sound.
    Maker,
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Game => "game",
            Self::Puzzle => "puzzle",
            Self::Model => "model",
            Self::Maker => "maker",
        })
    }
}

/// How an entry of each kind is built from the values of its parameters.
#[derive(Clone)]
#[non_exhaustive]
pub enum Build {
    /// The starting position, from a [`GameKit`](crate::GameKit).
    Game(fn(&Values) -> Result<Box<dyn Position>>),
    /// The starting position, from a [`PuzzleKit`](crate::PuzzleKit).
    Puzzle(fn(&Values) -> Result<Box<dyn Position>>),
    /// The starting position, from a [`ModelKit`](crate::ModelKit).
    Model(fn(&Values) -> Result<Box<dyn Position>>),
    /// The maker.
    Maker(fn(&Values) -> Result<Box<dyn Maker>>),
    /// The starting position of a game, a puzzle or a model that is defined while the program runs.
    Late(Kind, Arc<Builder>),
}

type Builder = dyn Fn(&Values) -> Result<Box<dyn Position>> + Send + Sync;

/// One game, puzzle, model or maker, before its parameters are chosen.
#[derive(Clone)]
pub struct Entry {
    /// Its name in specs, in lower case.
    pub name: &'static str,
    /// The group that it is listed in.
    pub family: &'static str,
    /// One line about it.
    pub summary: &'static str,
    /// Its rules page, in Markdown.
    pub rules: &'static str,
    /// Its parameters.
    pub params: Vec<Param>,
    /// Its kind, and how it is built.
    pub build: Build,
}

impl Entry {
    /// Its kind.
    pub fn kind(&self) -> Kind {
        match self.build {
            Build::Game(_) => Kind::Game,
            Build::Puzzle(_) => Kind::Puzzle,
            Build::Model(_) => Kind::Model,
            Build::Maker(_) => Kind::Maker,
            Build::Late(kind, _) => kind,
        }
    }

    /// Its name for people: the heading of its rules page.
    pub fn title(&self) -> &'static str {
        self.rules.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or(self.name)
    }

    fn values(&self, spec: &Spec) -> Result<Values> {
        Values::parse(&self.params, &spec.settings).map_err(|error| error.at(self.name))
    }
}

/// A way for other programs to use an entry's engine.
#[derive(Clone, Copy)]
pub struct Protocol {
    /// Its name, in lower case.
    pub name: &'static str,
    /// Answers what it reads until it is told to quit or the input ends. The text is what `weights=` takes.
    pub serve: fn(Input, Output, &str) -> Result<()>,
}

type Input = Box<dyn std::io::BufRead + Send>;
type Output = Box<dyn std::io::Write + Send>;

/// The entries on offer, by name.
#[derive(Clone, Default)]
pub struct Registry {
    entries: Vec<Entry>,
    formats: Vec<Format>,
    protocols: Vec<Protocol>,
    visitors: Vec<Visitor>,
    lessons: Vec<(&'static str, &'static str)>,
}

impl Registry {
    /// Adds an entry, in place of any with the same name.
    pub fn add(&mut self, entry: Entry) {
        self.entries.retain(|other| other.name != entry.name);
        self.entries.push(entry);
    }

    /// Adds an agent to every entry. `decide` makes each of its decisions.
    pub fn add_agent(
        &mut self,
        kind: AgentKind,
        decide: impl Fn(Question<'_>, &mut Job<'_>) -> Result<Analysis> + Send + Sync + 'static,
    ) {
        self.visitors.push(Visitor::new(kind, decide));
    }

    /// Adds a format for files of games.
    pub fn add_format(&mut self, format: Format) {
        self.formats.push(format);
    }

    /// The formats for files of games.
    pub fn formats(&self) -> &[Format] {
        &self.formats
    }

    /// Adds an engine protocol.
    pub fn add_protocol(&mut self, protocol: Protocol) {
        self.protocols.push(protocol);
    }

    /// Adds a lesson to the browser's tour. `text` is its TOML, which the server checks when it is asked for.
    pub fn add_lesson(&mut self, name: &'static str, text: &'static str) {
        self.lessons.push((name, text));
    }

    /// The lessons' names and texts, in the order added.
    pub fn lessons(&self) -> &[(&'static str, &'static str)] {
        &self.lessons
    }

    /// The protocol with this name.
    pub fn protocol(&self, name: &str) -> Result<&Protocol> {
        let names: Vec<_> = self.protocols.iter().map(|protocol| protocol.name).collect();
        let found = self.protocols.iter().find(|protocol| protocol.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::unknown("protocol", name, &names))
    }

    /// The entries, in the order added.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entry that `spec` names.
    pub fn entry(&self, spec: &str) -> Result<&Entry> {
        let name = spec.parse::<Spec>()?.name;
        self.entries.iter().find(|entry| entry.name == name).ok_or_else(|| {
            Error::unknown("entry", &name, &self.entries.iter().map(|e| e.name).collect::<Vec<_>>())
        })
    }

    /// A session at the start of the entry that `spec` describes. `seed` decides chance.
    pub fn open(&self, spec: &str, seed: u64) -> Result<Session> {
        let (entry, mut spec) = (self.entry(spec)?, spec.parse::<Spec>()?);
        let build: &Builder = match &entry.build {
            Build::Game(build) | Build::Puzzle(build) | Build::Model(build) => build,
            Build::Late(_, build) => &**build,
            Build::Maker(_) => {
                let name = entry.name;
                return Err(Error::input(format!(
                    "{name} is a maker, and is not played; use make"
                )));
            }
        };
        let values = entry.values(&spec)?;
        let start = build(&values).map_err(|error| error.at(entry.name))?;
        // Defaults are spelled out, so that a record means the same if one is ever changed.
        let given = spec.to_string();
        spec.settings =
            values.iter().map(|(key, value)| (key.to_owned(), value.to_string())).collect();
        start.offer().roster.settle(spec.to_string(), &self.visitors);
        Session::new(given, spec.to_string(), start, seed).set_up(None, seed)
    }

    /// What the maker that `spec` describes makes from `seed`. See [`Maker::make`] for `progress`.
    pub fn make(
        &self,
        spec: &str,
        seed: u64,
        progress: &dyn Fn(u64) -> Result<()>,
    ) -> Result<Box<dyn Work>> {
        let open = |path: &str| Ok(Enclosure::new(path, files::read(path.as_ref())?));
        self.make_from(spec, seed, &open, progress)
    }

    /// The same, with the documents and images that `spec` names coming from `open`, not from the disk.
    pub fn make_from(
        &self,
        spec: &str,
        seed: u64,
        open: &dyn Fn(&str) -> Result<Enclosure>,
        progress: &dyn Fn(u64) -> Result<()>,
    ) -> Result<Box<dyn Work>> {
        let entry = self.entry(spec)?;
        let Build::Maker(build) = entry.build else {
            let (name, kind) = (entry.name, entry.kind());
            return Err(Error::input(format!("{name} is a {kind}, and makes nothing; use play")));
        };
        let maker = build(&entry.values(&spec.parse()?)?.enclose(&entry.params, open)?);
        let work = maker.and_then(|maker| maker.make(&mut Rng::new(seed), progress));
        work.map_err(|error| error.at(entry.name))
    }
}
