//! KTOR, Vladimir Bronnikov's game of surrounding and flipping stones on a torus.

mod board;
mod editor;
mod engine;
mod notation;
mod rules;
mod scene;

use engine::{Best, Greedy};
use kempelen_core::{Result, Values};
use kempelen_session::{Build, Entry, GameKit, Position, Registry};
use rules::{Ktor, Settings};

/// Adds this family's entries.
pub fn register(registry: &mut Registry) {
    registry.add(Entry {
        name: "ktor",
        family: "ktor",
        summary: "Place, move and flip stones on a torus, many operations a turn",
        rules: include_str!("rules.md"),
        params: rules::params(),
        build: Build::Game(build),
    });
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let game = Ktor::new(Settings::from_values(values)?);
    let kit = GameKit::new(game.clone());
    // Worths would give away the stones that a blind seat cannot see.
    Ok(if game.settings.blind { kit } else { kit.with_worths() }
        .with_hidden()
        .with_search()
        .with_mcts()
        .with_solver()
        .with_tensor()
        .with_editor()
        .agent(Greedy::kind(), |_| Greedy)
        .enlisted(Best::kind(), move |values| Best::enlist(&game, values))
        .strengths([
            "greedy:blunder=0.3",
            "greedy",
            "best:turns=1,width=1,weights=none",
            "best:turns=1,width=8",
            "best",
        ])
        .start())
}
