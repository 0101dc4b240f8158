//! What stands on a cell, and what a screen reader says of it.

use kempelen_core::Player;
use kempelen_core::scene::{Cell, Mark, PieceShape};

use super::sheet::{Sheet, put};
use super::{Pen, pieces};

/// The width of the cell that pieces are drawn for.
pub const CELL: f64 = 40.0;

/// `(x, y)` is the cell's top left corner.
pub fn contents(sheet: &mut Sheet, cell: &Cell, (x, y): (f64, f64), echo: bool) {
    let centre = (x + CELL / 2.0, y + CELL / 2.0);
    let link = cell.marks.iter().find_map(|mark| match mark {
        Mark::Linked(letter) => Some(letter.to_string()),
        _ => None,
    });
    if link.is_some() {
        sheet.circle(centre, 18.5, r##"fill="#3d2a66" stroke="#9b7fd4" stroke-width="2""##);
    }
    if let Some(piece) = cell.piece {
        let art =
            cell.marks.iter().fold(
                pieces::art(piece.shape, piece.owner),
                |art, mark| match *mark {
                    Mark::Spent | Mark::Dead => format!(r#"<g opacity=".55">{art}</g>"#),
                    Mark::Strength { left, whole } => art + &pieces::strength(left, whole),
                    _ => art,
                },
            );
        if echo {
            put!(
                sheet,
                r#"<g opacity=".5" transform="translate({} {})">{art}</g>"#,
                centre.0,
                centre.1
            );
        } else {
            let owner = if matches!(piece.shape, PieceShape::Tile(_)) { 0 } else { piece.owner.0 };
            sheet.piece(piece.id, &format!("{:?}{owner}", piece.shape), centre, &art);
        }
    }
    let mut badge = |place, paint: &str, text: &str| {
        sheet.circle(place, 7.0, paint);
        sheet.text(place, 10.0, "#fff", r#"text-anchor="middle" font-weight="bold""#, text);
    };
    if let Some(letter) = link {
        badge(
            if cell.piece.is_some() { (x + 8.0, y + 8.0) } else { centre },
            r##"fill="#3d2a66""##,
            &letter,
        );
    }
    if cell.marks.contains(&Mark::Threatened) && !echo {
        badge(centre, r##"fill="#d55e00""##, "!");
    } else if cell.marks.contains(&Mark::Exposed) && !echo {
        let dashed =
            r##"fill="none" stroke="#e07b2a" stroke-width="1.6" stroke-dasharray="3 2.5""##;
        sheet.circle(centre, 7.0, dashed);
    }
}

/// What lies under the stones of a wooden board.
pub fn shading(sheet: &mut Sheet, cell: &Cell, (x, y): (f64, f64)) {
    for mark in &cell.marks {
        if let Mark::Sway(share) = *mark {
            let (fill, strength) = if share > 0 { ("#101c38", 0.6) } else { ("#fff", 0.75) };
            let opacity = strength * f64::from(share.unsigned_abs()) / 100.0;
            sheet
                .rect([x, y, CELL, CELL, 0.0], &format!(r#"fill="{fill}" opacity="{opacity:.2}""#));
        }
    }
}

/// What lies over them.
pub fn remarks(sheet: &mut Sheet, cell: &Cell, (x, y): (f64, f64)) {
    let (centre, mut beneath) =
        ((x + CELL / 2.0, y + CELL / 2.0), cell.piece.map(|piece| piece.owner));
    let [fills, inks] = [["#151515", "#fff"], ["#fff", "#151515"]]
        .map(|both| move |seat: Player| both[seat.index() % 2]);
    for mark in &cell.marks {
        match *mark {
            Mark::Territory(seat) => {
                let paint = format!(r##"fill="{}" stroke="#555" stroke-width=".8""##, fills(seat));
                sheet.rect([centre.0 - 6.0, centre.1 - 6.0, 12.0, 12.0, 1.5], &paint);
            }
            Mark::Planned(seat) => {
                sheet.circle(centre, 15.0, &format!(r#"fill="{}" opacity=".75""#, fills(seat)));
                beneath = Some(seat);
            }
            Mark::Worth(tenths) => {
                let paper = if tenths < 0 { "#b3401a" } else { "#1f5f9e" };
                sheet.rect(
                    [x + CELL - 25.0, y + CELL - 13.0, 25.0, 13.0, 4.0],
                    &format!(r#"fill="{paper}""#),
                );
                let text =
                    format!("{:.*}", usize::from(tenths.abs() < 100), f32::from(tenths) / 10.0);
                let place = (x + CELL - 12.5, y + CELL - 6.5);
                sheet.text(
                    place,
                    10.0,
                    "#fff",
                    r#"text-anchor="middle" font-weight="bold""#,
                    &text,
                );
            }
            Mark::Figure(number) => {
                let is_dark = cell.marks.iter().any(|mark| matches!(mark, Mark::Sway(1..)));
                let (paper, ink) =
                    if is_dark { ("#5a5654", "#fff") } else { ("#f6e7c4", "#33230f") };
                if beneath.is_none() {
                    let plate = [centre.0 - 10.0, centre.1 - 8.0, 20.0, 16.0, 4.0];
                    sheet.rect(plate, &format!(r#"fill="{paper}""#));
                }
                let style = r#"text-anchor="middle" font-weight="bold""#;
                sheet.text(
                    centre,
                    if beneath.is_some() { 15.0 } else { 12.0 },
                    beneath.map_or(ink, inks),
                    style,
                    &number.to_string(),
                );
            }
            _ => {}
        }
    }
}

/// What a screen reader says of a cell.
pub fn label(cell: &Cell, pen: &Pen<'_>) -> String {
    let marks = cell.marks.iter().map(|mark| match mark {
        Mark::Threatened => "can be taken".to_owned(),
        Mark::Exposed => "in danger".to_owned(),
        Mark::Winning => "winning".to_owned(),
        Mark::Unseen => "unseen".to_owned(),
        Mark::Linked(letter) => format!("link {letter}"),
        Mark::Dark => String::new(),
        Mark::Check => "in check".to_owned(),
        Mark::Lit => "lit".to_owned(),
        Mark::Wall => "wall".to_owned(),
        Mark::Rough(cost) => format!("costs {cost}"),
        Mark::Flower { height, .. } => format!("height {height}"),
        Mark::Camp(seat) => format!("home of {}", pen.seat(*seat)),
        Mark::Figure(number) => format!("marked {number}"),
        Mark::Worth(tenths) => format!("worth {:.1}", f32::from(*tenths) / 10.0),
        Mark::Forest => "forest".to_owned(),
        Mark::Hill => "hill".to_owned(),
        Mark::Water => "water".to_owned(),
        Mark::Strength { left, whole } => format!("strength {left} of {whole}"),
        Mark::Spent => "has moved".to_owned(),
        Mark::Dead => "dead".to_owned(),
        Mark::Territory(seat) => format!("counted for {}", pen.seat(*seat)),
        Mark::Sway(share) => {
            format!("{}% for {}", share.unsigned_abs(), pen.seat(Player((*share < 0).into())))
        }
        Mark::Planned(seat) => format!("planned by {}", pen.seat(*seat)),
    });
    let owner = cell.piece.map(|piece| match (piece.shape, piece.owner.0) {
        (PieceShape::Tile(number), _) => format!("tile {number}"),
        (PieceShape::Mouse, _) => "mouse".into(),
        (PieceShape::Cheese, _) => "cheese".into(),
        (PieceShape::Bee, 0) => "bee".into(),
        (PieceShape::Bee, _) => "friend".into(),
        (PieceShape::Bead(hue), _) => format!("{} bead", hue.name()),
        (PieceShape::Grass, _) => "grass".into(),
        (PieceShape::Rabbit, _) => "rabbit".into(),
        (PieceShape::Fox, _) => "fox".into(),
        (PieceShape::Match, _) => "match".into(),
        (PieceShape::Coin, _) => "coin".into(),
        (PieceShape::Chocolate, _) => "chocolate".into(),
        (PieceShape::Poison, _) => "poison".into(),
        (PieceShape::Car(degrees), _) => format!("car facing {degrees} degrees"),
        (PieceShape::CrownedDraught, _) => pen.seat(piece.owner) + " king",
        (PieceShape::Infantry, _) => pen.seat(piece.owner) + " infantry",
        (PieceShape::Tank, _) => pen.seat(piece.owner) + " tank",
        (PieceShape::Gun, _) => pen.seat(piece.owner) + " gun",
        (shape, seat) => shape.chessman().map_or_else(
            || pen.seat(piece.owner),
            |man| {
                format!(
                    "{} {}",
                    if seat == 0 { "white" } else { "black" },
                    PieceShape::CHESSMEN[man].1
                )
            },
        ),
    });
    let words = [cell.name.clone()].into_iter().chain(owner).chain(marks);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(", ")
}
