//! The results, as a table and as pictures.

use kempelen_common::sheets::{table, table_text};
use kempelen_core::scene::{Curve, Ink, Part, Plot, Raster, Scene};
use kempelen_core::{Value, Work};

use super::exact::{SMALL, riffle_bias};
use super::methods::{Method, Plan};

const BIAS: &str = "Bias is the distance from a fair shuffle: 0 is fair, and 1 the worst.";
/// The colours of a map, from never to twice a fair share.
const SHADES: usize = 33;

pub struct Figures {
    /// The random numbers that a shuffle takes.
    pub cost: Option<f64>,
    /// The cards that end where they began.
    pub in_place: Option<f64>,
    /// The chance that they all do.
    pub in_order: Option<f64>,
    /// The total variation distance from a fair shuffle.
    pub bias: Option<f64>,
}

impl Figures {
    fn named(&self) -> [(&'static str, Option<f64>); 4] {
        [
            ("cost", self.cost),
            ("in_place", self.in_place),
            ("in_order", self.in_order),
            ("bias", self.bias),
        ]
    }
}

pub struct Trial {
    pub method: Method,
    pub seen: Figures,
    pub exact: Figures,
    /// For each card, how often it came to each place.
    pub places: Vec<f64>,
}

pub struct Report {
    pub plan: Plan,
    pub count: u64,
    pub trials: Vec<Trial>,
}

impl Report {
    fn rows(&self) -> Vec<Vec<String>> {
        let shown = |column: &usize| *column != 2 || self.plan.cards <= SMALL;
        let heads = ["random numbers", "cards unmoved", "still in order", "bias"];
        let heading =
            ["trials (exact)"].into_iter().chain((0..4).filter(shown).map(|column| heads[column]));
        let row = |trial: &Trial| {
            let cell = |column: usize| {
                let digits = [1, 3, 4, 4][column];
                match (trial.seen.named()[column].1, trial.exact.named()[column].1) {
                    (Some(seen), Some(exact)) => format!("{seen:.digits$} ({exact:.digits$})"),
                    (_, Some(exact)) => format!("({exact:.digits$})"),
                    _ => "unknown".into(),
                }
            };
            [trial.method.title(&self.plan)]
                .into_iter()
                .chain((0..4).filter(shown).map(cell))
                .collect()
        };
        [heading.map(String::from).collect()]
            .into_iter()
            .chain(self.trials.iter().map(row))
            .collect()
    }

    /// A map for each method, side by side: a row for each card, and a column for each place.
    fn maps(&self) -> Part {
        let cards = self.plan.cards;
        let (zoom, gap) = (52_usize.div_ceil(cards), 3);
        let (side, mut dots) = (cards * zoom, Vec::new());
        let columns = self.trials.len() * (side + gap) + gap;
        dots.resize(gap * columns, 0);
        for card in (0..side).map(|row| row / zoom) {
            for trial in &self.trials {
                let shade = |column: usize| {
                    (trial.places[card * cards + column / zoom] * cards as f64 / 2.0).min(1.0)
                };
                dots.extend([0; 3].into_iter().chain(
                    (0..side).map(|column| 1 + (shade(column) * (SHADES - 1) as f64).round() as u8),
                ));
            }
            dots.extend([0; 3]);
        }
        dots.resize(dots.len() + gap * columns, 0);
        let ink = |shade: usize| match 2.0 * shade as f64 / (SHADES - 1) as f64 {
            share if share < 1.0 => Ink([20, 90, 190]).towards(Ink::CHALK, share),
            share => Ink::CHALK.towards(Ink([215, 85, 0]), share - 1.0),
        };
        let palette = [Ink::SLATE].into_iter().chain((0..SHADES).map(ink)).collect();
        Part::Raster(Raster {
            description: "Where each card goes, by each method".into(),
            columns,
            palette,
            dots,
        })
    }
}

impl Work for Report {
    fn text(&self) -> String {
        format!(
            "{}\nEach method shuffled {} cards {} times.\n{BIAS}\n",
            table_text(&self.rows()),
            self.plan.cards,
            self.count
        )
    }

    fn values(&self) -> Vec<(String, Value)> {
        let mut values = Vec::new();
        for trial in &self.trials {
            for (figures, ending) in [(&trial.seen, ""), (&trial.exact, "_exact")] {
                let known =
                    figures.named().into_iter().filter_map(|(name, value)| Some((name, value?)));
                values.extend(known.map(|(name, value)| {
                    (format!("{}_{name}{ending}", trial.method.key()), Value::Number(value))
                }));
            }
        }
        values
    }

    fn scene(&self, _: usize) -> Scene {
        let biases =
            (0..=14).map(|riffles| (riffles as f64, riffle_bias(self.plan.cards, riffles)));
        let plot = Plot::new(
            "How many riffles are enough",
            ["riffles", "bias"],
            vec![Curve::new("exact", biases)],
        );
        let names: Vec<_> =
            self.rows().into_iter().skip(1).map(|mut row| row.swap_remove(0)).collect();
        let [names, legend] = [
            names.join(" · "),
            "Where each card goes, by those methods: blue is too seldom, orange too often.".into(),
        ]
        .map(Part::Text);
        Scene::new(
            vec![table(&self.rows()), self.maps(), names, legend, Part::Plot(plot)],
            Vec::new(),
        )
    }
}
