//! Checkers, by the English rules.

mod board;
mod engine;
mod eval;
mod learning;
mod notation;
mod numbering;
mod pdn;
mod rules;
mod scene;
mod tables;
mod terms;

use kempelen_common::number_in;
use kempelen_core::Error;
use kempelen_search::exact::{Solution, perft};
use kempelen_session::files::Cached;
use kempelen_session::{Build, Entry, Example, GameKit};
pub use pdn::FORMAT;
use rules::Checkers;

const SAMUEL: Example = Example {
    name: "samuel",
    title: "Samuel–Nealey, 1962",
    actions: "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 9-14 26-23 10-15 19x10 6x15 28-24 15-19 24x15 5-9 13x6 \
              1x10x19x26 31x22x15 11x18 30-26 8-11 25-22 18x25 29x22 11-15 27-23 15-19 23x16 12x19 32-27 19-24 27-23 \
              24-27 22-18 27-31 18x9 31x22 9-5 22-26 23-19 26-22 19-16 22-18 21-17 18-23 17-13 2-6 16-11 7x16 20x11 23-19",
};

pub fn entry() -> Entry {
    Entry {
        name: "checkers",
        family: "boards",
        summary: "English draughts, with Samuel's evaluation and perfect endings",
        rules: include_str!("rules.md"),
        params: Vec::new(),
        build: Build::Game(|_| {
            let kit = GameKit::new(Checkers { draws: true })
                .with_search()
                .with_mcts()
                .with_tensor()
                .with_editor()
                .with_worths();
            let kit = kit.with_perft(|_, state, depth, budget, progress| {
                Ok(perft((&Checkers { draws: false }, state), depth, budget, progress)?)
            });
            Ok(with_tables(engine::with_agents(kit)).example(SAMUEL).start())
        }),
    }
}

fn with_tables(kit: GameKit<Checkers>) -> GameKit<Checkers> {
    let help = "retrograde analysis of endings of up to five pieces";
    kit.method("tables", help, |_, state, budget, progress| {
        let (pieces, most) = (state.board.occupied().count_ones(), tables::MOST_PIECES);
        if pieces > most {
            return Err(Error::input(format!(
                "the tables go up to {most} pieces, and this has {pieces}; use analyse"
            )));
        }
        let nodes = tables::prepare_for(&state.board, budget, progress)?;
        Ok(Solution { nodes, ..Solution::of_fates(tables::options(&state.board)) })
    })
    .tool(
        "tables",
        &["PIECES"],
        "build the endgame tables of up to so many pieces, and keep them",
        |_, _, given, budget| {
            let pieces = number_in("PIECES", &given[0], 0..=tables::MOST_PIECES)?;
            tables::prepare(pieces, budget)?;
            let (positions, longest) = tables::census(pieces);
            let folder = Cached::folder().map(|folder| folder.display().to_string());
            Ok(vec![
                ("positions", positions.into()),
                ("longest", longest.into()),
                ("folder", folder.into()),
            ])
        },
    )
}
