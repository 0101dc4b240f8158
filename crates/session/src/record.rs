//! The stored form of a game.

use std::path::Path;

use kempelen_core::{Error, Player, Result, quoted};
use serde::{Deserialize, Serialize};

use crate::{Ending, Registry, Session, files};

const FORMAT: &str = "kempelen-record";
/// Its actions, those of its variations, and its comments.
const MOST_STRINGS: usize = 4 * Session::MOST_ACTIONS;

/// A line that was tried beside the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Variation {
    /// How many of the game's actions come before it.
    pub after: usize,
    /// Its own actions.
    pub actions: Vec<String>,
}

/// Words about a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Comment {
    /// How many of the game's actions come before it. It is about the last of them.
    pub after: usize,
    /// The words.
    pub text: String,
}

/// A referee's decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ruling {
    /// The seat that wins, or none for a draw.
    pub winner: Option<u8>,
}

/// Everything needed to go on with a game. Chance's actions are stored like any others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Record {
    format: String,
    version: u32,
    /// The entry's spec.
    pub entry: String,
    /// The first position, unless it is the standard start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// Decides what chance and the agents do next.
    pub seed: u64,
    /// The spec of the agent in each seat.
    pub seats: Vec<String>,
    /// The name of whoever played each seat, where `seats` does not tell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<String>,
    /// The actions, in order.
    pub actions: Vec<String>,
    /// Lines that were tried beside the game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Variation>,
    /// Words about the game's own actions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
    /// The seat that resigned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resigned: Option<u8>,
    /// The seat whose clock ran out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_of_time: Option<u8>,
    /// The seat whose program forfeited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeited: Option<u8>,
    /// Whether the players agreed to a draw.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub agreed_draw: bool,
    /// The referee's decision, if the game was adjudicated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjudicated: Option<Ruling>,
    /// The result in words, for people. It is worked out again on loading.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
}

impl Record {
    /// The version that this release writes.
    pub const VERSION: u32 = 1;

    /// The record of `session`, played by the agents `seats`.
    pub fn of(session: &Session, seats: Vec<String>) -> Self {
        let (resigned, out_of_time, forfeited) = match session.ending() {
            Some(Ending::Resigned(seat)) => (Some(seat.0), None, None),
            Some(Ending::OutOfTime(seat)) => (None, Some(seat.0), None),
            Some(Ending::Forfeited(seat)) => (None, None, Some(seat.0)),
            _ => (None, None, None),
        };
        Self {
            format: FORMAT.to_owned(),
            version: Self::VERSION,
            entry: session.spec().to_owned(),
            from: session.from(),
            seed: session.seed(),
            seats,
            actions: session.history().map(|(_, action)| action.to_owned()).collect(),
            players: Vec::new(),
            variations: Vec::new(),
            comments: Vec::new(),
            adjudicated: match session.ending() {
                Some(Ending::Adjudicated(winner)) => {
                    Some(Ruling { winner: winner.map(|seat| seat.0) })
                }
                _ => None,
            },
            resigned,
            out_of_time,
            forfeited,
            agreed_draw: session.ending() == Some(Ending::Agreed),
            result: session.verdict(),
        }
    }

    /// Adds a comment after the first `after` actions.
    pub fn comment(&mut self, after: usize, text: String) {
        let place = self.comments.partition_point(|other| other.after <= after);
        self.comments.insert(place, Comment { after, text });
    }

    /// Whether a file is meant as a record, and not as positions.
    pub fn resembles(bytes: &[u8]) -> bool {
        // A character that is cut in two here would only change how the others are read.
        let start = files::decode(&bytes[..bytes.len().min(256)]);
        let mut characters = start.chars().filter(|c| c.is_ascii_graphic());
        characters.next() == Some('{') && characters.next().is_none_or(|next| "\"}".contains(next))
    }

    /// Reads a record's JSON.
    pub fn parse(text: &str) -> Result<Self> {
        // The heading is read first, because a later version may have other fields.
        #[derive(Deserialize)]
        #[serde(expecting = "a JSON object")]
        struct Heading {
            format: String,
            version: u32,
        }
        let damaged = |error: serde_json::Error| {
            let cause = error.to_string().replace(char::is_control, " ");
            Error::input(format!("not a whole Kempelen record: {cause}"))
        };
        let Heading { format, version } = serde_json::from_str(text).map_err(damaged)?;
        if format != FORMAT {
            return Err(Error::input(format!("its format is {}, not `{FORMAT}`", quoted(&format))));
        } else if version != Self::VERSION {
            let known = Self::VERSION;
            return Err(Error::input(format!(
                "it has version {version}, and this Kempelen reads version {known}"
            )));
        } else if text.bytes().filter(|&byte| byte == b'"').count() > 2 * MOST_STRINGS {
            return Err(Error::input(format!(
                "a record may have at most {MOST_STRINGS} actions and comments in all"
            )));
        }
        serde_json::from_str(text).map_err(damaged)
    }

    /// Reads a record from a file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&files::read_text(path)?).map_err(|error| error.at(path.display()))
    }

    /// The record as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a record has only string keys") + "\n"
    }

    /// Writes it to a file, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        files::write_atomically(path, self.to_json().as_bytes())
    }

    /// Plays it through, checking every action.
    pub fn replay(&self, registry: &Registry) -> Result<Session> {
        let start = registry.open(&self.entry, self.seed)?;
        let mut session =
            start.set_up(self.from.as_deref(), self.seed).map_err(|error| error.at("from"))?;
        session.play_all(&self.actions)?;
        if let Some(Comment { after, .. }) =
            self.comments.iter().find(|it| it.after > session.ply())
        {
            return Err(Error::input(format!("comments: there is no action {after}")));
        } else if !self.players.is_empty() && self.players.len() != self.seats.len() {
            return Err(Error::input("players: there must be a name for each seat"));
        }
        let endings = [
            ("resigned", self.resigned.map(Player).map(Ending::Resigned)),
            ("out_of_time", self.out_of_time.map(Player).map(Ending::OutOfTime)),
            ("forfeited", self.forfeited.map(Player).map(Ending::Forfeited)),
            ("agreed_draw", self.agreed_draw.then_some(Ending::Agreed)),
            ("adjudicated", self.adjudicated.map(|it| Ending::Adjudicated(it.winner.map(Player)))),
        ];
        for (key, ending) in endings {
            ending.map_or(Ok(()), |ending| session.end(ending)).map_err(|error| error.at(key))?;
        }
        Ok(session)
    }
}
