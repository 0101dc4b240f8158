//! A year on one sheet.

use kempelen_common::Sketch;
use kempelen_core::scene::{Align, Ink, Line, Page, Part, Point, Role, Scene, Typeface};
use kempelen_core::{Value, Work};

use super::date::{Date, MONTHS, WEEKDAYS, days_in};
use super::marks::Mark;
use crate::facts::{count, named};
use crate::inks::{BLUE, FAINT, PAPER, RED, RULE};
use crate::prose::wrap;

/// A4, in millimetres.
const SHEET: Point = (210.0, 297.0);
const MARGIN: f64 = 14.0;
const DAY: f64 = 7.9;
/// The names that fit beneath the months, in three columns. Others go on further pages.
const MOST_NAMES: usize = 30;
const LONGEST_NAME: usize = 27;
const LIST_PAGE: (usize, usize) = (72, 40);

#[derive(Clone)]
pub struct Year {
    year: i64,
    title: Option<String>,
    /// The weekday of the first column.
    first: usize,
    marks: Vec<(Date, String)>,
}

impl Year {
    pub fn new(year: i64, title: Option<String>, begins_on_sunday: bool, marks: &[Mark]) -> Self {
        let place = |mark: &Mark| {
            let (date, passed) = mark.in_year(year)?;
            let since = if passed > 0 { format!(" ({})", year - passed) } else { String::new() };
            Some((date, format!("{}{since}", mark.name).trim().to_owned()))
        };
        let mut marks: Vec<_> = marks.iter().filter_map(place).collect();
        marks.sort_by_key(|(date, _)| *date);
        Self { year, title, first: if begins_on_sunday { 6 } else { 0 }, marks }
    }

    /// A month's days, each with its row and its column.
    fn days(&self, month: i64) -> impl Iterator<Item = (Date, usize, usize)> {
        let first = Date { year: self.year, month, day: 1 };
        let blanks = (first.weekday() + 7 - self.first) % 7;
        let places = (1..=days_in(self.year, month)).zip(blanks..);
        places.map(move |(day, place)| (Date { day, ..first }, place / 7, place % 7))
    }

    fn is_marked(&self, date: Date) -> bool {
        self.marks.binary_search_by_key(&date, |(date, _)| *date).is_ok()
    }

    fn initials(&self) -> impl Iterator<Item = &'static str> {
        WEEKDAYS.iter().cycle().skip(self.first).take(7).map(|name| &name[..2])
    }

    fn month_text(&self, month: i64) -> Vec<String> {
        let mut weeks = vec![vec!["   ".to_owned(); 7]; 6];
        for (date, row, column) in self.days(month) {
            weeks[row][column] =
                format!("{:>2}{}", date.day, if self.is_marked(date) { '*' } else { ' ' });
        }
        let initials = self.initials().map(|it| format!("{it} ")).collect();
        let heading = [format!("{:^21}", MONTHS[month as usize - 1]), initials];
        heading.into_iter().chain(weeks.iter().map(|week| week.concat())).collect()
    }

    fn list(&self) -> impl Iterator<Item = String> {
        self.marks.iter().map(|(date, name)| {
            let (weekday, month) = (&WEEKDAYS[date.weekday()][..3], &date.month_name()[..3]);
            format!("{weekday} {:>2} {month}  {name}", date.day).trim_end().to_owned()
        })
    }

    fn draw_month(&self, sketch: &mut Sketch, month: i64, (left, top): Point, pitch: f64) {
        let x = |column: usize| left + (column as f64 + 0.5) * DAY;
        sketch.lettering((x(3), top), 4.8, MONTHS[month as usize - 1], Ink::SOOT);
        sketch.line([(left, top + 4.0), (left + 7.0 * DAY, top + 4.0)], 0.25, RULE);
        for (column, initials) in self.initials().enumerate() {
            sketch.print((x(column), top + 7.3), Align::Middle, 2.8, initials, FAINT);
        }
        for (date, row, column) in self.days(month) {
            let at = (x(column), top + 7.3 + (row + 1) as f64 * pitch);
            if self.is_marked(date) {
                sketch.disc(at, (0.52 * pitch).min(3.5), BLUE);
                sketch.lettering(at, 3.4, date.day, PAPER);
            } else {
                let ink = if date.weekday() == 6 { RED } else { Ink::SOOT };
                sketch.print(at, Align::Middle, 3.7, date.day, ink);
            }
        }
    }

    fn sheet(&self) -> Part {
        let (mut sketch, middle) = (Sketch::default(), SHEET.0 / 2.0);
        sketch.lettering((middle, 19.0), 15.0, self.year, RED);
        if let Some(title) = &self.title {
            let height = (300.0 / title.chars().count() as f64).min(5.5);
            sketch.print((middle, 30.5), Align::Middle, height, title, FAINT);
        }
        let names = self.marks.iter().take(MOST_NAMES);
        let (rows, top) = (names.len().div_ceil(3), if self.title.is_some() { 42.0 } else { 38.0 });
        let foot = SHEET.1 - 6.0 - rows as f64 * 4.6 - if rows > 0 { 4.0 } else { 0.0 };
        let (height, across) = ((foot - top) / 4.0, (SHEET.0 - 2.0 * MARGIN - 7.0 * DAY) / 2.0);
        for month in 0..12 {
            let corner = (MARGIN + (month % 3) as f64 * across, top + (month / 3) as f64 * height);
            self.draw_month(&mut sketch, month + 1, corner, (height - 15.5) / 6.0);
        }
        for (index, (date, name)) in names.enumerate() {
            let (x, y) =
                (MARGIN + (index / rows) as f64 * across, foot + (index % rows) as f64 * 4.6);
            sketch.print(
                (x + 11.0, y),
                Align::End,
                3.1,
                format!("{} {}", date.day, &date.month_name()[..3]),
                BLUE,
            );
            let more = if name.chars().count() > LONGEST_NAME { "…" } else { "" };
            let name = name.chars().take(LONGEST_NAME).collect::<String>() + more;
            sketch.print((x + 13.0, y), Align::Start, 3.1, name, Ink::SOOT);
        }
        sketch.on(PAPER, SHEET, format!("The calendar of {}", self.year))
    }
}

impl Work for Year {
    fn text(&self) -> String {
        let mut lines = vec![format!("{:^69}", self.year)];
        lines.extend(self.title.iter().map(|title| format!("{title:^69}")));
        for first in [1, 4, 7, 10] {
            let months = [0, 1, 2].map(|later| self.month_text(first + later));
            lines.push(String::new());
            lines.extend((0..8).map(|row| months.each_ref().map(|it| &it[row][..]).join("   ")));
            lines.pop_if(|week| week.trim().is_empty());
        }
        lines.extend((!self.marks.is_empty()).then(String::new).into_iter().chain(self.list()));
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    fn values(&self) -> Vec<(String, Value)> {
        named([
            ("year", Value::Integer(self.year)),
            ("days", Value::Integer((1..=12).map(|month| days_in(self.year, month)).sum())),
            ("marked", count(self.marks.len())),
        ])
    }

    fn scene(&self, _: usize) -> Scene {
        Scene::new(vec![self.sheet()], Vec::new())
    }

    /// Where the sheet cannot hold every name whole, the full list follows it.
    fn pages(&self) -> Box<dyn Iterator<Item = Part> + '_> {
        let is_cut = self.marks.len() > MOST_NAMES
            || self.marks.iter().any(|it| it.1.chars().count() > LONGEST_NAME);
        let wrapped = |text: String| {
            let lines = wrap(&text, LIST_PAGE.0).into_iter();
            lines.map(|part| Line::new(Role::Body, &text[part])).collect::<Vec<_>>()
        };
        let lines: Vec<Line> = self.list().filter(|_| is_cut).flat_map(wrapped).collect();
        let page = |lines: &[Line]| {
            Part::Page(Page {
                typeface: Typeface::Typewriter,
                room: LIST_PAGE,
                lines: lines.into(),
            })
        };
        let list: Vec<Part> = lines.chunks(LIST_PAGE.1).map(page).collect();
        Box::new([self.sheet()].into_iter().chain(list))
    }
}
