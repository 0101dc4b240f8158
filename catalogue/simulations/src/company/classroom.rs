//! The instructor's tools. One CSV holds every round's decisions so far, and is played from the start each time.

use std::collections::BTreeMap;
use std::path::Path;

use kempelen_core::{Error, Model, Result, quoted};
use kempelen_search::Budget;
use kempelen_session::Findings;
use kempelen_session::files::{self, csv};
use serde_json::json;

use super::market::{Decision, FIELDS};
use super::{Company, State, letter, scene};
use crate::shared::group;

const KEYS: [&str; 2] = ["round", "firm"];

/// A firm's decision in one round. An empty cell goes on as before.
type Cells = [Option<f64>; 5];
/// That, after the number of its line.
type Row = (usize, Cells);

/// The rows for the next round, filled in with what goes on as before.
fn next_rows(company: &Company, state: &State) -> String {
    let open = (0..company.people)
        .filter(|&firm| !state.firms[firm].is_bankrupt && company.ended(state).is_none());
    let row = |firm: usize| {
        let defaults = state.firms[firm].limits().map(|[.., default]| default);
        format!("{},{},{}\n", state.round + 1, letter(firm), group(&defaults))
    };
    format!("{},{}\n{}", KEYS.join(","), FIELDS.join(","), open.map(row).collect::<String>())
}

pub fn form(company: &Company, state: &State, _: &[String], _: &Budget) -> Result<Findings> {
    Ok(vec![("form", next_rows(company, state).into())])
}

/// The place of each key and field among the cells, if they are the heading.
fn columns(cells: &[String]) -> Option<Result<Vec<usize>>> {
    let places = |name: &str| {
        (0..cells.len()).filter(|&at| cells[at].eq_ignore_ascii_case(name)).collect::<Vec<_>>()
    };
    let column = |name: &str| match places(name)[..] {
        [at] => Ok(at),
        [] => Err(Error::input(format!("the heading has no column `{name}`"))),
        _ => Err(Error::input(format!("the heading has the column `{name}` twice"))),
    };
    let names = || KEYS.into_iter().chain(FIELDS);
    (names().filter(|name| !places(name).is_empty()).count() >= 3)
        .then(|| names().map(column).collect())
}

/// A row's round and firm, counted from 0, and its fields.
fn row(company: &Company, cells: &[&str], mark: char) -> Result<((u32, usize), Cells)> {
    let round = csv::number(cells[0], mark)
        .ok()
        .filter(|it| it.fract() == 0.0 && (1.0..=company.rounds.into()).contains(it));
    let round = round.ok_or_else(|| {
        Error::input(format!(
            "round must be from 1 to {}, not {}",
            company.rounds,
            quoted(cells[0])
        ))
    })?;
    let is_meant = |&firm: &usize| {
        cells[1].eq_ignore_ascii_case(&letter(firm).to_string())
            || cells[1] == (firm + 1).to_string()
    };
    let firm = (0..company.people).find(is_meant).ok_or_else(|| {
        let last = letter(company.people - 1);
        Error::input(format!(
            "with people={} a firm is A to {last}, not {}",
            company.people,
            quoted(cells[1])
        ))
    })?;
    let mut fields = [None; 5];
    for ((field, cell), name) in
        fields.iter_mut().zip(&cells[2..]).zip(FIELDS).filter(|((_, cell), _)| !cell.is_empty())
    {
        // Where a comma is the decimal sign, a point before three digits may part thousands.
        if mark == ';'
            && !cell.contains(',')
            && cell.rsplit_once('.').is_some_and(|(_, digits)| digits.len() == 3)
        {
            return Err(Error::input(format!(
                "{} could be thousands or decimals; write it without a point",
                quoted(cell)
            ))
            .at(name));
        }
        *field = Some(csv::number(cell, mark).map_err(|error| error.at(name))?);
    }
    Ok(((round as u32 - 1, firm), fields))
}

fn read(company: &Company, text: &str) -> Result<BTreeMap<(u32, usize), Row>> {
    // A title above the heading says nothing of how the cells are parted.
    let is_heading =
        |line: &str| FIELDS.iter().filter(|name| line.to_lowercase().contains(*name)).count() >= 3;
    let mark = csv::lines(text.lines().find(|line| is_heading(line)).unwrap_or_default()).1;
    let (mut heading, mut rows) = (None::<(Vec<usize>, usize)>, BTreeMap::new());
    for (number, line) in csv::lines(text).0 {
        let mut take = || {
            let cells = csv::cells(line, mark)?;
            if let Some(found) = columns(&cells) {
                heading = Some((found?, cells.len()));
            } else if let Some((places, width)) = heading.as_ref().filter(|_| !cells.is_empty()) {
                if cells.len() > *width {
                    return Err(Error::input(format!(
                        "it has {} cells, and the heading {width}",
                        cells.len()
                    )));
                }
                let cells: Vec<_> =
                    places.iter().map(|&at| cells.get(at).map_or("", String::as_str)).collect();
                let (key, fields) = row(company, &cells, mark)?;
                if let Some((first, _)) = rows.insert(key, (number, fields)) {
                    return Err(Error::input(format!("line {first} has the same round and firm")));
                }
            }
            Ok(())
        };
        take().map_err(|error| error.at(format!("line {number}")))?;
    }
    let wanted = [&KEYS[..], &FIELDS].concat().join(",");
    heading
        .map(|_| rows)
        .ok_or_else(|| Error::input(format!("there is no heading; it should be {wanted}")))
}

fn play(company: &Company, mut state: State, rows: &BTreeMap<(u32, usize), Row>) -> Result<State> {
    let rounds = rows.keys().last().map_or(0, |(round, _)| round + 1);
    while state.round < rounds && company.ended(&state).is_none() {
        let (own, round) = (state.sealed.len(), state.round);
        let missing =
            || Error::input(format!("round {} has no row for firm {}", round + 1, letter(own)));
        let ((line, given), firm) =
            (rows.get(&(round, own)).ok_or_else(missing)?, state.firms[own]);
        let mut fields = firm.limits().map(|[.., default]| default);
        for (at, value) in given.iter().enumerate().filter_map(|(at, value)| Some((at, (*value)?)))
        {
            fields[at] = firm.check(at, value).map_err(|error| error.at(format!("line {line}")))?;
        }
        company.seal(&mut state, Decision::of(fields));
    }
    Ok(state)
}

pub fn reports(
    company: &Company,
    start: &State,
    arguments: &[String],
    _: &Budget,
) -> Result<Findings> {
    let rows = read(company, &files::read_text(Path::new(&arguments[0]))?);
    let state = rows
        .and_then(|rows| play(company, start.clone(), &rows))
        .map_err(|error| error.at(&arguments[0]))?;
    let pages = (0..company.people).map(|own| (letter(own), scene::page(company, &state, own)));
    let gains = state
        .firms
        .iter()
        .enumerate()
        .map(|(at, firm)| (letter(at).to_string(), json!(firm.gain().round() as i64)));
    let mut findings = match arguments.get(1).map(Path::new) {
        None => vec![("reports", pages.map(|(_, page)| page + "\n").collect::<String>().into())],
        Some(folder) => {
            let made = std::fs::create_dir_all(folder);
            made.map_err(|error| {
                Error::input(format!("cannot make {}: {error}", folder.display()))
            })?;
            for (firm, page) in pages {
                files::write_atomically(
                    &folder.join(format!("round-{}-firm-{firm}.txt", state.round)),
                    page.as_bytes(),
                )?;
            }
            vec![("league", (scene::league(company, &state) + "\n").into())]
        }
    };
    findings.extend([
        ("form", (next_rows(company, &state) + "\n").into()),
        ("round", state.round.into()),
    ]);
    findings.push(("gains", gains.collect::<serde_json::Map<_, _>>().into()));
    Ok(findings)
}
