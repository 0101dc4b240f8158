//! Bug: a die builds the drawing.

mod rules;
mod scene;
mod theory;

use kempelen_core::{Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position};

pub fn entry() -> Entry {
    Entry {
        name: "bug",
        family: crate::FAMILY,
        summary: "Race to draw a bug, a part for each roll of the die, with the exact odds",
        rules: include_str!("rules.md"),
        params: Vec::new(),
        build: Build::Game(build),
    }
}

fn build(_: &Values) -> Result<Box<dyn Position>> {
    let kind =
        AgentKind::new("best", "rolls, for there is nothing to decide, and knows its chances");
    Ok(GameKit::new(rules::Race)
        .with_tensor()
        .agent(kind.without_search(), |_| theory::Roller)
        .reckoning("chain", "the Markov chain of the parts", theory::solve)
        .odds(50_000, theory::odds)
        .strengths(["best"; 5])
        .start())
}
