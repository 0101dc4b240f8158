//! A cattle farm with a contract for the same sale every year.

mod farm;
mod scene;

use farm::{Farm, Herd, KINDS, MOST, YEARS};
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_session::{Advice, Entry, ModelKit, Position};

use crate::shared::{self, chart, names, narrow, whole};

const QUANTITIES: [&str; 8] =
    ["year", "young", "adult", "old", "herd", "revenue", "upkeep", "score"];

fn sales(defaults: Herd, help: &str) -> Vec<Param> {
    let sale = |(kind, default)| whole(kind, (0, MOST), default, help);
    KINDS.into_iter().zip(defaults).map(sale).collect()
}

pub fn entry() -> Entry {
    let summary = "Find the yearly sale that gets most out of a herd in ten years";
    shared::entry(
        ("cattle", summary, include_str!("rules.md")),
        sales([0; 3], "the first setting of that control"),
        build,
    )
}

fn read(values: &Values) -> Herd {
    KINDS.map(|kind| values.get::<u32>(kind).into())
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    Ok(ModelKit::new(
        Cattle { controls: sales(read(values), "how many are sold each year") },
        "Farmer",
    )
    .planner("tries every contract", |_, farm, _, budget| farm::advise(farm, budget))
    .naive("sells what keeps the herd as it is", |_, farm, _, _| match farm.year {
        0 => Advice::just("10,0,60"),
        _ => Advice::defaults(),
    })
    .start())
}

struct Cattle {
    controls: Vec<Param>,
}

impl Model for Cattle {
    type State = Farm;

    fn start(&self, _: &mut Rng) -> Farm {
        Farm::START
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn narrowed(&self, farm: &Farm) -> Option<Vec<Param>> {
        let signed = farm.contract.into_iter().flatten().map(|sold| [sold as f64; 3]);
        Some(narrow(&self.controls, &signed.collect::<Vec<_>>()))
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("end the year")
    }

    fn horizon(&self) -> u64 {
        YEARS
    }

    fn step(&self, farm: &mut Farm, controls: &Values, _: &mut Rng) -> Result<()> {
        *farm = farm.next(read(controls));
        Ok(())
    }

    fn ended(&self, farm: &Farm) -> Option<String> {
        let failure =
            farm.failure().map(|why| format!("the farm fails in year {}: {why}", farm.year));
        failure.or_else(|| (farm.year == YEARS).then(|| "the contract is fulfilled".into()))
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, farm: &Farm) -> Vec<f64> {
        let [young, adult, old] = farm.herd.map(|count| count as f64);
        let all = young + adult + old;
        vec![farm.year as f64, young, adult, old, all, farm.revenue(), farm.upkeep(), farm.score()]
    }

    fn charts(&self) -> Vec<Chart> {
        vec![chart(&QUANTITIES, "The herd", ("year", "head"), &KINDS)]
    }

    fn scene(&self, farm: &Farm) -> Scene {
        scene::draw(farm)
    }
}
