//! Roulette, on either wheel, true or worn.

mod adviser;
mod bets;
mod model;
mod scene;
mod study;
pub mod wheel;

use kempelen_core::ParamKind::{Integer, Number};
use kempelen_core::{Param, Result, Values};
use kempelen_session::{Build, Entry, ModelKit, Position};

use crate::shared::wagers::MOST_CHIPS;

pub fn entry() -> Entry {
    Entry {
        name: "roulette",
        family: crate::FAMILY,
        summary: "Every bet on both wheels, and a worn one that the adviser finds out",
        rules: include_str!("rules.md"),
        params: vec![
            wheel::Wheel::param(),
            Param::new(
                "wear",
                Number(0.0, 0.9),
                "how much likelier the wheel's low side is; try 0.3",
            )
            .or(0),
            Param::new("bankroll", Integer(1, MOST_CHIPS), "the chips that you begin with")
                .or(1000),
            Param::new("limit", Integer(1, 1_000_000), "the most on one bet").or(500),
            Param::new("spins", Integer(1, 10_000_000), "the spins before the table closes")
                .or(5000),
        ],
        build: Build::Model(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let help = "watches until it is sure that the wheel is worn, and then bets on the low side";
    let kit = ModelKit::new(model::Roulette::new(values), "Gambler");
    Ok(kit.autopilot(help, adviser::advise).odds(1_000_000, study::odds).start())
}
