//! The racing line, and the highest speed at each of its stations.

use super::car::{AIR, ENGINE};
use super::track::{Circuit, HALF_WIDTH, STATIONS, Track};

const SWEEPS: usize = 1500;
const OVER_RELAXATION: f64 = 1.8;
/// The metres that the line keeps from the grass.
const MARGIN: f64 = 1.2;

/// The path that bends least. Each point slides across the track in turn, to where the sum of the squares of
/// the second differences is lowest.
pub fn straightest(track: &Track) -> Circuit {
    let (centre, room) = (&track.centre, HALF_WIDTH - MARGIN);
    let mut line = Circuit { points: centre.points.clone() };
    let across: Vec<_> = (0..STATIONS as i64).map(|index| centre.ahead(index).right()).collect();
    for index in (0..SWEEPS).flat_map(|_| 0..STATIONS) {
        let pair = |by: i64| line.station(index as i64 - by) + line.station(index as i64 + by);
        let ideal = (pair(1) * 4.0 - pair(2)) * (1.0 / 6.0);
        let aim = line.points[index] + (ideal - line.points[index]) * OVER_RELAXATION;
        let offset = (aim - centre.points[index]).dot(across[index]).clamp(-room, room);
        line.points[index] = centre.points[index] + across[index] * offset;
    }
    line
}

/// The speeds from which every bend ahead can still be taken, with so much grip for turning and for braking.
pub fn speeds(line: &Circuit, turning: f64, braking: f64) -> Vec<f64> {
    let bends: Vec<f64> = (0..STATIONS as i64).map(|index| line.curvature(index)).collect();
    let mut squares: Vec<f64> =
        bends.iter().map(|bend| (turning / bend).min(ENGINE / AIR)).collect();
    for index in (0..2 * STATIONS).rev().map(|index| index % STATIONS) {
        let next = squares[(index + 1) % STATIONS];
        let used = (next * bends[index] / turning).min(1.0);
        let slowing = braking * (1.0 - used * used).sqrt() + AIR * next;
        squares[index] = squares[index].min(next + 2.0 * slowing * line.stride(index as i64));
    }
    squares.into_iter().map(f64::sqrt).collect()
}
