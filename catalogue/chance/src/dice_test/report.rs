//! The verdicts, as text and as a scene.

use kempelen_core::scene::{Curve, Part, Plot, Scene};
use kempelen_core::{Value, Work, figure};

use super::battery::{self, Outcome, Test};
use super::cube::{Cube, STAGES};
use super::numbers::Numbers;
use super::twelve::{self, Sums};
use crate::shared::stats::normal;
use crate::shared::{table, table_text};

pub struct Report {
    title: String,
    count: usize,
    tests: Vec<Test>,
    frequencies: Part,
    sums: Option<Sums>,
    cube: Option<Cube>,
}

fn frequencies(numbers: &Numbers) -> Part {
    let (cells, all) = (numbers.range.min(20), numbers.values.len() as f64);
    let counts = (1..).map(f64::from).zip(battery::counts(numbers, 1, cells));
    let bars = counts.map(|(x, count)| (x - 0.5, x + 0.5, 100.0 * count as f64 / all));
    let exact =
        (1..).map(f64::from).zip(numbers.shares(cells)).map(|(x, share)| (x, 100.0 * share));
    let curves = vec![Curve::bars("these numbers", bars), Curve::dots("exact", exact)];
    Part::Plot(Plot::new("Frequencies", ["part of the range", "% of numbers"], curves))
}

impl Report {
    pub fn new(numbers: &Numbers) -> Self {
        let (sums, mut tests) = (Sums::of(numbers), battery::run(numbers));
        tests.extend(Sums::tests(&sums));
        let (title, count) = (numbers.title.clone(), numbers.values.len());
        Self {
            title,
            count,
            tests,
            frequencies: frequencies(numbers),
            sums: sums.ok(),
            cube: Cube::of(numbers),
        }
    }

    /// The tests that fault the numbers. Even perfect ones fail against the normal law in the end.
    fn failures(&self) -> Vec<&'static str> {
        let fails = |test: &&Test| {
            test.key != "twelve_normal"
                && test.result.as_ref().is_ok_and(|it| it.verdict() != "passes")
        };
        self.tests.iter().filter(fails).map(|test| test.title).collect()
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let row = |Test { title, result, .. }: &Test| match result {
            Err(why) => vec![title.to_string(), String::new(), String::new(), why.to_string()],
            Ok(outcome @ Outcome { statistic, freedom, p }) => {
                let statistic = freedom.map_or(format!("z = {statistic:.2}"), |it| {
                    format!("χ²({it}) = {statistic:.1}")
                });
                let p = if *p < 1e-4 { "< 0.0001".into() } else { format!("{p:.4}") };
                vec![title.to_string(), statistic, p, outcome.verdict().into()]
            }
        };
        [["test", "statistic", "p", ""].map(String::from).into()]
            .into_iter()
            .chain(self.tests.iter().map(row))
            .collect()
    }

    fn planes(&self) -> Option<String> {
        let terms = self
            .cube
            .as_ref()?
            .planes?
            .into_iter()
            .zip(["x", "y", "z"])
            .filter(|(factor, _)| *factor != 0);
        let term = |(factor, name): (i32, &str)| {
            let size = if factor.abs() == 1 { String::new() } else { factor.abs().to_string() };
            format!(" {} {size}{name}", if factor < 0 { '−' } else { '+' })
        };
        Some(terms.map(term).collect::<String>().trim_start_matches(" + ").to_owned())
    }

    fn verdict(&self) -> String {
        match self.failures().join("; ") {
            _ if self.tests.iter().all(|test| test.result.is_err()) => {
                "There are too few numbers for any test.".into()
            }
            failures if failures.is_empty() => "No test finds fault.".into(),
            failures => format!("It is caught by: {failures}."),
        }
    }
}

impl Work for Report {
    fn text(&self) -> String {
        let mut text =
            format!("{}\n{} numbers\n\n{}\n", self.title, self.count, table_text(&self.rows()));
        if let Some(sums) = &self.sums {
            let row = |z: usize| {
                let shares =
                    [sums.beyond(z), 2.0 * twelve::exact(-(z as f64)), 2.0 * normal(-(z as f64))];
                [format!("±{z}")].into_iter().chain(shares.map(figure)).collect()
            };
            let heading = ["sums beyond", "these numbers", "exact sum of 12", "true normal"]
                .map(String::from)
                .into();
            text += &(table_text(&Vec::from_iter([heading].into_iter().chain((1..=5).map(row))))
                + "\n");
        }
        text.extend(
            self.planes()
                .map(|planes| format!("Its triples lie in parallel planes of {planes}.\n")),
        );
        text + &self.verdict() + "\n"
    }

    fn values(&self) -> Vec<(String, Value)> {
        let mut values = vec![("count".to_owned(), Value::Integer(self.count as i64))];
        for (key, outcome) in
            self.tests.iter().filter_map(|test| Some((test.key, test.result.as_ref().ok()?)))
        {
            values.extend(
                [("statistic", outcome.statistic), ("p", outcome.p)]
                    .map(|(it, value)| (format!("{key}_{it}"), Value::Number(value))),
            );
        }
        values.push(("failures".into(), Value::Integer(self.failures().len() as i64)));
        values.extend(self.planes().map(|planes| ("planes".into(), Value::Text(planes))));
        values
    }

    fn stages(&self) -> usize {
        if self.cube.is_some() { STAGES } else { 1 }
    }

    fn scene(&self, stage: usize) -> Scene {
        let cube = self.cube.as_ref().map(|cube| cube.picture(stage));
        let plot = self.sums.as_ref().map_or_else(|| self.frequencies.clone(), Sums::plot);
        Scene::new(
            [table(&self.rows())].into_iter().chain(cube).chain([plot]).collect(),
            Vec::new(),
        )
    }
}
