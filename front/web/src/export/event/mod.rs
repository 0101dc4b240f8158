//! An event's results and games, for people and for other programs.

mod page;
mod panels;
mod sheets;

use kempelen_arena::{Heading, Played, Results, Store};
use kempelen_core::{Error, Result};
use kempelen_session::files::csv::field;
use kempelen_session::{Registry, Session, Transcript};
pub(crate) use panels::panels;
pub(crate) use sheets::result;
pub use sheets::{details, standings};

/// The extensions that [`write()`] takes for an event of the entry `spec`.
pub fn formats(registry: &Registry, spec: &str) -> Vec<&'static str> {
    let own = registry.format_for(spec).map(|format| format.name);
    ["html", "csv"].into_iter().chain(own).collect()
}

fn csv_heading(heading: &Heading) -> String {
    let seat = |seat| format!(",agent{seat},payoff{seat},seconds{seat}");
    let seats: String = (0..heading.seats.len()).map(seat).collect();
    format!("number,set{seats},forfeit,reason,cost,optimum,seed,start,actions\r\n")
}

fn csv_row(heading: &Heading, game: &Played) -> String {
    let number = |value: Option<f64>| value.map_or(String::new(), |value| value.to_string());
    let seat = |(seat, &agent): (usize, &usize)| {
        let name = field(&heading.distinct_name(agent));
        format!("{name},{},{}", game.payoffs[seat] + 0.0, game.seconds[seat])
    };
    let fields = [
        (game.index + 1).to_string(),
        (game.index / heading.set_size() + 1).to_string(),
        game.agents.iter().enumerate().map(seat).collect::<Vec<_>>().join(","),
        number(game.forfeiter().map(|seat| seat.0.into())),
        field(&game.reason),
        number(game.cost),
        number(game.optimum),
        game.seed.to_string(),
        field(game.from.as_deref().unwrap_or_default()),
        field(&game.actions.replace('\n', " ")),
    ];
    fields.join(",") + "\r\n"
}

/// One of its games in the entry's usual format, such as PGN. `entry` is any session of that entry.
pub fn game(
    registry: &Registry,
    heading: &Heading,
    entry: &Session,
    game: &Played,
) -> Result<String> {
    let format = registry.format_for(&heading.spec)?;
    let mut transcript = Transcript::of(registry, &game.record(heading, entry)?)?;
    transcript
        .tags
        .iter_mut()
        .filter(|(name, _)| name == "Round")
        .for_each(|(_, round)| *round = (game.index + 1).to_string());
    (format.write)(&transcript)
}

/// Gives `keep`, a piece at a time, a page of the `results` that needs nothing else, a CSV file with a
/// row for each game, or the games in the entry's usual format.
pub fn write(
    registry: &Registry,
    store: &Store,
    results: &Results,
    format: &str,
    keep: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<()> {
    let (heading, formats) = (store.heading(), formats(registry, &store.heading().spec));
    let entry = match format {
        _ if !formats.contains(&format) => return Err(Error::unknown("format", format, &formats)),
        "html" => return keep(&page::page(registry, store, results)?),
        "csv" => None,
        _ => Some(registry.open(&heading.spec, 0)?),
    };
    keep(&entry.as_ref().map_or_else(|| csv_heading(heading), |_| String::new()))?;
    let text = |played: Played| match &entry {
        Some(entry) => game(registry, heading, entry, &played),
        None => Ok(csv_row(heading, &played)),
    };
    store.pages().try_for_each(|page| page?.into_iter().try_for_each(|played| keep(&text(played)?)))
}
