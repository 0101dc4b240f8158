//! Caricature: each dot of the new picture is fetched from another place in the old.

use std::f64::consts::PI;

use kempelen_core::Values;
use kempelen_core::scene::Point;

use super::grey::Grey;
use crate::plane::turned;

pub const NAMES: [&str; 7] = ["none", "caricature", "bulge", "brow", "smile", "twirl", "wave"];

/// From a place and a strength to the place that is shown there. The centre is the origin, and the radius 1.
type Pull = fn(Point, f64) -> Point;

/// It sinks smoothly from 1 at the centre to 0 at the radius.
fn reach((x, y): Point) -> f64 {
    let left = (1.0 - x * x - y * y).max(0.0);
    left * left
}

fn bulge((x, y): Point, amount: f64) -> Point {
    let scale = 1.0 - 0.75 * amount * reach((x, y));
    (x * scale, y * scale)
}

fn brow((x, y): Point, amount: f64) -> Point {
    (x * libm::exp(amount * 1.1 * y * reach((x / 2.0, y / 1.4))), y)
}

fn smile((x, y): Point, amount: f64) -> Point {
    (x, y + amount * reach((x / 0.6, (y - 0.3) / 0.42)) * (3.2 * x * x - 0.07))
}

fn caricature(place: Point, amount: f64) -> Point {
    let (x, y) = smile(brow(place, 0.8 * amount), amount);
    let (x, y) = bulge((x / 0.33, y / 0.33), amount);
    (0.33 * x, 0.33 * y)
}

#[derive(Clone, Copy)]
pub struct Warp {
    pull: Pull,
    amount: f64,
    centre: Point,
    /// As shares of the width and of the height.
    radius: Point,
}

impl Warp {
    /// `aspect` is the picture's width over its height.
    pub fn new(values: &Values, aspect: f64) -> Option<Self> {
        let pull: Pull = match &values.get::<String>("warp")[..] {
            "caricature" => caricature,
            "bulge" => bulge,
            "brow" => brow,
            "smile" => smile,
            "twirl" => |place, amount| turned(place, PI * amount * reach(place)),
            "wave" => |(x, y), amount| (x + 0.15 * amount * libm::sin(2.0 * PI * y), y),
            _ => return None,
        };
        let radius: f64 = values.get("radius");
        let (centre, radius) = (
            (values.get("x"), values.get("y")),
            (radius / aspect.max(1.0), radius * aspect.min(1.0)),
        );
        Some(Self { pull, amount: values.get("amount"), centre, radius })
    }

    /// The picture with a `share` of the distortion.
    pub fn apply(&self, grey: &Grey, share: f64) -> Grey {
        let Self { pull, amount, centre, radius } = *self;
        Grey::new((grey.width, grey.height), |x, y| {
            let (x, y) =
                ((x as f64 + 0.5) / grey.width as f64, (y as f64 + 0.5) / grey.height as f64);
            let (x, y) =
                pull(((x - centre.0) / radius.0, (y - centre.1) / radius.1), share * amount);
            grey.sample((centre.0 + x * radius.0, centre.1 + y * radius.1))
        })
    }
}
