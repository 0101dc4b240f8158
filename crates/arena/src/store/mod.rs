//! An event's games in one SQLite file. `docs/formats.md` gives its tables.

mod rows;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use kempelen_core::{Error, Result};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use serde_json::{Value, json};

use crate::ledger::Ledger;
use crate::{Heading, Played, Results, Shard};

/// "KMPE", which marks the file as ours.
const APPLICATION: u32 = 0x4b4d_5045;
const GAMES_IN_A_PAGE: usize = 1024;

/// The games of one event. A game is in it whole or not at all, however the process ends.
pub struct Store {
    path: PathBuf,
    heading: Heading,
    connection: Mutex<Connection>,
}

fn explain(path: &Path, error: &rusqlite::Error) -> Error {
    const SAFE: &str = "The games stored so far are safe, and the same command goes on from them";
    let error = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => Error::failure(format!("the disk is full. {SAFE}")),
        Some(ErrorCode::SystemIoFailure) => {
            Error::failure(format!("{error}; the disk may be full. {SAFE}"))
        }
        Some(ErrorCode::NotADatabase) => Error::input("it is not a store of games"),
        Some(ErrorCode::DatabaseBusy | ErrorCode::ReadOnly) => Error::failure(error.to_string()),
        Some(ErrorCode::CannotOpen) => {
            Error::input("it cannot be opened; is its folder there, and open to writing?")
        }
        _ => Error::input(format!("it is damaged: {error}")),
    };
    error.at(path.display())
}

/// Makes the tables if the file is empty and there is a heading for it. Returns its application,
/// its version, and its heading if those are ours.
fn prepare(
    connection: &mut Connection,
    heading: Option<&Heading>,
) -> rusqlite::Result<(u32, u32, String)> {
    connection.busy_timeout(Duration::from_secs(30))?;
    let behaviour = if heading.is_some() {
        TransactionBehavior::Immediate
    } else {
        TransactionBehavior::Deferred
    };
    let setup = connection.transaction_with_behavior(behaviour)?;
    let number = |query| setup.query_row(query, [], |row| row.get::<_, u32>(0));
    if let (Some(heading), 0) = (heading, number("SELECT count(*) FROM sqlite_schema")?) {
        let (schema, version) = (rows::SCHEMA, Store::VERSION);
        setup.execute_batch(&format!(
            "{schema} PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {version};"
        ))?;
        setup.execute("INSERT INTO event VALUES (?1)", [json!(heading).to_string()])?;
    }
    let mut marks =
        (number("PRAGMA application_id")?, number("PRAGMA user_version")?, String::new());
    // A view in place of a table could be made to run for ever.
    let tables = number(
        "SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name IN ('event', 'games')",
    )?;
    if (marks.0, marks.1, tables) == (APPLICATION, Store::VERSION, 2) {
        marks.2 = setup.query_row("SELECT heading FROM event", [], |row| row.get(0))?;
    }
    setup.commit().map(|()| marks)
}

fn brief(value: &Value) -> String {
    let text = if value.is_null() { "not set".into() } else { value.to_string() };
    text.chars().take(200).chain(text.chars().nth(200).map(|_| '…')).collect()
}

impl Store {
    /// The version that this release writes.
    pub const VERSION: u32 = 1;

    /// Whether a file that begins so is meant as a store.
    pub fn resembles(bytes: &[u8]) -> bool {
        bytes.starts_with(b"SQLite format 3\0")
    }

    fn connect(path: &Path, heading: Option<&Heading>) -> Result<Self> {
        let creates =
            if heading.is_some() { OpenFlags::SQLITE_OPEN_CREATE } else { OpenFlags::empty() };
        // SQLite gives `:memory:` and `file:` meanings of its own, and an empty name a file that vanishes.
        let name = std::path::absolute(path).unwrap_or_default();
        let connect = || {
            let mut connection =
                Connection::open_with_flags(name, OpenFlags::SQLITE_OPEN_READ_WRITE | creates)?;
            prepare(&mut connection, heading).map(|marks| (connection, marks))
        };
        let (connection, marks) = connect().map_err(|error| explain(path, &error))?;
        let heading = match marks {
            (APPLICATION, Self::VERSION, text) => {
                let heading =
                    serde_json::from_str(&text).map_err(|error| Error::input(error.to_string()));
                heading.and_then(Heading::check).map_err(|error| error.at("its heading is damaged"))
            }
            (APPLICATION, other, _) => Err(Error::input(format!(
                "it has version {other}, and this Kempelen reads version {}",
                Self::VERSION
            ))),
            _ => Err(Error::input("it is not a store of games")),
        };
        let heading = heading.map_err(|error| error.at(path.display()))?;
        Ok(Self { path: path.to_owned(), heading, connection: Mutex::new(connection) })
    }

    /// Opens a store that is there.
    pub fn open(path: &Path) -> Result<Self> {
        std::fs::metadata(path)
            .map_err(|error| Error::input(format!("cannot read {}: {error}", path.display())))?;
        Self::connect(path, None)
    }

    /// Opens the store of the event that `heading` describes, or begins it. Another event's is refused,
    /// unless it only has fewer games and `may_extend`. An empty path gives a store that vanishes.
    pub fn begin(path: &Path, heading: &Heading, may_extend: bool) -> Result<Self> {
        let mut store = Self::connect(path, Some(heading))?;
        let is_shorter = may_extend && store.heading.plan.games < heading.plan.games;
        if is_shorter {
            store.heading.plan.games = heading.plan.games;
        }
        store.must_be_for(heading)?;
        store.ask(|db| {
            db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        })?;
        if is_shorter {
            store.ask(|db| {
                db.execute("UPDATE event SET heading = ?1", [json!(store.heading).to_string()])
            })?;
        }
        Ok(store)
    }

    /// Fails, naming the settings that differ, unless it is the store of that event.
    pub fn must_be_for(&self, heading: &Heading) -> Result<()> {
        let differences = self.heading.differences(heading);
        let advice = match &differences[..] {
            [] => return Ok(()),
            [(key, ..)] if key == "games" && self.heading.plan.games < heading.plan.games => {
                "; --extend adds games to it"
            }
            _ => "",
        };
        let said = |(key, own, other): &(String, Value, Value)| {
            format!("{key} is {} there, and {} here", brief(own), brief(other))
        };
        let (path, differences) =
            (self.path.display(), differences.iter().map(said).collect::<Vec<_>>().join("; "));
        Err(Error::input(format!(
            "{path} holds an event with different settings: {differences}{advice}"
        )))
    }

    fn ask<T>(&self, query: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T> {
        query(&mut self.connection.lock().unwrap_or_else(PoisonError::into_inner))
            .map_err(|error| explain(&self.path, &error))
    }

    /// Its event.
    pub fn heading(&self) -> &Heading {
        &self.heading
    }

    /// Stores those of `games` that it lacks, all or none. Returns how many they were.
    pub(crate) fn add<'a>(&self, games: impl Iterator<Item = &'a Played>) -> Result<usize> {
        self.ask(|db| {
            let batch = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let mut insert = batch.prepare_cached(rows::INSERT)?;
            let added =
                games.map(|game| rows::write(&mut insert, game)).sum::<rusqlite::Result<_>>()?;
            drop(insert);
            batch.commit().map(|()| added)
        })
    }

    /// How many games it has.
    pub fn count(&self) -> Result<u64> {
        self.ask(|db| db.query_row("SELECT count(*) FROM games", [], |row| row.get::<_, i64>(0)))
            .map(|count| count as u64)
    }

    /// Up to `most` of its games in order, from the index `first`.
    pub fn games(&self, first: u64, most: usize) -> Result<Vec<Played>> {
        let limits = [first, most as u64].map(|limit| i64::try_from(limit).unwrap_or(i64::MAX));
        let games: Result<_> = self.ask(|db| {
            let mut query = db
                .prepare_cached("SELECT * FROM games WHERE number > ?1 ORDER BY number LIMIT ?2")?;
            query.query_map(limits, |row| Ok(rows::read(row, &self.heading)))?.collect()
        })?;
        games.map_err(|error| error.at(self.path.display()))
    }

    /// The game with this number, from 1.
    pub fn game(&self, number: u64) -> Result<Played> {
        let found =
            self.games(number.saturating_sub(1), 1)?.pop().filter(|game| game.index + 1 == number);
        found.ok_or_else(|| Error::input(format!("there is no game {number}")))
    }

    /// All of its games in order, a few at a time.
    pub fn pages(&self) -> impl Iterator<Item = Result<Vec<Played>>> {
        let mut next = Some(0);
        std::iter::from_fn(move || {
            let page = self.games(next.take()?, GAMES_IN_A_PAGE);
            next = page.as_ref().ok().and_then(|page| Some(page.last()?.index + 1));
            Some(page)
        })
    }

    /// What its games show. `progress` hears how many have been read, and can stop the work.
    pub fn results(&self, progress: &dyn Fn(u64) -> Result<()>) -> Result<Results> {
        let (mut ledger, mut read) = (Ledger::new(&self.heading, self.heading.length())?, 0);
        for page in self.pages() {
            let page = page?;
            page.iter().for_each(|game| ledger.add(game));
            read += page.len() as u64;
            progress(read)?;
        }
        Ok(ledger.tally().results())
    }

    /// Those of the event's shards, when it is cut into so many `parts`, of which some game is missing.
    pub fn unfinished(&self, parts: u32) -> Result<Vec<Shard>> {
        let (games, set_size) = (self.heading.length(), self.heading.set_size());
        let parts = u64::from(parts).clamp(1, games.div_ceil(set_size).max(1));
        let mut stored = vec![0; parts as usize];
        for page in self.pages() {
            page?.iter().for_each(|game| stored[(game.index / set_size % parts) as usize] += 1);
        }
        let shards = (0..parts).map(|first| Shard { first, parts }).zip(stored);
        Ok(shards
            .filter(|(shard, stored)| *stored < shard.length(games, set_size))
            .map(|it| it.0)
            .collect())
    }

    /// Takes from `other`, a store of the same event, the games that it lacks. Returns how many they were.
    pub fn merge(&self, other: &Self) -> Result<usize> {
        other.must_be_for(&self.heading)?;
        other.pages().map(|page| self.add(page?.iter())).sum()
    }
}
