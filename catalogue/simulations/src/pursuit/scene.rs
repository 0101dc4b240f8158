//! The road from above, and the map of capture as the driver sees it.

use std::f64::consts::TAU;

use kempelen_core::scene::{Ink, Point, Scene};

use super::atlas::Atlas;
use super::chase::{Chase, RADIUS};
use super::{Pursuit, State};
use crate::shared::palette::{DUSK, GREEN, ORANGE, RULE, SKY, SPACE};
use crate::shared::{Canvas, Vector, WIDTH};

const HEIGHT: f64 = 420.0;
const MIDDLE: Vector = Vector(WIDTH / 2.0, HEIGHT / 2.0);
/// The map reaches this many turning radii from the car.
const MAPPED: f64 = 3.0;
/// The most seconds to capture in each band of the map, its colour and its character.
const BANDS: [(f64, Ink, char); 7] = [
    (2.0, Ink([252, 232, 150]), '2'),
    (5.0, Ink([250, 180, 90]), '5'),
    (8.0, Ink([232, 120, 80]), '8'),
    (12.0, Ink([184, 76, 104]), '#'),
    (16.0, Ink([126, 54, 122]), '+'),
    (20.0, Ink([78, 44, 118]), ':'),
    (f64::MAX, Ink([48, 38, 88]), '·'),
];
const BODY: [Point; 6] =
    [(1.0, -0.35), (1.0, 0.35), (0.5, 0.55), (-1.0, 0.55), (-1.0, -0.55), (0.5, -0.55)];

/// The middle of the road's picture, and its scale.
fn camera(chase: &Chase) -> (Vector, f64) {
    ((chase.car + chase.walker) * 0.5, 300.0 / (chase.walker - chase.car).length().max(4.5))
}

pub fn on_ground(chase: &Chase, (x, y): Point) -> Vector {
    let (middle, scale) = camera(chase);
    middle + (Vector(x * WIDTH, y * HEIGHT) - MIDDLE) * (1.0 / scale)
}

/// The band of each of so many cells in a `row` of a map, or none where the walker can escape.
fn bands(atlas: &Atlas, row: usize, (columns, rows): (usize, usize)) -> Vec<Option<usize>> {
    let place = |at: usize, all: usize| MAPPED * ((2 * at + 1) as f64 / all as f64 - 1.0);
    let band = |column| {
        let seconds = atlas.seconds(Vector(-place(row, rows), place(column, columns)))?;
        BANDS.iter().position(|band| seconds <= band.0)
    };
    (0..columns).map(band).collect()
}

pub fn map_text(atlas: &Atlas) -> String {
    const SIZE: (usize, usize) = (61, 31);
    let line = |row: usize| {
        let mut signs: Vec<_> =
            bands(atlas, row, SIZE).iter().map(|it| it.map_or(' ', |it| BANDS[it].2)).collect();
        if row == SIZE.1 / 2 {
            signs[SIZE.0 / 2] = '^';
        }
        format!("|{}|\n", String::from_iter(signs))
    };
    let key = "^ is the car, 30 m from each edge. Capture is forced within: 2, 5 or 8 s,\n\
               # 12 s, + 16 s, : 20 s, · longer. From blank places the walker escapes.\n";
    (0..SIZE.1).map(line).collect::<String>() + key
}

fn map(
    canvas: &mut Canvas,
    atlas: &Atlas,
    chase: &Chase,
    (middle, side, cells): (Vector, f64, usize),
) {
    let (corner, cell) = (middle - Vector(side, side) * 0.5, side / cells as f64);
    canvas.block(corner.point(), (side, side), GREEN.towards(SPACE, 0.7));
    let mut runs = vec![Vec::new(); BANDS.len()];
    for row in 0..cells {
        let mut column = 0;
        for run in bands(atlas, row, (cells, cells)).chunk_by(PartialEq::eq) {
            let ends = [column as f64 + 0.49, (column + run.len()) as f64 - 0.49];
            let path = ends.map(|x| (corner + Vector(x, row as f64 + 0.5) * cell).point());
            run[0].into_iter().for_each(|band| runs[band].push(path.to_vec()));
            column += run.len();
        }
    }
    runs.into_iter()
        .zip(BANDS)
        .for_each(|(paths, (_, ink, _))| canvas.lines(paths, cell * 1.15, ink));
    canvas.sprite(middle, Vector(0.0, -4.0 - side / 70.0), &BODY, SKY);
    let Vector(ahead, right) = chase.seen() * (1.0 / MAPPED);
    if ahead.abs().max(right.abs()) < 1.0 {
        let at = (middle + Vector(right, -ahead) * (side / 2.0)).point();
        canvas.fine(|canvas| canvas.disc(at, 4.5, SPACE));
        canvas.disc(at, 3.0, Ink([255; 3]));
    }
}

fn road(canvas: &mut Canvas, reach: f64, State { chase, trail, .. }: &State) {
    let ((middle, scale), ahead) = (camera(chase), Vector::at(chase.heading));
    let at = |place: Vector| (MIDDLE + (place - middle) * scale).point();
    canvas.fine(|canvas| {
        let (first, most) =
            (Vector(middle.0.round(), middle.1.round()), (WIDTH / scale).min(40.0) as i32 / 2 + 1);
        let marks = (-most..=most).map(|by| at(first + Vector(1.0, 1.0) * f64::from(by)));
        let rules =
            marks.flat_map(|(x, y)| [vec![(x, 0.0), (x, HEIGHT)], vec![(0.0, y), (WIDTH, y)]]);
        canvas.lines(rules, 0.6, RULE.towards(DUSK, 0.5));
        for side in [-1.0, 1.0] {
            let centre = chase.car + ahead.right() * side;
            canvas.dashes(
                (0..48).map(|it| at(centre + Vector::at(TAU * f64::from(it) / 48.0))),
                0.8,
                RULE,
            );
        }
    });
    for (who, now, ink) in [(0, chase.car, SKY), (1, chase.walker, ORANGE)] {
        let path = trail.places().iter().map(|pair| pair[who]).chain([now]);
        canvas.line(path.map(at), 1.5, ink.towards(DUSK, 0.6));
    }
    let (car, (x, y)) = (at(chase.car), at(chase.walker));
    canvas.fine(|canvas| canvas.disc(car, reach * scale, SKY.towards(DUSK, 0.65)));
    canvas.sprite(Vector(car.0, car.1), ahead * 11.0, &BODY, SKY);
    canvas.coarse(|canvas| canvas.disc(at(chase.car + ahead * (14.0 / scale)), 4.0, Ink::CHALK));
    canvas.fine(|canvas| canvas.person((x, y + 9.0), 18.0, ORANGE));
    canvas.coarse(|canvas| canvas.label((x, y), "@", ORANGE));
}

pub fn draw(pursuit: &Pursuit, state: &State) -> Scene {
    let (atlas, chase) = (pursuit.atlas(), &state.chase);
    let metres = chase.seen().length() * RADIUS;
    let mut canvas = Canvas::new(format!("A car and a walker, {metres:.0} m apart."), HEIGHT, DUSK);
    if pursuit.shows_map {
        map(&mut canvas, atlas, chase, (Vector(200.0, 220.0), 380.0, 95));
        let names = BANDS
            .map(|(most, ..)| if most < f64::MAX { format!("{most} s") } else { "more".into() });
        let keys = names.into_iter().zip(BANDS.map(|(_, ink, _)| ink));
        for (row, (name, ink)) in
            (0..).zip(keys.chain([("never".into(), GREEN.towards(SPACE, 0.7))]))
        {
            canvas.block((410.0, 40.0 + 40.0 * f64::from(row)), (30.0, 18.0), ink);
            canvas.label((425.0, 68.0 + 40.0 * f64::from(row)), name, Ink::CHALK);
        }
    } else {
        road(&mut canvas, pursuit.rules.reach, state);
        canvas.fine(|canvas| map(canvas, atlas, chase, (Vector(400.0, 360.0), 108.0, 45)));
    }
    let outlook = match atlas.seconds(chase.seen()) {
        _ if chase.is_caught => "caught".to_owned(),
        Some(seconds) => format!("capture forced in {seconds:.1} s"),
        None => "capture is not forced".to_owned(),
    };
    canvas.label((40.0, 12.0), format!("{:.1} s", chase.time), Ink::CHALK);
    canvas.label((320.0, 12.0), outlook, Ink::GOLD);
    Scene::new(vec![canvas.part()], Vec::new())
}
