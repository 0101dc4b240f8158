//! The days of a life, and the three curves of the biorhythm.

use std::f64::consts::TAU;

use kempelen_common::sheets::counted;
use kempelen_core::scene::{Curve, Line, Page, Part, Plot, Role, Scene, Typeface};
use kempelen_core::{Value, Work};

use super::date::{Date, WEEKDAYS};
use crate::facts::named;

const CYCLES: [(&str, i64); 3] = [("physical", 23), ("emotional", 28), ("intellectual", 33)];
const CAVEAT: &str = "a pastime with no scientific basis";
/// The days that the plot shows before the date, and after it.
const SPAN: (i64, i64) = (7, 28);

#[derive(Clone)]
pub struct Life {
    pub born: Date,
    pub on: Date,
    /// In hours a day.
    pub sleep: f64,
    pub meals: f64,
}

impl Life {
    fn days(&self) -> i64 {
        self.on.julian_day() - self.born.julian_day()
    }

    fn spent(&self, hours: f64) -> i64 {
        (self.days() as f64 * hours / 24.0).round() as i64
    }

    /// A curve so many days after the date, from −100 to 100.
    fn level(&self, period: i64, later: f64) -> f64 {
        100.0 * libm::sin(TAU * ((self.days() % period) as f64 + later) / period as f64)
    }

    fn lines(&self) -> Vec<String> {
        let days = self.days();
        let row = |name: &str, days: i64, note: String| {
            let years = days as f64 / 365.2425;
            format!("{name:<8}{:>13}{years:>7.1} years{note}", counted(days, "day"))
        };
        let next = (days / 1000 + 1) * 1000;
        let mut lines = vec![
            format!("Born on a {}, {}", WEEKDAYS[self.born.weekday()], self.born),
            String::new(),
            format!("By {}:", self.on),
            row("lived", days, String::new()),
            row("slept", self.spent(self.sleep), format!(", at {} hours a day", self.sleep)),
            row("eaten", self.spent(self.meals), format!(", at {} hours a day", self.meals)),
            format!("Day {next} falls on {}.", self.born.after(next)),
            String::new(),
            format!("The biorhythm is {CAVEAT}:"),
        ];
        lines.extend(CYCLES.map(|(name, period)| {
            let (day, level) = (days % period, self.level(period, 0.0).round() + 0.0);
            format!("{name:<14}day {day:>2} of {period}{level:>+7}%")
        }));
        lines
    }
}

impl Work for Life {
    fn text(&self) -> String {
        self.lines().join("\n") + "\n"
    }

    fn values(&self) -> Vec<(String, Value)> {
        let days = [
            ("days_lived", self.days()),
            ("days_slept", self.spent(self.sleep)),
            ("days_eaten", self.spent(self.meals)),
        ];
        let levels = CYCLES.map(|(name, period)| (name, self.level(period, 0.0).round() as i64));
        named(days.into_iter().chain(levels).map(|(name, it)| (name, Value::Integer(it))))
    }

    fn scene(&self, _: usize) -> Scene {
        let mut lines: Vec<Line> =
            self.lines().into_iter().map(|it| Line::new(Role::Body, it)).collect();
        lines[0].role = Role::Heading;
        let curves = CYCLES.map(|(name, period)| {
            let days =
                (-4 * SPAN.0.min(self.days())..=4 * SPAN.1).map(|quarter| quarter as f64 / 4.0);
            Curve::new(
                format!("{name}, {period} days"),
                days.map(|day| (day, self.level(period, day))),
            )
        });
        let labels = [&format!("days after {}", self.on), "%"];
        let plot = Plot::new(format!("Biorhythm: {CAVEAT}"), labels, curves.into());
        let page = Page { typeface: Typeface::Typewriter, room: (55, 0), lines };
        Scene::new(vec![Part::Page(page), Part::Plot(plot)], Vec::new())
    }
}
