//! Who sits where in each game, and which games are whose to play.

use std::collections::HashSet;
use std::str::FromStr;

use kempelen_core::{Error, Result, quoted};

const MOST_GROUPS: usize = 100_000;

/// The groups of agents that fill the seats. Each plays a set in turn.
pub(crate) struct Schedule(Vec<Vec<usize>>);

impl Schedule {
    /// The groups come in an order that gives every agent about as many games at any moment.
    pub fn new(agents: usize, seats: usize, is_gauntlet: bool) -> Result<Self> {
        if agents < seats {
            let filled = |first| (first..first + seats).map(|seat| seat % agents).collect();
            return Ok(Self((0..agents).map(filled).collect()));
        }
        let too_many =
            || Error::input(format!("{agents} agents make more than {MOST_GROUPS} groups"));
        let mut with_first = vec![vec![0]];
        for seat in 1..seats {
            let extend = |group: Vec<usize>| {
                (group[seat - 1] + 1..=agents - seats + seat)
                    .map(move |agent| [&group[..], &[agent]].concat())
            };
            with_first = with_first.into_iter().flat_map(extend).take(MOST_GROUPS + 1).collect();
        }
        let shifted = |group: Vec<usize>| {
            (0..if is_gauntlet { 1 } else { agents }).map(move |shift| {
                let mut group: Vec<_> =
                    group.iter().map(|agent| (agent + shift) % agents).collect();
                group.sort_unstable();
                group
            })
        };
        let mut seen = HashSet::new();
        let groups =
            with_first.into_iter().flat_map(shifted).filter(|group| seen.insert(group.clone()));
        let groups: Vec<_> = groups.take(MOST_GROUPS + 1).collect();
        if groups.len() > MOST_GROUPS { Err(too_many()) } else { Ok(Self(groups)) }
    }

    /// The games in which every group plays one set.
    pub fn round(&self) -> u64 {
        (self.0.len() * self.0[0].len()) as u64
    }

    /// The agent in each seat of a game. Every other round, three or more sit in the reverse order.
    pub fn seating(&self, index: u64) -> Vec<usize> {
        let (seats, place) = (self.0[0].len(), (index % self.round()) as usize);
        let mut seated = self.0[place / seats].clone();
        if index / self.round() % 2 == 1 {
            seated[1..].reverse();
        }
        seated.rotate_right(place % seats);
        seated
    }
}

/// One machine's part of an event: every `n`th set, from the `k`th. It is written `k/n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) first: u64,
    pub(crate) parts: u64,
}

impl Default for Shard {
    /// The whole event.
    fn default() -> Self {
        Self { first: 0, parts: 1 }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
        match text.split_once('/').and_then(|(k, n)| number(k).zip(number(n))) {
            Some((k, parts)) if (1..=parts).contains(&k) => Ok(Self { first: k - 1, parts }),
            _ => Err(Error::input(format!(
                "{} is not a shard such as 2/5, with the first number from 1",
                quoted(text)
            ))),
        }
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.first + 1, self.parts)
    }
}

impl Shard {
    /// How many of an event's `games` are its own.
    pub(crate) fn length(self, games: u64, set_size: u64) -> u64 {
        let cycle = self.parts * set_size;
        games / cycle * set_size
            + (games % cycle).saturating_sub(self.first * set_size).min(set_size)
    }

    /// The index of its `nth` game.
    pub(crate) fn index(self, nth: u64, set_size: u64) -> u64 {
        (nth / set_size * self.parts + self.first) * set_size + nth % set_size
    }
}
