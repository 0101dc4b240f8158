//! Games in the browser: a table with its clocks and its secrets, kept in memory and on disk.

mod clocks;
mod commands;
mod hall;
mod store;
mod view;

use std::time::Duration;

pub use clocks::Clocks;
pub use commands::Command;
pub use hall::{Hall, Shared};
use kempelen_core::scene::View;
use kempelen_core::{Error, Player, Result, Turn};
use kempelen_session::{Ending, Entry, Guests, Place, Record, Session, Table};
pub use store::Store;
pub use view::{Sight, pictures};

use crate::{App, guard};

pub struct Game {
    pub id: String,
    /// The entry's name.
    pub entry: &'static str,
    pub table: Table,
    pub clocks: Option<Clocks>,
    /// The table's revision when it was last saved.
    saved: u64,
}

/// A new name for a game or a trace.
pub fn fresh_id() -> String {
    format!("{:014x}", kempelen_core::Rng::fresh_seed())
}

/// The table that a record describes, if the server will run everything that it names. A person takes
/// the seat of a guest that is not here.
pub fn table_of(app: &App, record: &Record) -> Result<Table> {
    guard::entry(&app.registry, &record.entry)?;
    let is_away =
        |spec: &str| Guests::is_meant(spec) && app.guests.iter().all(|(name, _)| name != spec);
    let present =
        |spec: &String| if is_away(spec) { Table::HUMAN.to_owned() } else { spec.clone() };
    let seats: Vec<_> = record.seats.iter().map(present).collect();
    let mut table = seated(record.replay(&app.registry)?, &seats, &app.guests)?;
    table.annotate(record).map(|()| table)
}

pub fn seated(session: Session, seats: &[String], guests: &Guests) -> Result<Table> {
    let checked = seats.iter().try_for_each(|spec| guard::seat(&session, guests, spec));
    checked
        .and_then(|()| Table::hosting(session, seats, guests.clone()))
        .map_err(|error| error.at("seats"))
}

impl Game {
    pub fn new(id: String, entry: &Entry, table: Table, clocks: Option<Clocks>) -> Self {
        let mut game = Self { id, entry: entry.name, saved: table.revision(), table, clocks };
        game.run_clocks(None);
        game
    }

    pub fn session(&self) -> &Session {
        self.table.session()
    }

    pub fn is_over(&self) -> bool {
        self.session().turn() == Turn::Over
    }

    pub fn people(&self) -> impl Iterator<Item = Player> {
        self.table.seats().filter(|(_, agent)| agent.is_none()).map(|(seat, _)| seat)
    }

    /// Whether a person is playing who must not yet learn everything.
    pub fn is_secret(&self) -> bool {
        self.session().position().offer().hidden
            && self.people().next().is_some()
            && !self.is_over()
    }

    /// Refuses `what` while there are secrets.
    pub fn must_be_open(&self, what: &str) -> Result<()> {
        if self.is_secret() {
            return Err(Error::input(format!(
                "{what} would show what is hidden; wait until the game is over"
            )));
        }
        Ok(())
    }

    /// Whether any player has had a choice to make.
    fn has_begun(&self) -> bool {
        self.session()
            .history()
            .any(|(position, _)| position.turn().player().is_some() && position.forced().is_none())
    }

    /// The place that `sight` looks at.
    pub fn place(&self, sight: &Sight) -> Place {
        let line = sight.line.unwrap_or(0);
        let end = || self.table.lines().nth(line).map_or(0, Session::ply);
        Place { line, ply: sight.ply.unwrap_or_else(end) }
    }

    /// Whose eyes `sight` may use. Where nothing is hidden, that only decides which side is nearest.
    pub fn view(&self, sight: &Sight) -> Result<View> {
        let asked = sight.seat.map(|seat| self.session().seat(seat)).transpose()?;
        if sight.is_confined {
            return Ok(View::of(asked));
        } else if !self.session().position().offer().hidden {
            return Ok(View::of(asked.or(self.people().next())).lighting(sight.overlay.clone()));
        } else if self.is_secret()
            && asked.is_some_and(|seat| self.people().all(|person| person != seat))
        {
            return Err(Error::input("that seat is an agent's, and what it knows is hidden"));
        }
        let looks_back = self.is_over() && self.place(sight) != self.table.present();
        Ok(View::of(asked.or(self.table.person()).filter(|_| !looks_back)))
    }

    /// The position that `sight` looks at, for a search on behalf of its mover.
    pub fn to_search(&self, sight: &Sight) -> Result<Session> {
        let mut session = self.table.at(self.place(sight))?.reopened();
        if session.turn().player() != self.view(sight)?.seat {
            if sight.is_confined {
                return Err(Error::input("a hint is for your own turn"));
            }
            self.must_be_open("a search for another seat")?;
        }
        session.play_chance().map(|()| session)
    }

    /// Brings the clocks up to date after a change. `mover` is who had been to move.
    pub fn run_clocks(&mut self, mover: Option<Player>) {
        let passed =
            mover.filter(|&seat| !self.is_over() && self.session().turn() != Turn::Player(seat));
        let running =
            self.table.person_to_act().filter(|_| self.clocks.is_some() && self.has_begun());
        if let Some(clocks) = &mut self.clocks {
            clocks.run(running);
            passed.into_iter().for_each(|seat| clocks.add_increment(seat));
        }
    }

    /// Takes `spent` from the mover's clock, and ends the game if that has run out.
    pub fn check_flag(&mut self, spent: Duration) -> Result<()> {
        let Some((seat, clocks)) = self.table.session().turn().player().zip(self.clocks.as_mut())
        else {
            return Ok(());
        };
        clocks.spend(seat, spent);
        if clocks.of(seat).left.is_zero() {
            clocks.run(None);
            self.table.end(Ending::OutOfTime(seat))?;
        }
        Ok(())
    }
}
