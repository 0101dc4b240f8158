//! War, with the Hungarian deck.

mod present;
mod rules;
mod theory;

use kempelen_core::{Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position};

pub fn entry() -> Entry {
    Entry {
        name: "war",
        family: crate::FAMILY,
        summary: "Sixteen battles with the Hungarian deck, and the exact odds after every card",
        rules: include_str!("rules.md"),
        params: Vec::new(),
        build: Build::Game(build),
    }
}

fn build(_: &Values) -> Result<Box<dyn Position>> {
    let kind = AgentKind::new("best", "draws, as it must, and counts the cards for its chances");
    Ok(GameKit::new(rules::War)
        .with_tensor()
        .agent(kind.without_search(), |_| theory::Counter)
        .reckoning(
            "count",
            "the chances of each number of ties, from the ranks that are left",
            theory::solve,
        )
        .odds(100_000, theory::odds)
        .strengths(["best"; 5])
        .start())
}
