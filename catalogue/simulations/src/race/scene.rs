//! The track from above, with the computed line, its car and the driver's.

use kempelen_core::scene::{Ink, Point, Scene};

use super::Race;
use super::car::{Car, STEP};
use super::track::{BARRIER, Circuit, HALF_WIDTH, STATIONS};
use crate::shared::palette::{GRASS, GREEN, ORANGE, RED, SKY, SPACE};
use crate::shared::{Canvas, Vector, WIDTH, wrapped};

const HEIGHT: f64 = 420.0;
const SCALE: f64 = 2.0;
const ASPHALT: Ink = Ink([62, 64, 70]);
const BODY: [Point; 6] =
    [(1.0, -0.3), (1.0, 0.3), (0.4, 0.5), (-1.0, 0.5), (-1.0, -0.5), (0.4, -0.5)];
const GLASS: [Point; 4] = [(0.45, -0.3), (0.45, 0.3), (0.0, 0.38), (0.0, -0.38)];
const ARROWS: [char; 8] = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'];

/// The place at which a pointer points.
pub fn on_ground((x, y): Point) -> Vector {
    Vector(x * WIDTH, y * HEIGHT) * (1.0 / SCALE)
}

/// A loop so many metres to the right of a path.
fn beside(path: &Circuit, offset: f64) -> Vec<Point> {
    let point = |at: i64| ((path.station(at) + path.ahead(at).right() * offset) * SCALE).point();
    (0..=STATIONS as i64).map(point).collect()
}

/// The ring that reaches so many metres to either side of a path.
fn band(path: &Circuit, half: f64) -> Vec<Point> {
    [beside(path, -half), beside(path, half).into_iter().rev().collect()].concat()
}

fn vehicle(canvas: &mut Canvas, car: &Car, ink: Ink) {
    let (at, ahead) = (car.place * SCALE, Vector::at(car.heading) * 7.5);
    canvas.fine(|canvas| {
        canvas.sprite(at, ahead, &BODY, ink);
        canvas.sprite(at, ahead, &GLASS, SPACE);
    });
    let eighth = (wrapped(car.heading).to_degrees() / 45.0).round().rem_euclid(8.0);
    canvas.coarse(|canvas| canvas.label(at.point(), ARROWS[eighth as usize], ink));
}

/// The rival's last lap: green where it accelerates, and red where it brakes.
fn computed_line(canvas: &mut Canvas, race: &Race) {
    let (start, run) = (race.finish() - race.track.centre.length(), &race.rival().1);
    let lap: Vec<&Car> = run.iter().filter(|car| car.distance >= start).step_by(5).collect();
    for (is_braking, ink) in [(false, GREEN), (true, RED)] {
        let pairs =
            lap.windows(2).filter(|pair| (pair[1].speed < pair[0].speed - 0.1) == is_braking);
        let paths = pairs.map(|pair| pair.iter().map(|car| (car.place * SCALE).point()).collect());
        canvas.lines(paths, 1.2, ink);
    }
}

pub fn draw(race: &Race, car: &Car) -> Scene {
    let (centre, speed) = (&race.track.centre, car.speed * 3.6);
    let lap = (car.distance / centre.length()).floor().clamp(0.0, race.laps - 1.0) + 1.0;
    let paper = GRASS.towards(SPACE, 0.45);
    let mut canvas = Canvas::new(format!("A car on lap {lap}, at {speed:.0} km/h."), HEIGHT, paper);
    canvas.fine(|canvas| canvas.line(beside(centre, 0.0), 2.0 * BARRIER * SCALE, GRASS));
    canvas.shape(band(centre, HALF_WIDTH), ASPHALT);
    canvas.fine(|canvas| {
        canvas.lines([-HALF_WIDTH, HALF_WIDTH].map(|side| beside(centre, side)), 1.0, Ink::SMOKE);
        computed_line(canvas, race);
    });
    canvas.line([-HALF_WIDTH, HALF_WIDTH].map(|side| beside(centre, side)[0]), 3.0, Ink::CHALK);
    let run = &race.rival().1;
    vehicle(&mut canvas, &run[((car.time / STEP).round() as usize).min(run.len() - 1)], SKY);
    vehicle(&mut canvas, car, if car.is_off { RED } else { ORANGE });

    canvas.block((0.0, 360.0), (WIDTH, 60.0), SPACE);
    let behind = car.time - race.rival_at(car).time;
    let readings = [
        ("lap", format!("{lap}/{}", race.laps), Ink::CHALK),
        ("time", format!("{:.1} s", car.time), Ink::CHALK),
        ("speed", format!("{speed:.0} km/h"), ORANGE),
        ("behind", format!("{:.1} s", behind.max(-99.0) + 0.0), SKY),
    ];
    for (column, (name, value, ink)) in (0..).zip(readings) {
        let x = 45.0 + 95.0 * f64::from(column);
        canvas.label((x, 378.0), name, Ink::SMOKE);
        canvas.lettering((x, 400.0), 16.0, value, ink);
    }
    let dial = Vector(420.0, 390.0);
    canvas.disc(dial.point(), 24.0, ASPHALT);
    canvas.fine(|canvas| canvas.lettering(dial.point(), 9.0, "grip", Ink::SMOKE));
    let ink = if car.load.length() > 0.99 { RED } else { GREEN };
    canvas.disc((dial + Vector(car.load.1, -car.load.0) * 22.0).point(), 4.0, ink);
    Scene::new(vec![canvas.part()], Vec::new())
}
