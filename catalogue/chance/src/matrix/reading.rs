//! Tables as people type them, and as spreadsheets save them.

use kempelen_core::{Error, Result, quoted};
use kempelen_session::files;

use super::table::Table;
use crate::shared::counted;

const MOST_CHOICES: usize = 1000;
const LARGEST_PAYOFF: f64 = 1e15;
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

/// Cells are parted by tabs, semicolons, commas or spaces: the first of those that the file has outside quotes.
pub fn csv(text: &str) -> Result<Table> {
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !files::is_comment(line) && !line.to_lowercase().starts_with("sep="));
    let has = |mark: char| {
        lines
            .clone()
            .any(|(_, line)| line.trim().split('"').step_by(2).any(|bare| bare.contains(mark)))
    };
    let mark = ['\t', ';', ','].into_iter().find(|&mark| has(mark)).unwrap_or(' ');
    read(lines.map(|(number, line)| (format!("line {number}"), line)), mark)
}

/// A line's cells as RFC 4180 has them, trimmed, and without empty ones at the end.
fn cells(line: &str, mark: char) -> Result<Vec<String>> {
    let (mut cells, mut is_quoted) = (vec![String::new()], false);
    for character in line.chars() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if character == mark && !is_quoted => cells.push(String::new()),
            _ => cells.last_mut().into_iter().for_each(|cell| cell.push(character)),
        }
        if cells.len() > 100 * MOST_CHOICES {
            return Err(too_large());
        }
    }
    cells.iter_mut().for_each(|cell| *cell = cell.trim().to_owned());
    cells.retain(|cell| mark != ' ' || !cell.is_empty());
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    if is_quoted { Err(Error::input("a quotation mark is not closed")) } else { Ok(cells) }
}

fn too_large() -> Error {
    Error::input(format!("a table may have at most {MOST_CHOICES} rows and {MOST_CHOICES} columns"))
}

/// Where a number has both a point and a comma, the earlier of them can only part its thousands.
fn ungrouped(text: String) -> String {
    let Some((point, comma)) = text.rfind('.').zip(text.rfind(',')) else { return text };
    let (units, decimals) = (&text[..point.max(comma)], &text[point.max(comma) + 1..]);
    let groups = || units.split(if point < comma { '.' } else { ',' });
    let is_grouped = groups().skip(1).all(|group| group.len() == 3);
    if is_grouped { format!("{}.{decimals}", groups().collect::<String>()) } else { text }
}

/// A decimal or a fraction. A comma is a decimal point where it does not part the cells.
fn number(cell: &str, mark: char) -> Result<f64> {
    let text = ungrouped(cell.replace('−', "-"));
    let may_group = text.split_once(',').is_some_and(|(units, rest)| {
        rest.len() == 3 && mark != ';' && !units.trim_start_matches('-').starts_with('0')
    });
    if may_group {
        return Err(Error::input(format!(
            "{} could be thousands or decimals; write it without a comma",
            quoted(cell)
        )));
    }
    let text = text.replace(',', ".");
    let (above, below) = text.split_once('/').unwrap_or((&text, "1"));
    let value = above.trim().parse::<f64>().ok().zip(below.trim().parse::<f64>().ok());
    match value.map(|(above, below)| above / below + 0.0) {
        Some(value) if value.abs() <= LARGEST_PAYOFF => Ok(value),
        Some(_) => Err(Error::input(format!(
            "{} is not a number within ±{LARGEST_PAYOFF:e}",
            quoted(cell)
        ))),
        None if cell.is_empty() => Err(Error::input("the cell is empty")),
        None => Err(Error::input(format!("{} is not a number", quoted(cell)))),
    }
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
        rows.extend((!cells.is_empty()).then_some((place, cells)));
        if rows.len() > MOST_CHOICES + 1 {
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
