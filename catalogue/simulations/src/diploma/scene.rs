//! The student's face, and the courses that have been passed.

use kempelen_core::scene::{Gauge, Ink, Part, Scene};

use super::student::{COURSES, FITTEST, HAPPIEST, NEEDED, TERMS};
use super::{State, now, score};
use crate::shared::palette::{DUSK, GREEN, ORANGE, PINK, RED, RULE, SKY};
use crate::shared::{Canvas, Vector, report};

fn picture(terms: &State) -> Part {
    let student = now(terms);
    let mut canvas = Canvas::new(
        format!("A student with {} of {NEEDED} credits.", student.credits),
        200.0,
        DUSK,
    );
    for (term, course) in
        (0..TERMS as usize).flat_map(|term| (0..COURSES).map(move |it| (term, it)))
    {
        let ink = terms.get(term).map_or(DUSK.towards(RULE, 0.5), |it| {
            if course < it.passed { GREEN } else { DUSK.towards(RED, 0.3) }
        });
        canvas.block(
            (150.0 + 30.0 * term as f64, 100.0 - 20.0 * f64::from(course)),
            (24.0, 14.0),
            ink,
        );
    }
    canvas.label((298.0, 11.0), "courses, term by term", Ink::SMOKE);
    let meters = [
        ("credits", student.credits, NEEDED, GREEN),
        ("fitness", student.fitness, FITTEST, SKY),
        ("spirits", student.spirits, HAPPIEST, PINK),
    ];
    for (row, (name, value, most, ink)) in (0..).zip(meters) {
        let y = 140.0 + 20.0 * f64::from(row);
        canvas.label((75.0, y + 8.0), format!("{name} {value:>2}/{most}"), ink);
        canvas.meter((150.0, y), (294.0, 16.0), f64::from(value) / f64::from(most), ink);
    }
    let (face, smile) = (Vector(72.0, 74.0), (f64::from(student.spirits) - 3.5) * 2.6);
    let is_ill = terms.last().is_some_and(|last| last.was_ill);
    canvas.disc(
        face.point(),
        42.0,
        if is_ill { ORANGE.towards(GREEN, 0.6) } else { ORANGE.towards(Ink::GOLD, 0.6) },
    );
    [-15.0, 15.0].into_iter().for_each(|by| canvas.disc((face.0 + by, face.1 - 8.0), 4.0, DUSK));
    let mouth = (-4..=4)
        .map(f64::from)
        .map(|at| (face.0 + 5.0 * at, face.1 + 19.0 + smile * (0.5 - at * at / 16.0)));
    canvas.line(mouth, 3.0, DUSK);
    if student.has_graduated() {
        canvas.shape([(14.0, 34.0), (72.0, 16.0), (130.0, 34.0), (72.0, 52.0)], RULE);
        canvas.line([(72.0, 33.0), (118.0, 38.0), (118.0, 60.0)], 2.0, Ink::GOLD);
    }
    canvas.part()
}

pub fn draw(terms: &State) -> Scene {
    let past = terms.last().map(|last| {
        format!(
            "You {}passed {} of {COURSES}.",
            if last.was_ill { "fell ill, and " } else { "" },
            last.passed
        )
    });
    let next = (!now(terms).is_done())
        .then(|| format!("You have {} units of energy to share.", now(terms).energy()));
    let lines = past.map(|it| (it, Ink::CHALK)).into_iter().chain(next.map(|it| (it, Ink::GOLD)));
    let gauges = vec![
        Gauge::meter("term", terms.len() as f64, TERMS as f64),
        Gauge::figure("score", score(terms)),
    ];
    Scene::new(vec![picture(terms), report(lines, 2)], gauges)
}
