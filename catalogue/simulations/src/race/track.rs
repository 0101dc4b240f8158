//! The circuits, in metres, and closed paths round them.

use crate::shared::Vector;

pub const NAMES: [&str; 3] = ["oval", "kidney", "snake"];
/// The points that each one's middle passes through, from the start.
const PLANS: [&[(u8, u8)]; 3] = [
    &[
        (115, 30),
        (170, 32),
        (203, 62),
        (203, 118),
        (170, 148),
        (115, 150),
        (60, 148),
        (27, 118),
        (27, 62),
        (60, 32),
    ],
    &[
        (95, 22),
        (160, 22),
        (203, 45),
        (206, 115),
        (182, 154),
        (148, 140),
        (133, 92),
        (98, 86),
        (80, 140),
        (42, 155),
        (22, 110),
        (32, 42),
    ],
    &[
        (85, 20),
        (150, 20),
        (198, 24),
        (206, 54),
        (176, 68),
        (128, 66),
        (110, 88),
        (132, 110),
        (186, 110),
        (208, 134),
        (186, 158),
        (115, 158),
        (46, 158),
        (26, 134),
        (62, 102),
        (60, 76),
        (24, 54),
        (36, 24),
    ],
];
pub const HALF_WIDTH: f64 = 8.0;
/// How far from the middle the barrier stands.
pub const BARRIER: f64 = 14.0;
pub const STATIONS: usize = 120;

/// A closed path through [`STATIONS`] points. A place along it is counted in stations, without end.
pub struct Circuit {
    pub points: Vec<Vector>,
}

impl Circuit {
    pub fn station(&self, index: i64) -> Vector {
        self.points[index.rem_euclid(STATIONS as i64) as usize]
    }

    pub fn at(&self, place: f64) -> Vector {
        let (first, share) = (place.floor() as i64, place - place.floor());
        self.station(first) * (1.0 - share) + self.station(first + 1) * share
    }

    pub fn ahead(&self, index: i64) -> Vector {
        (self.station(index + 1) - self.station(index - 1)).unit()
    }

    /// The distance from a station to the next.
    pub fn stride(&self, index: i64) -> f64 {
        (self.station(index + 1) - self.station(index)).length()
    }

    pub fn length(&self) -> f64 {
        (0..STATIONS as i64).map(|index| self.stride(index)).sum()
    }

    /// That of the circle through a station and its neighbours.
    pub fn curvature(&self, index: i64) -> f64 {
        let [before, here, after] = [-1, 0, 1].map(|by| self.station(index + by));
        let sine = (here - before).unit().right().dot((after - here).unit());
        2.0 * sine.abs() / (after - before).length()
    }

    /// The place that is nearest to `point`, within a few stations of `near`.
    pub fn nearest(&self, point: Vector, near: f64) -> f64 {
        let foot = |index: i64| {
            let (from, along) =
                (self.station(index), self.station(index + 1) - self.station(index));
            let share = ((point - from).dot(along) / along.dot(along)).clamp(0.0, 1.0);
            let gap = from + along * share - point;
            (index as f64 + share, gap.dot(gap))
        };
        let feet = (-2..=2).map(|by| foot(near.floor() as i64 + by));
        feet.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(near, |(place, _)| place)
    }
}

pub struct Track {
    /// Its stations are evenly spaced.
    pub centre: Circuit,
    pub spacing: f64,
    pub grip: f64,
}

/// Points close together on Catmull and Rom's closed spline, with the first again at the end.
fn spline(plan: &[(u8, u8)]) -> Vec<Vector> {
    const PIECES: usize = 24;
    let knot = |at: usize| Vector(plan[at % plan.len()].0.into(), plan[at % plan.len()].1.into());
    let point = |at: usize| {
        let [a, b, c, d] = [plan.len() - 1, 0, 1, 2].map(|by| knot(at / PIECES + by));
        let t = (at % PIECES) as f64 / PIECES as f64;
        let (square, cube) = (a * 2.0 - b * 5.0 + c * 4.0 - d, (b - c) * 3.0 + d - a);
        b + ((c - a) + (square + cube * t) * t) * (t / 2.0)
    };
    (0..=plan.len() * PIECES).map(point).collect()
}

impl Track {
    pub fn new(name: &str, grip: f64) -> Self {
        let fine = spline(PLANS[NAMES.iter().position(|other| *other == name).unwrap_or(0)]);
        let mut reached = vec![0.0];
        for pair in fine.windows(2) {
            reached.push(reached[reached.len() - 1] + (pair[1] - pair[0]).length());
        }
        let station = |index: usize| {
            let distance = reached[reached.len() - 1] * index as f64 / STATIONS as f64;
            let at = reached.partition_point(|&far| far <= distance) - 1;
            fine[at] + (fine[at + 1] - fine[at]).unit() * (distance - reached[at])
        };
        let centre = Circuit { points: (0..STATIONS).map(station).collect() };
        Self { spacing: centre.length() / STATIONS as f64, centre, grip }
    }
}
