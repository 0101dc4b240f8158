//! The weekday of a date, with the working shown.

use kempelen_core::scene::{Line, Page, Part, Role, Scene, Typeface};
use kempelen_core::{Value, Work};

use super::date::{Date, WEEKDAYS};
use crate::facts::{count, named};

const FIRST_GREGORIAN_DAY: Date = Date { year: 1582, month: 10, day: 15 };

#[derive(Clone)]
pub struct Working(pub Date);

impl Working {
    fn answer(&self) -> String {
        format!("{} is a {}.", self.0, WEEKDAYS[self.0.weekday()])
    }

    fn steps(&self) -> Vec<String> {
        let (date, (year, month), total) = (self.0, self.0.shifted(), self.0.julian_day());
        let meanings = [
            ("days in the years", format!("[365.25 × {year}]")),
            ("less a leap day a century", format!("−[{year} / 100]")),
            ("but not in every fourth", format!("[{year} / 400]")),
            ("months of 31 days", format!("31 × ({month} − 1)")),
            ("less the short months", format!("−[0.4 × {month} + 2.3]")),
            ("the day", String::new()),
            ("days from 4713 BC", String::new()),
        ];
        let mut steps = vec![
            match date.month {
                ..3 => format!("{} counts as month {month} of {year}.", date.month_name()),
                _ => format!("{} is month {month} of {year}.", date.month_name()),
            } + " [ ] drops a fraction.\n",
        ];
        let row = |(meaning, sum): (&str, String), term: i64| {
            format!("{meaning:<27}{sum:<20}{:>9}", term.to_string().replace('-', "−"))
        };
        steps.extend(
            meanings.into_iter().zip(date.terms()).map(|(meaning, term)| row(meaning, term)),
        );
        steps.push(format!(
            "{:>56}\n{}\n",
            "─────────",
            row(("the Julian day", String::new()), total)
        ));
        let (weeks, left) = (total / 7, date.weekday());
        steps.push(format!(
            "{total} = 7 × {weeks} + {left}, and {left} + 1 makes it day {}\nof a week that begins on Monday.",
            left + 1
        ));
        if date < FIRST_GREGORIAN_DAY {
            let weekday = WEEKDAYS[(date.old_style_day() % 7) as usize];
            steps.push(format!(
                "\nThat is by our calendar, which began in October 1582.\nIn the Julian one of the time, it was a {weekday}."
            ));
        }
        steps
    }
}

impl Work for Working {
    fn text(&self) -> String {
        format!("{}\n\n{}\n", self.answer(), self.steps().join("\n"))
    }

    fn values(&self) -> Vec<(String, Value)> {
        named([
            ("date", Value::Text(self.0.iso())),
            ("weekday", Value::Text(WEEKDAYS[self.0.weekday()].into())),
            ("weekday_number", count(self.0.weekday() + 1)),
            ("julian_day", Value::Integer(self.0.julian_day())),
        ])
    }

    fn stages(&self) -> usize {
        self.steps().len()
    }

    fn scene(&self, stage: usize) -> Scene {
        let steps = self.steps();
        let heading =
            if stage + 1 == steps.len() { self.answer() } else { format!("{} is a…", self.0) };
        let mut lines = vec![Line::new(Role::Heading, heading), Line::default()];
        lines.extend(
            steps[..=stage]
                .iter()
                .flat_map(|it| it.split('\n'))
                .map(|it| Line::new(Role::Body, it)),
        );
        let room = (57, steps.join("\n").lines().count() + 2);
        Scene::new(
            vec![Part::Page(Page { typeface: Typeface::Typewriter, room, lines })],
            Vec::new(),
        )
    }
}
