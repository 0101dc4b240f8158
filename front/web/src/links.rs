//! The links by which people play one seat of a game from a screen of their own. They last as long as the server.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use base64::Engine;
use kempelen_core::{Error, Player, Result};

use crate::lock;

const TOKEN_BYTES: usize = 18;
/// A page that has not asked for news for this long has left.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Link {
    pub game: String,
    pub seat: Player,
    /// How many rematches it has been through.
    pub round: u32,
    heard: Option<Instant>,
}

pub struct Links {
    /// Where they are served, if anywhere.
    pub address: Option<SocketAddr>,
    by_token: Mutex<HashMap<String, Link>>,
}

fn fresh_token() -> Result<String> {
    let mut bytes = [0; TOKEN_BYTES];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::failure(format!("the system gives no random numbers: {error}")))?;
    Ok(base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bytes))
}

impl Links {
    pub fn new(address: Option<SocketAddr>) -> Self {
        Self { address, by_token: Mutex::default() }
    }

    /// Gives each of `seats` a link, unless the game has its links already.
    pub fn issue(&self, game: &str, seats: impl Iterator<Item = Player>) -> Result<()> {
        if self.address.is_none() {
            return Err(Error::input(
                "seats have links only when the server is started with web --listen ADDRESS",
            ));
        }
        let mut links = lock(&self.by_token);
        if links.values().all(|link| link.game != game) {
            let issue = |seat| {
                Ok((fresh_token()?, Link { game: game.into(), seat, round: 0, heard: None }))
            };
            links.extend(seats.map(issue).collect::<Result<Vec<_>>>()?);
        }
        Ok(())
    }

    /// A game's seats that have links, with their addresses.
    pub fn of(&self, game: &str) -> Vec<(Player, String)> {
        let links = lock(&self.by_token);
        let own = links.iter().filter(|(_, link)| link.game == game);
        let url = |(token, link): (_, &Link)| {
            Some((link.seat, format!("http://{}/seat/{token}/", self.address?)))
        };
        let mut urls: Vec<_> = own.filter_map(url).collect();
        urls.sort_by_key(|(seat, _)| seat.0);
        urls
    }

    pub fn withdraw(&self, game: &str) {
        lock(&self.by_token).retain(|_, link| link.game != game);
    }

    pub fn find(&self, token: &str) -> Option<Link> {
        lock(&self.by_token).get(token).cloned()
    }

    /// Notes that a link's page is open. True for the first such seat of its game, whose page asks the agents to move.
    pub fn hear(&self, token: &str) -> bool {
        let mut links = lock(&self.by_token);
        let Some(own) = links.get_mut(token) else { return false };
        own.heard = Some(Instant::now());
        let own = own.clone();
        let is_there = |link: &&Link| link.heard.is_some_and(|heard| heard.elapsed() < PATIENCE);
        links
            .values()
            .filter(is_there)
            .all(|link| link.game != own.game || link.seat.0 >= own.seat.0)
    }

    /// Moves a game's links to its rematch, in which everyone sits at `next` of their seat.
    pub fn carry_over(&self, game: &str, rematch: &str, next: impl Fn(Player) -> Player) {
        for link in lock(&self.by_token).values_mut().filter(|link| link.game == game) {
            (link.game, link.seat, link.round) = (rematch.into(), next(link.seat), link.round + 1);
        }
    }
}
