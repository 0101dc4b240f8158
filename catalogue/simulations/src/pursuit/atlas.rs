//! The game solved by dynamic programming, on a grid that moves with the car.
//!
//! Layer k holds the walker's safety at each place: it is below zero where the car can force capture within k
//! moves. Unlike the time to capture, which jumps at Isaacs's barrier, it can be interpolated. Interpolating blurs,
//! and would let the car hope to slip through the barrier by luck, so each layer is sharpened again.

use std::f64::consts::TAU;

use super::chase::Rules;
use crate::shared::Vector;

/// The grid reaches this far from the car. Only the right half is kept, since the left mirrors it.
pub const EXTENT: f64 = 12.0;
/// The cells widen with the distance d as (d + this)², so that they are finest where the walker dodges.
const WIDENING: f64 = 3.0;
const CELL: f64 = EXTENT / (EXTENT + WIDENING) / (COLUMNS - 1) as f64;
const COLUMNS: usize = 81;
const ROWS: usize = 161;
/// The time of one move.
pub const MOVE: f64 = 0.15;
const LAYERS: usize = 400;
/// Safety runs from −1 to 1, at first over this distance to either side of the car's reach.
const EDGE: f64 = 0.1;
const SHARPENING: f32 = 1.12;
pub const TURNS: [f64; 5] = [0.0, 1.0, -1.0, 0.5, -0.5];
const HEADINGS: usize = 12;

/// How to read a layer at a point between its cells.
#[derive(Clone, Copy)]
struct Probe {
    cell: u32,
    shares: [f32; 2],
}

impl Probe {
    fn at(Vector(ahead, right): Vector) -> Self {
        const LAST: f64 = EXTENT - 1e-9;
        let inside = Vector(ahead.clamp(-LAST, LAST), right.abs().min(LAST));
        let cells = |length: f64| length / (length.abs() + WIDENING) / CELL;
        let (row, column) = (cells(inside.0) + (ROWS / 2) as f64, cells(inside.1));
        let cell = (row as usize * COLUMNS + column as usize) as u32;
        Self { cell, shares: [row.fract() as f32, column.fract() as f32] }
    }

    fn read(self, layer: &[f32]) -> f32 {
        let ([down, across], cell) = (self.shares, self.cell as usize);
        let row = |first: usize| layer[first] + across * (layer[first + 1] - layer[first]);
        row(cell) + down * (row(cell + COLUMNS) - row(cell))
    }
}

/// Where a point that stands still is seen after the car has made a move with this `turn`.
pub fn after_turn(seen: Vector, turn: f64) -> Vector {
    let chord = if turn.abs() < 1e-9 { MOVE } else { 2.0 * libm::sin(turn * MOVE / 2.0) / turn };
    (seen - Vector::at(turn * MOVE / 2.0) * chord).seen_along(Vector::at(turn * MOVE))
}

pub struct Atlas {
    /// For each cell, the number of layers in which the walker is safe, with fractions for those at the edge.
    delays: Vec<f32>,
    /// The same against a car that always turns at the walker.
    head_on: Vec<f32>,
    pub rules: Rules,
}

fn cells() -> impl Iterator<Item = Vector> {
    let length = |cells: f64| WIDENING * cells * CELL / (1.0 - cells.abs() * CELL);
    let rows = (0..ROWS).map(move |row| length(row as f64 - (ROWS / 2) as f64));
    rows.flat_map(move |ahead| (0..COLUMNS).map(move |column| Vector(ahead, length(column as f64))))
}

/// For each of the walker's moves from a cell, where each of the car's turns then leaves it.
type Outcomes<const N: usize> = [[Probe; N]; HEADINGS];

/// A cell's safety for one move more than in the `last` layer, where it is `known`.
///
/// The walker moves first. Its best ways are straight lines, so showing them costs it next to nothing, whereas a
/// car that had to turn first would always be a move late.
fn safety<const N: usize>(outcomes: &Outcomes<N>, known: f32, last: &[f32]) -> f32 {
    let mut most = -1.0;
    for turns in outcomes {
        if most >= known {
            break;
        }
        // One turn that holds the walker to what it has already refutes the move.
        let mut safeties = turns.iter().map(|turn| turn.read(last));
        most =
            safeties.try_fold(1f32, |least, it| (it > most).then(|| least.min(it))).unwrap_or(most);
    }
    (SHARPENING * most.min(known)).clamp(-1.0, 1.0)
}

/// Each cell's delay, if the car may choose among these `turns`.
fn solve<const N: usize>(rules: Rules, turns: impl Fn(Vector) -> [f64; N]) -> Vec<f32> {
    let stride = |at: usize| Vector::at(TAU * at as f64 / HEADINGS as f64) * (rules.speed * MOVE);
    let strides: [Vector; HEADINGS] = std::array::from_fn(stride);
    let turned = |seen| turns(seen).map(|turn| Probe::at(after_turn(seen, turn)));
    let outcomes: Vec<Outcomes<N>> =
        cells().map(|seen| strides.map(|by| turned(seen + by))).collect();
    let first = |seen: Vector| ((seen.length() - rules.reach) / EDGE).clamp(-1.0, 1.0) as f32;
    let (mut layer, mut delays): (Vec<_>, Vec<_>) = cells().map(|seen| (first(seen), 0.0)).unzip();
    let mut is_settled = false;
    for _ in 0..LAYERS {
        delays.iter_mut().zip(&layer).for_each(|(delay, safety)| *delay += (safety + 1.0) / 2.0);
        if !is_settled {
            let next: Vec<f32> =
                outcomes.iter().zip(&layer).map(|(it, &known)| safety(it, known, &layer)).collect();
            is_settled = next.iter().zip(&layer).all(|(new, old)| (old - new).abs() < 1e-3);
            layer = next;
        }
    }
    delays
}

impl Atlas {
    pub fn new(rules: Rules) -> Self {
        let head_on = solve(rules, |seen| [(seen.angle() / MOVE).clamp(-1.0, 1.0)]);
        Self { delays: solve(rules, |_| TURNS), head_on, rules }
    }

    /// Whether the car need only turn at the walker.
    pub fn is_lined_up(&self, seen: Vector) -> bool {
        Probe::at(seen).read(&self.head_on) < 0.9 * LAYERS as f32
    }

    /// The seconds for which the walker can put off capture, up to the longest that is worked out.
    pub fn delay(&self, seen: Vector) -> f64 {
        f64::from(Probe::at(seen).read(&self.delays)) * MOVE
    }

    /// The seconds in which the car forces capture, if it can.
    pub fn seconds(&self, seen: Vector) -> Option<f64> {
        Some(self.delay(seen)).filter(|&delay| delay < 0.9 * LAYERS as f64 * MOVE)
    }

    /// The share of the places within three turning radii from which capture is forced.
    pub fn share_forced(&self) -> f64 {
        let square = || {
            (-60..=60).flat_map(|ahead| {
                (0..60).map(move |right| Vector(ahead.into(), f64::from(right) + 0.5) * 0.05)
            })
        };
        let near = || square().filter(|seen| seen.length() <= 3.0);
        near().filter(|&seen| self.seconds(seen).is_some()).count() as f64 / near().count() as f64
    }
}
