//! The game solved by dynamic programming, on a grid that moves with the car.
//!
//! Layer k holds, for each place of the walker, the least gap that the car can force within k moves, less its
//! reach. Capture is forced where that is below zero. Unlike the time to capture, which jumps at Isaacs's
//! barrier, this is continuous, so it can be interpolated.

use std::f64::consts::TAU;

use super::chase::Rules;
use crate::shared::Vector;

/// The grid reaches this far from the car. Only the right half is kept, since the left mirrors it.
pub const EXTENT: f64 = 4.0;
const CELL: f64 = 0.05;
const COLUMNS: usize = 81;
const ROWS: usize = 161;
/// The time of one move.
pub const MOVE: f64 = 0.15;
const MOST_LAYERS: usize = 140;
pub const TURNS: [f64; 3] = [0.0, -1.0, 1.0];
const HEADINGS: usize = 12;

/// How to read a layer at a point between its cells.
#[derive(Clone, Copy)]
struct Probe {
    cell: u32,
    shares: [f32; 2],
    /// How far the point lies off the grid.
    beyond: f32,
}

impl Probe {
    fn at(Vector(ahead, right): Vector) -> Self {
        const LAST: f64 = EXTENT - 1e-9;
        let inside = Vector(ahead.clamp(-EXTENT, LAST), right.abs().min(LAST));
        let (row, column) = ((inside.0 + EXTENT) / CELL, inside.1 / CELL);
        let beyond = (Vector(ahead, right.abs()) - inside).length() as f32;
        let cell = (row as usize * COLUMNS + column as usize) as u32;
        Self { cell, shares: [row.fract() as f32, column.fract() as f32], beyond }
    }

    fn read(self, layer: &[f32]) -> f32 {
        let ([down, across], cell) = (self.shares, self.cell as usize);
        let row = |first: usize| layer[first] + across * (layer[first + 1] - layer[first]);
        row(cell) + down * (row(cell + COLUMNS) - row(cell)) + self.beyond
    }
}

/// Where a point that stands still is seen after the car has made a move with this `turn`.
pub fn after_turn(seen: Vector, turn: f64) -> Vector {
    let chord = if turn == 0.0 { MOVE } else { 2.0 * libm::sin(turn * MOVE / 2.0) / turn };
    (seen - Vector::at(turn * MOVE / 2.0) * chord).seen_along(Vector::at(turn * MOVE))
}

pub struct Atlas {
    layers: Vec<Vec<f32>>,
    /// The walker's moves.
    strides: [Vector; HEADINGS],
    pub rules: Rules,
}

fn cells() -> impl Iterator<Item = Vector> {
    let place = |cell: usize| Vector((cell / COLUMNS) as f64 * CELL - EXTENT, (cell % COLUMNS) as f64 * CELL);
    (0..ROWS * COLUMNS).map(place)
}

impl Atlas {
    pub fn new(rules: Rules) -> Self {
        let stride = |at: usize| Vector::at(TAU * at as f64 / HEADINGS as f64) * (rules.speed * MOVE);
        let strides: [Vector; HEADINGS] = std::array::from_fn(stride);
        let outcomes = |seen| TURNS.map(|turn| after_turn(seen, turn));
        let probes: Vec<_> =
            cells().map(|seen| outcomes(seen).map(|it| strides.map(|by| Probe::at(it + by)))).collect();
        let mut layers = vec![cells().map(|seen| (seen.length() - rules.reach) as f32).collect::<Vec<_>>()];
        while layers.len() < MOST_LAYERS {
            let last = &layers[layers.len() - 1];
            let value = |(turns, &known): (&[[Probe; HEADINGS]; 3], &f32)| {
                turns.iter().fold(known, |least, replies| {
                    // One reply that is as good as what the car has already refutes the turn.
                    let mut gaps = replies.iter().map(|reply| reply.read(last));
                    gaps.try_fold(f32::MIN, |most, gap| (gap < least).then(|| most.max(gap))).unwrap_or(least)
                })
            };
            let next: Vec<f32> = probes.iter().zip(last).map(value).collect();
            let is_settled = next.iter().zip(last).all(|(new, old)| old - new < 1e-4);
            layers.push(next);
            if is_settled {
                break;
            }
        }
        Self { layers, strides, rules }
    }

    /// The least gap that the car can force within so many moves, less its reach.
    pub fn gap(&self, moves: usize, seen: Vector) -> f64 {
        Probe::at(seen).read(&self.layers[moves.min(self.layers.len() - 1)]).into()
    }

    /// The same after the car has turned, and the walker made the best of it.
    pub fn gap_after(&self, moves: usize, seen: Vector, turn: f64) -> f64 {
        let turned = after_turn(seen, turn);
        self.strides.iter().map(|&by| self.gap(moves, turned + by)).fold(f64::MIN, f64::max)
    }

    /// The fewest moves in which the car forces the gap down to `gap`.
    pub fn moves_to(&self, gap: f64, seen: Vector) -> Option<usize> {
        let probe = Probe::at(seen);
        let moves = self.layers.partition_point(|layer| f64::from(probe.read(layer)) > gap);
        (moves < self.layers.len()).then_some(moves)
    }

    /// The seconds in which the car forces capture, if it can.
    pub fn seconds(&self, seen: Vector) -> Option<f64> {
        self.moves_to(0.0, seen).map(|moves| moves as f64 * MOVE)
    }

    /// The share of the places within three turning radii from which capture is forced.
    pub fn share_forced(&self) -> f64 {
        let near = || cells().filter(|seen| seen.length() <= 3.0);
        near().filter(|&seen| self.seconds(seen).is_some()).count() as f64 / near().count() as f64
    }
}
