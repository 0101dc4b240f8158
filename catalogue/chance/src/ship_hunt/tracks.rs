//! Every course that the ship can take.

use std::f64::consts::FRAC_PI_4;
use std::sync::{Arc, LazyLock};

pub const SIDE: i32 = 66;
/// Speeds go from 0.5 to 3.5 by halves.
const SPEEDS: i32 = 7;
/// A heading is up to so many steps to either side of the centre of the sea, which make 45°.
const VEER: i32 = 4;
/// The courses from one cell.
const COURSES: u32 = (SPEEDS * (2 * VEER + 1)) as u32;

pub type Cell = (i32, i32);

/// The square of the distance between two cells.
#[inline]
pub fn square(one: Cell, other: Cell) -> i32 {
    (one.0 - other.0).pow(2) + (one.1 - other.1).pow(2)
}

/// The distance as it is reported, from its square.
#[inline]
pub fn report(square: i32) -> u8 {
    ((square as f32).sqrt() + 0.5) as u8
}

#[derive(Clone, Copy)]
pub struct Track {
    start: (u8, u8),
    velocity: (f32, f32),
}

impl Track {
    /// Its cell after so many shots, unless it has left the sea.
    #[inline]
    pub fn at(self, shots: usize) -> Option<Cell> {
        let along = |start: u8, speed: f32| {
            let place = f32::from(start) + speed * shots as f32 + 0.5;
            (0.0..SIDE as f32).contains(&place).then_some(place as i32)
        };
        along(self.start.0, self.velocity.0).zip(along(self.start.1, self.velocity.1))
    }

    pub fn speed(self) -> f32 {
        libm::hypotf(self.velocity.0, self.velocity.1)
    }

    pub fn is_still(self) -> bool {
        self.velocity == (0.0, 0.0)
    }

    /// How likely it is beside the others. Lying still is as likely as all the courses from its cell together.
    #[inline]
    pub fn weight(self) -> u32 {
        if self.is_still() { COURSES } else { 1 }
    }
}

fn starts() -> impl Iterator<Item = (u8, u8)> {
    (0..SIDE as u8).flat_map(|y| (0..SIDE as u8).map(move |x| (x, y)))
}

fn still() -> impl Iterator<Item = Track> {
    starts().map(|start| Track { start, velocity: (0.0, 0.0) })
}

fn sailing() -> impl Iterator<Item = Track> {
    let middle = f64::from(SIDE - 1) / 2.0;
    let headings = starts().flat_map(move |start| {
        let inwards = libm::atan2(middle - f64::from(start.1), middle - f64::from(start.0));
        (-VEER..=VEER).map(move |veer| {
            (start, libm::sincos(inwards + FRAC_PI_4 * f64::from(veer) / f64::from(VEER)))
        })
    });
    headings.flat_map(|(start, (down, right))| {
        let speeds = (1..=SPEEDS).map(|halves| f64::from(halves) / 2.0);
        speeds.map(move |speed| Track {
            start,
            velocity: ((speed * right) as f32, (speed * down) as f32),
        })
    })
}

/// The tracks of a ship that is `still`, `sailing`, or either.
pub fn all(kind: &str) -> Arc<[Track]> {
    static SAILING: LazyLock<Arc<[Track]>> = LazyLock::new(|| sailing().collect());
    static EITHER: LazyLock<Arc<[Track]>> = LazyLock::new(|| still().chain(sailing()).collect());
    match kind {
        "still" => still().collect(),
        "sailing" => SAILING.clone(),
        _ => EITHER.clone(),
    }
}

pub fn weight(tracks: &[Track]) -> f64 {
    tracks.iter().map(|track| track.weight()).sum::<u32>().into()
}

/// The cells that some tracks are in after so many shots, each with their weight.
pub fn density(tracks: &[Track], shots: usize) -> Vec<(Cell, u32)> {
    let placed = tracks.iter().filter_map(|track| Some((track.at(shots)?, track.weight())));
    if tracks.len() > 500 {
        let mut grid = vec![0; (SIDE * SIDE) as usize];
        placed.for_each(|((x, y), weight)| grid[(x * SIDE + y) as usize] += weight);
        return (0..)
            .zip(grid)
            .filter(|(_, weight)| *weight > 0)
            .map(|(at, it)| ((at / SIDE, at % SIDE), it))
            .collect();
    }
    let mut placed: Vec<_> = placed.collect();
    placed.sort_unstable();
    placed
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| (same[0].0, same.iter().map(|it| it.1).sum()))
        .collect()
}
