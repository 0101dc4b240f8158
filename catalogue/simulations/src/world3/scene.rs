//! The world as a landscape: its mine, its works, its people and its fields, under its sky.

use kempelen_core::scene::{Gauge, Ink, Scene};

use super::world::{Living, World};
use crate::shared::palette::{DUSK, EARTH, GREEN, ORANGE, RED, SKY, STONE, WHEAT};
use crate::shared::{Canvas, WIDTH};

const GROUND: f64 = 100.0;
const SMOG: Ink = Ink([110, 84, 48]);

pub fn draw(world: &World, living: Living, score: f64) -> Scene {
    let (billions, dirt) = (world.population() / 1e9, world.pollution());
    let sky = DUSK.towards(SMOG, (dirt / 16.0).sqrt());
    let mut canvas = Canvas::new(
        format!("The world in {}, with {billions:.1} billion people.", world.year),
        120.0,
        sky,
    );
    canvas.block((0.0, GROUND), (WIDTH, 20.0), EARTH.towards(Ink::SOOT, 0.5));

    let slopes = |share: f64| {
        [
            (50.0 - 46.0 * share, GROUND),
            (50.0, GROUND - 84.0 * share),
            (50.0 + 46.0 * share, GROUND),
        ]
    };
    canvas.fine(|canvas| canvas.line(slopes(1.0), 0.6, STONE));
    canvas.shape(slopes(world.resources_left().sqrt()), STONE);

    let size = (living.output * billions / 3000.0).sqrt().min(1.2);
    let smoke = (0..(dirt.min(12.0) as u32)).map(f64::from);
    let chimney = GROUND - 40.0 * size - 28.0;
    canvas.fine(|canvas| {
        smoke.for_each(|puff| {
            canvas.disc(
                (116.0 + 9.0 * puff, chimney - 2.0 * puff),
                3.0 + 0.7 * puff,
                sky.towards(Ink::SOOT, 0.5),
            )
        });
    });
    canvas.factory((110.0, GROUND), (8.0 + 70.0 * size, 40.0 * size), ORANGE);

    let figures = (billions * 4.0).round().min(48.0) as usize;
    let rows = figures.div_ceil(12) as f64;
    canvas.crowd(
        (220.0, GROUND + 20.0 - 20.0 * rows),
        (figures, 12),
        RED.towards(SKY, (living.life - 25.0) / 25.0),
    );

    let (height, crop) =
        ((living.food / 12.0).min(80.0), WHEAT.towards(GREEN, (living.food - 250.0) / 250.0));
    let stalks =
        (0..(world.arable / 2.5e8).round().min(11.0) as u32).map(|at| 350.0 + 10.0 * f64::from(at));
    canvas.lines(stalks.clone().map(|x| vec![(x, GROUND - 1.0), (x, GROUND - height)]), 1.5, crop);
    canvas.fine(|canvas| stalks.for_each(|x| canvas.disc((x, GROUND - height), 3.0, crop)));

    for (x, name) in [(50.0, "resources"), (150.0, "industry"), (275.0, "people"), (400.0, "food")]
    {
        canvas.label((x, GROUND + 10.0), name, Ink::CHALK);
    }
    canvas.lettering((275.0, 12.0), 16.0, world.year, Ink::CHALK);
    let tenths = |value: f64| crate::shared::rounded(value, 1);
    let gauges = vec![
        Gauge::figure("billions", tenths(billions)),
        Gauge::figure("life", tenths(living.life)),
        Gauge::figure("score", tenths(score)),
    ];
    Scene::new(vec![canvas.part()], gauges)
}
