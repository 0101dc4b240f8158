//! CSV: written as RFC 4180 has it, and read as spreadsheets save it.

use kempelen_core::{Error, Result, quoted};

use super::is_aside;

const MOST_CELLS: usize = 100_000;
/// The lines by which it is told what parts the cells.
const SAMPLED_LINES: usize = 1000;
const LARGEST: f64 = 1e15;

/// Text as one field. A spreadsheet would take some beginnings for a formula, so those get a `'` first.
pub fn field(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// The lines that are no comments, each with its number, and what parts their cells. That is the first of tab, semicolon and
/// comma that most of them have outside quotes; or else that any has; or else a space.
pub fn lines(text: &str) -> (impl Iterator<Item = (usize, &str)>, char) {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_aside(line));
    let sample = lines
        .clone()
        .map(|(_, line)| line)
        .filter(|line| !line.trim().is_empty())
        .take(SAMPLED_LINES);
    let count = |mark: char| {
        let has = |line: &&str| line.trim().split('"').step_by(2).any(|bare| bare.contains(mark));
        (mark, sample.clone().filter(has).count())
    };
    let counts = ['\t', ';', ','].map(count);
    let above = |least: usize| counts.iter().find(|it| it.1 > least).map(|it| it.0);
    let mark = above(sample.clone().count() / 2).or_else(|| above(0)).unwrap_or(' ');
    (lines, mark)
}

/// A line's cells, trimmed, and without empty ones at the end.
pub fn cells(line: &str, mark: char) -> Result<Vec<String>> {
    let (mut cells, mut is_quoted, mut last) = (vec![String::new()], false, mark);
    for character in line.chars() {
        let is_doubled = character == '"' && !is_quoted && last == '"';
        (is_quoted, last) = (is_quoted ^ (character == '"'), character);
        match character {
            '"' if !is_doubled => {}
            _ if character == mark && !is_quoted => cells.push(String::new()),
            _ => cells.last_mut().into_iter().for_each(|cell| cell.push(character)),
        }
        if cells.len() > MOST_CELLS {
            return Err(Error::input(format!("a line may have at most {MOST_CELLS} cells")));
        }
    }
    cells.iter_mut().for_each(|cell| *cell = cell.trim().to_owned());
    cells.retain(|cell| mark != ' ' || !cell.is_empty());
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    if is_quoted { Err(Error::input("a quotation mark is not closed")) } else { Ok(cells) }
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
pub fn number(cell: &str, mark: char) -> Result<f64> {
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
        Some(value) if value.abs() <= LARGEST => Ok(value),
        Some(_) => {
            Err(Error::input(format!("{} is not a number within ±{LARGEST:e}", quoted(cell))))
        }
        None if cell.is_empty() => Err(Error::input("the cell is empty")),
        None => Err(Error::input(format!("{} is not a number", quoted(cell)))),
    }
}
