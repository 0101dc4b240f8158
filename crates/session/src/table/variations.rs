//! Lines that were tried beside the game. Each is a whole session, and shares its positions with
//! the line that it left.

use kempelen_core::{Error, Result};

use super::Table;
use crate::Session;

/// A position in a game or in one of its variations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// 0 for the game itself, and from 1 for its variations.
    pub line: usize,
    /// How many of that line's actions have been played.
    pub ply: usize,
}

impl Table {
    /// The most variations that a game holds.
    pub(crate) const MOST_VARIATIONS: usize = 500;

    /// The game, and then its variations.
    pub fn lines(&self) -> impl Iterator<Item = &Session> {
        std::iter::once(&self.session).chain(&self.variations)
    }

    /// Where the game now stands.
    pub fn present(&self) -> Place {
        Place { line: 0, ply: self.session.ply() }
    }

    /// The session as it stood at `place`.
    pub fn at(&self, Place { line, ply }: Place) -> Result<Session> {
        let session = self.lines().nth(line).filter(|session| ply <= session.ply());
        let session =
            session.ok_or_else(|| Error::input(format!("there is no ply {ply} in line {line}")))?;
        Ok(session.rewound(ply))
    }

    /// Tries `actions` at `place`, for whichever seat is to move, and returns the place that they
    /// reach. The game itself does not change.
    pub fn explore(&mut self, place: Place, actions: &[&str]) -> Result<Place> {
        let mut session = self.at(place)?.reopened();
        session.play_formalities(|_| false)?;
        for action in actions {
            session.play(action)?;
            session.play_chance()?;
        }
        session.play_formalities(|_| true)?;
        let ply = session.ply();
        let holding = (0..).zip(self.lines()).filter(|(_, line)| line.shared(&session) == ply);
        if let Some(line) = holding.map(|(line, _)| line).min_by_key(|&line| line != place.line) {
            return Ok(Place { line, ply });
        }
        let extended = self.variations.iter().position(|line| line.shared(&session) == line.ply());
        match extended {
            Some(index) => self.variations[index] = session,
            None => self.add_variation(session)?,
        }
        self.revision += 1;
        Ok(Place { line: extended.map_or(self.variations.len(), |index| index + 1), ply })
    }

    /// Goes on with the game from `place`. What had been played instead becomes a variation.
    pub fn promote(&mut self, place: Place) -> Result<()> {
        let session = self.at(place)?.reopened();
        self.add_variation(self.session.reopened())?;
        self.session = session;
        self.rest();
        self.settle()
    }

    /// Drops a variation.
    pub fn forget(&mut self, line: usize) -> Result<()> {
        let index = line.checked_sub(1).filter(|&index| index < self.variations.len());
        self.variations.remove(index.ok_or(Error::input(format!("line {line} is no variation")))?);
        self.revision += 1;
        Ok(())
    }

    pub(super) fn add_variation(&mut self, session: Session) -> Result<()> {
        if self.variations.len() >= Self::MOST_VARIATIONS {
            let most = Self::MOST_VARIATIONS;
            return Err(Error::input(format!("a game may have at most {most} variations")));
        }
        self.variations.push(session);
        Ok(())
    }
}
