//! Life as the front ends see it.

use kempelen_core::scene::{Gauge, Part, Scene};
use kempelen_core::{
    Area, Chart, Effort, Error, Model, Param, Plane, Result, Rng, Shade, Values, Window,
};

use super::engine::{Choice, Settings, Universe};
use super::field::ROW_OF_ORIGIN;
use super::formats::{self, BREAK, macrocell, rle};
use super::library::PATTERNS;
use super::rule::Rule;
use super::tree::{Canvas, Pattern, Place};

/// Ids have 29 bits.
const MOST_BYTES: u64 = 16 << 30;
/// In squares of 32×32 cells: what is written as RLE in a position, and in a file.
const MOST_IN_A_POSITION: f64 = 1024.0;
const MOST_IN_A_FILE: f64 = 262_144.0;
const MOST_PASTED: u32 = 1 << 22;

pub struct Life {
    /// The rule that overrides any file's.
    rule: Option<Rule>,
    pub settings: Settings,
    /// The start, which for a soup is empty.
    first: Universe,
    /// A soup's side and density.
    soup: Option<(i128, f64)>,
}

impl Life {
    pub fn new(values: &Values) -> Result<Self> {
        let rule = values.optional::<String>("rule").map(|text| text.parse()).transpose()?;
        let choice = match values.get::<String>("engine").as_str() {
            "tiles" => Choice::Tiles,
            "hashlife" => Choice::HashLife,
            _ => Choice::Auto,
        };
        let bytes = (values.get::<u64>("memory") << 20).min(MOST_BYTES);
        let name = values.get::<String>("pattern");
        let cells = PATTERNS.iter().find(|(own, _)| *own == name).map_or("!", |(_, cells)| cells);
        Ok(Self {
            rule,
            settings: Settings { choice, bytes: bytes.try_into().unwrap_or(usize::MAX) },
            first: formats::read(cells.as_bytes())?.universe(rule)?,
            soup: (name == "soup")
                .then(|| (values.get::<u32>("size").into(), values.get("density"))),
        })
    }
}

/// A square of random cells about the middle, or as much of it as lies in `field`.
fn soup((side, density): (i128, f64), field: Area, rng: &mut Rng) -> Result<Pattern> {
    let (first, top) = (-(side / 2), -(side / 2) - ROW_OF_ORIGIN);
    let (left, right) = (first.max(field.left), (first + side - 1).min(field.right));
    let (mut canvas, share) = (Canvas::default(), (density * 65_536.0).round() as u32);
    for y in top.max(field.top)..=(top + side - 1).min(field.bottom) {
        for x in (left..=right).step_by(64) {
            // Each binary digit of the density, from the last, halves the chance or adds a half to it.
            let mix = |bits: u64, digit: u32| match share >> digit & 1 {
                1 => bits | rng.bits(),
                _ => bits & rng.bits(),
            };
            let bits =
                if share >> 16 == 1 { !0 } else { (share.trailing_zeros()..16).fold(0, mix) };
            canvas.add((x, y), bits & !0 >> (63 - (right - x).min(63)))?;
        }
    }
    Ok(canvas.finish())
}

impl Model for Life {
    type State = Universe;

    fn start(&self, rng: &mut Rng) -> Universe {
        let mut universe = self.first.clone();
        if let Some(recipe) = self.soup {
            let pattern = soup(recipe, universe.rule.field.area(), rng);
            universe.set_pattern(pattern.expect("the largest soup fits a canvas"));
        }
        universe
    }

    fn controls(&self) -> &[Param] {
        &[]
    }

    fn horizon(&self) -> u64 {
        2000
    }

    fn step(&self, universe: &mut Universe, _: &Values, _: &mut Rng) -> Result<()> {
        self.leap(universe, 1, &Effort::PLAIN)
    }

    fn ended(&self, _: &Universe) -> Option<String> {
        None
    }

    fn quantities(&self) -> Vec<String> {
        vec!["generation".into(), "population".into()]
    }

    fn measure(&self, universe: &Universe) -> Vec<f64> {
        let population = universe.population();
        let words = population.iter_u64_digits().rev();
        let population = words.fold(0.0, |sum, word| sum * 2f64.powi(64) + word as f64);
        vec![universe.generation as f64, population.min(f64::MAX)]
    }

    fn digits(&self, universe: &Universe, quantity: usize) -> Option<String> {
        Some(match quantity {
            0 => universe.generation.to_string(),
            _ => universe.population().to_string(),
        })
    }

    fn charts(&self) -> Vec<Chart> {
        vec![Chart {
            title: "Population".into(),
            curves: vec![("live cells".into(), 0, 1)],
            hues: Vec::new(),
            x_label: "generation".into(),
            y_label: "cells".into(),
        }]
    }

    fn scene(&self, universe: &Universe) -> Scene {
        let window = Window::about(self.subject(universe), (44, 20), (80, 56));
        let figures = self.quantities().into_iter().zip(self.measure(universe));
        let gauges = figures.map(|(name, value)| Gauge::figure(name, value)).collect();
        Scene::new(vec![Part::Raster(self.picture(universe, &window))], gauges)
    }
}

impl Plane for Life {
    fn read(&self, bytes: &[u8]) -> Result<Universe> {
        formats::read(bytes)?.universe(self.rule)
    }

    fn formats(&self) -> &'static [&'static str] {
        &["rle", "mc"]
    }

    fn write(&self, universe: &Universe, format: &str) -> Result<Vec<u8>> {
        let text = match format {
            "rle" => rle::write(universe, MOST_IN_A_FILE),
            _ => Some(macrocell::write(universe)),
        };
        let too_large = || Error::input("the pattern is too large for RLE; write it as .mc");
        text.map(String::into_bytes).ok_or_else(too_large)
    }

    fn text(&self, universe: &Universe) -> String {
        let text = rle::write(universe, MOST_IN_A_POSITION);
        let text = text.unwrap_or_else(|| macrocell::write(universe));
        text.trim_end().replace('\n', &BREAK.to_string())
    }

    fn caption(&self, universe: &Universe) -> String {
        format!("{} by {}", universe.rule, universe.engine(self.settings))
    }

    fn leap(&self, universe: &mut Universe, steps: u64, effort: &Effort<'_>) -> Result<()> {
        universe.advance(steps, self.settings, effort)
    }

    fn field(&self, universe: &Universe) -> Area {
        universe.rule.field.area()
    }

    fn extent(&self, universe: &Universe) -> Option<Area> {
        universe.pattern().extent()
    }

    fn shades(&self, universe: &Universe, window: &Window) -> Vec<Shade> {
        universe.pattern().shades(window)
    }

    fn paint(&self, universe: &mut Universe, cells: &[Place], alive: bool) -> Result<()> {
        let field = self.field(universe);
        let cells = Pattern::of_cells(cells.iter().copied().filter(|&cell| field.holds(cell)))?;
        universe.set_pattern(universe.pattern().overlaid(&cells, alive));
        Ok(())
    }

    fn clear(&self, universe: &mut Universe) {
        *universe = Universe::new(universe.rule, 0, Pattern::default());
    }

    fn clipping(&self, bytes: &[u8]) -> Result<Vec<Place>> {
        let pattern = formats::read(bytes)?.pattern;
        if pattern.population() > MOST_PASTED.into() || !pattern.is_in_reach() {
            return Err(Error::input(format!(
                "a pattern of more than {MOST_PASTED} cells can be pasted only after clearing all"
            )));
        }
        Ok(pattern.cells(&Area::ALL))
    }

    fn stamps(&self) -> Vec<(&'static str, &'static str)> {
        PATTERNS.into()
    }

    fn starters(&self) -> &'static [&'static str] {
        &["pattern", "size", "density"]
    }
}
