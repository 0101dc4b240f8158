//! The city with its people, its grain and its fields, and the year's news.

use kempelen_core::scene::{Gauge, Ink, Part, Scene};

use super::city::{City, RATION, YEARS};
use crate::shared::palette::{DUSK, EARTH, GREEN, ORANGE, RED, SKY, WATER, WHEAT};
use crate::shared::{Canvas, WIDTH, grouped, report, rounded};

const GROUND: f64 = 110.0;

fn picture(city: &City) -> Part {
    let description = format!(
        "A city of {} people, {} acres and {} bushels.",
        city.people, city.acres, city.grain
    );
    let mut canvas = Canvas::new(description, 200.0, DUSK);
    canvas.stars(90.0);
    canvas.block((0.0, GROUND), (WIDTH, 90.0), EARTH.towards(DUSK, 0.55));
    for tier in (0..4).map(f64::from) {
        let corner = (10.0 + 15.0 * tier, GROUND - 20.0 * (tier + 1.0));
        canvas.block(
            corner,
            (120.0 - 30.0 * tier, 20.0),
            EARTH.towards(ORANGE, 0.25 + 0.15 * tier),
        );
    }
    canvas.fine(|canvas| {
        canvas.shape(
            [(62.0, GROUND), (66.0, 50.0), (74.0, 50.0), (78.0, GROUND)],
            WHEAT.towards(EARTH, 0.3),
        );
        canvas.block((0.0, GROUND), (WIDTH, 6.0), WATER);
    });
    let figures = ((city.people + 2) / 4).min(64) as usize;
    let ink = if city.news.had_plague || city.news.starved > 0 { RED } else { SKY };
    canvas.crowd((155.0, GROUND + 20.0 - 20.0 * figures.div_ceil(16) as f64), (figures, 16), ink);
    let heap = (city.grain as f64 / 8000.0).sqrt().min(1.0);
    canvas.shape(
        [(-60.0, 0.0), (-14.0, 70.0), (0.0, 76.0), (14.0, 70.0), (60.0, 0.0)]
            .map(|(x, y)| (390.0 + x * heap, GROUND - y * heap)),
        WHEAT,
    );
    canvas.label((230.0, 12.0), format!("{} people", city.people), SKY);
    canvas.label((385.0, 12.0), format!("{} bushels", grouped(city.grain as f64)), WHEAT);
    let ripe = EARTH.towards(GREEN, city.news.crop as f64 / 5.0);
    for plot in 0..((city.acres + 12) / 25).min(69) {
        let corner = (20.0 * (plot / 3) as f64 + 1.0, 121.0 + 20.0 * (plot % 3) as f64);
        canvas.block(
            corner,
            (18.0, 18.0),
            if 25 * plot < city.news.planted { ripe } else { EARTH },
        );
    }
    canvas.label((230.0, 190.0), format!("{} acres", grouped(city.acres as f64)), Ink::CHALK);
    canvas.part()
}

pub fn draw(city: &City) -> Scene {
    let news = city.news;
    let lines = [
        Some((
            format!(
                "The harvest was {} an acre; rats ate {}.",
                news.crop,
                grouped(news.eaten_by_rats as f64)
            ),
            Ink::CHALK,
        )),
        Some((
            format!("{} starved, and {} came to the city.", news.starved, news.came),
            Ink::CHALK,
        )),
        news.had_plague.then(|| ("A plague killed half the people.".into(), RED)),
        (!city.is_over()).then(|| {
            (
                format!(
                    "An acre costs {}. Feeding all takes {}.",
                    city.price,
                    grouped((RATION * city.people) as f64)
                ),
                Ink::GOLD,
            )
        }),
    ];
    let gauges = vec![
        Gauge::meter("year", city.year as f64, YEARS as f64),
        Gauge::figure("acres each", rounded(city.acres_a_head(), 1)),
    ];
    Scene::new(vec![picture(city), report(lines.into_iter().flatten(), 4)], gauges)
}
