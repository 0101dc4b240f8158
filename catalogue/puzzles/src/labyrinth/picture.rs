//! The maze as a scene: lines for one that can be printed, and dots for a larger one.

use kempelen_core::scene::{Drawing, Form, Ink, Part, Point, Raster, Scene};

use super::plan::{EAST, Plan, SOUTH, Wall};

const MOST_CELLS_IN_LINES: usize = 40_000;
const PAPER: Ink = Ink([255; 3]);
const WALL: Ink = Ink([32, 36, 44]);
const ROCK: Ink = Ink([176, 184, 196]);
const WAY: Ink = Ink([213, 94, 0]);
/// A cell is two units wide, and the margin half of one, so that a terminal's dots fall on the walls.
const MARGIN: f64 = 0.5;

pub fn finished(plan: &Plan, way: &[u32]) -> Scene {
    draw(plan, way, || {
        let outside = |cell, by| (middle(plan, cell).0, middle(plan, cell).1 + by);
        let cells = way.iter().map(|&cell| middle(plan, cell as usize));
        let path = [outside(plan.entrance, -1.0)]
            .into_iter()
            .chain(cells)
            .chain([outside(plan.exit, 1.0)]);
        let thread = (!way.is_empty())
            .then(|| (Form::Lines { paths: vec![path.collect()], width: 0.45 }, WAY));
        thread.into_iter().collect()
    })
}

/// The maze when only `opened` have been opened.
pub fn growing(whole: &Plan, opened: &[Wall]) -> Scene {
    let plan = whole.with_only(opened);
    draw(&plan, &[], || {
        let rock = (0..plan.height).flat_map(|y| {
            let solid = runs(plan.width, |x| plan.openings[y * plan.width + x] == 0);
            let block = move |(first, end)| Form::Block {
                corner: corner(first, y),
                size: (2.0 * (end - first) as f64, 2.0),
            };
            solid.into_iter().map(move |run| (block(run), ROCK))
        });
        let newest =
            opened.last().map(|wall| wall.parts()).map(|(cell, way)| plan.beyond(cell, way));
        let digger =
            newest.map(|cell| (Form::Disc { centre: middle(&plan, cell), radius: 0.55 }, WAY));
        rock.chain(digger).collect()
    })
}

/// `floor` gives what lies beneath the walls.
fn draw(plan: &Plan, way: &[u32], floor: impl FnOnce() -> Vec<(Form, Ink)>) -> Scene {
    let Plan { width, height, .. } = *plan;
    let description = format!("A maze of {width} by {height} cells.");
    let part = if width * height > MOST_CELLS_IN_LINES {
        let tiles = plan.tiles(way);
        Part::Raster(Raster {
            description,
            columns: tiles.columns,
            palette: vec![PAPER, WALL, WAY],
            dots: tiles.squares,
        })
    } else {
        let mut forms = floor();
        forms.push((Form::Lines { paths: walls(plan), width: 0.28 }, WALL));
        let (right, bottom) = corner(width, height);
        Part::Drawing(Drawing {
            patches: Vec::new(),
            description,
            size: (right + MARGIN, bottom + MARGIN),
            paper: PAPER,
            forms,
        })
    };
    Scene::new(vec![part], Vec::new())
}

fn corner(x: usize, y: usize) -> Point {
    (MARGIN + 2.0 * x as f64, MARGIN + 2.0 * y as f64)
}

fn middle(plan: &Plan, cell: usize) -> Point {
    let (x, y) = corner(cell % plan.width, cell / plan.width);
    (x + 1.0, y + 1.0)
}

/// The first index and the end of each unbroken stretch for which `holds`.
fn runs(count: usize, holds: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for index in (0..count).filter(|&index| holds(index)) {
        match runs.last_mut() {
            Some((_, end)) if *end == index => *end += 1,
            _ => runs.push((index, index + 1)),
        }
    }
    runs
}

fn walls(plan: &Plan) -> Vec<Vec<Point>> {
    let cell = |x, y| y * plan.width + x;
    let across = (0..=plan.height).flat_map(|y| {
        let stands = |x| match y {
            0 => x != plan.entrance,
            _ => !plan.is_open(cell(x, y - 1), SOUTH) && cell(x, y - 1) != plan.exit,
        };
        runs(plan.width, stands)
            .into_iter()
            .map(move |(from, to)| vec![corner(from, y), corner(to, y)])
    });
    let down = (0..=plan.width).flat_map(|x| {
        let stands = |y| x == 0 || !plan.is_open(cell(x - 1, y), EAST);
        runs(plan.height, stands)
            .into_iter()
            .map(move |(from, to)| vec![corner(x, from), corner(x, to)])
    });
    across.chain(down).collect()
}
