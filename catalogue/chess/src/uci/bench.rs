//! `bench`: fixed searches whose node count changes whenever the engine's behaviour does.

use std::time::Instant;

use kempelen_search::Budget;
use kempelen_search::trace::Off;

use crate::board::{Board, STANDARD_START};
use crate::engine::{Engine, Question, Style};
use crate::rules::State;

pub const DEPTH: u32 = 11;
/// The positions are every eighth of a quick game against itself from each of these starts.
const STARTS: [u16; 3] = [STANDARD_START, 0, 707];
const PLIES: usize = 120;

/// Its last line has the form that testing frameworks look for.
pub fn bench(style: &Style, depth: u32) -> Vec<String> {
    let (mut positions, quick) = (Vec::new(), Budget::depth(3));
    for start in STARTS {
        let (mut state, mut engine) =
            (State::new(Board::start(start)), Engine::new(style.clone(), 1));
        for ply in 0..PLIES {
            if !state.board.can_move() || state.occurrences > 1 {
                break;
            }
            positions.extend((ply % 8 == 0).then(|| state.clone()));
            state
                .play(*engine.search(&Question::new(&state, &quick), &mut Off, &mut |_| {}).best());
        }
    }
    let (mut engine, budget, started) =
        (Engine::new(style.clone(), 16), Budget::depth(depth), Instant::now());
    let search = |state| engine.search(&Question::new(state, &budget), &mut Off, &mut |_| {}).nodes;
    let nodes: u64 = positions.iter().map(search).sum();
    let speed = (nodes as f64 / started.elapsed().as_secs_f64()) as u64;
    vec![
        format!("info string {} positions to depth {depth}", positions.len()),
        format!("{nodes} nodes {speed} nps"),
    ]
}
