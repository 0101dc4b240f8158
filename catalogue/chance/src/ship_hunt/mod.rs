//! Hunting a ship by the distances that the shots report.

mod adviser;
mod model;
mod scene;
mod tracks;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{Build, Entry, ModelKit, Position};

use crate::shared::adviser_param;

pub fn entry() -> Entry {
    Entry {
        name: "ship-hunt",
        family: crate::FAMILY,
        summary: "Sink a ship that you cannot see, from how far off your shots fall",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new(
                "ship",
                ParamKind::Choice(&["either", "still", "sailing"]),
                "whether it moves",
            )
            .or("either"),
            Param::new("radius", ParamKind::Number(0.0, 10.0), "a shot this near sinks it").or(1),
            Param::new("shots", ParamKind::Integer(1, 100), "how many you have").or(20),
            adviser_param("draw where the ship can be"),
        ],
        build: Build::Model(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let help = "keeps every course that fits the reports, and fires where it may hit or learn most";
    Ok(ModelKit::new(model::Hunt::new(values), "Gunner")
        .autopilot(help, adviser::advise)
        .odds(300, adviser::odds)
        .start())
}
