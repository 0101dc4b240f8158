//! Things that lie on a cloth: matches, coins, chocolate, beads and beasts.

use kempelen_core::scene::{Grid, Hue, PieceShape};

use super::{Canvas, Pen, Style, palette};

/// A cell is two or three columns wide, or five by two rows at scale 2.
pub(super) fn draw(grid: &Grid, pen: &Pen<'_>, scale: usize) -> Canvas {
    const MARGIN: usize = 4;
    let ((width, height), mut canvas) = ([(2, 1), (3, 1), (5, 2)][scale], Canvas::default());
    let place = |column: usize, row: usize| (MARGIN + column * width, 1 + row * height);
    for (index, cell) in grid.cells.iter().enumerate() {
        let (x, y) = place(index % grid.columns, index / grid.columns);
        canvas.fill((x, y), (width, height), palette::SLATE, Some(cell.spot));
        let (letter, hue) = (cell.piece.map(|piece| piece.shape), |hue| [palette::hue(hue); 2]);
        let letter = if let Some(PieceShape::Bead(hue)) = letter {
            hue.letter().into()
        } else {
            String::new()
        };
        let (small, large, inks) = match cell.piece.map(|piece| piece.shape) {
            None => ("", ["", ""], [palette::GREY; 2]),
            Some(PieceShape::Match) => ("┃", ["●", "╹"], [palette::RED, palette::WOOD]),
            Some(PieceShape::Chocolate) => ("■", ["████ ", "▀▀▀▀ "], [palette::CHOCOLATE; 2]),
            Some(PieceShape::Poison) => ("X", ["▛XX▜ ", "▀▀▀▀ "], [palette::HOME; 2]),
            Some(PieceShape::Bead(_)) if !pen.look.colour => (&*letter, [&*letter, ""], [0; 2]),
            Some(PieceShape::Bead(own)) => ("●", ["▟█▙", "▝▀▘"], hue(own)),
            Some(PieceShape::Grass) => ("\"", ["\\|/", ""], hue(Hue::Green)),
            Some(PieceShape::Rabbit) => ("r", ["(\\/)", "(..)"], hue(Hue::Yellow)),
            Some(PieceShape::Fox) => ("F", ["^__^", "\\../"], hue(Hue::Red)),
            Some(_) => ("●", ["▟█▙", "▝▀▘"], [palette::GOLD; 2]),
        };
        if height == 1 {
            canvas.centre((x, y), width, small, Style::ink(inks[1]));
        } else {
            (0..2).for_each(|row| {
                canvas.centre((x, y + row), width, large[row], Style::ink(inks[row]))
            });
        }
        if let Some(sign) = pen.sign(cell.spot) {
            canvas.write((x + width - 1, y), &sign.to_string(), Style::default());
        }
    }
    if let Some((columns, rows)) = &grid.axes {
        let (faint, step) = (
            Style::ink(palette::GREY),
            if columns.iter().all(|name| name.len() < width) { 1 } else { 2 },
        );
        for (column, name) in columns.iter().enumerate().step_by(step) {
            canvas.centre((place(column, 0).0, 0), width, name, faint);
        }
        for (row, name) in rows.iter().enumerate() {
            canvas.write((0, place(0, row).1), &format!("{name:>3}"), faint);
        }
    }
    canvas
}
