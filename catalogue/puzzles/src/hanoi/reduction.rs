//! Solving by problem reduction, from any position.
//!
//! To gather some of the smallest discs on a peg, take the largest of them that is elsewhere. It may
//! go straight there OR by way of the third peg, which is never shorter. To go straight, gather the
//! smaller discs on the third peg AND move it AND gather them on top of it.

use std::collections::VecDeque;

use kempelen_core::{Cost, Notation, Result};
use kempelen_search::Meter;
use kempelen_search::trace::{Trace, Why};
use kempelen_session::{PathRequest, PathSolution};

use super::rules::{GOAL, Hanoi, Move, State, smallest, third};

/// The moves that are worked out where none is to be listed, so that the work can stand beside a search's.
const UNLISTED: usize = 1 << 20;

/// To gather the `discs` smallest discs of `state` on `peg`.
#[derive(Clone, Copy)]
struct Problem {
    state: State,
    discs: u32,
    peg: usize,
}

/// A problem as a smaller one, one move of `disc`, and another smaller one.
struct Parts {
    clear: Problem,
    disc: u32,
    action: Move,
    rebuild: Problem,
}

impl Problem {
    fn whole(hanoi: &Hanoi, state: &State) -> Self {
        Self { state: *state, discs: hanoi.discs, peg: GOAL }
    }

    /// `None` if it is already solved.
    fn reduce(self) -> Option<Parts> {
        let disc = (smallest(self.discs) & !self.state.0[self.peg]).checked_ilog2()?;
        let from = self.state.peg_of(disc);
        let spare = third(from, self.peg);
        let moved = self.state.gathered(disc + 1, self.peg).gathered(disc, spare);
        let action = Move { from: from as u8, to: self.peg as u8 };
        Some(Parts {
            clear: Self { discs: disc, peg: spare, ..self },
            disc,
            action,
            rebuild: Self { state: moved, discs: disc, ..self },
        })
    }

    fn moves(self) -> u64 {
        self.reduce().map_or(0, |parts| parts.clear.moves() + (1 << parts.disc))
    }
}

/// The disc that makes move `k` (from 1) of the shortest solution, the move, and the position after it.
pub fn kth_move(hanoi: &Hanoi, state: &State, mut k: u64) -> (u32, Move, State) {
    let mut problem = Problem::whole(hanoi, state);
    loop {
        let Parts { clear, disc, action, rebuild } =
            problem.reduce().expect("the solution has a k-th move");
        match k.checked_sub(clear.moves() + 1) {
            None => problem = clear,
            Some(0) => return (disc, action, rebuild.state),
            Some(rest) => (problem, k) = (rebuild, rest),
        }
    }
}

pub fn solve(hanoi: &Hanoi, state: &State, asked: &PathRequest<'_>) -> Result<PathSolution> {
    let (cost, mut meter) = (hanoi.distance(state), Meter::new(asked.budget));
    let (mut actions, mut waiting, mut generated) = (Vec::new(), Vec::new(), 1);
    let mut problem = Problem::whole(hanoi, state);
    let (wanted, mut made) =
        (if asked.most_actions == 0 { UNLISTED } else { asked.most_actions }, 0);
    while made < wanted {
        if let Some(parts) = problem.reduce() {
            meter.tick()?;
            generated += 3;
            problem = parts.clear;
            waiting.push(parts);
        } else if let Some(parts) = waiting.pop() {
            actions
                .extend((asked.most_actions > 0).then(|| hanoi.action_text(state, parts.action)));
            made += 1;
            problem = parts.rebuild;
        } else {
            break;
        }
    }
    let (truncated, trace) =
        (cost > actions.len() as u64, asked.trace.map(|most| tree(hanoi, state, most)));
    Ok(PathSolution {
        solvable: true,
        cost: Some(Cost { points: cost, unit: 1 }),
        actions,
        truncated,
        optimal: true,
        expanded: meter.nodes(),
        generated,
        trace,
        ..PathSolution::default()
    })
}

/// The AND-OR tree, level by level, as far as `most` nodes allow.
fn tree(hanoi: &Hanoi, state: &State, most: usize) -> Trace {
    const NODES_A_REDUCTION: usize = 5;
    let mut trace = Trace::default();
    let label = |from: &State, to: &State| {
        format!("{} → {}", hanoi.position_text(from), hanoi.position_text(to))
    };
    let pose = |trace: &mut Trace, parent, problem: Problem| {
        let parts = problem.reduce();
        let (action, why) = match &parts {
            Some(parts) if parts.disc > 0 => (
                format!("discs 1–{} to peg {}", parts.disc + 1, problem.peg + 1),
                Why::Alternatives,
            ),
            Some(parts) => (hanoi.action_text(state, parts.action), Why::Primitive),
            None => ("nothing to do".to_owned(), Why::Primitive),
        };
        let node = trace.add(
            parent,
            Some(action),
            label(&problem.state, &problem.state.gathered(problem.discs, problem.peg)),
            why,
        );
        trace.step(node, why);
        parts.filter(|parts| parts.disc > 0).map(|parts| (node, parts))
    };
    let mut queue: VecDeque<_> =
        pose(&mut trace, None, Problem::whole(hanoi, state)).into_iter().collect();
    while let Some((node, Parts { clear, disc, action, rebuild })) = queue.pop_front() {
        if trace.nodes.len() + NODES_A_REDUCTION > most {
            trace.nodes[node].omitted = clear.moves() + (1 << disc);
            trace.omitted_nodes += trace.nodes[node].omitted;
            continue;
        }
        let straight = trace.add(
            Some(node),
            Some(format!("disc {} goes straight there", disc + 1)),
            String::new(),
            Why::Reduced,
        );
        let detour = trace.add(
            Some(node),
            Some(format!("it goes by way of peg {}", clear.peg + 1)),
            String::new(),
            Why::Pruned,
        );
        trace.step(straight, Why::Reduced);
        trace.step(detour, Why::Pruned);
        if clear.moves() > 0 {
            queue.extend(pose(&mut trace, Some(straight), clear));
        }
        let moved = label(&clear.state.gathered(disc, clear.peg), &rebuild.state);
        let leaf = trace.add(
            Some(straight),
            Some(hanoi.action_text(state, action)),
            moved,
            Why::Primitive,
        );
        trace.step(leaf, Why::Primitive);
        queue.extend(pose(&mut trace, Some(straight), rebuild));
    }
    trace
}
