//! Gomoku: five in a row.

mod brain;
mod engine;
mod eval;
mod geometry;
mod learning;
mod patterns;
mod present;
mod rules;
mod threats;

pub use brain::PROTOCOL;
use geometry::SIZES;
use kempelen_core::{Param, ParamKind};
use kempelen_session::{Build, Entry, GameKit};
use rules::Gomoku;

pub fn entry() -> Entry {
    let sizes = ParamKind::Integer(*SIZES.start() as i64, *SIZES.end() as i64);
    Entry {
        name: "gomoku",
        family: "boards",
        summary: "Five in a row, against threat-space and proof-number search",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("size", sizes, "lines along a side").or(15),
            Param::new("exact", ParamKind::Flag, "only exactly five wins, and not six or more")
                .or(false),
        ],
        build: Build::Game(|values| {
            let game = Gomoku::new(values.get("size"), values.get("exact"));
            let kit = GameKit::new(game.clone())
                .with_search()
                .with_mcts()
                .with_tensor()
                .with_editor()
                .with_worths();
            Ok(engine::with_agents(kit.with_gomocup(game.is_exact.into()), game).start())
        }),
    }
}
