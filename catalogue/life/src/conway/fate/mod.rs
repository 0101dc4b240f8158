//! The tool that says what a pattern becomes.

mod ash;
mod names;
mod objects;
mod watch;

use std::time::Instant;

use kempelen_core::{Effort, Error, Param, ParamKind, Result, Value};
use kempelen_search::{Budget, Stopped};
use kempelen_session::Findings;
use serde_json::{Map, json};
use watch::{Fate, Watch, repeating_end};

use super::engine::Universe;
use super::model::Life;

/// Unless it is told how long to watch, it gives up after so many generations or so much work.
const USUAL: (u64, f64) = (50_000, 5e7);
const MOST_GENERATIONS: i64 = 10_000_000;
const MOST_CELLS: u32 = 1 << 24;

/// A count as a number, or where JSON tools could not read that, as text.
fn whole(count: impl ToString) -> serde_json::Value {
    let digits = count.to_string();
    digits.parse::<u64>().map_or(digits.into(), Into::into)
}

fn findings(fate: &'static str, summary: String, universe: &Universe) -> Findings {
    vec![
        ("summary", summary.into()),
        ("fate", fate.into()),
        ("generation", whole(universe.generation)),
        ("population", whole(universe.population())),
    ]
}

fn known(first: &Universe, Fate { settled, period, shift, census }: Fate) -> Findings {
    let (generation, cells) = (settled.generation, settled.population());
    let is = |what: String| match generation == first.generation {
        true => format!("It is {what}."),
        false => format!("At generation {generation} it becomes {what}."),
    };
    let (fate, summary) = match shift {
        _ if census.is_empty() => ("dies", format!("It dies out at generation {generation}.")),
        None => ("settles", format!("It settles at generation {generation} with {cells} cells.")),
        Some((0, 0)) if period == 1 => ("still", is(format!("a still life of {cells} cells"))),
        Some((0, 0)) => ("oscillator", is(format!("an oscillator of period {period}"))),
        Some((x, y)) => (
            "spaceship",
            is(format!("a spaceship that moves by ({x}, {y}) in {period} generations")),
        ),
    };
    let mut findings = findings(fate, summary, &settled);
    if !census.is_empty() {
        findings.push(("period", whole(period)));
        findings.extend(shift.map(|(x, y)| ("shift", json!([x as i64, y as i64]))));
        let census: Map<_, _> = census.into_iter().map(|(name, n)| (name, n.into())).collect();
        findings.push(("census", census.into()));
    }
    findings
}

fn unknown(watch: &Watch<'_>) -> Findings {
    let changes: Vec<i64> = watch.populations.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let steady = repeating_end(&changes).filter(|&(_, length)| 4 * length >= changes.len());
    let growth = steady.map(|(period, _)| (changes.iter().rev().take(period).sum::<i64>(), period));
    let summary = format!("It has not settled by generation {}", watch.now.generation);
    match growth.filter(|&(cells, _)| cells > 0) {
        Some((cells, period)) => {
            let summary = format!("{summary}, and gains {cells} cells every {period} generations.");
            let growth = [("period", period.into()), ("growth", cells.into())];
            [findings("grows", summary, &watch.now), growth.into()].concat()
        }
        None => findings("unknown", summary + ".", &watch.now),
    }
}

pub fn tool(life: &Life, first: &Universe, given: &[String], budget: &Budget) -> Result<Findings> {
    let limit = Param::new("GENERATIONS", ParamKind::Integer(1, MOST_GENERATIONS), "");
    let (most, work) = match given.first().map(|text| limit.parse(text)).transpose()? {
        Some(Value::Integer(most)) => (most as u64, f64::INFINITY),
        _ => USUAL,
    };
    if first.population() > MOST_CELLS.into() || first.pattern().level > 50 {
        return Err(Error::input(format!(
            "only a pattern of up to {MOST_CELLS} cells, within 2^49 of the middle, is followed"
        )));
    } else if first.pattern().root == 0 {
        return Ok(findings("dies", "There is no life in it.".into(), first));
    }
    let started = Instant::now();
    let go_on = |_| match budget.time.is_some_and(|time| started.elapsed() >= time) {
        true => Err(Stopped::Time.into()),
        false => budget.cancel.check(),
    };
    let effort = Effort::new(1, &go_on);
    let mut watch = Watch::new(first, life.settings, &effort);
    while watch.age() < most && watch.work < work && watch.now.population() <= MOST_CELLS.into() {
        if let Some(fate) = watch.spell(most)? {
            return Ok(known(first, fate));
        }
    }
    Ok(unknown(&watch))
}
