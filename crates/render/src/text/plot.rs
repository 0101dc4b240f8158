//! Plots: in Braille dots when colour tells the curves apart, and otherwise a sign for each curve.

use kempelen_core::scene::{Curve, Nib, Plot};

use super::{Canvas, Style, palette};
use crate::axis::Axis;

const SIGNS: [char; 8] = ['●', '○', '+', '·', '■', '□', 'x', '^'];
/// The bit of each Braille dot, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BLOCKS: [&str; 8] = ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const NO_DOTS: u32 = 0x2800;

fn ink(index: usize, curve: &Curve) -> Style {
    Style::ink(curve.hue.map_or(palette::series(index), palette::hue))
}

pub(super) fn draw(plot: &Plot, (width, height): (usize, usize), colour: bool) -> Canvas {
    let (width, faint) = (width.max(30), Style::ink(palette::GREY));
    let legend = legend(plot, width, colour);
    let rows = height.saturating_sub(legend.height() + 3).max(5);
    let (x_axis, y_axis) = Axis::of(plot, (width / 10, rows / 3));
    let left = y_axis.ticks().map(|(_, label)| label.len()).fold(0, usize::max) + 2;
    let columns = width - left - 3;

    let mut canvas = Canvas::line(&plot.title, Style::default().heavy());
    let axes =
        [format!("{} against {}", plot.y_label, plot.x_label), format!("by {}", plot.x_label)];
    let from = canvas.width() + 2;
    if let Some(axes) = axes.iter().find(|axes| from + axes.chars().count() <= width) {
        canvas.write((from, 0), axes, faint);
    }
    (1..=rows).for_each(|y| canvas.write((left - 1, y), "│", faint));
    canvas.write((left - 1, rows + 1), &format!("└{}", "─".repeat(columns)), faint);
    let dot = |x: f64, y: f64| (x * (2 * columns - 1) as f64, (1.0 - y) * (4 * rows - 1) as f64);
    for (share, label) in y_axis.ticks() {
        canvas.write(
            (0, 1 + dot(0.0, share).1.round() as usize / 4),
            &format!("{label:>0$} ┤", left - 2),
            faint,
        );
    }
    for (share, label) in x_axis.ticks() {
        let x = left + dot(share, 0.0).0.round() as usize / 2;
        canvas.write((x, rows + 1), "┬", faint);
        canvas.write((x.saturating_sub(label.len() / 2), rows + 2), &label, faint);
    }

    for (index, curve) in plot.curves.iter().enumerate().filter(|(_, it)| it.nib == Nib::Bars) {
        for bar in curve.points.windows(2).filter(|pair| pair[0].0 < pair[1].0) {
            let [first, last] =
                [0, 1].map(|end| dot(x_axis.share(bar[end].0), 0.0).0.round() as usize / 2);
            let eighths = (y_axis.share(bar[0].1) * (8 * rows) as f64).round() as usize;
            for (x, y) in (first..last.max(first + 1))
                .flat_map(|x| (0..eighths.div_ceil(8)).map(move |y| (x, y)))
            {
                canvas.write(
                    (left + x, rows - y),
                    BLOCKS[(eighths - 8 * y).min(8) - 1],
                    ink(index, curve),
                );
            }
        }
    }
    // The first curve is drawn last, so that it is on top.
    for (index, curve) in plot.curves.iter().enumerate().rev().filter(|(_, it)| it.nib != Nib::Bars)
    {
        let points: Vec<_> =
            curve.points.iter().map(|&(x, y)| dot(x_axis.share(x), y_axis.share(y))).collect();
        let is_line = curve.nib == Nib::Line;
        let ends = points.iter().skip(usize::from(is_line)).chain(points.last());
        for (from, to) in points.iter().zip(ends) {
            let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).ceil().max(1.0);
            for along in (0..=steps as usize).map(|step| step as f64 / steps) {
                let [x, y] = [(from.0, to.0), (from.1, to.1)]
                    .map(|(from, to)| (from + along * (to - from)).round() as usize);
                let glyph = canvas.at((left + x / 2, 1 + y / 4));
                let is_full = glyph.character == '█';
                let dots = u32::from(glyph.character).max(NO_DOTS) | DOTS[y % 4][x % 2];
                glyph.character = char::from_u32(dots)
                    .filter(|_| colour && is_line)
                    .unwrap_or(SIGNS[index % SIGNS.len()]);
                // A line across a bar has the bar behind it.
                let behind = glyph.style.foreground.filter(|_| is_full && colour);
                glyph.style =
                    Style { background: behind.or(glyph.style.background), ..ink(index, curve) };
            }
        }
    }
    canvas.paste((0, rows + 3), &legend);
    canvas
}

fn legend(plot: &Plot, width: usize, colour: bool) -> Canvas {
    let (mut canvas, mut x, mut y) = (Canvas::default(), 0, 0);
    for (index, curve) in plot.curves.iter().enumerate() {
        let line =
            if colour && curve.nib == Nib::Line { '━' } else { SIGNS[index % SIGNS.len()] };
        let entry = format!("{} {}", if curve.nib == Nib::Bars { '█' } else { line }, curve.name);
        if x > 0 && x + entry.chars().count() > width {
            (x, y) = (0, y + 1);
        }
        canvas.write((x, y), &entry, ink(index, curve));
        x += entry.chars().count() + 2;
    }
    canvas
}
