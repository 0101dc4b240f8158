//! Eigen and Winkler's race on a random walk in two dimensions.

mod board;
mod eval;
mod notation;
mod rules;
mod scene;
mod solitaire;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{Build, Entry, GameKit, Position};

pub fn entry() -> Entry {
    Entry {
        name: "wander",
        family: crate::FAMILY,
        summary: "A race of four on a random walk: steer your men to the middle, and take the others",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("players", ParamKind::Integer(2, 4), "the players").or(4),
            Param::new("men", ParamKind::Integer(1, board::MOST_MEN.into()), "each one's men")
                .or(4),
        ],
        build: Build::Game(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    Ok(GameKit::new(rules::Wander { players: values.get("players"), men: values.get("men") })
        .with_search()
        .with_mcts()
        .with_tensor()
        .odds(20_000, solitaire::odds)
        .alias("best", "maxn:depth=5")
        .strengths(["random", "greedy:blunder=0.5", "greedy:blunder=0.2", "greedy", "best"])
        .start())
}
