//! How the machine plays either side: by the atlas, or naively without one.

use std::f64::consts::TAU;

use kempelen_search::Budget;
use kempelen_session::Advice;

use super::atlas::{Atlas, EXTENT, MOVE, TURNS};
use super::chase::Chase;
use super::{Pursuit, State};
use crate::shared::{Vector, group, rounded};

const DIRECTIONS: u32 = 32;
/// Beyond this the atlas says too little, and the straight way is the best.
const FAR: f64 = EXTENT - 0.5;

/// The number of moves within which the chase is decided: to capture, or else to the closest approach.
fn outlook(atlas: &Atlas, seen: Vector) -> usize {
    let closest = atlas.gap(usize::MAX, seen);
    let aim = if closest < 0.0 { (closest / 2.0).max(-0.02) } else { closest + 0.01 };
    atlas.moves_to(aim, seen).unwrap_or(0)
}

pub fn steer(atlas: Option<&Atlas>, chase: &Chase) -> f64 {
    let seen = chase.seen();
    let Some(atlas) = atlas.filter(|_| seen.length() < FAR) else {
        return chase.steering_at(chase.walker);
    };
    let moves = outlook(atlas, seen).saturating_sub(1);
    let gaps = TURNS.map(|turn| (turn, atlas.gap_after(moves, seen, turn)));
    gaps.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(turn, _)| turn)
}

pub fn pace(atlas: Option<&Atlas>, chase: &Chase) -> Vector {
    let (seen, ahead) = (chase.seen(), Vector::at(chase.heading));
    let Some(atlas) = atlas.filter(|_| seen.length() < FAR) else {
        return (chase.walker - chase.car).unit();
    };
    let (moves, stride) = (outlook(atlas, seen).saturating_sub(1), atlas.rules.speed * MOVE);
    let gap = |way: Vector| {
        let gaps = TURNS.map(|turn| atlas.gap(moves, super::atlas::after_turn(seen + way * stride, turn)));
        gaps.into_iter().fold(f64::MAX, f64::min)
    };
    let ways = (0..DIRECTIONS).map(|at| Vector::at(TAU * f64::from(at) / f64::from(DIRECTIONS)));
    let best = ways.map(|way| (way, gap(way))).max_by(|a, b| a.1.total_cmp(&b.1));
    best.map_or(ahead, |(way, _)| ahead * way.0 + ahead.right() * way.1)
}

fn controls(pursuit: &Pursuit, atlas: Option<&Atlas>, chase: &Chase) -> String {
    if pursuit.is_car {
        return rounded(steer(atlas, chase), 3).to_string();
    }
    let Vector(east, south) = pace(atlas, chase);
    group(&[rounded(east, 3), rounded(-south, 3)])
}

pub fn advise(pursuit: &Pursuit, State { chase, .. }: &State, _: u64, _: &Budget) -> Advice {
    let (atlas, seen) = (pursuit.atlas(), chase.seen());
    let (end, reason) = match atlas.seconds(seen) {
        Some(time) => (chase.time + time, format!("The car can force capture in about {time:.1} s.")),
        None => (pursuit.seconds, "From here the walker can always step aside.".into()),
    };
    let plan = vec![controls(pursuit, Some(atlas), chase)];
    Advice { plan, score: pursuit.score(end.min(pursuit.seconds)), simulated: 0, reasons: vec![reason] }
}

pub fn blunder(pursuit: &Pursuit, State { chase, .. }: &State, _: u64, _: &Budget) -> Advice {
    Advice::just(controls(pursuit, None, chase))
}
