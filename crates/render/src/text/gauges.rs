//! The figures and meters beside a board.

use kempelen_core::figure;
use kempelen_core::scene::Gauge;

use super::{Canvas, Style, grid, palette};

const MOST_PIPS: f64 = 8.0;

/// Draws the gauges in two columns where `width` allows, and otherwise in one.
pub fn gauges(gauges: &[Gauge], width: usize, colour: bool) -> Canvas {
    let label_width = gauges
        .iter()
        .map(|gauge| gauge.label.chars().count() + 2 * usize::from(gauge.piece.is_some()))
        .fold(0, usize::max);
    let drawn: Vec<Canvas> = gauges.iter().map(|gauge| draw(gauge, label_width, colour)).collect();
    let column_width = drawn.iter().map(Canvas::width).fold(0, usize::max).max(label_width + 6) + 2;
    let columns = ((width + 2) / column_width).clamp(1, 2);
    let mut canvas = Canvas::default();
    for (index, gauge) in drawn.iter().enumerate() {
        canvas.paste((index % columns * column_width, index / columns), gauge);
    }
    if !colour {
        canvas.glyphs_mut().for_each(|glyph| glyph.style = Style::default());
    }
    canvas
}

fn draw(gauge: &Gauge, label_width: usize, colour: bool) -> Canvas {
    let mut canvas = Canvas::default();
    if let Some((shape, owner)) = gauge.piece.zip(gauge.owner) {
        let (sign, ink) = grid::piece(shape, owner, colour);
        canvas.write((0, 0), sign, ink.on(palette::WOOD));
        canvas.write((1, 0), " ", Style::default());
    }
    canvas.write((canvas.width(), 0), &gauge.label.replace('_', " "), Style::default());
    let (reading, ink) = match gauge.most {
        Some(most) if most <= MOST_PIPS => {
            let full = gauge.value.clamp(0.0, most) as usize;
            ("■".repeat(full) + &"□".repeat(most as usize - full), Style::ink(palette::series(2)))
        }
        Some(most) => {
            (format!("{}/{}", figure(gauge.value), figure(most)), Style::default().heavy())
        }
        None => (figure(gauge.value), Style::default().heavy()),
    };
    canvas.write((label_width + 1, 0), &reading, ink);
    canvas
}
