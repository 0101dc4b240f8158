//! Tiles on a sheet.

use kempelen_core::scene::{Face, Mosaic, Tile};

use super::free::nearest;
use super::{Canvas, Pen, Style, cards};

pub(super) fn draw(mosaic: &Mosaic, pen: &Pen<'_>, room: (usize, usize)) -> Canvas {
    let (columns, rows) = mosaic.size();
    let has_room = 2.0 * columns <= room.0 as f64 && 2.0 * rows <= room.1 as f64;
    let scale = if mosaic.grows && pen.look.enlarge && has_room { 2.0 } else { 1.0 };
    let (whole, mut canvas) = (|length: f64| (length * scale).round() as usize, Canvas::default());
    canvas.fill((0, 0), (whole(columns), whole(rows)), nearest(mosaic.paper), None);
    for tile @ Tile { corner, size, .. } in &mosaic.tiles {
        let (x, y) = (whole(corner.0), whole(corner.1));
        let (width, height) = (whole(size.0).max(1), whole(size.1).max(1));
        let spot = tile.spot.as_ref().map(|(spot, _)| *spot);
        for place in (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x, y))) {
            let glyph = canvas.at(place);
            glyph.spot = spot.or(glyph.spot);
            let paper = match tile.face {
                Face::Bare | Face::Flush => continue,
                Face::Card(card) => cards::paper(card),
                Face::Plate(fill) | Face::Disc(fill) | Face::Horse(fill) | Face::Chip(fill) => {
                    nearest(fill)
                }
            };
            (glyph.character, glyph.style) = (' ', Style::default().on(paper));
        }
        let (text, ink) = (tile.sign.as_ref().unwrap_or(&tile.text), Style::ink(nearest(tile.ink)));
        let middle = y + (height - 1) / 2;
        match tile.face {
            Face::Card(card) => {
                cards::draw(&mut canvas, card, (x, y), (width, height), pen.look.colour)
            }
            Face::Flush => canvas.write((x, middle), text, ink),
            Face::Bare => canvas.centre((x, middle), width, text, ink),
            _ => canvas.centre((x, middle), width, text, ink.heavy()),
        }
        let sign = spot.and_then(|spot| pen.sign(spot));
        if let Some(sign) = sign.filter(|_| canvas.at((x + width - 1, middle)).character == ' ') {
            canvas.write((x + width - 1, middle), &sign.to_string(), ink);
        }
    }
    canvas
}
