//! The checkpoint: a folder beside the weights, with the games that are still learnt from and the weights still in use.
//!
//! Files are written whole, and count only once `course` names them, so a kill at any moment loses one batch of games.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use kempelen_core::{Error, Result};
use kempelen_learn::Label;
use kempelen_session::files::{read, write_atomically};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Course;
use super::bout::Bout;

/// A file's name, and its kind of container.
const COURSE: (&str, &str) = ("course", "training");
const LOCK: &str = "lock";

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    pub course: Course,
    /// The batches of games that are kept, by the number of each one's first.
    pub batches: Vec<u64>,
    /// The seconds of self-play in the round under way.
    pub playing: f64,
    /// The time that the last fit and trial took, over that of their self-play.
    pub overhead: f64,
}

pub struct Folder {
    pub path: PathBuf,
}

impl Course {
    /// That of the training which writes, or wrote, the file `weights`.
    pub fn read(weights: &Path) -> Result<Self> {
        Folder::beside(weights).load(COURSE).map(|Checkpoint { course, .. }| course)
    }
}

impl Folder {
    pub fn beside(weights: &Path) -> Self {
        let mut path = weights.as_os_str().to_owned();
        path.push(".training");
        Self { path: path.into() }
    }

    /// Makes the folder if need be, and keeps other trainings out of it for as long as the result is held.
    pub fn claim(&self) -> Result<File> {
        let fault = |cause: &dyn Display| {
            Error::input(format!("cannot use {}: {cause}", self.path.display()))
        };
        let made = std::fs::create_dir(&self.path)
            .or_else(|it| if self.path.is_dir() { Ok(()) } else { Err(it) });
        let lock =
            made.and_then(|()| File::create(self.path.join(LOCK))).map_err(|it| fault(&it))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(fault(&"another training is using it")),
            // Some file systems have no locks.
            _ => Ok(lock),
        }
    }

    /// Removes what a training that never began has left.
    pub fn abandon(&self) {
        if !self.path.join(COURSE.0).exists() {
            let _ = [self.weights(0), self.path.join(LOCK)].map(std::fs::remove_file);
            let _ = std::fs::remove_dir(&self.path);
        }
    }

    fn save(&self, (name, kind): (&str, &str), value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_vec(value).expect("a checkpoint has only string keys");
        write_atomically(&self.path.join(name), &Label { kind, game: "" }.pack(&json))
    }

    fn load<T: DeserializeOwned>(&self, (name, kind): (&str, &str)) -> Result<T> {
        let (path, label) = (self.path.join(name), Label { kind, game: "" });
        let parse = |json| serde_json::from_slice(json).map_err(|it| Error::input(it.to_string()));
        label.unpack(&read(&path)?).and_then(parse).map_err(|error| error.at(path.display()))
    }

    pub fn checkpoint(&self) -> Result<Option<Checkpoint>> {
        self.path.join(COURSE.0).exists().then(|| self.load(COURSE)).transpose()
    }

    pub fn batch(&self, first: u64) -> Result<Vec<Bout>> {
        self.load((&format!("games-{first}"), "self-play"))
    }

    pub fn save_batch(&self, first: u64, bouts: &[Bout]) -> Result<()> {
        self.save((&format!("games-{first}"), "self-play"), &bouts)
    }

    /// The weights that a round made. Round 0 has the starting ones.
    pub fn weights(&self, round: usize) -> PathBuf {
        self.path.join(format!("round-{round}"))
    }

    /// Saves a checkpoint, and removes the games and weights that it no longer needs.
    pub fn commit(&self, checkpoint: &Checkpoint) -> Result<()> {
        self.save(COURSE, checkpoint)?;
        let Checkpoint { course, batches, .. } = checkpoint;
        let rounds = [0, course.champion(), course.rounds.len()].map(|round| round as u64);
        for entry in std::fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let is_spare = |prefix, needed: &[u64]| {
                let number = name.to_str().and_then(|name| name.strip_prefix(prefix)?.parse().ok());
                number.is_some_and(|number| !needed.contains(&number))
            };
            if is_spare("games-", batches) || is_spare("round-", &rounds) {
                // One that stays costs only space.
                let _ = std::fs::remove_file(entry.path());
            }
        }
        Ok(())
    }
}
