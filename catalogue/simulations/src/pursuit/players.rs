//! How the machine plays either side: by the atlas, or naively without one.

use std::f64::consts::TAU;

use kempelen_search::Budget;
use kempelen_session::Advice;

use super::atlas::{Atlas, EXTENT, MOVE, TURNS, after_turn};
use super::chase::Chase;
use super::{Pursuit, State};
use crate::shared::{Vector, group, rounded};

const DIRECTIONS: u32 = 32;
/// Beyond this the atlas says too little, and the straight way is the best.
const FAR: f64 = EXTENT - 2.0;
/// The car ends its swerve only when it would be lined up at this share of the distance too.
const IN_HAND: f64 = 0.85;
const RUN_UP: f64 = 2.5;

/// Following the delay downhill is not enough for the car: on Isaacs's equivocal line it would dither between
/// swerving and turning in, which the walker can keep up for ever. So it swerves until it is lined up, and then commits.
pub fn steer(atlas: Option<&Atlas>, chase: &Chase) -> f64 {
    let seen = chase.seen();
    if atlas.is_some_and(|atlas| atlas.seconds(seen).is_none()) {
        // It cannot force capture, but takes another run at a walker who may slip.
        let is_inside_turn = Vector(seen.0, seen.1.abs() - 1.0).length() < 0.9;
        if is_inside_turn || chase.steer == 0.0 && seen.0 < 0.0 && seen.length() < RUN_UP {
            return 0.0;
        }
    }
    let is_committed = seen.0 > 0.0 || chase.steer * seen.1 > 0.0;
    let must_swerve = |atlas: &&Atlas| {
        let is_lined_up =
            atlas.is_lined_up(seen) && (is_committed || atlas.is_lined_up(seen * IN_HAND));
        !is_lined_up && seen.length() < FAR && atlas.seconds(seen).is_some()
    };
    match atlas.filter(must_swerve) {
        None => chase.steering_at(chase.walker),
        Some(atlas) => {
            let away = -seen.1.signum();
            if atlas.delay(after_turn(seen, away)) < atlas.delay(after_turn(seen, 0.0)) {
                away
            } else {
                0.0
            }
        }
    }
}

pub fn pace(atlas: Option<&Atlas>, chase: &Chase) -> Vector {
    let (seen, ahead) = (chase.seen(), Vector::at(chase.heading));
    let Some(atlas) = atlas.filter(|_| seen.length() < FAR) else {
        return (chase.walker - chase.car).unit();
    };
    let merit = |way: Vector| {
        let places = TURNS.map(|turn| after_turn(seen + way * (atlas.rules.speed * MOVE), turn));
        // Where all ways are safe, it makes for the middle of the car's turn.
        let exposure = |Vector(ahead, right)| Vector(ahead, f64::abs(right) - 1.0).length();
        places
            .map(|place| atlas.delay(place) - 0.01 * exposure(place))
            .into_iter()
            .fold(f64::MAX, f64::min)
    };
    let ways = (0..DIRECTIONS).map(|at| Vector::at(TAU * f64::from(at) / f64::from(DIRECTIONS)));
    let best = ways.map(|way| (way, merit(way))).max_by(|a, b| a.1.total_cmp(&b.1));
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
        Some(time) => {
            (chase.time + time, format!("The car can force capture in about {time:.1} s."))
        }
        None => (pursuit.seconds, "From here the walker can always step aside.".into()),
    };
    let plan = vec![controls(pursuit, Some(atlas), chase)];
    Advice {
        plan,
        score: pursuit.score(end.min(pursuit.seconds)),
        simulated: 0,
        reasons: vec![reason],
    }
}

pub fn blunder(pursuit: &Pursuit, State { chase, .. }: &State, _: u64, _: &Budget) -> Advice {
    Advice::just(controls(pursuit, None, chase))
}
