//! Ten years as the ruler of a Sumerian city: land, grain and people.

mod city;
mod scene;
mod steward;

use city::{City, GRADES, Orders, RATION, YEARS};
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_session::{Advice, Entry, ModelKit, Position};

use crate::shared::{self, chart, names, narrow, whole};

const QUANTITIES: [&str; 8] =
    ["year", "people", "grain", "acres", "price", "starved", "grade", "score"];
const MOST: i64 = 10_000_000;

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
        scene::draw(city)
    }
}
