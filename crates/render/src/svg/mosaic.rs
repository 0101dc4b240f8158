//! Tiles on a sheet.

use kempelen_core::scene::{Face, Ink, Mosaic, Tile};

use super::figures::horse;
use super::sheet::{LETTER, MIDDLE, Sheet, put, short};
use super::{Pen, cards};

/// The width and height of a character.
const UNIT: (f64, f64) = (16.0, 32.0);
const MARGIN: f64 = 14.0;
const FONT: f64 = 19.0;
/// The gap that a tile leaves on each side.
const INSET: f64 = 1.5;

/// Its left, top, width and height.
fn bounds(Tile { corner, size, .. }: &Tile) -> [f64; 4] {
    [MARGIN + corner.0 * UNIT.0, MARGIN + corner.1 * UNIT.1, size.0 * UNIT.0, size.1 * UNIT.1]
}

/// A tile about the origin.
fn art(tile: &Tile) -> String {
    let ([_, _, width, height], mut sheet) = (bounds(tile), Sheet::default());
    let inside = |round: f64| {
        let (width, height) = (width - 2.0 * INSET, height - 2.0 * INSET);
        [-width / 2.0, -height / 2.0, width, height, round]
    };
    let fitting = (width - 5.0) / (LETTER * tile.text.chars().count().max(1) as f64);
    let (size, ink) =
        ((FONT * tile.size.1.sqrt()).min(0.62 * height).min(fitting), tile.ink.to_string());
    let mut style = r#"text-anchor="middle" font-weight="bold""#;
    let mut place = ((0.0, 0.0), size);
    match tile.face {
        Face::Bare => style = MIDDLE,
        Face::Flush => (style, place) = ("", ((-width / 2.0, 0.0), FONT)),
        Face::Plate(fill) => sheet.rect(inside(4.0), &format!(r#"fill="{fill}""#)),
        Face::Disc(fill) => {
            let side = width.min(height);
            let shape = if width.max(height) < 1.9 * side {
                let radius = side / 2.0 - INSET;
                [-radius, -radius, 2.0 * radius, 2.0 * radius, radius]
            } else {
                inside(side / 2.0 - INSET)
            };
            sheet.rect(shape, &format!(r##"fill="{fill}" stroke="#0006""##));
            sheet.rect(shape, r#"fill="url(#k-gloss)""#);
        }
        Face::Card(card) => {
            put!(
                sheet,
                r#"<g transform="scale({})">{}</g>"#,
                short((height - INSET) / cards::SIZE.1),
                cards::art(card)
            );
        }
        Face::Chip(fill) => {
            put!(
                sheet,
                r#"<g transform="scale({})">{}</g>"#,
                short(height / 30.0),
                cards::chip(&fill.to_string())
            );
            place.1 = size.min(0.62 * height / tile.text.len().max(2) as f64 / LETTER);
        }
        Face::Horse(silks) => {
            // The legs change with the place, so a horse that moves gallops.
            sheet.body = horse(&silks.to_string(), (tile.corner.0 * 1.3) as usize % 2 == 1);
            place = ((-1.0, 1.5), 10.0);
        }
    }
    if !tile.text.is_empty() {
        sheet.text(place.0, place.1, &ink, style, &tile.text);
    }
    sheet.body
}

pub fn draw(mosaic: &Mosaic, pen: &Pen<'_>) -> Sheet {
    let (columns, rows) = mosaic.size();
    let mut sheet = Sheet::new(columns * UNIT.0 + 2.0 * MARGIN, rows * UNIT.1 + 2.0 * MARGIN);
    let paper = format!(r#"fill="{}""#, mosaic.paper);
    if mosaic.paper == Ink::BAIZE {
        let table = r##"fill="url(#k-felt)" stroke="#5b3a1e" stroke-width="8""##;
        sheet.rect([4.0, 4.0, sheet.width - 8.0, sheet.height - 8.0, 18.0], table);
    } else {
        sheet.rect([0.0, 0.0, sheet.width, sheet.height, 10.0], &paper);
    }
    for tile in &mosaic.tiles {
        let [left, top, width, height] = bounds(tile);
        let width = if let Face::Card(_) = tile.face {
            height * cards::SIZE.0 / cards::SIZE.1
        } else {
            width
        };
        let (x, y) = (short(left + width / 2.0), short(top + height / 2.0));
        if let Some(id) = tile.id {
            sheet.piece(id, &format!("{:?}", tile.face), (x, y), &art(tile));
            continue;
        }
        let spot = tile.spot.as_ref().filter(|_| pen.framing.interactive);
        let spot = spot.map_or(String::new(), |(spot, _)| format!(r#" data-tile="{}""#, spot.0));
        put!(
            sheet,
            r#"<g{spot} transform="translate({x} {y})">{}</g>"#,
            art(tile).replace('\n', "")
        );
    }
    for (tile, (spot, name)) in mosaic.tiles.iter().filter_map(|it| Some((it, it.spot.as_ref()?))) {
        let [left, top, width, height] = bounds(tile).map(short);
        if pen.last.contains(spot) {
            let outline = r##"fill="none" stroke="#ffd95a" stroke-width="2.5""##;
            sheet.rect([left + 1.0, top + 1.0, width - 2.0, height - 2.0, 5.0], outline);
        }
        pen.spot(&mut sheet, *spot, "tile", [left, top, width, height, 5.0], name);
    }
    sheet
}
