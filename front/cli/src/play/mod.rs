//! `play`. The [`Host`] runs the game and its commands; `screen` and `lines` are its two faces.

mod host;
mod keeper;
mod lines;
mod screen;

use std::io::IsTerminal;

use host::Host;
use keeper::Keeper;
use kempelen_core::{Error, Player, Result, Rng};
use kempelen_session::{Record, Session, Table};

use crate::args::Play;
use crate::commands::Context;

pub fn play(context: &mut Context<'_>, args: &Play) -> Result<()> {
    if context.output.file_format().is_some() {
        return Err(Error::input("`play` keeps its game with --save, not --out"));
    }
    let table = match &args.resume {
        Some(path) => {
            resume(context, args, &Record::load(path)?).map_err(|error| error.at(path.display()))?
        }
        None => {
            context.seed.get_or_insert_with(Rng::fresh_seed);
            let name = args.name.as_deref().unwrap_or_default();
            let session = context.load(name, args.file.as_deref(), &args.start)?;
            let seats = seats(&session, args, None)?;
            Table::new(session, &seats)?
        }
    };
    let entry = context.registry.entry(table.session().spec())?;
    let manual = crate::commands::manual(entry, table.session());
    let mut keeper = Keeper::new(entry.name, args.save.clone(), args.resume.clone(), &table);
    let greeting = keeper.begin(&table)?;
    let host = Host::new(table, keeper, manual);
    let on_terminal = std::io::stdin().is_terminal()
        && std::io::stdout().is_terminal()
        && !crate::output::terminal_is_dumb();
    if on_terminal && !context.output.json {
        screen::run(host, greeting, context.cores())
    } else {
        lines::run(host, greeting, &mut context.output)
    }
}

fn resume(context: &Context<'_>, args: &Play, record: &Record) -> Result<Table> {
    let mut session = context.replay(record, args.name.as_deref())?;
    args.start.play_moves(&mut session)?;
    let seats = if args.vs.is_none() && args.seat.is_none() {
        record.seats.clone()
    } else {
        seats(&session, args, Some(record))?
    };
    let roster = &session.position().offer().roster;
    let is_program = |spec: &&String| roster.kind(spec).is_ok_and(|kind| kind.is_outside);
    if let Some(spec) = seats.iter().find(is_program).filter(|_| args.vs.is_none()) {
        let advice = "a file never starts a program, so name it again with --vs";
        return Err(Error::input(format!("it seats {}; {advice}", kempelen_core::quoted(spec))));
    }
    let mut table = Table::new(session, &seats).map_err(|error| error.at("seats"))?;
    table.annotate(record).map(|()| table)
}

/// The person in one seat and the opponent in the others. With one seat, `--vs` plays it to be watched.
fn seats(session: &Session, args: &Play, record: Option<&Record>) -> Result<Vec<String>> {
    let recorded = record.map_or(&[][..], |record| &record.seats);
    let person = session
        .seat(args.seat.or(recorded.iter().position(|spec| spec == Table::HUMAN)).unwrap_or(0))?;
    let opponent = args.vs.as_ref().or(recorded.iter().find(|spec| *spec != Table::HUMAN));
    Ok(match session.position().offer().seats.len() {
        1 => vec![args.vs.as_deref().unwrap_or(Table::HUMAN).to_owned()],
        count => {
            let spec = |seat| {
                if Player(seat) == person {
                    Table::HUMAN
                } else {
                    opponent.map_or("best", String::as_str)
                }
            };
            (0..count as u8).map(|seat| spec(seat).to_owned()).collect()
        }
    })
}
