//! Commands that take one position from their flags, or many from a file.

use std::path::Path;

use kempelen_core::{Error, Result};
use kempelen_session::files::{self, TextStream};
use kempelen_session::{Record, Session};

use super::{Context, begin};
use crate::args::{Positions, Start};
use crate::output::complain;

/// Counts a file's items. A bad one is reported and skipped, and makes the whole a failure at the end.
pub struct Tally<'a> {
    path: &'a Path,
    items: &'a str,
    pub good: u64,
    pub bad: u64,
}

impl<'a> Tally<'a> {
    pub fn new(path: &'a Path, items: &'a str) -> Self {
        Self { path, items, good: 0, bad: 0 }
    }

    /// The item, unless it was bad input. Any other failure ends the work.
    pub fn count<T>(&mut self, item: Result<T>) -> Result<Option<T>> {
        if let Err(error @ Error::Input(_)) = &item {
            complain(error);
            self.bad += 1;
            return Ok(None);
        }
        self.good += 1;
        item.map(Some)
    }

    pub fn finish(&self) -> Result<()> {
        let (Self { items, bad, .. }, path) = (self, self.path.display());
        match self.good + bad {
            0 => Err(Error::input(format!("{path} holds no {items}"))),
            _ if *bad == 0 => Ok(()),
            total => Err(Error::input(format!("{bad} of {total} {items} in {path} were skipped"))),
        }
    }
}

impl Context<'_> {
    /// The one position that the flags give: in `file`, if there is one, that of the entry's own, or the
    /// last of a record or of a game.
    pub fn load(&self, name: &str, file: Option<&Path>, start: &Start) -> Result<Session> {
        let Some(path) = file else { return self.open(name, start) };
        let (registry, bytes) = (self.registry, files::read(path)?);
        let entry = registry.open(name, self.seed.unwrap_or(0))?;
        let read = if registry.format_for(name).is_ok() && registry.holds_games(&bytes) {
            registry.only_game(bytes).and_then(|game| game.replay(registry, &entry))
        } else if Record::resembles(&bytes) {
            Record::parse(&files::decode(&bytes)).and_then(|it| self.replay(&it, Some(name)))
        } else {
            entry.read(&bytes)
        };
        let mut session = read.map_err(|error| error.at(path.display()))?;
        start.play_moves(&mut session).map(|()| session)
    }

    /// Does `work` on the position that the flags give, or on each in their file: the one of a record
    /// or of a file of the entry's own, the last of each game, or that of each line.
    pub fn for_each(
        &mut self,
        positions: &Positions,
        mut work: impl FnMut(&mut Self, Session) -> Result<()>,
    ) -> Result<()> {
        let Positions { name, start, file } = positions;
        let Some(path) = file else {
            self.source.clone_from(&start.from);
            return work(self, self.open(name, start)?);
        };
        let (seed, bytes) = (self.seed.unwrap_or(0), files::read(path)?);
        self.catch_interrupts();
        let (entry, at_file) =
            (self.registry.open(name, seed)?, |error: Error| error.at(path.display()));
        if self.registry.format_for(name).is_ok() && self.registry.holds_games(&bytes) {
            let mut tally = Tally::new(path, "games");
            for (number, game) in
                (1..).zip(self.registry.transcripts(TextStream::of_bytes(bytes), "")?)
            {
                let done = game.and_then(|game| {
                    let replayed = game.replay(self.registry, &entry);
                    let begun = replayed
                        .and_then(|mut session| start.play_moves(&mut session).map(|()| session));
                    begun
                        .and_then(|session| work(self, session))
                        .map_err(|e| e.at(format!("game {number}")))
                });
                tally.count(done.map_err(at_file))?;
                if self.cancel.is_cancelled() {
                    break;
                }
            }
            return tally.finish();
        }
        let replay = || {
            Record::parse(&files::decode(&bytes))
                .and_then(|record| self.replay(&record, Some(name)))
        };
        if let Some(session) = Record::resembles(&bytes).then(replay).or_else(|| entry.load(&bytes))
        {
            let mut session = session.map_err(at_file)?;
            drop(bytes);
            return start.play_moves(&mut session).and_then(|()| work(self, session));
        }
        self.for_each_line(path, &files::decode(&bytes), |context, line| {
            context.source = Some(line.to_owned());
            begin(&entry, start, Some(line), "position")
                .and_then(|session| work(context, session))
                .map(|()| true)
        })
    }

    /// Does `work` on each line of `text`, from the file `path`. It says whether the line held a position.
    pub(super) fn for_each_line(
        &mut self,
        path: &Path,
        text: &str,
        mut work: impl FnMut(&mut Self, &str) -> Result<bool>,
    ) -> Result<()> {
        let mut tally = Tally::new(path, "positions");
        for (number, line) in files::items(text) {
            let done = work(self, line)
                .map_err(|error| error.at(format!("{}, line {number}", path.display())));
            if done != Ok(false) {
                tally.count(done)?;
            }
            if self.cancel.is_cancelled() {
                break;
            }
        }
        tally.finish()
    }
}
