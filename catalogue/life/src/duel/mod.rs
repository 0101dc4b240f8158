//! Life for two, with cells that are placed in secret.

mod field;
mod notation;
mod player;
mod rules;
mod scene;
mod search;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position};

pub fn entry() -> Entry {
    let limit = "the game is drawn after so many";
    Entry {
        name: "life-duel",
        family: "life",
        summary: "Life for two on 5×5 cells: place in secret, and be the last colour alive",
        rules: include_str!("rules.md"),
        params: vec![Param::new("generations", ParamKind::Integer(1, 1000), limit).or(50)],
        build: Build::Game(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let help =
        "looks some generations ahead, solves each as a table of payoffs, and mixes its choices";
    Ok(GameKit::new(rules::Duel { generations: values.get("generations") })
        .with_hidden()
        .with_tensor()
        .agent(AgentKind::new("equilibrium", help).without_search(), |_| player::Mixer::default())
        .alias("best", "equilibrium")
        .strengths([
            "equilibrium:depth=1,blunder=0.4",
            "equilibrium:depth=1,blunder=0.15",
            "equilibrium:depth=1",
            "equilibrium:depth=2",
            "best",
        ])
        .start())
}
