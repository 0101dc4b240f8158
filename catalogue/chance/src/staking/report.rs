//! The results as a table and as plots.

use kempelen_core::scene::{Curve, Part, Plot, Scene};
use kempelen_core::{Value, Work};

use super::crowd::Record;
use super::systems::{System, Table};
use crate::shared::{percent, table, table_text};

const POINTS: usize = 200;
const DOTS: usize = 10;

pub struct Report {
    pub table: Table,
    pub players: u64,
    /// For each system, the crowd's record and any exact one.
    pub records: Vec<(System, Record, Option<Record>)>,
}

type Figure = fn(&Record) -> f64;
/// Each figure's name for programs and for people.
const FIGURES: [(&str, &str, Figure); 4] = [
    ("ruined", "% ruined", |record| record.ruined.iter().sum()),
    ("ahead", "% ahead", |record| record.ahead),
    ("spins", "spins", |record| record.playing[1..].iter().sum()),
    ("edge", "% of stakes lost", |record| record.lost / record.staked),
];

impl Report {
    /// A figure's exact value. Whatever the stakes, each loses the house's edge on average.
    fn exact(&self, key: &str, figure: Figure, record: Option<&Record>) -> Option<f64> {
        if key == "edge" { Some(self.table.wheel.edge()) } else { record.map(figure) }
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let heading = ["crowd (exact)"]
            .into_iter()
            .chain(FIGURES.map(|(_, title, _)| title))
            .map(String::from)
            .collect();
        let row = |(system, simulated, exact): &(System, Record, Option<Record>)| {
            let cells = FIGURES.map(|(key, _, figure)| {
                let words = |value: f64| match key {
                    "spins" => format!("{value:.0}"),
                    "edge" => format!("{:.2}", 100.0 * value),
                    _ => format!("{:.1}", 100.0 * value),
                };
                let exact = self.exact(key, figure, exact.as_ref());
                words(figure(simulated))
                    + &exact.map_or(String::new(), |it| format!(" ({})", words(it)))
            });
            [system.title().to_owned()].into_iter().chain(cells).collect()
        };
        [heading].into_iter().chain(self.records.iter().map(row)).collect()
    }

    /// A curve for each system, in percent by spins, with dots for the exact values.
    fn plot(&self, title: &str, y_label: &str, series: fn(&Record) -> Vec<f64>) -> Part {
        let points = |record: &Record, most: usize| {
            let (series, last) = (series(record), self.table.spins as usize);
            let spins = (0..=most.min(last)).map(|at| at * last / most.min(last));
            spins.map(|spin| (spin as f64, 100.0 * series[spin])).collect::<Vec<_>>()
        };
        let lines = self
            .records
            .iter()
            .map(|(system, record, _)| Curve::new(system.title(), points(record, POINTS)));
        let exact = self
            .records
            .iter()
            .flat_map(|(.., exact)| exact)
            .flat_map(|record| points(record, DOTS));
        let curves =
            lines.chain([Curve::dots("exact", exact)]).filter(|curve| !curve.points.is_empty());
        Part::Plot(Plot::new(title, ["spins", y_label], curves.collect()))
    }

    /// How many leave in each twentieth of the evening, before the table closes.
    fn times(&self) -> Part {
        let (last, parts) = (self.table.spins as usize, (self.table.spins as usize).min(20));
        let curve = |(system, record, _): &(System, Record, _)| {
            let playing = |part: usize| record.playing[(part * last / parts + 1).min(last)];
            let share = |part: usize| {
                (((part + 1) * last / parts) as f64, 100.0 * (playing(part) - playing(part + 1)))
            };
            Curve::new(system.title(), (0..parts).map(share))
        };
        let (labels, curves) =
            (["spins played", "% who leave then"], self.records.iter().map(curve));
        Part::Plot(Plot::new(
            "Time at the table, of those who leave early",
            labels,
            curves.collect(),
        ))
    }

    fn evening(&self) -> Part {
        let curve = |(system, record, _): &(System, Record, _)| {
            let path = (0..)
                .map(f64::from)
                .zip([self.table.bankroll as f64].into_iter().chain(record.path.iter().copied()));
            let points: Vec<_> =
                path.map(|(spin, bankroll)| (spin, bankroll * self.table.stake as f64)).collect();
            let thinned =
                points.iter().step_by(points.len().div_ceil(10 * POINTS)).chain(points.last());
            Curve::new(system.title(), thinned.copied())
        };
        Part::Plot(Plot::new(
            "One gambler, with the same spins",
            ["spins", "chips"],
            self.records.iter().map(curve).collect(),
        ))
    }
}

impl Work for Report {
    fn text(&self) -> String {
        let (players, spins, edge) =
            (self.players, self.table.spins, percent(self.table.wheel.edge()));
        format!(
            "{}\nEach system had {players} gamblers, and up to {spins} spins.\nA system moves the losses about, but the house keeps {edge} of the stakes.\n",
            table_text(&self.rows())
        )
    }

    fn values(&self) -> Vec<(String, Value)> {
        let mut values = Vec::new();
        for (system, simulated, exact) in &self.records {
            for (key, _, figure) in FIGURES {
                let name = format!("{}_{key}", system.key());
                let exact = self
                    .exact(key, figure, exact.as_ref())
                    .map(|value| (format!("{name}_exact"), Value::Number(value)));
                values.extend([(name, Value::Number(figure(simulated)))].into_iter().chain(exact));
            }
        }
        values
    }

    fn scene(&self, _: usize) -> Scene {
        let ruin = |record: &Record| {
            let sums = record.ruined.iter().scan(0.0, |sum, share| {
                *sum += share;
                Some(*sum)
            });
            sums.collect()
        };
        Scene::new(
            vec![
                table(&self.rows()),
                self.plot("Ruin", "% ruined", ruin),
                self.times(),
                self.evening(),
            ],
            Vec::new(),
        )
    }
}
