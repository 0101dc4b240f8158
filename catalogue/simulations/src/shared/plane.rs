//! Vectors in the plane, angles, and the trail that a mover leaves.

use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};
use std::sync::Arc;

use kempelen_core::scene::Point;

/// To the right and down, as in a drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector(pub f64, pub f64);

impl Vector {
    /// The unit vector at so many radians clockwise from the right.
    pub fn at(angle: f64) -> Self {
        let (sine, cosine) = libm::sincos(angle);
        Self(cosine, sine)
    }

    pub fn angle(self) -> f64 {
        libm::atan2(self.1, self.0)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// It after a quarter turn clockwise.
    pub fn right(self) -> Self {
        Self(-self.1, self.0)
    }

    /// It shortened to a length of at most `most`.
    pub fn within(self, most: f64) -> Self {
        self * (most / self.length().max(most))
    }

    /// Its direction, or nothing if it has no length.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f64::MIN_POSITIVE))
    }

    /// It as seen by one who faces along the unit vector `ahead`: so far ahead, and so far to the right.
    pub fn seen_along(self, ahead: Self) -> Self {
        Self(self.dot(ahead), self.dot(ahead.right()))
    }

    pub fn point(self) -> Point {
        (self.0, self.1)
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// The same angle between −π and π.
pub fn wrapped(angle: f64) -> f64 {
    angle - TAU * (angle / TAU).round()
}

/// Where something has lately been. States share it until it grows, so that a long record stays small.
#[derive(Clone, Debug)]
pub struct Trail<T>(Arc<Vec<T>>);

impl<T: Clone> Trail<T> {
    pub fn from(start: T) -> Self {
        Self(Arc::new(vec![start]))
    }

    /// Adds a place, and keeps the last `most`.
    pub fn push(&mut self, place: T, most: usize) {
        let places = Arc::make_mut(&mut self.0);
        places.push(place);
        places.drain(..places.len().saturating_sub(most));
    }

    pub fn places(&self) -> &[T] {
        &self.0
    }
}
