//! A square as a picture: its numbers, shaded by their size, and each line's total.

use kempelen_common::Sketch;
use kempelen_core::scene::{Align, Form, Ink, Part, Raster, Scene};

use crate::inks::{BLUE, FAINT, GREEN, PAPER, RED, RULE};

/// The largest order whose numbers can be read.
pub const MOST_WRITTEN: usize = 32;
const MOST_DOTS: usize = 800;
const SHADES: [Ink; 3] = [Ink([255, 243, 205]), Ink([244, 178, 106]), Ink([196, 92, 78])];
const EMPTY: Ink = Ink([240, 236, 227]);

fn tint(share: f64) -> Ink {
    SHADES[0].towards(SHADES[1], 2.0 * share).towards(SHADES[2], 2.0 * share - 1.0)
}

/// A number as an exponent.
pub fn raised(number: u32) -> String {
    let digits = number.to_string().into_bytes().into_iter();
    digits.filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'))).collect()
}

/// The ends of a long number.
pub fn brief(digits: &str) -> String {
    match digits.len() {
        ..=18 => digits.into(),
        length => format!("{}…{}", &digits[..5], &digits[length - 4..]),
    }
}

pub struct Board {
    pub order: usize,
    /// Each number that is there, and its shade from 0 to 1.
    pub cells: Vec<Option<(String, f64)>>,
    /// For each line that is full: its total, and whether that is right.
    pub totals: Vec<Option<(String, bool)>>,
    /// The cell that was filled before the last, and the last.
    pub step: Option<(Option<usize>, usize)>,
    pub caption: String,
}

impl Board {
    pub fn draw(&self) -> Scene {
        // The sheet is so large that a terminal scales it down to fit, whatever its size.
        let (order, side, margin) = (self.order, 640.0, 40.0);
        let cell = side / (order as f64 + 0.8);
        let (top, mut sketch) = (margin + 0.6 * cell, Sketch::default());
        let centre =
            |row: f64, column: f64| (margin + (column + 0.5) * cell, top + (row + 0.5) * cell);
        let middle = |at: usize| centre((at / order) as f64, (at % order) as f64);
        let height = |letters: usize| cell * (1.25 / letters as f64).min(0.42);
        let longest = self.cells.iter().flatten().map(|(text, _)| text.chars().count());
        let font = height(longest.fold((order * order).to_string().len(), usize::max));
        for (at, content) in self.cells.iter().enumerate() {
            let ((x, y), is_latest) = (middle(at), self.step.is_some_and(|step| step.1 == at));
            let paint = content.as_ref().map_or(EMPTY, |(_, share)| tint(*share));
            let (paint, size) = (if is_latest { BLUE } else { paint }, 0.95 * cell);
            sketch.block((x - size / 2.0, y - size / 2.0), (size, size), paint);
        }
        if let Some((Some(from), to)) = self.step {
            let (from, to) = (middle(from), middle(to));
            sketch.only(Form::Fine, |sketch| {
                sketch.line([from, to], 0.04 * cell, BLUE);
                sketch.disc(from, 0.4 * cell, PAPER);
            });
        }
        for (at, content) in self.cells.iter().enumerate() {
            let is_latest = self.step.is_some_and(|step| step.1 == at);
            if let Some((text, _)) = content {
                sketch.lettering(middle(at), font, text, if is_latest { PAPER } else { Ink::SOOT });
            }
        }
        let (beyond, beneath) = (order as f64, order as f64 - 0.2);
        for (line, total) in self.totals.iter().enumerate() {
            let Some((text, is_right)) = total else { continue };
            let at = match line / order {
                0 => centre(line as f64, beyond),
                1 => centre(beneath, (line - order) as f64),
                _ => centre(if line == 2 * order { beneath } else { -0.8 }, beyond),
            };
            let height = height(text.chars().count()).min(0.28 * cell);
            match is_right {
                true => sketch.print(at, Align::Middle, height, text, GREEN),
                false => sketch.lettering(at, height, text, RED),
            }
        }
        let (width, foot) = (side + 2.0 * margin, top + (order as f64 + 0.6) * cell + 14.0);
        sketch.only(Form::Fine, |sketch| {
            sketch.line([(margin, foot), (width - margin, foot)], 1.0, RULE)
        });
        let font = (1150.0 / self.caption.chars().count() as f64).min(19.0);
        sketch.print((width / 2.0, foot + 28.0), Align::Middle, font, &self.caption, FAINT);
        let description = format!("A square of order {order}. {}", self.caption);
        Scene::new(vec![sketch.on(PAPER, (width, foot + 62.0), description)], Vec::new())
    }
}

/// A large square as a dot for each cell, or for cells taken evenly from it.
pub fn broad(order: usize, shade: &dyn Fn(usize) -> Option<f64>) -> Scene {
    let columns = order.min(MOST_DOTS);
    let cell =
        |dot: usize| dot / columns * order / columns * order + dot % columns * order / columns;
    let dot = |dot| shade(cell(dot)).map_or(0, |share| 1 + (255.0 * share) as u8);
    let shades = (0..255).map(|level| tint(f64::from(level) / 254.0));
    let raster = Raster {
        description: format!("A square of order {order}, darker where its numbers are larger"),
        columns,
        palette: [EMPTY].into_iter().chain(shades).collect(),
        dots: (0..columns * columns).map(dot).collect(),
    };
    Scene::new(vec![Part::Raster(raster)], Vec::new())
}
