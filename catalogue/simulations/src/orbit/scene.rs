//! The Moon, the path so far and the path ahead. In three dimensions they are seen at a slant.

use std::f64::consts::TAU;

use kempelen_core::scene::{Ink, Point, Scene};

use super::State;
use super::flight::{CORRIDOR, Craft, Mission, RADIUS};
use crate::shared::palette::{GREEN, ORANGE, RED, RULE, SKY, SPACE, STONE};
use crate::shared::{Canvas, Vector, WIDTH, grouped};

const HEIGHT: f64 = 420.0;
const MIDDLE: Vector = Vector(WIDTH / 2.0, HEIGHT / 2.0);
const PAD: (Vector, f64) = (Vector(415.0, 375.0), 36.0);
/// Each crater's place and size, in the Moon's radii.
const CRATERS: [(f64, f64, f64); 6] = [
    (-0.35, -0.4, 0.24),
    (0.3, -0.55, 0.12),
    (0.45, 0.1, 0.2),
    (-0.55, 0.3, 0.11),
    (-0.05, 0.55, 0.17),
    (0.0, -0.02, 0.07),
];
const HULL: [Point; 4] = [(1.2, 0.0), (-0.8, 0.8), (-0.3, 0.0), (-0.8, -0.8)];

/// The thrust that a pointer asks for, if it is on the pad.
pub fn on_pad((x, y): Point) -> Option<Vector> {
    let offset = (Vector(x * WIDTH, y * HEIGHT) - PAD.0) * (1.0 / PAD.1);
    (offset.length() < 1.6).then(|| offset.within(1.0))
}

struct Camera {
    /// The cosine and the sine of its slant from the north pole.
    slant: Vector,
    scale: f64,
}

impl Camera {
    fn flat(&self, [x, y, z]: [f64; 3]) -> Vector {
        Vector(x, -self.slant.dot(Vector(y, z)))
    }

    fn point(&self, place: [f64; 3]) -> Vector {
        MIDDLE + self.flat(place) * self.scale
    }

    fn sees(&self, place: [f64; 3]) -> bool {
        let nearness = self.slant.right().dot(Vector(place[1], place[2]));
        nearness >= 0.0 || self.flat(place).length() > RADIUS
    }

    /// The stretches of a path that the Moon does not hide.
    fn visible(&self, path: &[[f64; 3]]) -> Vec<Vec<Point>> {
        let stretches = path.split(|&place| !self.sees(place));
        stretches.map(|it| it.iter().map(|&place| self.point(place).point()).collect()).collect()
    }
}

fn moon(canvas: &mut Canvas, camera: &Camera, is_spatial: bool) {
    let size = RADIUS * camera.scale;
    canvas.disc(MIDDLE.point(), size, STONE.towards(SPACE, 0.45));
    canvas.fine(|canvas| {
        for (x, y, radius) in CRATERS {
            canvas.disc(
                (MIDDLE + Vector(x, y) * size).point(),
                radius * size,
                STONE.towards(SPACE, 0.56),
            );
        }
        for (latitude, ink) in [(0.0, STONE), (CORRIDOR, RED), (-CORRIDOR, RED)] {
            let Vector(level, north) = Vector::at(latitude) * RADIUS;
            let ring = (0..=60).map(|at| Vector::at(TAU * f64::from(at) / 60.0) * level);
            let ring: Vec<_> = ring.map(|Vector(x, y)| [x, y, north]).collect();
            canvas.lines(camera.visible(&ring).into_iter().filter(|_| is_spatial), 0.8, ink);
        }
    });
    let post = [RADIUS, 1.45 * RADIUS].map(|x| camera.point([x, 0.0, 0.0]).point());
    canvas.line(post, 2.0, GREEN);
}

fn instruments(canvas: &mut Canvas, State { craft, thrust, .. }: &State, is_spatial: bool) {
    canvas.label((50.0, 10.0), format!("{:.1} min", craft.time / 60.0), Ink::CHALK);
    canvas.label((50.0, 30.0), format!("{:.0}°", craft.longitude().to_degrees()), GREEN);
    canvas.label((400.0, 10.0), format!("{} km up", grouped(craft.radius() - RADIUS)), Ink::CHALK);
    canvas.label((400.0, 30.0), format!("{} km/h", grouped(craft.speed() * 3600.0)), Ink::CHALK);
    if is_spatial {
        let ink = if craft.latitude().abs() > 0.8 * CORRIDOR { RED } else { Ink::CHALK };
        canvas.label(
            (70.0, 410.0),
            format!("latitude {:+.0}°", craft.latitude().to_degrees()),
            ink,
        );
    }
    canvas.disc(PAD.0.point(), PAD.1, RULE.towards(SPACE, 0.5));
    canvas.fine(|canvas| {
        for (name, x, y) in
            [("up", 0.0, -1.0), ("down", 0.0, 1.0), ("on", 1.0, 0.0), ("back", -0.9, 0.0)]
        {
            canvas.lettering((PAD.0 + Vector(x, y) * 25.0).point(), 8.0, name, Ink::SMOKE);
        }
    });
    canvas.disc((PAD.0 + Vector(thrust[0], -thrust[1]).within(1.0) * PAD.1).point(), 4.0, ORANGE);
}

pub fn draw(mission: Mission, state: &State) -> Scene {
    let State { craft, thrust, trail } = state;
    let slant = Vector::at(if mission.is_spatial { 0.95 } else { 0.0 });
    let camera = Camera { slant, scale: 195.0 / (1.1 * craft.radius()).max(1.45 * RADIUS) };
    let (height, degrees) = (craft.radius() - RADIUS, craft.longitude().to_degrees());
    let description =
        format!("A craft {height:.0} km above the Moon, {degrees:.0}° of the way round.");
    let mut canvas = Canvas::new(description, HEIGHT, SPACE);
    canvas.stars(HEIGHT);
    moon(&mut canvas, &camera, mission.is_spatial);
    let coast = |craft: &Craft| craft.fate().is_none().then(|| mission.fly(*craft, [0.0; 3], 60.0));
    let ahead: Vec<_> = std::iter::successors(Some(*craft), coast).take(70).collect();
    let is_doomed = ahead[ahead.len() - 1].radius() <= RADIUS;
    for stretch in camera.visible(&ahead.iter().map(Craft::place).collect::<Vec<_>>()) {
        canvas.dashes(stretch, 1.0, if is_doomed { RED } else { RULE.towards(Ink::CHALK, 0.3) });
    }
    canvas.lines(camera.visible(&[trail.places(), &[craft.place()]].concat()), 1.5, SKY);
    let (at, flame) = (camera.point(craft.place()), camera.flat(Mission::push(craft, *thrust)));
    if flame.length() > 0.05 && craft.fate().is_none() {
        canvas.sprite(at, flame * -26.0, &[(0.0, 0.14), (1.0, 0.0), (0.0, -0.14)], ORANGE);
    }
    let ink = if camera.sees(craft.place()) { Ink([255; 3]) } else { Ink::SMOKE };
    canvas.fine(|canvas| canvas.sprite(at, camera.flat(craft.velocity()).unit() * 8.0, &HULL, ink));
    canvas.coarse(|canvas| canvas.label(at.point(), "◆", ink));
    instruments(&mut canvas, state, mission.is_spatial);
    Scene::new(vec![canvas.part()], Vec::new())
}
