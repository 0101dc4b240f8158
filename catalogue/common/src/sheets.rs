//! Figures, tables and histograms, for scenes and studies.

use kempelen_core::scene::{Curve, Face, Ink, Mosaic, Part, Plot, Tile};

/// The most characters in a row of a board, which then fits a terminal of 80 columns beside its panel.
pub const WIDTH: usize = 46;

/// A share as a percentage.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A number with its noun, in the singular or the plural.
pub fn counted(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A mosaic that a terminal with room enlarges.
pub fn board(paper: Ink, tiles: Vec<Tile>) -> Part {
    Part::Mosaic(Mosaic { paper, tiles, grows: true })
}

/// A mosaic that is mostly words.
pub fn sheet(paper: Ink, tiles: Vec<Tile>) -> Part {
    Part::Mosaic(Mosaic { paper, tiles, grows: false })
}

/// Adds `text` in lines of at most [`WIDTH`] from `row` down, and moves `row` past them.
pub fn write(tiles: &mut Vec<Tile>, row: &mut f64, text: &str, ink: Ink) {
    for line in textwrap::wrap(text, WIDTH).iter().filter(|line| !line.is_empty()) {
        tiles.push(Tile::line((0.0, *row), line).inked(ink));
        *row += 1.0;
    }
}

/// A table whose first row is its heading. The first column is set to the left, and the others in the middle.
pub fn table(rows: &[Vec<String>]) -> Part {
    let (mut tiles, mut x) = (Vec::new(), 0.0);
    for column in 0..rows[0].len() {
        let width = rows.iter().map(|row| row[column].chars().count()).fold(1, usize::max) as f64;
        let face = if column == 0 { Face::Flush } else { Face::Bare };
        tiles.extend(rows.iter().enumerate().map(|(y, row)| {
            let ink = if y == 0 { Ink::GOLD } else { Ink::CHALK };
            Tile::new((x, y as f64), width, face, &row[column]).inked(ink)
        }));
        x += width + 2.0;
    }
    sheet(Ink::SLATE, tiles)
}

/// The same table as lines of text.
pub fn table_text(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
    let line = |row: &Vec<String>| {
        let rest =
            row.iter().enumerate().skip(1).map(|(at, cell)| format!("  {cell:>0$}", width(at)));
        format!("{:<1$}{2}\n", row[0], width(0), rest.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}

/// How often each whole number came up, as bars, under the probability of each as dots. Both begin at 0.
pub fn histogram(title: &str, x_label: &str, counts: &[u64], exact: &[f64]) -> Part {
    let trials = counts.iter().sum::<u64>() as f64;
    let bars = (0..).map(f64::from).zip(counts).filter(|(_, count)| **count > 0);
    let bars = bars.map(|(x, &count)| ((x - 0.5).max(0.0), x + 0.5, 100.0 * count as f64 / trials));
    let dots = (0..).map(f64::from).zip(exact).filter(|(_, share)| **share > 1e-4);
    let dots = Curve::dots("exact", dots.map(|(x, share)| (x, 100.0 * share)));
    let curves = [Curve::bars("simulated", bars), dots];
    let curves = curves.into_iter().filter(|curve| !curve.points.is_empty()).collect();
    Part::Plot(Plot::new(title, [x_label, "% of trials"], curves))
}

/// Counts one more `value`.
pub fn tally(counts: &mut Vec<u64>, value: usize) {
    counts.resize(counts.len().max(value + 1), 0);
    counts[value] += 1;
}

/// The mean of a whole number that has these probabilities, from 0 on.
pub fn mean(odds: &[f64]) -> f64 {
    (0..).map(f64::from).zip(odds).map(|(value, share)| value * share).sum()
}
