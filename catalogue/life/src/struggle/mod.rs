//! Eigen and Winkler's struggle of grass, rabbits and foxes.

mod model;
mod rules;
mod theory;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{Build, Entry, ModelKit, Position};

pub fn entry() -> Entry {
    use ParamKind::{Choice, Integer, Numbers};
    Entry {
        name: "struggle",
        family: "life",
        summary: "Grass, rabbits and foxes rise and fall in turn, by throws of the dice",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("size", Integer(3, 256), "the cells along a side").or(12),
            Param::new("start", Numbers(0.0, 100.0), "the percentages of grass, rabbits and foxes")
                .or("60+10+5"),
            Param::new(
                "neighbours",
                Choice(&["sides", "all", "anywhere"]),
                "the cells beside a cell",
            )
            .or("all"),
            Param::new("priority", Choice(&["fox", "grass"]), "what a rabbit beside both heeds")
                .or("fox"),
            Param::new(
                "throws",
                Integer(1, 65_536),
                "the throws in a step; by default one for 8 cells",
            ),
        ],
        build: Build::Model(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    Ok(ModelKit::new(rules::Struggle::new(values)?, "Observer").with_bystander().start())
}
