//! Points and polygons.

use kempelen_core::scene::Point;
use kempelen_core::scene::markup::short;

/// The point that lies a `share` of the way from one to the other.
pub fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

pub fn distance(from: Point, to: Point) -> f64 {
    libm::hypot(to.0 - from.0, to.1 - from.1)
}

/// The point turned clockwise about the origin, by an angle in radians.
pub fn turned((x, y): Point, angle: f64) -> Point {
    let (sin, cos) = libm::sincos(angle);
    (x * cos - y * sin, x * sin + y * cos)
}

pub fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// It is positive if the corners go round clockwise.
pub fn area(corners: &[Point]) -> f64 {
    sides(corners).map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum::<f64>() / 2.0
}

/// The top left and the bottom right of the box about some points.
pub fn bounds(points: &[Point]) -> [Point; 2] {
    let widen = |[low, high]: [Point; 2], &(x, y): &Point| {
        [(low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))]
    };
    points.iter().fold([points[0]; 2], widen)
}

/// As SVG's `points` has them.
pub fn listed(points: &[Point]) -> String {
    points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).collect::<Vec<_>>().join(" ")
}
