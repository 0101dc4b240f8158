//! Weekdays, a year to print, and the days of a life.

mod date;
mod life;
mod marks;
mod reading;
mod weekday;
mod year;

use date::{Date, MOST_YEAR};
use kempelen_core::ParamKind::{Choice, Document, Integer, Number, Text};
use kempelen_core::{Error, Maker, Param, Result, Rng, Values, Work};
use kempelen_session::{Build, Entry, files};
use marks::Mark;
use reading::Order;

const SAMPLE: &str = "\
# A day with no year comes every year.
1 January, New Year's Day
23 January, Kempelen's birthday
14 March, Pi Day
31 October, Halloween
";

pub fn entry() -> Entry {
    let hours = |name, help| Param::new(name, Number(0.0, 24.0), help);
    Entry {
        name: "calendar",
        family: crate::FAMILY,
        summary: "A year to print with your own dates, the weekday of any date, and your days counted",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("date", Text, "a date such as 1848-03-15, for its weekday"),
            Param::new(
                "born",
                Text,
                "a date of birth, for the days from then to that date, or to today",
            ),
            Param::new("year", Integer(1, MOST_YEAR), "the year to print, if not this one"),
            Param::new("marks", Text, "your dates, joined by +, as 15 March Anna's birthday"),
            Param::new("file", Document(SAMPLE), "your dates, one on each line"),
            Param::new("title", Text, "a heading for the year"),
            Param::new("week", Choice(&["monday", "sunday"]), "the day that begins a week")
                .or("monday"),
            Param::new("order", Choice(&Order::NAMES), "how to read a date such as 03/04/2005"),
            hours("sleep", "the hours slept in a day").or(8),
            hours("meals", "the hours spent eating in a day").or(1.5),
        ],
        build: Build::Maker(build),
    }
}

/// Nothing in a calendar is left to chance, so the work is its own maker.
struct Made<W>(W);

impl<W: Work + Clone + 'static> Maker for Made<W> {
    fn make(&self, _: &mut Rng, _: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        Ok(Box::new(self.0.clone()))
    }
}

fn build(values: &Values) -> Result<Box<dyn Maker>> {
    let order = values.optional::<String>("order").map(|name| Order::named(&name));
    let [date, born] = ["date", "born"].map(|name| {
        let read = |text: String| reading::date(&text, order).map_err(|error| error.at(name));
        values.optional(name).map(read).transpose()
    });
    let (date, born) = (date?, born?);
    let typed = values.optional::<String>("marks").map(|text| {
        let marks = text.split('+').map(|item| marks::mark(item, order));
        marks.collect::<Result<Vec<_>>>().map_err(|error| error.at("marks"))
    });
    let listed = files::document(values, "file", |text| marks::list(text, order))?;
    let (year, has_marks) = (values.optional("year"), typed.is_some() || listed.is_some());
    match (date, born) {
        _ if year.is_some() || has_marks => {}
        (_, Some(born)) => {
            let (sleep, meals) = (values.get("sleep"), values.get("meals"));
            let on = date.unwrap_or_else(Date::today);
            if born > on {
                return Err(Error::input(format!("born is {born}, which is after {on}")));
            } else if sleep + meals > 24.0 {
                return Err(Error::input("sleep and meals take more than 24 hours"));
            }
            return Ok(Box::new(Made(life::Life { born, on, sleep, meals })));
        }
        (Some(date), None) => return Ok(Box::new(Made(weekday::Working(date)))),
        (None, None) => {}
    }
    let mut marks: Vec<Mark> = typed.transpose()?.into_iter().chain(listed).flatten().collect();
    marks.extend(born.map(|day| Mark::yearly(day, "Birthday")));
    marks.extend(date.map(|day| Mark::since(day, "")));
    let year = year.unwrap_or_else(|| date.unwrap_or_else(Date::today).year);
    let begins_on_sunday = values.get::<String>("week") == "sunday";
    Ok(Box::new(Made(year::Year::new(year, values.optional("title"), begins_on_sunday, &marks))))
}
