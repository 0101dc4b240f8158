//! The bus stop, and the latest of the talk.

use kempelen_core::scene::{Gauge, Ink, Part, Scene};

use super::{ROWS, SmallTalk, State};
use crate::shared::palette::{DUSK, EARTH, GRASS, ORANGE, SKY, STONE};
use crate::shared::{Canvas, WIDTH, report};

/// Two people at a bus stop, under a sky that clears as they find things to talk about.
fn bus_stop(cleared: f64) -> Part {
    let sky = DUSK.towards(SKY, 0.45 * cleared);
    let mut canvas = Canvas::new("Two people at a bus stop.", 120.0, sky);
    canvas.disc((380.0, 34.0), 20.0, Ink::GOLD);
    for (x, y, radius) in [
        (-26.0, 42.0, 17.0),
        (0.0, 32.0, 25.0),
        (26.0, 43.0, 16.0),
        (-270.0, 26.0, 12.0),
        (-252.0, 21.0, 16.0),
    ] {
        canvas.disc((372.0 + x - 90.0 * cleared, y), radius, STONE.towards(Ink::CHALK, cleared));
    }
    canvas.block((0.0, 110.0), (WIDTH, 10.0), GRASS);
    canvas.tree((40.0, 110.0), 56.0);
    canvas.line([(160.0, 110.0), (160.0, 56.0)], 2.5, EARTH);
    canvas.block((140.0, 42.0), (40.0, 18.0), EARTH);
    canvas.label((160.0, 51.0), "BUS", Ink::CHALK);
    canvas.person((200.0, 110.0), 46.0, ORANGE);
    canvas.person((236.0, 110.0), 43.0, SKY);
    canvas.part()
}

pub fn draw(model: &SmallTalk, state: &State) -> Scene {
    let mut rows = 0;
    let fitting = state.talk.iter().rev().take_while(|(_, said)| {
        let is_latest = rows == 0;
        rows += 1 + said.chars().count() / 40;
        is_latest || rows <= ROWS
    });
    let mut lines: Vec<_> = fitting
        .map(
            |(is_own, said)| {
                if *is_own { (format!("> {said}"), SKY) } else { (said.clone(), Ink::CHALK) }
            },
        )
        .collect();
    lines.reverse();
    let (found, all) = (state.topics() as f64, model.script.topics.len() as f64);
    let gauges = vec![
        Gauge::meter("topics", found, all),
        Gauge::meter("remarks", state.remarks as f64, model.remarks as f64),
    ];
    Scene::new(vec![bus_stop(found / all), report(lines, ROWS as u32)], gauges)
}
