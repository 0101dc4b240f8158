//! `match`, `report` and `merge`: playing events, and reading their stores.

use std::path::Path;

use kempelen_arena::{Event, Heading, Opening, Plan, Results, Run, Store};
use kempelen_core::{Error, Result};
use kempelen_session::Registry;
use kempelen_web::export::{RECORD, event};
use serde_json::{Value, json};

use super::Context;
use crate::args;
use crate::output::check_folder;
use crate::progress::{Progress, bar};
use crate::words::{count, effort, exhibit};

/// The formats that an event of some entry can be written in.
pub fn formats(registry: &Registry) -> Vec<&'static str> {
    ["html", "csv"].into_iter().chain(registry.formats().iter().map(|format| format.name)).collect()
}

/// The format of `--out`, if it is one that takes the games.
fn export_format(context: &Context<'_>, heading: &Heading) -> Result<Option<&'static str>> {
    let own = event::formats(context.registry, &heading.spec);
    match context.output.own_format() {
        Some(format) if !own.contains(&format) => Err(Error::input(format!(
            "an event of {} is written as .{}, not .{format}",
            heading.plan.game,
            own.join(", .")
        ))),
        format => Ok(format),
    }
}

fn must_spare(context: &Context<'_>, store: &Path) -> Result<()> {
    if context.output.replaces(store) {
        return Err(Error::input(format!("--out would replace the store {}", store.display())));
    }
    Ok(())
}

/// Gives the results, with `closing` as their last line, and fills `--out` from the store.
fn publish(
    context: &mut Context<'_>,
    heading: &Heading,
    store: Option<&Store>,
    results: &Results,
    seconds: f64,
    closing: &str,
) -> Result<()> {
    let mut object = json!(results);
    (object["game"], object["seconds"]) = (heading.spec.as_str().into(), seconds.into());
    context
        .output
        .result(&object, || format!("{}{closing}\n", event::details(heading, results)))?;
    let Some((store, format)) = store.zip(export_format(context, heading)?) else { return Ok(()) };
    let written = event::write(context.registry, store, results, format, &mut |text| {
        context.output.keep(text)
    });
    written.inspect_err(|_| context.output.discard())
}

/// Adds the openings of the plan's file. The error is for those that were skipped.
fn read_openings(
    context: &mut Context<'_>,
    plan: &Plan,
    openings: &mut Vec<Opening>,
) -> Result<()> {
    let Some(file) = plan.opening_file() else { return Ok(()) };
    let start =
        args::Start { from: None, difficulty: None, example: None, moves: plan.moves.clone() };
    let positions = args::Positions { name: plan.game.clone(), start, file: Some(file.into()) };
    context.for_each(&positions, |_, session| {
        Opening::of(&session).map(|opening| openings.push(opening))
    })
}

fn noun(heading: &Heading) -> &'static str {
    if heading.is_homework() { "attempts" } else { "games" }
}

/// A bar with the time that is left, over the table so far. `rate` is in games a second.
fn live(heading: &Heading, results: &Results, rate: f64) -> String {
    let (played, planned, noun) = (results.played, results.planned, noun(heading));
    let head = match (planned - played) as f64 / rate {
        _ if results.sprt.is_some() => format!("{} {noun}", count(played)),
        left => {
            let left = if left.is_finite() {
                format!(", about {} s left", count(left.ceil() as u64))
            } else {
                String::new()
            };
            format!(
                "{} {} of {} {noun}{left}",
                bar(played as f64 / planned as f64),
                count(played),
                count(planned)
            )
        }
    };
    format!("{head}\n{}", event::standings(heading, results))
}

pub fn play_match(context: &mut Context<'_>, args: &args::Match) -> Result<()> {
    let (plan, mut openings) = (args.plan(context.seed)?, Vec::new());
    let skipped = read_openings(context, &plan, &mut openings);
    if skipped.is_err() && openings.is_empty() {
        return skipped;
    }
    let event = Event::new(context.registry, plan, openings);
    let event = event.map_err(|error| {
        args.file().into_iter().fold(error, |error, file| error.at(file.display()))
    })?;
    let heading = event.heading();
    let for_export = export_format(context, heading)?.map(|_| Path::new(""));
    let path = args.db.as_deref().or(for_export);
    let store = path
        .map(|path| check_folder(path).and_then(|()| Store::begin(path, heading, args.extend)))
        .transpose()?;
    args.db.iter().try_for_each(|path| must_spare(context, path))?;
    let stored = store.as_ref().map_or(Ok(0), Store::count)?;

    let (budget, progress) = (context.budget(), Progress::start());
    let watch = |results: Results, _| {
        progress.show(|| {
            live(
                heading,
                &results,
                results.played.saturating_sub(stored) as f64 / progress.seconds(),
            )
        });
    };
    if args.dry_run {
        event.check_shard(args.shard.unwrap_or_default())?;
        let (planned, noun) = (heading.length(), noun(heading));
        let object = json!({ "game": heading.spec, "planned": planned, "played": stored });
        let text =
            || format!("{} {noun} are planned, and {} stored.\n", count(planned), count(stored));
        return context.output.result(&object, text).and(skipped);
    }
    let results = event.run(&Run {
        threads: budget.threads,
        cancel: budget.cancel,
        store: store.as_ref(),
        shard: args.shard.unwrap_or_default(),
        watch: progress.is_shown().then_some(&watch),
    })?;
    let seconds = progress.finish();
    let mut closing = effort(results.played.saturating_sub(stored), noun(heading), seconds);
    if stored > 0 {
        closing += &format!(", and {} from the store", count(stored.min(results.played)));
    }
    if context.cancel.is_cancelled() && args.db.is_some() {
        closing += "\nThe same command goes on from here.";
    }
    for (label, scene) in event.exhibits() {
        closing += &format!("\n\n{}", exhibit(label, &scene, context.output.colour).trim_end());
    }
    publish(context, heading, store.as_ref(), &results, seconds, &closing).and(skipped)
}

fn summarise(context: &mut Context<'_>, store: &Store, news: &str) -> Result<()> {
    let (heading, progress, stored) = (store.heading(), Progress::start(), store.count()?);
    export_format(context, heading)?;
    let results = store.results(&|read| {
        progress.bar(read as f64 / stored as f64, "read");
        Ok(())
    })?;
    let is_decided = results.sprt.is_some_and(|test| test.accepted.is_some());
    let of = if results.played < results.planned && !is_decided {
        format!(" of {}", count(results.planned))
    } else {
        String::new()
    };
    let closing =
        format!("{}{of} {} of {}{news}", count(results.played), noun(heading), heading.plan.game);
    publish(context, heading, Some(store), &results, progress.finish(), &closing)
}

pub fn report(context: &mut Context<'_>, args: &args::Report) -> Result<()> {
    let (store, registry) = (Store::open(&args.db)?, context.registry);
    must_spare(context, &args.db)?;
    let Some(number) = args.game else { return summarise(context, &store, "") };
    let (heading, game) =
        (store.heading(), store.game(number).map_err(|error| error.at(args.db.display()))?);
    let (entry, own) = (
        registry.open(&heading.spec, 0)?,
        registry.format_for(&heading.spec).ok().map(|own| own.name),
    );
    let (record, format) = (game.record(heading, &entry)?, context.output.own_format());
    let text = match format.or(own).unwrap_or(RECORD) {
        RECORD => record.to_json(),
        format if Some(format) == own => event::game(registry, heading, &entry, &game)?,
        format => {
            return Err(Error::input(format!(
                "one game cannot be written as .{format}; use .{}",
                own.unwrap_or(RECORD)
            )));
        }
    };
    format.map_or(Ok(()), |_| context.output.keep(&text))?;
    let object: Value = json!(record);
    context.output.result(&object, || if format.is_some() { String::new() } else { text })
}

pub fn merge(context: &mut Context<'_>, args: &args::Merge) -> Result<()> {
    let stores = args.stores.iter().map(|path| Store::open(path)).collect::<Result<Vec<_>>>()?;
    let heading = stores[0].heading();
    stores.iter().try_for_each(|store| store.must_be_for(heading))?;
    let whole = check_folder(&args.db).and_then(|()| Store::begin(&args.db, heading, false))?;
    args.stores.iter().chain([&args.db]).try_for_each(|path| must_spare(context, path))?;
    let added = stores.iter().map(|store| whole.merge(store)).sum::<Result<usize>>()?;
    summarise(
        context,
        &whole,
        &format!(", {} of them new to {}", count(added as u64), args.db.display()),
    )
}
