//! Dates as people write them. Every reading is tried, and if several fit, the person is asked.

use kempelen_core::{Error, Result, quoted};

use super::date::{Date, MONTHS, WEEKDAYS};

/// A leap year, in which any day of a month that has no year exists.
const ANY_YEAR: i64 = 2000;

/// The places of the year, the month and the day.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Order([usize; 3]);

impl Order {
    pub const NAMES: [&str; 3] = ["dmy", "mdy", "ymd"];

    pub fn named(name: &str) -> Self {
        Self(['y', 'm', 'd'].map(|field| name.find(field).unwrap_or(0)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    /// A number, with how many digits it was written.
    Number(i64, usize),
    Month(i64),
}

/// A day, and whether it was given a year.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Day {
    pub date: Date,
    pub has_year: bool,
}

/// A word of at least three letters that begins one of the `names`, by that name's number from 1.
fn abbreviated(word: &str, names: &[&str]) -> Option<i64> {
    let fits = |name: &&str| word.len() >= 3 && name.to_lowercase().starts_with(word);
    names.iter().position(fits).map(|index| index as i64 + 1)
}

/// `None` if anything in `text` is no part of a date.
fn fields(text: &str) -> Option<Vec<Field>> {
    let text = text.to_lowercase();
    // A spreadsheet may add the time of day.
    let text = text.find(':').map_or(&text[..], |colon| {
        text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['t', ' '])
    });
    let words = text.split(|c: char| c.is_whitespace() || "-–/.,".contains(c));
    let is_filler =
        |word: &str| ["", "of", "the"].contains(&word) || abbreviated(word, &WEEKDAYS).is_some();
    let field = |word: &str| {
        let digits =
            ["st", "nd", "rd", "th"].iter().find_map(|it| word.strip_suffix(it)).unwrap_or(word);
        let number = digits.parse().ok().filter(|_| digits.len() <= 4);
        number
            .map(|it| Field::Number(it, digits.len()))
            .or_else(|| abbreviated(word, &MONTHS).map(Field::Month))
    };
    words.filter(|word| !is_filler(word)).map(field).collect()
}

/// Whether `text` has the form of a day, with or without a year.
pub fn looks_like_day(text: &str) -> bool {
    fields(text).is_some_and(|fields| (2..=3).contains(&fields.len()))
}

/// The day that the fields mean in one order, and whether its century was left out.
fn reading(fields: &[Field], Order([year, month, day]): Order) -> Option<(Date, bool)> {
    let (year, month, day) = match *fields {
        [first, second] if month < day => (Field::Number(ANY_YEAR, 4), first, second),
        [first, second] => (Field::Number(ANY_YEAR, 4), second, first),
        [_, _, _] => (fields[year], fields[month], fields[day]),
        _ => return None,
    };
    let (
        Field::Number(year, digits),
        Field::Number(month, ..=2) | Field::Month(month),
        Field::Number(day, ..=2),
    ) = (year, month, day)
    else {
        return None;
    };
    Some((Date::new(if digits <= 2 { ANY_YEAR + year } else { year }, month, day)?, digits <= 2))
}

/// Reads a day whose year may be left out. `order` settles what the text itself does not.
pub fn day(text: &str, order: Option<Order>) -> Result<Day> {
    let shown = quoted(text.trim());
    let fields =
        fields(text).filter(|fields| (2..=3).contains(&fields.len())).ok_or_else(|| {
            Error::input(format!("{shown} is not a date; write it as 2005-04-03 or 3 April 2005"))
        })?;
    let has_year = fields.len() == 3;
    let is_plain = matches!(fields[0], Field::Number(_, 3..))
        || fields.iter().any(|it| matches!(it, Field::Month(_)));
    let orders = Order::NAMES
        .map(Order::named)
        .into_iter()
        .filter(|it| is_plain || order.is_none_or(|order| order == *it));
    let mut readings: Vec<_> = orders.filter_map(|order| reading(&fields, order)).collect();
    readings.dedup();
    let name = |&(date, lacks_century): &(Date, bool)| match (has_year, lacks_century) {
        (false, _) => format!("{} {}", date.day, date.month_name()),
        (_, true) => format!("{} {} '{:02}", date.day, date.month_name(), date.year % 100),
        _ => date.to_string(),
    };
    let question = match readings[..] {
        [(date, false)] => return Ok(Day { date, has_year }),
        [] => return Err(Error::input(format!("there is no such day as {shown}"))),
        [(date, true)] => format!("{} or {date}", Date { year: date.year - 100, ..date }),
        _ => readings.iter().map(name).collect::<Vec<_>>().join(" or "),
    };
    let remedy = match readings.iter().any(|(_, lacks_century)| *lacks_century) {
        true => format!("Write the whole year first, as in {}", readings[0].0.iso()),
        false => "Name the month, or give order=dmy or order=mdy".into(),
    };
    Err(Error::input(format!("does {shown} mean {question}? {remedy}")))
}

/// Reads a whole date.
pub fn date(text: &str, order: Option<Order>) -> Result<Date> {
    if fields(text).is_some_and(|fields| fields.len() == 2) {
        return Err(Error::input(format!("{} needs a day, a month and a year", quoted(text))));
    }
    day(text, order).map(|day| day.date)
}
