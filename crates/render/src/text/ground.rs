//! Open ground, on which a search can be seen, and trays of tiles.

use kempelen_core::scene::{Cell, Grid, Mark, PieceShape};

use super::{Canvas, Pen, Style, Trail, grid, palette};

fn flower(cell: &Cell) -> Option<(u32, u8)> {
    cell.marks.iter().find_map(|mark| {
        if let Mark::Flower { height, percent } = *mark { Some((height, percent)) } else { None }
    })
}

/// A cell is two columns wide, or four by two rows at scale 2; one with a flower has room for its height too.
pub(super) fn ground(grid: &Grid, pen: &Pen<'_>, scale: usize) -> Canvas {
    const MARGIN: usize = 4;
    let digits =
        grid.cells.iter().filter_map(flower).map(|(height, _)| height.to_string().len()).max();
    let (width, height) = if scale == 2 { (4, 2) } else { (2, 1) };
    let width = width + digits.map_or(0, |digits| digits + 1);
    let (mut canvas, faint) = (Canvas::default(), Style::ink(palette::GREY));
    for (index, cell) in grid.cells.iter().enumerate() {
        let (x, y) = (MARGIN + index % grid.columns * width, 1 + index / grid.columns * height);
        let (paper, text, ink) = look_of(cell, pen);
        canvas.fill((x, y), (width, height), paper, Some(cell.spot));
        if cell.marks.contains(&Mark::Wall) {
            (y..y + height).for_each(|y| {
                canvas.write((x, y), &if pen.look.colour { " " } else { "█" }.repeat(width), ink)
            });
        } else {
            canvas.write((x + width / 4, y), &text, ink);
        }
    }
    if let Some((columns, rows)) = &grid.axes {
        let step = if columns.iter().all(|name| name.len() < width) { 1 } else { 5 };
        (columns.iter().enumerate().step_by(step))
            .for_each(|(x, name)| canvas.write((MARGIN + x * width + width / 4, 0), name, faint));
        rows.iter()
            .enumerate()
            .for_each(|(y, name)| canvas.write((0, 1 + y * height), &format!("{name:>3}"), faint));
    }
    canvas
}

fn look_of(cell: &Cell, pen: &Pen<'_>) -> (u8, String, Style) {
    const PETALS: [u8; 5] = [231, 225, 219, 213, 177];
    let rough = cell
        .marks
        .iter()
        .find_map(|mark| if let Mark::Rough(cost) = mark { Some(*cost) } else { None });
    let trail = pen.look.trail.get(&cell.spot).map(|trail| match trail {
        Trail::Frontier => (222, '+'),
        Trail::Visited => (153, 'o'),
        Trail::DeadEnd => (250, 'x'),
        Trail::Path => (78, '*'),
    });
    let paper = match (trail, rough, flower(cell)) {
        _ if cell.marks.contains(&Mark::Wall) => palette::WALL,
        (Some((paper, _)), ..) => paper,
        (_, Some(cost), _) => {
            if cost < 7 {
                180
            } else {
                137
            }
        }
        (.., Some((_, percent))) => PETALS[usize::from(percent) * 4 / 100],
        _ => palette::FLOOR,
    };
    let piece = cell.piece.map(|piece| grid::piece(piece.shape, piece.owner, pen.look.colour));
    let sign = trail.map(|(_, sign)| sign).or(pen.sign(cell.spot)).map(String::from);
    let sign = piece.map(|(sign, _)| sign.to_owned()).or(sign);
    let text = match flower(cell) {
        Some((height, _)) => format!("{height}{}", sign.unwrap_or_default()),
        None => sign.or(rough.map(|cost| cost.to_string())).unwrap_or("·".into()),
    };
    (paper, text, piece.map_or(Style::ink(palette::WALL), |(_, ink)| ink))
}

/// From scale 1 the tiles have frames.
pub(super) fn tray(grid: &Grid, pen: &Pen<'_>, scale: usize) -> Canvas {
    let number = |cell: &Cell| {
        if let PieceShape::Tile(number) = cell.piece?.shape { Some(number) } else { None }
    };
    let digits = grid.cells.iter().filter_map(number).fold(0, u32::max).to_string().len();
    let (width, height) = [(digits + 1, 1), (digits + 4, 3), (digits + 9, 5)][scale];
    let mut canvas = Canvas::default();
    for (index, cell) in grid.cells.iter().enumerate() {
        let (x, y) = (index % grid.columns * width, index / grid.columns * height);
        let Some((PieceShape::Tile(number), is_home)) =
            cell.piece.map(|piece| (piece.shape, piece.owner.0 == 1))
        else {
            if !cell.marks.contains(&Mark::Wall) {
                canvas.fill((x, y), (width, height), palette::SLATE, Some(cell.spot));
                let dot = pen.sign(cell.spot).unwrap_or('·').to_string();
                canvas.centre((x, y + height / 2), width, &dot, Style::ink(palette::GREY));
            }
            continue;
        };
        canvas.fill(
            (x, y),
            (width, height),
            if is_home { palette::HOME } else { palette::WOOD },
            Some(cell.spot),
        );
        if scale > 0 {
            canvas.frame((x, y), (width, height), Style::ink(palette::WOOD_GRAIN));
        }
        let text = format!("{number}{}", pen.sign(cell.spot).map(String::from).unwrap_or_default());
        canvas.centre((x, y + height / 2), width, &text, Style::ink(palette::BLACK).heavy());
    }
    if let Some((columns, rows)) = &grid.axes {
        for (column, name) in columns.iter().enumerate() {
            canvas.centre((column * width, rows.len() * height), width, name, Style::default());
        }
        for (row, name) in rows.iter().enumerate() {
            canvas.write(
                (columns.len() * width + 1, row * height + height / 2),
                name,
                Style::default(),
            );
        }
    }
    canvas
}
