//! The block diagram, with each level in its block.

use kempelen_core::scene::{Gauge, Ink, Point, Scene};

use super::State;
use crate::shared::palette::{DUSK, GREEN, ORANGE, PINK, RULE, SKY};
use crate::shared::{Canvas, Vector, rounded};

/// Each block's name, middle and colour, in the order of the levels.
const BLOCKS: [(&str, Point, Ink); 4] = [
    ("consumption", (380.0, 40.0), SKY),
    ("prices", (80.0, 140.0), ORANGE),
    ("wages", (380.0, 140.0), GREEN),
    ("money", (80.0, 40.0), PINK),
];
/// Each arrow's ends, and the quarters that it takes.
const ARROWS: [(Point, Point, &str); 6] = [
    ((152.0, 35.0), (308.0, 35.0), "at once"),
    ((80.0, 72.0), (80.0, 108.0), ""),
    ((380.0, 72.0), (380.0, 108.0), ""),
    ((308.0, 130.0), (152.0, 130.0), "2 quarters"),
    ((152.0, 160.0), (308.0, 160.0), "1 to 3"),
    ((152.0, 112.0), (308.0, 62.0), ""),
];
/// The level that fills half a block's bar.
const FULL: f64 = 10.0;

pub fn draw(state: &State, quarters: u64, score: f64) -> Scene {
    let description = format!(
        "Consumption is {:+.1}%, and inflation {:+.1}%.",
        state.consumption,
        state.inflation()
    );
    let mut canvas = Canvas::new(description, 180.0, DUSK);
    for ((x, y), (to_x, to_y), delay) in ARROWS {
        let way = Vector(to_x - x, to_y - y).unit() * 8.0;
        canvas.line([(x, y), (to_x - way.0, to_y - way.1)], 1.5, RULE);
        canvas.sprite(
            Vector(to_x, to_y),
            way,
            &[(0.0, 0.0), (-1.2, 0.6), (-1.2, -0.6)],
            Ink::SMOKE,
        );
        canvas
            .fine(|canvas| canvas.lettering(((x + to_x) / 2.0, y - 9.0), 10.0, delay, Ink::SMOKE));
    }
    for ((name, (x, y), ink), level) in BLOCKS.into_iter().zip(state.levels()) {
        canvas.fine(|canvas| {
            canvas.block((x - 70.0, y - 30.0), (140.0, 60.0), DUSK.towards(ink, 0.22))
        });
        canvas.label((x, y - 16.0), name, Ink::CHALK);
        canvas.lettering((x, y + 3.0), 16.0, format!("{:+.1}%", rounded(level, 1)), ink);
        let reach = 64.0 * (level / FULL).clamp(-1.0, 1.0);
        canvas.block((x + reach.min(0.0) - 0.5, y + 20.0), (reach.abs() + 1.0, 7.0), ink);
    }
    let gauges = vec![
        Gauge::meter("quarter", state.quarter as f64, quarters as f64),
        Gauge::figure("inflation", rounded(state.inflation(), 2)),
        Gauge::figure("score", rounded(score, 2)),
    ];
    Scene::new(vec![canvas.part()], gauges)
}
