//! Battleship.

mod chart;
mod notation;
mod player;
mod rules;
mod scene;
mod sea;

use kempelen_core::{Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position};
use player::Gunner;

use crate::shared::adviser_param;

pub fn entry() -> Entry {
    Entry {
        name: "battleship",
        family: crate::FAMILY,
        summary: "Sink the hidden fleet, with a chart of where its ships can still lie",
        rules: include_str!("rules.md"),
        params: vec![adviser_param("draw the chance of a hit on each cell")],
        build: Build::Game(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let kind = |name, help| AgentKind::new(name, help).without_search();
    Ok(GameKit::new(rules::Battleship { is_charted: values.get("adviser") })
        .with_hidden()
        .with_tensor()
        .agent(kind("chart", "fires where the most fleets that fit the shots have a ship"), |_| {
            Gunner::Chart
        })
        .agent(kind("hunter", "fires at random, and then beside its hits"), |_| Gunner::Hunter)
        .odds(40, player::odds)
        .alias("best", "chart")
        .strengths([
            "hunter:blunder=0.6",
            "hunter:blunder=0.25",
            "hunter",
            "chart:blunder=0.15",
            "best",
        ])
        .start())
}
