//! The craft above the ground, on a scale that stretches the last kilometres.

use kempelen_core::scene::{Ink, Point, Scene};

use super::State;
use super::flight::{Craft, KMH, METRES, MOST_BURN};
use crate::shared::palette::{GREEN, ORANGE, RED, RULE, SKY, SPACE, STONE, YELLOW};
use crate::shared::{Canvas, Vector, WIDTH, grouped};

const GROUND: f64 = 390.0;
const TOP: f64 = 60.0;
const LANE: f64 = 190.0;
const WRECKING: f64 = 60.0 / 3600.0;
const HILLS: [f64; 13] = [18.0, 30.0, 12.0, 6.0, 0.0, 0.0, 0.0, 0.0, 14.0, 8.0, 34.0, 22.0, 26.0];
const CABIN: [Point; 6] =
    [(-9.0, -44.0), (9.0, -44.0), (15.0, -35.0), (12.0, -24.0), (-12.0, -24.0), (-15.0, -35.0)];

/// Where an altitude in miles is drawn.
fn level(altitude: f64) -> f64 {
    GROUND - (GROUND - TOP) * (altitude / Craft::START.altitude).clamp(0.0, 1.1).sqrt()
}

fn distance(miles: f64) -> String {
    let metres = miles * METRES;
    if metres < 1000.0 { format!("{metres:.0} m") } else { format!("{:.1} km", metres / 1000.0) }
}

fn module(canvas: &mut Canvas, y: f64, power: f64) {
    if power > 0.0 {
        for (size, ink) in [(1.0, RED), (0.6, YELLOW)] {
            let tip = (y - 6.0 + size * (14.0 + 44.0 * power)).min(GROUND);
            canvas.shape(
                [(LANE - 9.0 * size, y - 9.0), (LANE + 9.0 * size, y - 9.0), (LANE, tip)],
                ink,
            );
        }
    }
    let leg = |side: f64| {
        [(14.0, 20.0), (24.0, 1.0), (28.0, 1.0)].map(|(x, up)| (LANE + side * x, y - up))
    };
    canvas.lines([leg(-1.0).to_vec(), leg(1.0).to_vec()], 2.0, STONE);
    canvas.block((LANE - 16.0, y - 24.0), (32.0, 14.0), ORANGE);
    canvas.sprite(Vector(LANE, y), Vector(1.0, 0.0), &CABIN, Ink::CHALK);
    canvas.fine(|canvas| canvas.disc((LANE, y - 35.0), 4.0, SKY));
}

fn wreck(canvas: &mut Canvas) {
    let spike = |at: u32| {
        let reach = if at.is_multiple_of(2) { 18.0 } else { 44.0 + f64::from(at % 3) * 9.0 };
        Vector::at(-f64::from(at) * std::f64::consts::PI / 14.0) * reach
    };
    for (size, ink) in [(1.0, RED), (0.55, YELLOW)] {
        canvas.shape((0..=14).map(|at| (Vector(LANE, GROUND) + spike(at) * size).point()), ink);
    }
}

/// The state's flight, with the craft as it is at some moment of the last step.
pub fn draw(state: &State, craft: Craft) -> Scene {
    let (height, speed) = (distance(craft.altitude), grouped(craft.speed.abs() * KMH));
    let mut canvas = Canvas::new(format!("A craft {height} up, at {speed} km/h."), 420.0, SPACE);
    canvas.stars(GROUND);
    let hills = (0..).zip(HILLS).map(|(at, rise)| (WIDTH * f64::from(at) / 12.0, GROUND - rise));
    canvas.shape(hills.chain([(WIDTH, 420.0), (0.0, 420.0)]), STONE.towards(SPACE, 0.3));
    for kilometres in [5.0, 25.0, 50.0, 100.0, 150.0, 200.0] {
        let y = level(kilometres * 1000.0 / METRES);
        canvas.label((36.0, y), format!("{kilometres} km"), Ink::SMOKE);
        canvas.fine(|canvas| canvas.line([(72.0, y), (84.0, y)], 1.0, RULE));
    }
    let marks = state.earlier.iter().map(|it| level(it.altitude));
    canvas.fine(|canvas| canvas.lines(marks.map(|y| vec![(88.0, y), (98.0, y)]), 1.5, SKY));
    let power = if craft.fuel() > 0.0 && !craft.is_down() { state.burn / MOST_BURN } else { 0.0 };
    let stop = craft.stopping_altitude().filter(|_| !craft.is_down());
    if let Some(y) = stop.filter(|&altitude| altitude > 0.0).map(level) {
        canvas.lines([-60.0, 40.0].map(|x| vec![(LANE + x, y), (LANE + x + 20.0, y)]), 2.0, GREEN);
    }
    match craft.is_down() && craft.speed > WRECKING {
        true => wreck(&mut canvas),
        false => module(&mut canvas, level(craft.altitude), power),
    }
    let (forecast, ink) = match stop {
        Some(altitude) if altitude > 0.0 => (format!("stops {} up", distance(altitude)), GREEN),
        Some(altitude) if altitude > -1e-4 => ("just stops".to_owned(), GREEN),
        _ if craft.is_down() || craft.speed <= 0.0 => ("-".to_owned(), Ink::SMOKE),
        _ => ("cannot stop".to_owned(), RED),
    };
    let readings = [
        ("time", format!("{:.0} s", craft.time), Ink::CHALK),
        ("altitude", height, Ink::CHALK),
        (if craft.speed < 0.0 { "rising" } else { "falling" }, format!("{speed} km/h"), Ink::CHALK),
        ("a full burn", forecast, ink),
        ("fuel", format!("{} kg", grouped(craft.fuel())), ORANGE),
    ];
    for (row, (name, value, ink)) in (0..).zip(readings) {
        let y = 30.0 + 60.0 * f64::from(row);
        canvas.label((365.0, y), name, Ink::SMOKE);
        canvas.lettering((365.0, y + 20.0), 16.0, value, ink);
    }
    canvas.meter((305.0, 310.0), (120.0, 10.0), craft.fuel() / Craft::START.fuel(), ORANGE);
    Scene::new(vec![canvas.part()], Vec::new())
}
