//! A car whose tyres give a limited force in any direction: the circle of friction.

use super::track::{BARRIER, HALF_WIDTH, Track};
use crate::shared::{Vector, rounded};

pub const STEP: f64 = 1.0 / 30.0;
pub const ENGINE: f64 = 6.0;
/// The deceleration by the air is this times the square of the speed.
pub const AIR: f64 = 0.003;
const TIGHTEST_TURN: f64 = 6.0;
/// On grass the grip is this share, and the deceleration this times the speed.
const GRASS: (f64, f64) = (0.6, 0.5);
/// The share of the speed that a step along the barrier leaves.
const SCRAPING: f64 = 0.97;

#[derive(Clone, Copy, Debug)]
pub struct Car {
    pub time: f64,
    pub place: Vector,
    pub heading: f64,
    pub speed: f64,
    /// How far round it has come, measured along the middle.
    pub distance: f64,
    /// The shares of the grip that it uses ahead and to the right.
    pub load: Vector,
    pub is_off: bool,
}

impl Car {
    pub fn on_grid(track: &Track) -> Self {
        let (place, heading) = (track.centre.station(0), track.centre.ahead(0).angle());
        Self {
            time: 0.0,
            place,
            heading,
            speed: 0.0,
            distance: 0.0,
            load: Vector::default(),
            is_off: false,
        }
    }

    fn grip(&self, track: &Track) -> f64 {
        if self.is_off { GRASS.0 * track.grip } else { track.grip }
    }

    /// The curvature of a turn at full lock: the wheels limit it when slow, and the grip when fast.
    fn lock(&self, track: &Track) -> f64 {
        (self.grip(track) / (self.speed * self.speed)).min(1.0 / TIGHTEST_TURN)
    }

    /// It a step later, or as it reaches the `finish`.
    pub fn driven(self, track: &Track, [steer, pedal]: [f64; 2], finish: f64) -> Self {
        let (grip, square) = (self.grip(track), self.speed * self.speed);
        let push = pedal * if pedal > 0.0 { ENGINE.min(grip) } else { grip };
        let asked = Vector(push, steer * self.lock(track) * square) * (1.0 / grip);
        let given = 1.0 / asked.length().max(1.0);
        let drag = AIR * square + if self.is_off { GRASS.1 * self.speed } else { 0.0 };
        let mut speed = (self.speed + (given * push - drag) * STEP).max(0.0);
        let way = (self.speed + speed) / 2.0 * STEP;
        let turn = given * steer * self.lock(track) * way;
        let free = self.place + Vector::at(self.heading + turn / 2.0) * way;
        let station = track.centre.nearest(free, self.distance / track.spacing);
        let (middle, distance) = (track.centre.at(station), station * track.spacing);
        if (free - middle).length() > BARRIER {
            speed *= SCRAPING;
        }
        let share = if distance > finish {
            (finish - self.distance) / (distance - self.distance)
        } else {
            1.0
        };
        Self {
            time: rounded(self.time * 30.0 + share, 6) / 30.0,
            place: middle + (free - middle).within(BARRIER),
            heading: self.heading + turn,
            speed,
            distance: distance.min(finish),
            load: asked * given,
            is_off: (free - middle).length() > HALF_WIDTH,
        }
    }

    /// The controls that put it on an arc through `aim`, and bring it to a `speed`.
    pub fn aiming(&self, track: &Track, aim: Vector, speed: f64) -> [f64; 2] {
        let seen = (aim - self.place).seen_along(Vector::at(self.heading));
        let arc = 2.0 * seen.1 / seen.dot(seen).max(1.0);
        let steer = if seen.0 < 0.0 { seen.1.signum() } else { arc / self.lock(track) };
        [steer, speed - self.speed].map(|control| rounded(control.clamp(-1.0, 1.0), 3))
    }
}
