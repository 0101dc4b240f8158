//! Boards of square cells.

use kempelen_core::scene::{Cell, Grid, Mark, Surface};

use super::cell::{CELL, contents, label, remarks, shading};
use super::sheet::{MIDDLE, Sheet, put};
use super::{Pen, ground};

const BETWEEN_LAYERS: f64 = 14.0;
const TITLE: f64 = 20.0;

/// Where a grid's cells go.
struct Layout<'a> {
    grid: &'a Grid,
    columns: i32,
    rows: i32,
    /// The width, in cells, of the ring that repeats the far edges.
    ring: i32,
    /// The width of the frame.
    frame: f64,
    pan: (i32, i32),
    flipped: bool,
}

impl<'a> Layout<'a> {
    fn new(grid: &'a Grid, pen: &Pen<'_>) -> Self {
        let columns = grid.columns.max(1);
        Self {
            grid,
            columns: columns as i32,
            rows: (grid.cells.len() / columns) as i32,
            ring: grid.wraps.into(),
            frame: if grid.axes.is_some() { 22.0 } else { 4.0 },
            pan: if grid.wraps { pen.framing.pan } else { (0, 0) },
            flipped: pen.framing.flipped,
        }
    }

    fn size(&self) -> (f64, f64) {
        let length = |cells| f64::from(cells + 2 * self.ring) * CELL + 2.0 * self.frame;
        (length(self.columns), length(self.rows))
    }

    /// The column and the row of the grid that are shown at a place.
    fn shown(&self, (column, row): (i32, i32)) -> (usize, usize) {
        let along = |place: i32, pan: i32, count: i32| {
            let index = (place + pan % count).rem_euclid(count);
            (if self.flipped { count - 1 - index } else { index }) as usize
        };
        (along(column, self.pan.0, self.columns), along(row, self.pan.1, self.rows))
    }

    fn offset(&self, place: i32) -> f64 {
        self.frame + f64::from(place + self.ring) * CELL
    }

    /// Each cell with its top left corner, and whether it is in the ring.
    fn cells(&self, (left, top): (f64, f64)) -> Vec<(&'a Cell, (f64, f64), bool)> {
        let places = |count| -self.ring..count + self.ring;
        let all = places(self.rows).flat_map(|row| places(self.columns).map(move |c| (c, row)));
        all.map(|(column, row)| {
            let (shown_column, shown_row) = self.shown((column, row));
            let inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
            let corner = (left + self.offset(column), top + self.offset(row));
            (&self.grid.cells[shown_row * self.columns as usize + shown_column], corner, !inside)
        })
        .collect()
    }
}

pub fn draw(grids: &[Grid], pen: &Pen<'_>) -> Sheet {
    let layouts = grids.iter().map(|grid| Layout::new(grid, pen)).filter(|layout| layout.rows > 0);
    let layouts: Vec<_> = layouts.collect();
    let title = if grids.iter().any(|grid| grid.title.is_some()) { TITLE } else { 0.0 };
    let (width, height) = (layouts.iter().map(Layout::size))
        .fold((0.0, 0.0), |most, size| (size.0.max(most.0), size.1.max(most.1)));
    let (across, mut sheet) = ((layouts.len() as f64).sqrt().ceil() as usize, Sheet::default());
    for (index, layout) in layouts.iter().enumerate() {
        let left = (index % across) as f64 * (width + BETWEEN_LAYERS);
        let top = (index / across) as f64 * (height + title + BETWEEN_LAYERS) + title;
        if let Some(text) = &layout.grid.title {
            sheet.text(
                (left + layout.size().0 / 2.0, top - 11.0),
                11.0,
                "currentColor",
                MIDDLE,
                text,
            );
        }
        layer(&mut sheet, layout, (left, top), pen);
        (sheet.width, sheet.height) = (sheet.width.max(left + layout.size().0), top + height);
    }
    sheet
}

fn layer(sheet: &mut Sheet, layout: &Layout<'_>, (left, top): (f64, f64), pen: &Pen<'_>) {
    let (cells, (width, height)) = (layout.cells((left, top)), layout.size());
    let surface = layout.grid.surface;
    let is_ruled = !matches!(surface, Surface::Paper | Surface::Tray);
    if is_ruled {
        ruled(sheet, layout, (left, top));
        ground::draw(sheet, &cells, CELL);
    } else {
        sheet.rect([left, top, width, height, 8.0], r##"fill="#4a3b2e""##);
    }
    axes(sheet, layout, (left, top));
    for &(cell, (x, y), _) in &cells {
        let tile =
            if is_ruled { [x, y, CELL, CELL, 0.0] } else { [x + 1.0, y + 1.0, 38.0, 38.0, 4.0] };
        if surface == Surface::Paper {
            sheet.rect(tile, r##"fill="#faf4e6""##);
        }
        if surface == Surface::Tray && !cell.marks.contains(&Mark::Wall) {
            sheet.rect(tile, r##"fill="#000" opacity=".25""##);
        }
        if surface == Surface::Chequered && layout.grid.axes.is_none() {
            sheet.text((x + 1.2, y + 4.2), 6.5, "#fff3dc", "", &cell.name);
        }
        let tile = if surface == Surface::Goban { [x, y, CELL, CELL, 20.0] } else { tile };
        if cell.marks.contains(&Mark::Winning) {
            sheet.rect(tile, r##"fill="#ffd95a""##);
        } else if pen.last.contains(&cell.spot) && surface != Surface::Tray {
            let strength = match surface {
                Surface::Chequered => 0.45,
                Surface::Felt => 0.25,
                Surface::Goban => 1.0,
                _ if is_ruled => 0.6,
                _ => 0.25,
            };
            sheet.rect(tile, &format!(r##"fill="#56b4e9" opacity="{strength}""##));
        }
        if cell.marks.contains(&Mark::Check) {
            sheet.circle(
                (x + CELL / 2.0, y + CELL / 2.0),
                19.0,
                r##"fill="#e02020" opacity=".65""##,
            );
        }
        if cell.marks.contains(&Mark::Lit) {
            // Green would not show on a green cloth.
            let (fill, rim) = if surface == Surface::Felt {
                ("#f0e442", "#f0e442")
            } else {
                ("#009e73", "#00694d")
            };
            let paint =
                format!(r#"fill="{fill}" fill-opacity=".4" stroke="{rim}" stroke-width="1.5""#);
            sheet.rect([x + 2.5, y + 2.5, CELL - 5.0, CELL - 5.0, 5.0], &paint);
        }
        if cell.marks.contains(&Mark::Unseen) {
            sheet.rect(tile, r#"fill="url(#k-hatch)""#);
        }
        if surface == Surface::Paper && cell.piece.is_none() {
            sheet.text((x + 4.0, y + 6.5), 5.5, "#85765f", "", &cell.name);
        }
    }
    for &(cell, corner, echo) in &cells {
        shading(sheet, cell, corner);
        contents(sheet, cell, corner, echo);
        remarks(sheet, cell, corner);
    }
    for &(cell, (x, y), echo) in &cells {
        let classes = if echo { "cell echo" } else { "cell" };
        pen.spot(sheet, cell.spot, classes, [x, y, CELL, CELL, 3.0], &label(cell, pen));
    }
}

fn ruled(sheet: &mut Sheet, layout: &Layout<'_>, (left, top): (f64, f64)) {
    let ((width, height), frame) = (layout.size(), layout.frame);
    let (paint, rule) = match layout.grid.surface {
        Surface::Wood => ("url(#k-wood)", 0.45),
        Surface::Goban => ("url(#k-wood)", 0.9),
        Surface::Felt => ("url(#k-felt)", 0.0),
        Surface::Chequered => ("#f1dcb8", 0.0),
        _ => ("#faf4e6", 0.16),
    };
    let (x, y) = (left + frame, top + frame);
    let (across, down) = (width - 2.0 * frame, height - 2.0 * frame);
    let board = [
        left + layout.offset(0),
        top + layout.offset(0),
        f64::from(layout.columns) * CELL,
        f64::from(layout.rows) * CELL,
        0.0,
    ];
    sheet.rect([left, top, width, height, 8.0], r##"fill="#4a3220""##);
    sheet.rect([x, y, across, down, 0.0], r##"fill="#a37f4f""##);
    sheet.rect(board, &format!(r##"fill="{paint}" stroke="#4a3220" stroke-width="2.5""##));
    let lines = |count| (1 - layout.ring..count + layout.ring).map(|place| layout.offset(place));
    let path: String = if layout.grid.surface == Surface::Goban {
        crossings(sheet, layout, (x + CELL / 2.0, y + CELL / 2.0))
    } else {
        (lines(layout.columns).map(|at| format!("M{} {y}v{down}", left + at)))
            .chain(lines(layout.rows).map(|at| format!("M{x} {}h{across}", top + at)))
            .collect()
    };
    put!(sheet, r##"<path d="{path}" stroke="#5c3f1e" stroke-opacity="{rule}"/>"##);
}

fn axes(sheet: &mut Sheet, layout: &Layout<'_>, (left, top): (f64, f64)) {
    let ((width, height), frame) = (layout.size(), layout.frame);
    let Some((columns, rows)) = &layout.grid.axes else { return };
    let mut write = |place, text: Option<&String>| {
        sheet.text(place, 12.0, "#ecd9b9", MIDDLE, text.map_or("", String::as_str));
    };
    for column in 0..layout.columns {
        let (x, text) =
            (left + layout.offset(column) + CELL / 2.0, columns.get(layout.shown((column, 0)).0));
        [top + frame / 2.0, top + height - frame / 2.0]
            .into_iter()
            .for_each(|y| write((x, y), text));
    }
    for row in 0..layout.rows {
        let (y, text) = (top + layout.offset(row) + CELL / 2.0, rows.get(layout.shown((0, row)).1));
        [left + frame / 2.0, left + width - frame / 2.0]
            .into_iter()
            .for_each(|x| write((x, y), text));
    }
}

/// Draws a goban's star points, and gives the path of its lines. `(x, y)` is its first crossing.
fn crossings(sheet: &mut Sheet, layout: &Layout<'_>, (x, y): (f64, f64)) -> String {
    let (along, columns, rows) =
        (|cells: i32| f64::from(cells) * CELL, layout.columns, layout.rows);
    let inset = 2 + i32::from(columns >= 13);
    let corners =
        [inset, columns - 1 - inset].map(|column| [(column, inset), (column, rows - 1 - inset)]);
    let centre = (columns % 2 == 1).then_some((columns / 2, rows / 2));
    for (column, row) in corners.into_iter().flatten().filter(|_| columns >= 8).chain(centre) {
        sheet.circle((x + along(column), y + along(row)), 3.5, r##"fill="#5c3f1e""##);
    }
    ((0..columns).map(|column| format!("M{} {y}v{}", x + along(column), along(rows - 1))))
        .chain((0..rows).map(|row| format!("M{x} {}h{}", y + along(row), along(columns - 1))))
        .collect()
}
