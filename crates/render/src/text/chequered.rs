//! A chessboard: with a sign for each man, or with pictures of them where there is room and colour.

use kempelen_core::scene::{Cell, Grid, Mark, Piece, PieceShape};

use super::{Canvas, Pen, Style, palette};

/// In the order of `PieceShape::CHESSMEN`. Terminals draw the solid pawn as an emoji, too wide.
const FIGURINES: [&str; 6] = ["♙", "♞", "♝", "♜", "♛", "♚"];
const LETTERS: [[&str; 6]; 2] = [["P", "N", "B", "R", "Q", "K"], ["p", "n", "b", "r", "q", "k"]];
const PICTURES: [[&str; 3]; 6] = [
    ["       ", "  ▐█▌  ", "  ▄█▄  "],
    ["  ▄▟▙  ", " ▀▀▟█▌ ", "  ▟██▙ "],
    ["   ▟▖  ", "  ▐▙█  ", "  ▄█▙▖ "],
    [" ▗▖▄▗▖ ", " ▝███▘ ", " ▗███▖ "],
    [" ▖▗ ▖▗ ", " ▜▟█▙▛ ", " ▗███▖ "],
    ["  ▗▙▖  ", " ▟▙█▟▙ ", " ▗███▖ "],
];

pub(super) fn draw(grid: &Grid, pen: &Pen<'_>, scale: usize) -> Canvas {
    const MARGIN: usize = 2;
    let (rows, mut canvas) = (grid.cells.len() / grid.columns, Canvas::default());
    let has_pictures = pen.look.colour
        && pen.look.room.0 >= 7 * grid.columns + MARGIN
        && pen.look.room.1 > 3 * rows;
    let (width, height) = [(2, 1), (3, 1), if has_pictures { (7, 3) } else { (5, 2) }][scale];
    let turned =
        |index: usize, count: usize| if pen.look.flipped { count - 1 - index } else { index };
    let place =
        |column, row| (MARGIN + turned(column, grid.columns) * width, turned(row, rows) * height);
    for (index, cell) in grid.cells.iter().enumerate() {
        canvas.paste(
            place(index % grid.columns, index / grid.columns),
            &square(cell, pen, (width, height), grid.axes.is_none()),
        );
    }
    if let Some((columns, ranks)) = &grid.axes {
        for (column, name) in columns.iter().enumerate() {
            canvas.write(
                (place(column, 0).0 + (width - 1) / 2, rows * height),
                name,
                Style::default(),
            );
        }
        for (row, name) in ranks.iter().enumerate() {
            canvas.write((0, place(0, row).1 + (height - 1) / 2), name, Style::default());
        }
    }
    canvas
}

fn square(
    cell: &Cell,
    pen: &Pen<'_>,
    (width, height): (usize, usize),
    is_numbered: bool,
) -> Canvas {
    let (has, colour, mut canvas) =
        (|mark| cell.marks.contains(&mark), pen.look.colour, Canvas::default());
    let shades = match () {
        () if has(Mark::Check) => [palette::CHECK; 2],
        () if has(Mark::Lit) => palette::LIT,
        () => palette::SQUARES,
    };
    canvas.fill((0, 0), (width, height), shades[usize::from(has(Mark::Dark))], Some(cell.spot));
    let middle = ((width - 1) / 2, (height - 1) / 2);
    match cell
        .piece
        .and_then(|Piece { shape, owner, .. }| Some((shape.chessman()?, owner.index() % 2)))
    {
        None if cell.piece.is_some() => draught(&mut canvas, cell, colour, (width, height)),
        None if is_numbered && has(Mark::Dark) => canvas.write(
            (middle.0.min(width - 2), middle.1),
            &cell.name,
            Style::ink(palette::SQUARES[0]),
        ),
        None if is_numbered => {}
        Some((man, side)) if colour => {
            let ink = Style::ink([palette::WHITE, palette::BLACK][side]);
            if height == 3 {
                (0..).zip(PICTURES[man]).for_each(|(y, row)| canvas.write((0, y), row, ink));
            } else {
                canvas.write(middle, FIGURINES[man], ink.heavy());
            }
        }
        Some((man, side)) => canvas.write(middle, LETTERS[side][man], Style::default()),
        None if !colour => {
            canvas.write(middle, if has(Mark::Dark) { ":" } else { "·" }, Style::default())
        }
        None => {}
    }
    if let Some(number) = super::grid::number(cell) {
        // In a single row, the piece moves aside.
        *canvas.at((0, 0)) = *canvas.at(if height == 1 { middle } else { (0, 0) });
        let ink = Style::ink(palette::WHITE).on(palette::BLACK);
        canvas.write((width - 2, height - 1), &format!("{number:<2}"), ink);
        return canvas;
    }
    let sign =
        has(Mark::Check).then_some('!').or(has(Mark::Lit).then_some('#')).filter(|_| !colour);
    if let Some(sign) = sign.or(pen.sign(cell.spot)) {
        canvas.write(
            (if is_numbered && width > 2 { middle.0 - 1 } else { middle.0 + 1 }, middle.1),
            &sign.to_string(),
            Style::default(),
        );
    }
    canvas
}

fn draught(canvas: &mut Canvas, cell: &Cell, colour: bool, (width, height): (usize, usize)) {
    let Some(Piece { shape, owner, .. }) = cell.piece else { return };
    let (side, is_king) = (owner.index() % 2, shape == PieceShape::CrownedDraught);
    let (paint, middle) =
        ([palette::BLACK, palette::WHITE][side], ((width - 1) / 2, (height - 1) / 2));
    let disc: &[&str] = match height {
        _ if !colour => {
            return canvas.write(
                middle,
                [["b", "B"], ["w", "W"]][side][usize::from(is_king)],
                Style::default(),
            );
        }
        1 => {
            return canvas.write(
                middle,
                if is_king { "♛" } else { "●" },
                Style::ink(paint).heavy(),
            );
        }
        2 => &[" ▟█▙ ", " ▝▀▘ "],
        _ => &[" ▗▄▄▄▖ ", " █████ ", " ▝▀▀▀▘ "],
    };
    (0..).zip(disc).for_each(|(y, row)| canvas.write((0, y), row, Style::ink(paint)));
    if is_king {
        canvas.write(
            middle,
            "♛",
            Style::ink([palette::GOLD, palette::RED][side]).on(paint).heavy(),
        );
        canvas.at(middle).keeps_colour = true;
    }
}
