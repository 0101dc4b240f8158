//! Eight years as the premier of an island that can sell its fields to industry.

mod island;
mod minister;
mod scene;

use island::{Budget, FARMLAND, Island, KEEP, YEARS};
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_session::{Advice, Entry, ModelKit, Position};

use crate::shared::{self, chart, facts, names, narrow, whole};

const QUANTITIES: [&str; 8] =
    ["year", "treasury", "people", "foreigners", "farmland", "deaths", "finished", "score"];
const MOST: i64 = 10_000_000;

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
        scene::draw(island)
    }
}
