//! The composition as SVG in millimetres: filled, or in strokes for a pen.

use kempelen_core::scene::Point;

use super::Sheet;
use super::cuts::{Piece, offset};
use super::palette::Paint;
use crate::plane::{listed, turned};

/// Parallel strokes across a piece, each of which begins near where the last ended. Each pen has its own
/// direction, so that they can be told apart in one ink.
pub fn hatching(piece: &Piece, paint: Paint, pen: f64) -> Vec<Vec<Point>> {
    let (degrees, spacing) = match paint {
        Paint::White => return Vec::new(),
        Paint::Yellow => (0.0, 1.3),
        Paint::Red => (90.0, 1.6),
        Paint::Blue => (45.0, 1.6),
        Paint::Grey => (-60.0, 2.0),
        Paint::Black => (-30.0, 1.4),
    };
    let (along, gap) = (turned((1.0, 0.0), f64::to_radians(degrees)), spacing * pen);
    let offsets = piece.0.iter().map(|&corner| offset([(0.0, 0.0), along], corner) / gap);
    let (first, last) =
        offsets.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let stroke = |number: i64| {
        let through = (-along.1 * gap * number as f64, along.0 * gap * number as f64);
        let (_, [a, b]) = piece.split([through, (through.0 + along.0, through.1 + along.1)])?;
        let is_forward = (b.0 - a.0) * along.0 + (b.1 - a.1) * along.1 > 0.0;
        Some(if is_forward == (number % 2 == 0) { vec![a, b] } else { vec![b, a] })
    };
    (first as i64..=last as i64).filter_map(stroke).collect()
}

/// `lines` are the frame and the cuts.
pub fn svg(sheet: &Sheet, pieces: &[(Piece, Paint)], lines: Vec<Vec<Point>>) -> String {
    let ((width, height), pen) = (sheet.size, sheet.pen);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" \
         width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {width} {height}\" \
         stroke-width=\"{pen}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
    );
    if !sheet.is_plotted {
        svg += &format!("<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n");
        for (piece, paint) in pieces {
            svg +=
                &format!("<polygon points=\"{}\" fill=\"{}\"/>\n", listed(&piece.0), paint.ink());
        }
    }
    for (number, paint) in (1..).zip(Paint::PENS) {
        let hatched = pieces.iter().filter(|it| sheet.is_plotted && it.1 == paint);
        let mut strokes: Vec<_> =
            hatched.flat_map(|(piece, _)| hatching(piece, paint, pen)).collect();
        strokes.extend(lines.iter().filter(|_| paint == Paint::Black).cloned());
        if !strokes.is_empty() {
            let (name, ink) = (paint.name(), paint.ink());
            svg += &format!(
                "<g id=\"{name}\" inkscape:groupmode=\"layer\" inkscape:label=\"{number} {name}\" fill=\"none\" stroke=\"{ink}\">\n"
            );
            svg.extend(
                strokes.iter().map(|stroke| format!("<polyline points=\"{}\"/>\n", listed(stroke))),
            );
            svg += "</g>\n";
        }
    }
    svg + "</svg>\n"
}
