//! Blackjack.

mod adviser;
mod dealer;
mod expectation;
mod house;
mod notation;
mod rules;
mod scene;
mod study;

use adviser::{Adviser, Style};
use house::House;
use kempelen_core::{Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position};

pub fn entry() -> Entry {
    Entry {
        name: "blackjack",
        family: crate::FAMILY,
        summary: "Twenty-one under any house's rules, with the exact worth of every choice",
        rules: include_str!("rules.md"),
        params: House::params(),
        build: Build::Game(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let agents = [
        ("exact", "works out the expectation of each choice from the cards unseen", Style::Exact),
        ("counter", "plays as for a full shoe, and stakes by the Hi-Lo count", Style::Counter),
        ("basic", "plays as for a full shoe, at the least stake", Style::Basic),
        ("mimic", "draws to 17, as the dealer must", Style::Mimic),
    ];
    let kit = GameKit::new(House::new(values)?).with_hidden().with_tensor();
    let kit = agents.into_iter().fold(kit, |kit, (name, help, style)| {
        let mut kind = AgentKind::new(name, help).without_search().with_lines();
        // It ends by itself, and a limit in time would make its answers differ between machines.
        kind.default_sims = Some(u64::MAX);
        kit.agent(kind, move |_| Adviser(style))
    });
    Ok(kit
        .alias("best", "exact")
        .strengths(["mimic", "basic:blunder=0.1", "basic", "counter", "best"])
        .reckoning(
            "exact",
            "the expectation of each choice, or before a round its edge and the table of strategy",
            study::solve,
        )
        .odds(400_000, study::odds)
        .start())
}
