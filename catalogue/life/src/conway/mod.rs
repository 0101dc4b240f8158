//! Conway's Life, and the rules like it.

mod engine;
mod fate;
mod field;
mod formats;
mod library;
mod model;
mod rule;
mod tree;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{Build, Entry, ModelKit, Position};

pub fn entry() -> Entry {
    use ParamKind::{Choice, Integer, Megabytes, Number, Text};
    Entry {
        name: "life",
        family: "life",
        summary: "Conway's game and its relatives, from one glider to a billion cells",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("pattern", Choice(&library::NAMES), "what it starts from, without a file")
                .or("r-pentomino"),
            Param::new(
                "rule",
                Text,
                "such as B36/S23, or B3/S23:T64,48 for a torus; by default the file's",
            ),
            Param::new("size", Integer(1, 16_384), "for a soup: the cells along a side").or(256),
            Param::new("density", Number(0.0, 1.0), "for a soup: the share that is alive").or(0.5),
            Param::new("engine", Choice(&["auto", "tiles", "hashlife"]), "what runs it").or("auto"),
            Param::new("memory", Megabytes, "the megabytes that each engine may use").or(1024),
        ],
        build: Build::Model(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    Ok(ModelKit::new(model::Life::new(values)?, "Observer")
        .with_plane()
        .with_bystander()
        .tool("fate", &["[GENERATIONS]"], "what it becomes, and a census of its ash", fate::tool)
        .start())
}
