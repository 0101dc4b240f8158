//! The one table of every ratio beside a peer.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::peers::median;
use crate::product::Product;
use crate::{cards, chance, chess, life, paths, python, speed, verdict};

const RUNS: usize = 5;

/// What gives an area's rows, from the product and the folder of public files.
type Measure = fn(&Product, &Path) -> Result<Vec<Ratio>>;

/// Each has a name, and says whether it needs the public files.
const AREAS: [(&str, bool, Measure); 9] = [
    ("playouts", false, |product, _| speed::beside_open_spiel(product)),
    ("threads", false, |product, _| speed::threads(product)),
    ("perft", false, |product, _| chess::perft(product)),
    ("puzzles", true, paths::ratios),
    ("life", true, life::ratios),
    ("cfr", false, |product, _| chance::cfr(product)),
    ("cards", false, |product, _| cards::ratios(product)),
    ("python", false, |_, _| python::steps()),
    ("cluster", false, |_, _| python::cluster()),
];

#[derive(Clone, Copy)]
pub enum Unit {
    /// So many a second, where more is better.
    Rate,
    Seconds,
    Megabytes,
}

pub struct Ratio {
    work: String,
    peer: String,
    unit: Unit,
    /// Ours and the peer's.
    medians: [f64; 2],
    /// Above 1 where ours is the better.
    ratio: f64,
    target: Option<f64>,
}

impl Ratio {
    /// From pairs of our figure and the peer's. The ratio is the median of the pairs'.
    pub fn of(work: impl ToString, peer: impl ToString, unit: Unit, pairs: &[[f64; 2]]) -> Self {
        let middle = |figure: &dyn Fn(&[f64; 2]) -> f64| median(pairs.iter().map(figure).collect());
        let ratio = middle(&|[ours, theirs]| {
            if let Unit::Rate = unit { ours / theirs } else { theirs / ours }
        });
        let medians = [0, 1].map(|side| middle(&|pair| pair[side]));
        Self { work: work.to_string(), peer: peer.to_string(), unit, medians, ratio, target: None }
    }

    /// Measures two rates in turn, so that a busy moment slows both.
    pub fn of_rates(
        work: impl ToString,
        peer: impl ToString,
        ours: impl Fn() -> Result<f64>,
        theirs: impl Fn() -> Result<f64>,
    ) -> Result<Self> {
        Ok(Self::of(work, peer, Unit::Rate, &in_turn(|| Ok([ours()?, theirs()?]))?))
    }

    pub fn target(self, target: f64) -> Self {
        Self { target: Some(target), ..self }
    }

    fn row(&self) -> String {
        let [ours, theirs] = self.medians.map(|figure| match self.unit {
            Unit::Rate if figure >= 1e5 => format!("{}M/s", digits(figure / 1e6)),
            Unit::Rate => format!("{}k/s", digits(figure / 1e3)),
            Unit::Seconds if figure < 0.1 => format!("{} ms", digits(figure * 1e3)),
            Unit::Seconds => format!("{} s", digits(figure)),
            Unit::Megabytes => format!("{} MB", digits(figure)),
        });
        let target =
            self.target.map(|target| format!("{target}× {}", verdict(self.ratio >= target)));
        let (Self { work, peer, .. }, target) = (self, target.unwrap_or("none".into()));
        format!("| {work} | {peer} | {ours} | {theirs} | {}× | {target} |", digits(self.ratio))
    }
}

/// Three significant ones.
fn digits(value: f64) -> String {
    format!("{value:.0$}", (2.0 - value.log10().floor()).max(0.0) as usize)
}

/// Repeats a measurement of all sides.
pub fn in_turn<T>(measure: impl Fn() -> Result<T>) -> Result<Vec<T>> {
    (0..RUNS).map(|_| measure()).collect()
}

/// Measures the areas that are named, or all. Those that need public files are left out unless `data` is there.
pub fn bench(wanted: &[&str], data: &Path) -> Result<()> {
    let names = AREAS.map(|(name, ..)| name);
    let unknown = wanted.iter().find(|name| !names.contains(name));
    ensure!(
        unknown.is_none(),
        "unknown area `{}`; choose from {}",
        unknown.unwrap_or(&""),
        names.join(", ")
    );
    let (product, mut all, mut faults) = (Product::build()?, Vec::new(), Vec::new());
    for (name, needs_data, measure) in
        AREAS.into_iter().filter(|it| wanted.is_empty() || wanted.contains(&it.0))
    {
        if needs_data && !data.is_dir() {
            eprintln!("Leaving out {name}: set KEMPELEN_DATA to the folder of public files.");
            continue;
        }
        eprintln!("Measuring {name}…");
        // One peer that cannot be had must not cost the other rows.
        match measure(&product, data) {
            Ok(rows) => all.extend(rows),
            Err(error) => faults.push(format!("{name}: {error:#}")),
        }
    }
    println!("| Work | Peer | Kempelen | Peer's | Ratio | Target |\n{}|", "| --- ".repeat(6));
    all.iter().for_each(|ratio| println!("{}", ratio.row()));
    let mut shares: Vec<_> =
        all.iter().filter_map(|it| Some((it.ratio / it.target?, &it.work))).collect();
    shares.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!("\nThe worst against their targets:");
    shares.iter().take(3).for_each(|(share, work)| println!("- {work}: {:.0}%", 100.0 * share));
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
