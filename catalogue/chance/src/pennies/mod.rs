//! Matching pennies, against machines that look for your habits.

mod machines;
mod mixture;
mod player;
mod rules;
mod scene;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position};
use player::{MACHINES, Seated};

/// CFR+ is offered for a game of at most so many rounds.
const SMALL: usize = 7;

pub fn entry() -> Entry {
    Entry {
        name: "pennies",
        family: crate::FAMILY,
        summary: "Heads or tails, against four machines that read your mind",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("rounds", ParamKind::Integer(1, 10_000), "how many pennies are played for")
                .or(60),
        ],
        build: Build::Game(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let rounds = values.get("rounds");
    let mut kit = GameKit::new(rules::Pennies { rounds }).with_hidden().with_tensor();
    for machine in &MACHINES {
        let kind = AgentKind::new(machine.name, machine.help).without_search();
        kit = kit.agent(kind, |_| Seated::new(machine));
    }
    kit = if rounds <= SMALL { kit.with_cfr_method() } else { kit };
    Ok(kit
        .odds(100_000, player::odds)
        .alias("best", "mixture")
        .strengths(["random", "blackwell", "seer", "shannon", "best"])
        .start())
}
