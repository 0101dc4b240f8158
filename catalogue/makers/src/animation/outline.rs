//! Outlines, and the pairing of their points that lets one flow into another.

use std::f64::consts::TAU;

use kempelen_core::scene::Point;
use serde::Deserialize;

use crate::plane::{area, between, distance, sides};

const ROUND: usize = 60;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Figure {
    Circle,
    Square,
    Triangle,
    Diamond,
    Pentagon,
    Hexagon,
    Star,
    Heart,
    Flower,
}

impl Figure {
    /// Its corners, about the origin and about 1 across.
    pub fn corners(self) -> Vec<Point> {
        let around = |count: usize, radius: &dyn Fn(usize, f64) -> f64| {
            let corner = |at: usize| {
                let angle = TAU * at as f64 / count as f64;
                (radius(at, angle) * libm::sin(angle), -radius(at, angle) * libm::cos(angle))
            };
            (0..count).map(corner).collect::<Vec<Point>>()
        };
        let regular = |count| around(count, &|_, _| 0.5);
        match self {
            Self::Circle => regular(ROUND),
            Self::Square => vec![(0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)],
            Self::Triangle => around(3, &|_, _| 0.577),
            Self::Diamond => regular(4),
            Self::Pentagon => regular(5),
            Self::Hexagon => regular(6),
            Self::Star => around(10, &|at, _| if at % 2 == 0 { 0.55 } else { 0.23 }),
            Self::Flower => {
                around(ROUND + 12, &|_, angle| 0.3 + 0.2 * libm::cos(3.0 * angle).abs())
            }
            Self::Heart => {
                let corner = |at: usize| {
                    let wave = |times: f64| libm::cos(times * TAU * at as f64 / ROUND as f64);
                    let x = libm::sin(TAU * at as f64 / ROUND as f64);
                    (
                        x * x * x / 2.0,
                        (-13.0 * wave(1.0) + 5.0 * wave(2.0) + 2.0 * wave(3.0) + wave(4.0) - 2.5)
                            / 32.0,
                    )
                };
                (0..ROUND).map(corner).collect()
            }
        }
    }
}

/// A closed path, with how far round it each corner is, from 0 to 1.
struct Path {
    corners: Vec<Point>,
    shares: Vec<f64>,
}

impl Path {
    /// It goes clockwise, and begins at the corner that is most nearly straight above the origin.
    fn new(corners: &[Point]) -> Self {
        let mut corners = corners.to_vec();
        if area(&corners) < 0.0 {
            corners.reverse();
        }
        let bearing = |&(x, y): &Point| libm::atan2(x, -y);
        let first = (0..corners.len())
            .min_by(|&a, &b| bearing(&corners[a]).abs().total_cmp(&bearing(&corners[b]).abs()));
        corners.rotate_left(first.unwrap_or(0));
        let around =
            sides(&corners).map(|(a, b)| distance(a, b)).sum::<f64>().max(f64::MIN_POSITIVE);
        // The count begins at the first corner's bearing, so that a square does not twist on its way to a circle.
        let mut share = bearing(&corners[0]) / TAU;
        let mut passing = |(a, b)| {
            let own = share;
            share += distance(a, b) / around;
            own
        };
        Self { shares: sides(&corners).map(&mut passing).collect(), corners }
    }

    fn at(&self, share: f64) -> Point {
        let share = self.shares[0] + (share - self.shares[0]).rem_euclid(1.0);
        let index = self.shares.partition_point(|&it| it <= share) - 1;
        let (from, to) = (
            self.shares[index],
            self.shares.get(index + 1).copied().unwrap_or(self.shares[0] + 1.0),
        );
        let next = self.corners[(index + 1) % self.corners.len()];
        between(self.corners[index], next, (share - from) / (to - from).max(1e-12))
    }
}

/// The same outlines, all with one number of points: each has a point wherever any of them has a corner.
pub fn paired(outlines: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let paths: Vec<Path> = outlines.iter().map(|corners| Path::new(corners)).collect();
    let mut shares: Vec<f64> =
        paths.iter().flat_map(|path| &path.shares).map(|share| share.rem_euclid(1.0)).collect();
    shares.sort_by(f64::total_cmp);
    shares.dedup_by(|later, earlier| *later - *earlier < 1e-6);
    paths.iter().map(|path| shares.iter().map(|&share| path.at(share)).collect()).collect()
}
