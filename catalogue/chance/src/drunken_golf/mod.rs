//! Golf in which whoever wins a hole must drink.

mod notation;
mod rules;
mod scene;
mod solver;

use kempelen_core::ParamKind::{Integer, Number};
use kempelen_core::{Param, Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position};
use solver::Golfer;

pub fn entry() -> Entry {
    Entry {
        name: "drunken-golf",
        family: crate::FAMILY,
        summary: "First to ten holes, and each win costs a drink: does it pay to throw one?",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("holes", Integer(1, 18), "the holes that win the match").or(10),
            Param::new("better", Number(1.0, 30.0), "the better player's mean strokes when sober")
                .or(4),
            Param::new("other", Number(1.0, 30.0), "the other's").or(8),
            Param::new("spread", Number(0.5, 5.0), "the standard deviation of the strokes").or(2),
            Param::new("thrown", Integer(1, 4), "the drinks for winning a hole that was thrown")
                .or(1),
        ],
        build: Build::Game(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let kind = |name, help| AgentKind::new(name, help).without_search().with_lines();
    Ok(GameKit::new(rules::Golf::new(values))
        .with_tensor()
        .reckoning("dynamic", "dynamic programming, back from the last hole", solver::solve)
        .odds(50_000, solver::odds)
        .agent(kind("perfect", "throws a hole just when that raises its chance"), |_| {
            Golfer::Perfect
        })
        .agent(kind("honest", "never throws a hole"), |_| Golfer::Honest)
        .alias("best", "perfect")
        .strengths([
            "honest:blunder=0.5",
            "honest:blunder=0.2",
            "honest",
            "perfect:blunder=0.02",
            "best",
        ])
        .start())
}
