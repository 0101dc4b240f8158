//! The secretary problem, as Sindbad's choice of a pearl.

mod model;
mod scene;
mod theory;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{Build, Entry, ModelKit, Position};

pub fn entry() -> Entry {
    Entry {
        name: "sindbad",
        family: crate::FAMILY,
        summary: "The secretary problem: take the finest pearl, with no going back",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("candidates", ParamKind::Integer(1, 10_000), "how many pearls are shown")
                .or(100),
        ],
        build: Build::Model(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let help = "passes about the first 37%, and takes the next that is the finest so far";
    let kit = ModelKit::new(model::Sindbad::new(values.get("candidates")), "Sindbad");
    Ok(kit.autopilot(help, theory::advise).odds(100_000, theory::odds).start())
}
