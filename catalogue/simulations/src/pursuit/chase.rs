//! The motion of both. Lengths are counted in turning radii, of which the car covers one a second.

use std::f64::consts::{PI, TAU};

use kempelen_common::Integrator;
use kempelen_core::Rng;

use crate::shared::{Vector, between};

pub const STEP: f64 = 1.0 / 30.0;
/// The turning radius in metres, and the car's speed in metres a second.
pub const RADIUS: f64 = 10.0;
pub const CAR_SPEED: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Chase {
    pub time: f64,
    pub car: Vector,
    pub heading: f64,
    pub walker: Vector,
    /// The car's, in the last step.
    pub steer: f64,
    pub is_caught: bool,
}

impl Chase {
    pub fn dealt(rng: &mut Rng) -> Self {
        let walker = Vector::at(TAU * rng.unit()) * between(rng, 1.5, 3.0);
        Self {
            time: 0.0,
            car: Vector::default(),
            heading: -PI / 2.0,
            walker,
            steer: 0.0,
            is_caught: false,
        }
    }

    /// How far the walker is ahead of the car, and to its right.
    pub fn seen(&self) -> Vector {
        (self.walker - self.car).seen_along(Vector::at(self.heading))
    }

    /// The steering that turns the car to face `aim`.
    pub fn steering_at(&self, aim: Vector) -> f64 {
        (8.0 * (aim - self.car).seen_along(Vector::at(self.heading)).angle()).clamp(-1.0, 1.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The walker's.
    pub speed: f64,
    pub reach: f64,
}

impl Rules {
    /// Isaacs's condition: with a longer reach than this, the car can force capture from anywhere.
    pub fn threshold(self) -> f64 {
        (1.0 - self.speed * self.speed).sqrt() + self.speed * libm::asin(self.speed) - 1.0
    }

    /// The chase a step later, or at the moment of capture.
    pub fn advance(self, chase: Chase, steer: f64, pace: Vector) -> Chase {
        let (Chase { car, heading, walker, .. }, pace) = (chase, pace.within(1.0) * self.speed);
        let slope = |&[_, _, heading, ..]: &[f64; 5]| {
            let ahead = Vector::at(heading);
            [ahead.0, ahead.1, steer, pace.0, pace.1]
        };
        let is_caught = |at: &[f64; 5]| Vector(at[3] - at[0], at[4] - at[1]).length() <= self.reach;
        let now = [car.0, car.1, heading, walker.0, walker.1];
        let (next, caught) = Integrator::RungeKutta.step_until(&now, STEP, slope, is_caught);
        Chase {
            time: ((chase.time / STEP).round() * STEP + caught.unwrap_or(STEP)),
            car: Vector(next[0], next[1]),
            heading: next[2],
            walker: Vector(next[3], next[4]),
            steer,
            is_caught: caught.is_some(),
        }
    }
}
