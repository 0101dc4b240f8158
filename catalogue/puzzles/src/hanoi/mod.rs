//! The Tower of Hanoi, by search and by problem reduction.

mod present;
mod reduction;
mod rules;

use kempelen_common::number_in;
use kempelen_core::{Notation, Param, ParamKind, Result, Values};
use kempelen_search::Budget;
use kempelen_session::{Build, Entry, Findings, Method, Position, PuzzleKit};
use rules::{Hanoi, State};

pub fn entry() -> Entry {
    Entry {
        name: "hanoi",
        family: "puzzles",
        summary: "Move a tower of discs, never a larger onto a smaller",
        rules: include_str!("rules.md"),
        params: vec![Param::new("discs", ParamKind::Integer(1, 64), "discs in the tower").or(3)],
        build: Build::Puzzle(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let help = "problem reduction: clear the way, move the largest disc, and rebuild on it";
    Ok(PuzzleKit::new(Hanoi { discs: values.get("discs") })
        .method(Method::new("reduction", help), reduction::solve)
        .prefer("reduction")
        .with_editor()
        .tool(
            "move",
            &["K"],
            "the K-th move of the shortest solution, without making the others",
            kth_move,
        )
        .start())
}

fn kth_move(hanoi: &Hanoi, state: &State, arguments: &[String], _: &Budget) -> Result<Findings> {
    let moves = hanoi.distance(state);
    let k = number_in("K", &arguments[0], 1..=moves)?;
    let (disc, action, after) = reduction::kth_move(hanoi, state, k);
    let (action, position) = (hanoi.action_text(state, action), hanoi.position_text(&after));
    Ok(vec![
        ("action", action.into()),
        ("disc", (disc + 1).into()),
        ("position", position.into()),
        ("moves", moves.into()),
    ])
}
