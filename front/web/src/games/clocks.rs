//! The players' clocks. A person's runs with the wall clock; an agent pays only for its thinking.

use std::time::{Duration, Instant};

use kempelen_core::Player;
use kempelen_session::Clock;
use serde::{Deserialize, Serialize};

/// What a player who ran out of time gets when the game is taken up again.
const REPRIEVE_MS: u64 = 15_000;

/// This is also their stored form.
#[derive(Serialize, Deserialize)]
pub struct Clocks {
    pub start_ms: u64,
    pub increment_ms: u64,
    pub left_ms: Vec<u64>,
    #[serde(skip)]
    running: Option<(Player, Instant)>,
}

impl Clocks {
    pub fn new(clock: Clock, seats: usize) -> Self {
        let [start_ms, increment_ms] =
            [clock.left, clock.increment].map(|time| time.as_millis() as u64);
        Self { start_ms, increment_ms, left_ms: vec![start_ms; seats], running: None }
    }

    /// The same clocks as they were before the game.
    pub fn rewound(&self) -> Self {
        Self { left_ms: vec![self.start_ms; self.left_ms.len()], running: None, ..*self }
    }

    pub fn running(&self) -> Option<Player> {
        self.running.map(|(seat, _)| seat)
    }

    /// The seat's clock at this moment.
    pub fn of(&self, seat: Player) -> Clock {
        let since =
            self.running.filter(|(running, _)| *running == seat).map(|(_, since)| since.elapsed());
        let left = Duration::from_millis(self.left_ms[seat.index()])
            .saturating_sub(since.unwrap_or_default());
        Clock { left, increment: Duration::from_millis(self.increment_ms) }
    }

    /// Stops the clock that runs, and starts `seat`'s.
    pub fn run(&mut self, seat: Option<Player>) {
        if let Some((seat, since)) = self.running.take() {
            self.spend(seat, since.elapsed());
        }
        self.running = seat.map(|seat| (seat, Instant::now()));
    }

    pub fn spend(&mut self, seat: Player, time: Duration) {
        let left = &mut self.left_ms[seat.index()];
        *left = left.saturating_sub(time.as_millis() as u64);
    }

    pub fn add_increment(&mut self, seat: Player) {
        let left = &mut self.left_ms[seat.index()];
        *left = left.saturating_add(self.increment_ms);
    }

    pub fn reprieve(&mut self) {
        self.left_ms.iter_mut().filter(|left| **left == 0).for_each(|left| *left = REPRIEVE_MS);
    }
}
