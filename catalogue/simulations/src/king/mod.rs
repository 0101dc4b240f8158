//! Eight years as the premier of an island that can sell its fields to industry.

mod island;
mod minister;

use island::{Budget, FARMLAND, Island, KEEP, YEARS};
use kempelen_core::scene::{Gauge, Ink, Part, Scene};
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_session::{Advice, Entry, ModelKit, Position};

use crate::shared::palette::{DUSK, EARTH, GRASS, GREEN, ORANGE, RED, SKY, STONE, WATER, WHEAT};
use crate::shared::{self, Canvas, WIDTH, chart, facts, grouped, names, narrow, report, whole};

const QUANTITIES: [&str; 8] =
    ["year", "treasury", "people", "foreigners", "farmland", "deaths", "finished", "score"];
const MOST: i64 = 10_000_000;
const SHORE: f64 = 120.0;

pub fn entry() -> Entry {
    let summary = "Govern an island for eight years, between hunger and pollution";
    shared::entry(("king", summary, include_str!("rules.md")), Vec::new(), build)
}

fn build(_: &Values) -> Result<Box<dyn Position>> {
    let controls = [
        whole("sell", (0, FARMLAND as i64), 0, "square miles of farmland to sell to industry"),
        whole("give", (0, MOST), 50_000, "rallods for the people, who need 100 each"),
        whole("plant", (0, FARMLAND as i64), 0, "square miles to plant"),
        whole("clean", (0, MOST), 0, "rallods for pollution control"),
    ];
    Ok(ModelKit::new(King { controls }, "Premier")
        .autopilot("optimises each remaining budget over many imagined terms", minister::advise)
        .naive("feeds everyone first, and plants with what is left", |_, _, _, _| {
            Advice::defaults()
        })
        .start())
}

pub struct King {
    controls: [Param; 4],
}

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

impl Model for King {
    type State = Island;

    fn start(&self, rng: &mut Rng) -> Island {
        Island::new(rng)
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn narrowed(&self, island: &Island) -> Option<Vec<Param>> {
        let most = island.treasury + island.farmland() * island.land_price;
        let give = (KEEP * island.people).min(island.treasury);
        let plant = ((island.treasury - give) / island.seed_price).floor();
        let limits = [
            [0.0, island.farmland(), 0.0],
            [0.0, most, give],
            [0.0, island.tillable(0.0), plant],
            [0.0, most, 0.0],
        ];
        Some(narrow(&self.controls, &limits))
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("end the year")
    }

    fn horizon(&self) -> u64 {
        YEARS
    }

    fn step(&self, island: &mut Island, controls: &Values, rng: &mut Rng) -> Result<()> {
        let [sell, give, plant, clean] =
            ["sell", "give", "plant", "clean"].map(|name| controls.get::<u32>(name).into());
        island.check(Budget { sell, give, plant, clean })?;
        *island = island.next(Budget { sell, give, plant, clean }, rng);
        Ok(())
    }

    fn ended(&self, island: &Island) -> Option<String> {
        island
            .is_over()
            .then(|| island.downfall.unwrap_or("you have served your whole term").into())
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, it: &Island) -> Vec<f64> {
        let finished = f64::from(u8::from(it.has_finished()));
        vec![
            it.year as f64,
            it.treasury,
            it.people,
            it.foreigners,
            it.farmland(),
            it.deaths,
            finished,
            it.score(),
        ]
    }

    fn facts(&self, island: &Island) -> Vec<(&'static str, String)> {
        facts(["land_price", "seed_price"], [island.land_price, island.seed_price])
    }

    fn charts(&self) -> Vec<Chart> {
        vec![
            chart(&QUANTITIES, "People", ("year", "people"), &["people", "foreigners", "deaths"]),
            chart(&QUANTITIES, "The treasury", ("year", "rallods"), &["treasury"]),
        ]
    }

    fn scene(&self, island: &Island) -> Scene {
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
            format!(
                "Land sells at {}, and costs {} to plant.",
                island.land_price, island.seed_price
            ),
            format!("Feeding all takes {}.", grouped(KEEP * island.people)),
        ];
        let past = past.into_iter().filter(|_| island.year > 0).map(|line| (line, Ink::CHALK));
        let lines = past
            .chain(coming.into_iter().filter(|_| !island.is_over()).map(|line| (line, Ink::GOLD)));
        let gauges = vec![
            Gauge::meter("year", island.year as f64, YEARS as f64),
            Gauge::figure("deaths", island.deaths),
        ];
        Scene::new(vec![picture(island), report(lines, 4)], gauges)
    }
}
