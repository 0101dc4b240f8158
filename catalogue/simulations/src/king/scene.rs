//! The island with its forest, its fields and its mines, and the year's news.

use kempelen_core::scene::{Gauge, Ink, Part, Scene};

use super::island::{FARMLAND, Island, KEEP, YEARS};
use crate::shared::palette::{DUSK, EARTH, GRASS, GREEN, ORANGE, RED, SKY, STONE, WATER, WHEAT};
use crate::shared::{Canvas, WIDTH, grouped, report};

const SHORE: f64 = 120.0;

fn picture(island: &Island) -> Part {
    let description =
        format!("An island of {} people, with {} square miles sold.", island.people, island.sold);
    let spoilt = (island.sold / FARMLAND).min(1.0);
    let mut canvas = Canvas::new(description, 200.0, DUSK.towards(EARTH, spoilt.sqrt()));
    canvas.block((0.0, SHORE + 20.0), (WIDTH, 60.0), WATER.towards(EARTH, spoilt.sqrt()));
    canvas.shape(
        [(4.0, SHORE + 40.0), (20.0, SHORE), (440.0, SHORE), (456.0, SHORE + 40.0)],
        WHEAT.towards(EARTH, 0.5),
    );
    canvas.shape([(20.0, SHORE), (60.0, 70.0), (100.0, 56.0), (160.0, SHORE)], GRASS);
    for (x, y) in [
        (62.0, 74.0),
        (84.0, 66.0),
        (104.0, 64.0),
        (48.0, 100.0),
        (76.0, 98.0),
        (102.0, 92.0),
        (126.0, 98.0),
        (90.0, 118.0),
    ] {
        canvas.tree((x, y), 26.0);
    }
    let (fields, mines) = (280.0 * (1.0 - spoilt), 280.0 * spoilt);
    canvas.block((20.0, SHORE), (140.0, 20.0), GRASS);
    canvas.block((160.0, SHORE), (fields, 20.0), EARTH);
    canvas.block((160.0, SHORE), (fields.min(0.28 * island.news.harvested), 20.0), GREEN);
    canvas.block((160.0 + fields, SHORE), (mines, 20.0), STONE);
    if mines > 0.0 {
        canvas.factory(
            (440.0 - mines.max(14.0), SHORE),
            (mines.max(14.0), 12.0 + 20.0 * spoilt),
            ORANGE,
        );
    }
    let (figures, across) =
        ((island.people / 20.0).round().min(40.0) as usize, (fields as usize / 14).max(8));
    let ink =
        if island.news.starved + island.news.poisoned > 0.0 { RED.towards(SKY, 0.3) } else { SKY };
    canvas.crowd(
        (175.0, SHORE + 20.0 - 20.0 * figures.div_ceil(across) as f64),
        (figures, across),
        ink,
    );
    canvas.label((90.0, 12.0), format!("{} rallods", grouped(island.treasury)), Ink::GOLD);
    canvas.label((250.0, 12.0), format!("{} people", island.people), SKY);
    canvas.label((385.0, 12.0), format!("{} foreign", island.foreigners), ORANGE);
    canvas.label(
        (230.0, 182.0),
        format!("{} square miles of farmland", grouped(island.farmland())),
        Ink::CHALK,
    );
    canvas.part()
}

pub fn draw(island: &Island) -> Scene {
    let (news, way) = (island.news, if island.news.came < 0.0 { "left" } else { "came" });
    let past = [
        format!("Crops made {}, and tourists {}.", grouped(news.crops), grouped(news.tourists)),
        format!(
            "{} starved, {} died of fumes, {} {way}.",
            news.starved,
            news.poisoned,
            news.came.abs()
        ),
    ];
    let coming = [
        format!("Land sells at {}, and costs {} to plant.", island.land_price, island.seed_price),
        format!("Feeding all takes {}.", grouped(KEEP * island.people)),
    ];
    let past = past.into_iter().filter(|_| island.year > 0).map(|line| (line, Ink::CHALK));
    let lines =
        past.chain(coming.into_iter().filter(|_| !island.is_over()).map(|line| (line, Ink::GOLD)));
    let gauges = vec![
        Gauge::meter("year", island.year as f64, YEARS as f64),
        Gauge::figure("deaths", island.deaths),
    ];
    Scene::new(vec![picture(island), report(lines, 4)], gauges)
}
