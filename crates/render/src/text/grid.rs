//! Boards of square cells: a wooden one with axes, or a ruled one whose empty cells show their names.

use kempelen_core::Player;
use kempelen_core::scene::{Cell, Grid, Mark, PieceShape, Surface};

use super::{Canvas, Pen, Style, chequered, felt, ground, palette};

const SIGNS: [&str; 4] = ["X", "O", "△", "□"];
const LARGE_SIGNS: [[&str; 3]; 4] = [
    ["▀▄ ▄▀", "  █  ", "▄▀ ▀▄"],
    ["▄▀▀▀▄", "█   █", "▀▄▄▄▀"],
    ["  ▄  ", " █ █ ", "█▄▄▄█"],
    ["█▀▀▀█", "█   █", "█▄▄▄█"],
];

/// The character and the ink of a piece.
pub(super) fn piece(shape: PieceShape, owner: Player, colour: bool) -> (&'static str, Style) {
    let stone = Style::ink([palette::BLACK, palette::WHITE, 19, palette::RED][owner.index() % 4]);
    match shape {
        PieceShape::Stone if colour => ("●", stone),
        PieceShape::FixedStone if colour => ("◆", stone),
        PieceShape::Knight if colour => {
            ("♞", Style::ink([palette::WHITE, palette::BLACK][owner.index() % 2]))
        }
        PieceShape::Knight => (["W", "B"][owner.index() % 2], stone),
        PieceShape::Mouse => ("M", Style::ink(palette::RED).heavy()),
        PieceShape::Cheese => ("C", Style::ink(palette::BLACK).on(palette::GOLD).heavy()),
        PieceShape::Bee => {
            (["B", "F"][owner.index() % 2], Style::ink(palette::BLACK).on(palette::GOLD).heavy())
        }
        _ => (SIGNS[owner.index() % SIGNS.len()], Style::ink(palette::seat(owner)).heavy()),
    }
}

/// Draws the layers side by side, as large as there is room for.
pub(super) fn draw(grids: &[Grid], pen: &Pen<'_>) -> Canvas {
    let mut canvas = Canvas::default();
    for scale in (0..=1 + usize::from(pen.look.enlarge)).rev() {
        canvas = Canvas::default();
        let (mut x, mut y) = (0, 0);
        for grid in grids {
            let layer = match grid.surface {
                Surface::Paper => ruled(grid, pen, scale),
                Surface::Wood | Surface::Goban => wooden(grid, pen, scale),
                Surface::Felt => felt::draw(grid, pen, scale),
                Surface::Chequered => chequered::draw(grid, pen, scale),
                Surface::Tray => ground::tray(grid, pen, scale),
                Surface::Ground => ground::ground(grid, pen, scale),
            };
            if x > 0 && x + layer.width() > pen.look.room.0 {
                (x, y) = (0, canvas.height() + usize::from(scale > 0));
            }
            if let Some(title) = &grid.title {
                canvas.write((x, y), title, Style::ink(palette::GREY));
            }
            canvas.paste((x, y + usize::from(grid.title.is_some())), &layer);
            x += layer.width().max(grid.title.as_ref().map_or(0, String::len)) + 2;
        }
        if canvas.fits(pen.look.room) {
            break;
        }
    }
    canvas
}

/// At scale 2 a cell is four columns by two rows, and below it just wide enough to keep figures apart.
/// Without colour, from scale 1 a frame sets off the ring.
fn wooden(grid: &Grid, pen: &Pen<'_>, scale: usize) -> Canvas {
    const MARGIN: usize = 3;
    let (columns, rows, ring) =
        (grid.columns, grid.cells.len() / grid.columns, usize::from(grid.wraps));
    let figures = grid.cells.iter().filter_map(|cell| figure(cell, pen.look.colour));
    let widest = figures.map(|text| text.chars().count()).fold(1, usize::max);
    let (width, height) = if scale == 2 { (4, 2) } else { (widest + 1, 1) };
    let framed = usize::from(grid.wraps && !pen.look.colour && scale > 0);
    let frames_before = |index: usize, count: usize| {
        framed * (usize::from(index >= 1) + usize::from(index > count))
    };
    let x_of = |column: usize| MARGIN + column * width + 2 * frames_before(column, columns);
    let y_of = |row: usize| row * height + frames_before(row, rows);
    let (mut canvas, inset) = (Canvas::default(), width / 4);
    for (row, column) in (0..rows + 2 * ring)
        .flat_map(|row| (0..columns + 2 * ring).map(move |column| (row, column)))
    {
        let (true_row, true_column) =
            ((row + rows - ring) % rows, (column + columns - ring) % columns);
        let echo = (true_row + ring, true_column + ring) != (row, column);
        let (place, cell) =
            ((x_of(column), y_of(row)), &grid.cells[true_row * columns + true_column]);
        let mut drawn = wooden_cell(cell, pen, (width, height), echo);
        for glyph in drawn.glyphs_mut() {
            glyph.echo = echo;
            // With neither colour nor a frame, the ring is known by its missing dots.
            if echo && !pen.look.colour && framed == 0 && glyph.character == '·' {
                glyph.character = ' ';
            }
        }
        canvas.paste(place, &drawn);
        if let Some((column_names, row_names)) = &grid.axes {
            let ink =
                |inside: bool| if inside { Style::default() } else { Style::ink(palette::GREY) };
            canvas.write(
                (0, place.1),
                &format!("{:>2}", row_names[true_row]),
                ink(true_row + ring == row),
            );
            let below = y_of(rows + 2 * ring - 1) + height;
            canvas.write(
                (place.0 + inset, below),
                &column_names[true_column],
                ink(true_column + ring == column),
            );
        }
    }
    if framed == 1 {
        canvas.frame(
            (x_of(1) - 2, y_of(1) - 1),
            (columns * width + 3, rows * height + 2),
            Style::default(),
        );
    }
    canvas
}

/// How strongly the cell is Black's, or below zero White's, if that is enough to show.
fn sway(cell: &Cell) -> Option<i8> {
    cell.marks.iter().find_map(|mark| match *mark {
        Mark::Sway(share) => Some(share).filter(|share| share.unsigned_abs() >= 20),
        Mark::Territory(seat) => Some(if seat.0 == 0 { 100 } else { -100 }),
        _ => None,
    })
}

fn ground_sign(sway: i8) -> &'static str {
    if sway > 0 { "b" } else { "w" }
}

/// The number that is written on a cell, in two characters.
pub(super) fn number(cell: &Cell) -> Option<i16> {
    cell.marks.iter().find_map(|mark| match *mark {
        Mark::Figure(number) => Some(number.min(99).into()),
        Mark::Worth(tenths) => Some(tenths.clamp(-9, 99)),
        _ => None,
    })
}

/// The cell's number. Without colour, the sign of the stone or ground that it covers follows it.
fn figure(cell: &Cell, colour: bool) -> Option<String> {
    let number = number(cell)?;
    let stone = cell.piece.map(|stone| piece(stone.shape, stone.owner, colour).0);
    let covered = stone.or(sway(cell).map(ground_sign)).filter(|_| !colour);
    Some(format!("{number}{}", covered.unwrap_or_default()))
}

fn wooden_cell(cell: &Cell, pen: &Pen<'_>, (width, height): (usize, usize), echo: bool) -> Canvas {
    let (colour, has) = (pen.look.colour, |mark| cell.marks.contains(&mark));
    let link = cell
        .marks
        .iter()
        .find_map(|mark| if let Mark::Linked(letter) = mark { Some(*letter) } else { None });
    let camp = (cell.marks.iter())
        .find_map(|mark| if let Mark::Camp(seat) = mark { Some(seat.index()) } else { None });
    let sway = sway(cell);
    let background = match link {
        Some(_) => palette::HOLE,
        None if sway.is_some() => sway.map_or(0, |share| {
            palette::SWAYS[usize::from(share < 0)][usize::from(share.unsigned_abs() >= 60)]
        }),
        None if has(Mark::Winning) => palette::WINNING,
        None if has(Mark::Lit) => palette::LIT[0],
        None if has(Mark::Unseen) => palette::FOG,
        None if echo || has(Mark::Dark) => palette::WOOD_RING,
        None => camp.map_or(palette::WOOD, |seat| palette::CAMPS[seat % 4]),
    };
    let (mut canvas, x) = (Canvas::default(), width / 4);
    canvas.fill((0, 0), (width, height), background, Some(cell.spot));
    let grain = Style::ink(palette::WOOD_GRAIN);
    match (cell.piece, link) {
        (Some(stone), _) if colour && height > 1 && stone.shape != PieceShape::Knight => {
            let ink = piece(stone.shape, stone.owner, colour).1;
            let rows = if stone.shape == PieceShape::Stone {
                ["▟█▙", "▝▀▘"]
            } else {
                ["▛▀▜", "▀▀▀"]
            };
            (0..).zip(rows).for_each(|(y, row)| canvas.write((0, y), row, ink));
        }
        (Some(stone), _) => {
            let (sign, ink) = piece(stone.shape, stone.owner, colour);
            canvas.write((x, 0), &if echo { sign.to_lowercase() } else { sign.to_owned() }, ink);
        }
        (None, Some(letter)) => {
            canvas.write((x, 0), &letter.to_string(), Style::ink(palette::BLACK).heavy())
        }
        (None, None) if has(Mark::Unseen) => canvas.write((0, 0), &"░".repeat(width), grain),
        (None, None) if sway.is_some() && !colour => {
            canvas.write((x, 0), sway.map_or("", ground_sign), grain)
        }
        (None, None) => {
            canvas.write((x, 0), if camp.is_some() && !colour { ":" } else { "·" }, grain)
        }
    }
    if let Some(text) = figure(cell, colour) {
        let planner = [0, 1].map(Player).into_iter().find(|&seat| has(Mark::Planned(seat)));
        let ink = match cell.piece.map(|stone| stone.owner).or(planner) {
            Some(Player(0)) => Style::ink(palette::WHITE).on(palette::BLACK),
            Some(_) => Style::ink(palette::BLACK).on(palette::WHITE),
            None if sway >= Some(60) => Style::ink(palette::WHITE),
            None => Style::ink(palette::BLACK),
        };
        canvas.write((0, 0), &format!("{text:<2}"), ink);
        return canvas;
    }
    let fixed = !colour && cell.piece.is_some_and(|stone| stone.shape == PieceShape::FixedStone);
    let linked = link.filter(|_| cell.piece.is_some()).map(|letter| letter.to_ascii_lowercase());
    let sign = (has(Mark::Threatened)
        .then_some('!')
        .or(has(Mark::Dead).then_some('×'))
        .or((fixed || !colour && has(Mark::Lit)).then_some('#'))
        .or(pen.sign(cell.spot)))
    .or(has(Mark::Exposed).then_some('\''))
    .or(linked);
    if let Some(sign) = sign {
        let ink = Style::ink(if sign.is_alphabetic() { palette::BLACK } else { palette::RED });
        canvas.write((width - 1, 0), &sign.to_string(), ink.heavy());
    }
    canvas
}

/// At scale 0 there are no rules between cells, and at scale 2 signs are three rows high.
fn ruled(grid: &Grid, pen: &Pen<'_>, scale: usize) -> Canvas {
    let (columns, rows) = (grid.columns, grid.cells.len() / grid.columns);
    let name_width = grid.cells.iter().map(|cell| cell.name.len()).fold(1, usize::max);
    let (width, height, rule) = [(name_width + 1, 1, 0), (name_width + 2, 1, 1), (9, 3, 1)][scale];
    let (mut canvas, faint) = (Canvas::default(), Style::ink(palette::GREY));
    canvas.fill(
        (0, 0),
        (columns * (width + rule) - rule, rows * (height + rule) - rule),
        palette::SLATE,
        None,
    );
    for (index, cell) in grid.cells.iter().enumerate() {
        let (column, row) = (index % columns, index / columns);
        let (x, y) = (column * (width + rule), row * (height + rule));
        let background =
            if cell.marks.contains(&Mark::Winning) { palette::WINNING } else { palette::SLATE };
        canvas.fill((x, y), (width, height), background, Some(cell.spot));
        match cell.piece.map(|sign| (sign.owner, piece(sign.shape, sign.owner, pen.look.colour))) {
            Some((owner, (_, ink))) if scale == 2 => {
                (y..)
                    .zip(LARGE_SIGNS[owner.index() % SIGNS.len()])
                    .for_each(|(y, line)| canvas.centre((x, y), width, line, ink));
            }
            Some((_, (sign, ink))) => canvas.centre((x, y), width, sign, ink),
            None => canvas.centre((x, y + height / 2), width, &cell.name, faint),
        }
        if let Some(sign) = pen.sign(cell.spot) {
            canvas.write((x + width - 1, y + height / 2), &sign.to_string(), Style::default());
        }
        if rule == 1 && column + 1 < columns {
            (y..y + height).for_each(|y| canvas.write((x + width, y), "│", faint));
        }
        if rule == 1 && row + 1 < rows {
            canvas.write(
                (x, y + height),
                &("─".repeat(width) + if column + 1 < columns { "┼" } else { "" }),
                faint,
            );
        }
    }
    canvas
}
