//! Ten years as the ruler of a Sumerian city: land, grain and people.

mod city;
mod steward;

use city::{City, GRADES, Orders, RATION, YEARS};
use kempelen_core::scene::{Gauge, Ink, Part, Scene};
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_session::{Advice, Entry, ModelKit, Position};

use crate::shared::palette::{DUSK, EARTH, GREEN, ORANGE, RED, SKY, WATER, WHEAT};
use crate::shared::{self, Canvas, WIDTH, chart, grouped, names, narrow, report, rounded, whole};

const QUANTITIES: [&str; 8] =
    ["year", "people", "grain", "acres", "price", "starved", "grade", "score"];
const MOST: i64 = 10_000_000;
const GROUND: f64 = 110.0;

pub fn entry() -> Entry {
    let summary = "Rule a Sumerian city for ten years: trade land, feed the people, sow the fields";
    shared::entry(("hamurabi", summary, include_str!("rules.md")), Vec::new(), build)
}

fn build(_: &Values) -> Result<Box<dyn Position>> {
    let controls = [
        whole("buy", (-MOST, MOST), 0, "acres to buy, or with a minus to sell"),
        whole("feed", (0, MOST), 2000, "bushels for the people, who need 20 each"),
        whole("plant", (0, MOST), 999, "acres to sow, at half a bushel each"),
    ];
    Ok(ModelKit::new(Hamurabi { controls }, "Ruler")
        .autopilot("optimises this year's orders over many imagined reigns", steward::advise)
        .naive("feeds whom it can, sows what is left, and never trades", |_, _, _, _| {
            Advice::defaults()
        })
        .start())
}

pub struct Hamurabi {
    controls: [Param; 3],
}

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

impl Model for Hamurabi {
    type State = City;

    fn start(&self, rng: &mut Rng) -> City {
        City::new(rng)
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn narrowed(&self, city: &City) -> Option<Vec<Param>> {
        let (usual, most) = (city.orders(0, RATION * city.people), city.grain / city.price);
        let limits = [
            [1 - city.acres, most, 0],
            [
                0,
                (city.grain + (city.acres - 1) * city.price)
                    .min(2 * RATION * city.people)
                    .max(city.grain),
                usual.feed,
            ],
            [0, city.tended().min(city.acres + most), usual.plant],
        ];
        Some(narrow(&self.controls, &limits.map(|limits| limits.map(|it| it as f64))))
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("end the year")
    }

    fn horizon(&self) -> u64 {
        YEARS
    }

    fn step(&self, city: &mut City, controls: &Values, rng: &mut Rng) -> Result<()> {
        let [buy, feed, plant] =
            ["buy", "feed", "plant"].map(|name| controls.get::<i32>(name).into());
        city.check(Orders { buy, feed, plant })?;
        *city = city.next(Orders { buy, feed, plant }, rng);
        Ok(())
    }

    fn ended(&self, city: &City) -> Option<String> {
        let (grade, land) = (GRADES[city.grade()], city.acres_a_head());
        match city.is_deposed {
            true => Some(format!("{} starve in one year, and {grade}", city.news.starved)),
            false => city.is_over().then(|| {
                format!("{} starved, each has {land:.1} acres, and {grade}", city.starved)
            }),
        }
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, city: &City) -> Vec<f64> {
        let counts = [
            city.year as i64,
            city.people,
            city.grain,
            city.acres,
            city.price,
            city.starved,
            city.grade() as i64,
        ];
        counts.into_iter().map(|count| count as f64).chain([city.score()]).collect()
    }

    fn charts(&self) -> Vec<Chart> {
        vec![
            chart(&QUANTITIES, "Grain and land", ("year", "bushels, acres"), &["grain", "acres"]),
            chart(&QUANTITIES, "People", ("year", "people"), &["people", "starved"]),
        ]
    }

    fn scene(&self, city: &City) -> Scene {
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
}
