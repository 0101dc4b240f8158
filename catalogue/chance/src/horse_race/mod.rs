//! A day at the races, with a tote.

mod adviser;
mod card;
mod model;
mod scene;

use kempelen_core::ParamKind::{Integer, Number};
use kempelen_core::{Param, Result, Values};
use kempelen_session::{Build, Entry, ModelKit, Position};

use crate::shared::wagers::MOST_CHIPS;

pub fn entry() -> Entry {
    Entry {
        name: "horse-race",
        family: crate::FAMILY,
        summary: "Read the form and the going, beat the crowd at the tote, and watch them run",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("horses", Integer(2, 10), "the runners in a race").or(6),
            Param::new("races", Integer(1, 100_000), "the races of the day").or(8),
            Param::new("take", Number(0.0, 0.5), "the tote's share of the pool").or(0.15),
            Param::new("pool", Integer(100, MOST_CHIPS), "the chips that the crowd bets on a race")
                .or(5000),
            Param::new("bankroll", Integer(1, MOST_CHIPS), "the chips that you begin with").or(200),
        ],
        build: Build::Model(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let help = "works out each horse's true chance, and backs those that pay by Kelly's rule";
    let kit = ModelKit::new(model::Meeting::new(values), "Punter");
    Ok(kit.autopilot(help, adviser::advise).odds(20_000, adviser::odds).start())
}
