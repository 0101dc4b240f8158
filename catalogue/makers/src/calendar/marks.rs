//! The user's own dates.

use kempelen_core::{Error, Result, quoted};
use kempelen_session::files::csv;

use super::date::Date;
use super::reading::{self, Day, Order};
use crate::prose::tidy;

const MOST_MARKS: usize = 10_000;
/// No date takes more words than "Friday, the 3rd of April 2005 10:00".
const MOST_WORDS: usize = 7;

pub struct Mark {
    day: Day,
    pub name: String,
}

impl Mark {
    pub fn since(date: Date, name: &str) -> Self {
        Self { day: Day { date, has_year: true }, name: name.into() }
    }

    pub fn yearly(date: Date, name: &str) -> Self {
        Self { day: Day { date, has_year: false }, name: name.into() }
    }

    /// Its day in `year`, and for an anniversary how many years have passed. In a common year a leap day is kept on the 28th.
    pub fn in_year(&self, year: i64) -> Option<(Date, i64)> {
        let Day { date, has_year } = self.day;
        let passed = if has_year { year - date.year } else { 0 };
        let kept =
            Date::new(year, date.month, date.day).or(Date::new(year, date.month, date.day - 1))?;
        (passed >= 0).then_some((kept, passed))
    }
}

fn named(date: &str, name: &str, order: Option<Order>) -> Result<Mark> {
    Ok(Mark { day: reading::day(date, order)?, name: tidy(name) })
}

/// Where the longest date that begins a text ends, counted in its words.
fn words_of_date(words: &[&str]) -> Option<usize> {
    let most = words.len().min(MOST_WORDS);
    let is_date = |length: &usize| reading::looks_like_day(&words[..*length].join(" "));
    // A word such as "the" or "Sunday" after a date belongs to its name.
    let adds = |length: &usize| {
        let last = words[length - 1];
        last.contains(|c: char| c.is_ascii_digit()) || !is_date(&(length - 1))
    };
    (1..=most).rev().filter(is_date).find(adds)
}

/// A date, and then its name.
pub fn mark(text: &str, order: Option<Order>) -> Result<Mark> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let length = words_of_date(&words).ok_or_else(|| {
        Error::input(format!(
            "{} does not begin with a date, such as 15 March",
            quoted(text.trim())
        ))
    })?;
    named(&words[..length].join(" "), &words[length..].join(" "), order)
}

fn begins_with_year(text: &str) -> bool {
    text.split(' ').next().is_some_and(|word| word.len() == 4 && word.parse::<u16>().is_ok())
}

/// A line of a list or of a spreadsheet, whose date may be in any column.
fn row(cells: &[String], order: Option<Order>) -> Result<Mark> {
    match cells.iter().position(|cell| reading::looks_like_day(cell)) {
        Some(at) if at > 0 => {
            named(&cells[at], &[&cells[..at], &cells[at + 1..]].concat().join(" "), order)
        }
        // "March 15, 2005" has been cut at its comma, but "15 March, 10 years wed" has no year.
        Some(_) if cells.len() > 1 && !begins_with_year(&cells[1]) => {
            named(&cells[0], &cells[1..].join(", "), order)
        }
        _ => mark(&cells.join(", "), order),
    }
}

/// Names may hold any of the marks that part cells, so each line takes the first that sets a date apart.
fn cells(line: &str) -> Result<Vec<String>> {
    for separator in ['\t', ';', ','] {
        let mut cells = csv::cells(line, separator)?;
        cells.retain(|cell| !cell.is_empty());
        if cells.is_empty()
            || cells.len() > 1 && cells.iter().any(|cell| reading::looks_like_day(cell))
        {
            return Ok(cells);
        }
    }
    Ok(vec![tidy(line.trim_matches([';', ',']))])
}

/// Lines above the first date are taken for titles, unless they begin with a digit.
pub fn list(text: &str, order: Option<Order>) -> Result<Vec<Mark>> {
    let mut marks = Vec::new();
    for (place, line) in csv::lines(text).0 {
        let at = |error: Error| error.at(format!("line {place}"));
        let cells = cells(line).map_err(at)?;
        let is_dated =
            |cell: &String| words_of_date(&cell.split_whitespace().collect::<Vec<_>>()).is_some();
        let Some(first) = cells.first() else { continue };
        if marks.is_empty()
            && !first.starts_with(|c: char| c.is_ascii_digit())
            && !cells.iter().any(is_dated)
        {
            continue;
        } else if marks.len() == MOST_MARKS {
            return Err(at(Error::input(format!("there may be at most {MOST_MARKS} dates"))));
        }
        marks.push(row(&cells, order).map_err(at)?);
    }
    if marks.is_empty() {
        Err(Error::input("it has no line with a date, such as 15 March"))
    } else {
        Ok(marks)
    }
}
