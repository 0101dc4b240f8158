//! Playing cards, each about the origin.

mod courts;
mod french;
mod hungarian;

use kempelen_core::scene::Card;

use super::sheet::{Sheet, put};

/// The width and height at which they are drawn.
pub const SIZE: (f64, f64) = (92.0, 134.0);

/// The card's outline, moved in by so much.
fn inset(by: f64) -> [f64; 5] {
    let (width, height) = SIZE;
    [by - width / 2.0, by - height / 2.0, width - 2.0 * by, height - 2.0 * by, 8.0 - by / 2.0]
}

/// Draws `half` as it is, and again upside down.
fn both_ways(sheet: &mut Sheet, half: &str) {
    put!(sheet, r#"{half}<g transform="rotate(180)">{half}</g>"#);
}

/// A card's face, or its back.
pub fn art(card: Option<Card>) -> String {
    let mut sheet = Sheet::default();
    let paper = if card.is_some_and(|it| it.suit.is_hungarian()) { "#fbf1d6" } else { "#fffdf7" };
    sheet.rect(inset(0.0), r#"opacity=".3" transform="translate(-2 2)""#);
    sheet.rect(inset(0.0), &format!(r##"fill="{paper}" stroke="#0005""##));
    match card {
        Some(card) if card.suit.is_hungarian() => hungarian::face(&mut sheet, card),
        Some(card) => french::face(&mut sheet, card),
        None => {
            sheet.rect(inset(6.0), r##"fill="#2b6aa8""##);
            sheet.rect(inset(6.0), r#"fill="url(#k-hatch)""#);
            put!(
                sheet,
                r##"<path d="M0-34 24 0 0 34-24 0ZM0-18 13 0 0 18-13 0Z" fill="none" stroke="#e8d9b0" stroke-width="2"/>"##
            );
        }
    }
    sheet.body
}

/// A chip of this colour, with a radius of 14.
pub fn chip(colour: &str) -> String {
    format!(
        r##"<circle cy="2" r="14" opacity=".35"/><circle r="14" fill="{colour}"/><circle r="12.5" fill="none" stroke="#fff" stroke-width="3" stroke-dasharray="4.9"/>"##
    )
}
