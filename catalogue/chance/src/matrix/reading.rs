//! Tables as people type them, and as spreadsheets save them.

use kempelen_core::{Error, Result, quoted};
use kempelen_session::files::csv::{self, cells, number};

use super::table::Table;
use crate::shared::counted;

const MOST_CHOICES: usize = 1000;
const LONGEST_NAME: usize = 40;

/// The cells of one row, and its place for messages.
type Row = (String, Vec<String>);

/// Rows are parted by `;` or line ends, or else by `/`. Python's `[[1, 2], [3, 4]]` is read too.
pub fn typed(text: &str) -> Result<Table> {
    let text = text.replace(']', ";").replace(";,", ";").replace('[', "");
    let ends: &[char] = if text.contains([';', '\n']) { &[';', '\n'] } else { &['/'] };
    let lines = (1..).zip(text.split(ends)).map(|(number, line)| (format!("row {number}"), line));
    read(lines, if text.contains(',') { ',' } else { ' ' })
}

/// A table that a spreadsheet has saved.
pub fn csv(text: &str) -> Result<Table> {
    let (lines, mark) = csv::lines(text);
    read(lines.map(|(number, line)| (format!("line {number}"), line)), mark)
}

fn too_large() -> Error {
    Error::input(format!("a table may have at most {MOST_CHOICES} rows and {MOST_CHOICES} columns"))
}

/// A name begins with a letter, so that a mistyped number is never taken for one.
fn is_name(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic) && cell.parse::<f64>().is_err()
}

/// Whether the cells count up from 0 or from 1, as the labels that pandas and R write do.
fn is_count<'a>(cells: impl Iterator<Item = &'a String> + Clone) -> bool {
    [0, 1]
        .into_iter()
        .any(|first| cells.clone().zip(first..).all(|(cell, it)| cell.parse() == Ok(it)))
}

/// Names as single words that the notation can hold. There are none if they only count.
fn names<'a>(cells: impl Iterator<Item = &'a String> + Clone) -> Vec<String> {
    let safe = |c: char| {
        if c.is_whitespace() || c.is_control() || ",;/@\"[]".contains(c) { '_' } else { c }
    };
    let are_names = cells.clone().all(|cell| is_name(cell));
    cells
        .filter(|_| are_names)
        .map(|cell| cell.chars().take(LONGEST_NAME).map(safe).collect())
        .collect()
}

fn read<'a>(lines: impl Iterator<Item = (String, &'a str)>, mark: char) -> Result<Table> {
    let mut rows: Vec<Row> = Vec::new();
    for (place, line) in lines {
        let cells = cells(line, mark).map_err(|error| error.at(&place))?;
        let width = cells.len();
        rows.extend((width > 0).then_some((place, cells)));
        if rows.len().max(width) > MOST_CHOICES + 1 {
            return Err(too_large());
        }
    }
    // A lone name above a table of several columns is its title.
    let is_wide = rows.last().is_some_and(|(_, it)| it.len() > 1 + usize::from(is_name(&it[0])));
    let titles = rows.iter().take_while(|(_, it)| is_wide && it.len() == 1 && is_name(&it[0]));
    let rows = &rows[titles.count()..];
    let Some((_, top)) = rows.first() else { return Err(Error::input("the table is empty")) };
    let below = || rows[1..].iter().map(|(_, cells)| &cells[0]);
    let is_indexed = top[0].is_empty() && rows.len() > 1 && is_count(below());
    let has_heading = rows.len() > 1
        && (top[0].is_empty() || is_name(&top[0]))
        && (top[1..].iter().all(|cell| is_name(cell))
            || top[0].is_empty()
                && is_count(top[1..].iter())
                && (is_indexed || below().all(|it| is_name(it))));
    let body = &rows[usize::from(has_heading)..];
    let firsts = || body.iter().map(|(_, cells)| &cells[0]);
    let skipped = usize::from(has_heading && is_indexed || firsts().all(|cell| is_name(cell)));
    let width = body[0].1.len() - skipped;
    if width == 0 {
        return Err(Error::input(format!("{} has no payoffs", body[0].0)));
    } else if body.len().max(width) > MOST_CHOICES {
        return Err(too_large());
    }
    let payoffs = |(place, cells): &Row| {
        if cells.len() != width + skipped {
            let (own, first) = (counted(cells.len() - skipped, "payoff"), &body[0].0);
            return Err(Error::input(format!(
                "the table is ragged: {place} has {own}, and {first} has {width}"
            )));
        }
        let cells = (1..).zip(cells).skip(skipped);
        cells
            .map(|(at, cell)| number(cell, mark).map_err(|e| e.at(format!("{place}, cell {at}"))))
            .collect()
    };
    let payoffs = body.iter().map(payoffs).collect::<Result<_>>()?;
    if has_heading && !(width..=width + skipped).contains(&top.len()) {
        let (place, own) = (&rows[0].0, counted(top.len().saturating_sub(skipped), "name"));
        return Err(Error::input(format!(
            "the table is ragged: {place} has {own}, for {}",
            counted(width, "column")
        )));
    }
    let columns = if has_heading { &top[top.len() - width..] } else { &[] };
    let lasts = [(body.last(), 0), (has_heading.then(|| &rows[0]), top.len() - 1)];
    for ((place, cells), at) in lasts.into_iter().filter_map(|(row, at)| Some((row?, at))) {
        if ["total", "totals", "grand total", "sum"].contains(&cells[at].to_lowercase().as_str()) {
            return Err(Error::input(format!(
                "{place}: {} looks like a sum, not a choice; remove it or rename it",
                quoted(&cells[at])
            )));
        }
    }
    Ok(Table { payoffs, names: [names(firsts().filter(|_| skipped == 1)), names(columns.iter())] })
}
