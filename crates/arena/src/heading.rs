//! All that is needed to read an event's games without its agents or its files.

use kempelen_core::{Error, Player, Result};
use kempelen_session::Kind;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Plan, Sprt};

/// An event as a [`Store`](crate::Store) knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Heading {
    /// Its settings, with `games` filled in.
    pub plan: Plan,
    /// The entry's spec with every default spelled out.
    pub spec: String,
    /// The entry's kind.
    pub kind: Kind,
    /// What the seats are called.
    pub seats: Vec<String>,
    /// A game's largest payoff.
    pub stake: Option<f64>,
    /// The agents' labels.
    pub names: Vec<String>,
    /// A checksum of the openings that came from a file.
    pub openings: Option<String>,
}

impl Heading {
    /// The most agents in an event.
    pub(crate) const MOST_AGENTS: usize = 256;

    /// Whether the agents each play the same instances alone, and not against one another.
    pub fn is_homework(&self) -> bool {
        self.kind != Kind::Game
    }

    /// The games in a set.
    pub fn set_size(&self) -> u64 {
        (if self.is_homework() { self.names.len() } else { self.seats.len() }) as u64
    }

    /// How many games it has when it is finished, each attempt at an instance being one.
    pub fn length(&self) -> u64 {
        self.plan.games.unwrap_or(0).saturating_mul(if self.is_homework() {
            self.set_size()
        } else {
            1
        })
    }

    /// An agent's label, with its number if another has the same.
    pub fn distinct_name(&self, agent: usize) -> String {
        let name = &self.names[agent];
        let is_shared = self.names.iter().filter(|other| *other == name).count() > 1;
        if is_shared { format!("{name} #{}", agent + 1) } else { name.clone() }
    }

    pub(crate) fn sprt(&self) -> Result<Option<Sprt>> {
        let test = self
            .plan
            .sprt
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(|error: Error| error.at("sprt"))?;
        if test.is_some() && (self.names.len(), self.seats.len()) != (2, 2) {
            return Err(Error::input("an SPRT needs just two agents, in a game of two"));
        }
        Ok(test)
    }

    /// Checks one that was read from a file.
    pub(crate) fn check(self) -> Result<Self> {
        let is_sound = (1..=Self::MOST_AGENTS).contains(&self.names.len())
            && (1..=Player::MOST).contains(&self.seats.len())
            && self.stake.is_none_or(|stake| stake > 0.0);
        self.sprt()?;
        is_sound.then_some(self).ok_or(Error::input("its agents or its seats are impossible"))
    }

    /// The settings in which the two differ, each with this one's value and `other`'s.
    pub(crate) fn differences(&self, other: &Self) -> Vec<(String, Value, Value)> {
        let [own, other] = [self, other].map(|heading| {
            // A spec is the same however it is written, and a file wherever it lies.
            let mut settings = json!(heading.plan);
            settings["game"] = json!(heading.spec);
            heading.openings.iter().for_each(|sum| settings["openings"] = json!(sum));
            settings
        });
        let differing =
            own.as_object().into_iter().flatten().filter(|(key, value)| other[key] != **value);
        differing.map(|(key, value)| (key.clone(), value.clone(), other[key].clone())).collect()
    }
}
