//! Drawings and rasters in half blocks, two dots to a character.

use kempelen_core::scene::{Align, Drawing, Form, Ink, Patch, Point, Raster, Spot};

use super::{Canvas, Style};

/// In a drawing without colour, what differs by less than this from the paper is only shading.
const FAINT: u8 = 72;

/// Paints dots given by column and row. Without colour, a dot that differs from `paper` by `faint` or more is ink.
fn blocks(
    (columns, rows): (usize, usize),
    dot: impl Fn(usize, usize) -> Ink,
    (paper, faint): (Ink, u8),
    colour: bool,
) -> Canvas {
    let mut canvas = Canvas::default();
    let is_ink = |ink: Ink| (0..3).any(|at| ink.0[at].abs_diff(paper.0[at]) >= faint);
    for (x, y) in (0..rows.div_ceil(2)).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let (upper, lower) =
            (dot(x, 2 * y), if 2 * y + 1 < rows { dot(x, 2 * y + 1) } else { paper });
        let glyph = canvas.at((x, y));
        if colour {
            (glyph.character, glyph.style) = ('▀', Style::ink(nearest(upper)).on(nearest(lower)));
        } else {
            let blank = if upper == paper && lower == paper { ' ' } else { '░' };
            glyph.character =
                [blank, '▄', '▀', '█'][2 * usize::from(is_ink(upper)) + usize::from(is_ink(lower))];
        }
    }
    canvas
}

/// The nearest colour in the cube of 216 that terminals share, or among their 24 greys.
pub(super) fn nearest(Ink(channels): Ink) -> u8 {
    let [low, high] = [u8::min, u8::max].map(|pick| channels.into_iter().fold(channels[0], pick));
    if high - low < 14 && (8..238).contains(&channels[1]) {
        return 232 + (channels[1] - 3) / 10;
    }
    let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
    16 + channels.into_iter().fold(0, |index, channel| 6 * index + level(channel))
}

/// How many dots one unit gets: as many as fit, and a whole number if that is at least one.
fn scale((width, height): Point, room: (usize, usize)) -> f64 {
    let fitting = (room.0.max(8) as f64 / width).min(2.0 * room.1.max(4) as f64 / height);
    if fitting >= 1.0 { fitting.floor() } else { fitting }
}

fn dots((width, height): Point, scale: f64) -> (usize, usize) {
    (((width * scale) as usize).max(1), ((height * scale) as usize).max(1))
}

pub(super) fn raster(raster: &Raster, room: (usize, usize), colour: bool) -> Canvas {
    let size = (raster.columns as f64, (raster.dots.len() / raster.columns) as f64);
    let scale = scale(size, room);
    let source = |dot: usize| (dot as f64 / scale) as usize;
    let dot =
        |x, y| raster.palette[usize::from(raster.dots[source(y) * raster.columns + source(x)])];
    let mut canvas = blocks(dots(size, scale), dot, (raster.palette[0], 1), colour);
    let columns = canvas.width();
    for (index, glyph) in canvas.glyphs_mut().enumerate() {
        glyph.spot = Some(Spot(
            (source(2 * (index / columns)) * raster.columns + source(index % columns)) as u32,
        ));
    }
    canvas
}

pub(super) fn drawing(drawing: &Drawing, room: (usize, usize), colour: bool) -> Canvas {
    let scale = scale(drawing.size, room);
    let (columns, rows) = dots(drawing.size, scale);
    let mut sheet = vec![drawing.paper; columns * rows];
    // However small a thing is, it gets a dot.
    let mut fill = |centre: Point, size: Point, ink: Ink, round: bool| {
        let span = |centre: f64, size: f64| {
            let length = (size * scale).round().max(1.0);
            let first = (centre * scale - length / 2.0).round();
            (
                first.max(0.0) as usize..(first + length).max(0.0) as usize,
                first + length / 2.0,
                length,
            )
        };
        let ((xs, x0, width), (ys, y0, _)) = (span(centre.0, size.0), span(centre.1, size.1));
        for (x, y) in ys
            .take_while(|&y| y < rows)
            .flat_map(|y| xs.clone().take_while(|&x| x < columns).map(move |x| (x, y)))
        {
            if !round || (x as f64 + 0.5 - x0).hypot(y as f64 + 0.5 - y0) <= width / 2.0 {
                sheet[y * columns + x] = ink;
            }
        }
    };
    let mut labels = Vec::new();
    for (form, ink) in &drawing.forms {
        match form.shown(false).unwrap_or(form) {
            Form::Fine(_) | Form::Coarse(_) => {}
            Form::Block { corner, size } => {
                fill((corner.0 + size.0 / 2.0, corner.1 + size.1 / 2.0), *size, *ink, false);
            }
            Form::Disc { centre, radius } => {
                fill(*centre, (2.0 * radius, 2.0 * radius), *ink, true)
            }
            Form::Shape { corners } => {
                let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
                for y in (0..rows).map(|row| (row as f64 + 0.5) / scale) {
                    let crossed = sides().filter(|(from, to)| (from.1 > y) != (to.1 > y));
                    let mut xs: Vec<f64> =
                        crossed.map(|(a, b)| a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0)).collect();
                    xs.sort_by(f64::total_cmp);
                    for span in xs.chunks_exact(2) {
                        fill(((span[0] + span[1]) / 2.0, y), (span[1] - span[0], 0.0), *ink, false);
                    }
                }
            }
            Form::Lines { paths, width } => {
                for pair in paths.iter().flat_map(|path| path.windows(2)) {
                    let (from, by) = (pair[0], (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
                    let steps = (by.0.abs().max(by.1.abs()) * scale).ceil().clamp(1.0, 1e4);
                    for along in (0..=steps as usize).map(|step| step as f64 / steps) {
                        fill(
                            (from.0 + along * by.0, from.1 + along * by.1),
                            (*width, *width),
                            *ink,
                            false,
                        );
                    }
                }
            }
            Form::Label { centre, text, .. } => labels.push((centre, Align::Middle, text, *ink)),
            Form::Print { at, align, text, .. } => labels.push((at, *align, text, *ink)),
        }
    }
    let dot = |x: usize, y: usize| sheet[y.min(rows - 1) * columns + x.min(columns - 1)];
    let mut canvas = blocks((columns, rows), dot, (drawing.paper, FAINT), colour);
    for Patch { spot, corner, size, .. } in &drawing.patches {
        // A character goes to the patch that holds its first dot.
        let span = |from: f64, by: f64, dots: f64| {
            (from * scale / dots).ceil() as usize..((from + by) * scale / dots).ceil() as usize
        };
        for y in span(corner.1, size.1, 2.0).take_while(|&y| 2 * y < rows) {
            let xs = span(corner.0, size.0, 1.0).take_while(|&x| x < columns);
            xs.for_each(|x| canvas.at((x, y)).spot = Some(*spot));
        }
    }
    for (centre, align, text, ink) in labels {
        let ((x, y), length) =
            (((centre.0 * scale) as usize, (centre.1 * scale) as usize), text.chars().count());
        let style = Style::ink(nearest(ink)).on(nearest(dot(x, y))).heavy();
        let before = match align {
            Align::Start => 0,
            Align::Middle => length / 2,
            Align::End => length,
        };
        let left = x.saturating_sub(before).min(columns.saturating_sub(length));
        canvas.write((left, y.min(rows - 1) / 2), text, style);
    }
    canvas
}
