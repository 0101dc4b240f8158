//! The craft's motion, by the exact rocket equation. It is worked in the original's miles and pounds.

use kempelen_common::crossing;

pub const STEP: f64 = 10.0;
/// In kilograms a second.
pub const MOST_BURN: f64 = 100.0;
/// In a mile.
pub const METRES: f64 = 1609.344;
/// In a mile a second.
pub const KMH: f64 = METRES * 3.6;
pub const PERFECT: f64 = 3.0 / 3600.0;
/// In a kilogram, as the original rounds it.
const POUNDS: f64 = 2.2;
const DRY_MASS: f64 = 15_112.0;
const GRAVITY: f64 = 0.001;
const EXHAUST: f64 = 1.8;
/// Longer than any fall.
const FOR_EVER: f64 = 1e4;

#[derive(Clone, Copy, Debug)]
pub struct Craft {
    pub time: f64,
    pub altitude: f64,
    /// Downwards.
    pub speed: f64,
    mass: f64,
}

impl Craft {
    pub const START: Self = Self { time: 0.0, altitude: 120.0, speed: 1.0, mass: 33_075.0 };

    /// In kilograms.
    pub fn fuel(self) -> f64 {
        (self.mass - DRY_MASS) / POUNDS
    }

    pub fn is_down(self) -> bool {
        self.altitude <= 0.0
    }

    pub fn score(self) -> f64 {
        if self.is_down() && self.speed <= PERFECT { self.fuel() } else { -self.speed.abs() * KMH }
    }

    /// It after losing `flow` pounds a second for a `time`, if there were no ground.
    fn burning(self, flow: f64, time: f64) -> Self {
        let spent = flow * time / self.mass;
        let logarithm = libm::log1p(-spent);
        let lift = if spent > 0.0 { 1.0 + (1.0 - spent) * logarithm / spent } else { 0.0 };
        Self {
            time: self.time + time,
            altitude: self.altitude - time * (self.speed + GRAVITY * time / 2.0 - EXHAUST * lift),
            speed: self.speed + GRAVITY * time + EXHAUST * logarithm,
            mass: self.mass - flow * time,
        }
    }

    /// The same, but it stops on the ground, even if it would have risen again within the time.
    fn flying(self, flow: f64, time: f64) -> Self {
        let at = |time| self.burning(flow, time);
        let mut lowest = time;
        if at(time).speed < 0.0 {
            // It falls fastest when, as it grows lighter, the thrust first matches the weight.
            let fastest =
                ((self.mass - EXHAUST * flow / GRAVITY) / flow.max(1e-9)).clamp(0.0, time);
            if at(fastest).speed > 0.0 {
                lowest = crossing(fastest, time, |time| at(time).speed < 0.0);
            }
        }
        if !at(lowest).is_down() {
            return at(time);
        }
        Self { altitude: 0.0, ..at(crossing(0.0, lowest, |time| at(time).is_down())) }
    }

    /// It after a `time` with the engine set to `burn` for as long as there is fuel.
    pub fn after(self, burn: f64, time: f64) -> Self {
        if burn * time < self.fuel() {
            return self.flying(burn * POUNDS, time);
        }
        let powered = if burn > 0.0 { self.fuel() / burn } else { 0.0 };
        let dry = self.flying(burn * POUNDS, powered);
        if dry.is_down() { dry } else { Self { mass: DRY_MASS, ..dry }.flying(0.0, time - powered) }
    }

    /// Without fuel there is no more to decide, so the step in which it runs out lasts to the end.
    pub fn after_step(self, burn: f64) -> Self {
        let next = self.after(burn, STEP);
        if next.fuel() > 0.0 || next.is_down() { next } else { next.flying(0.0, FOR_EVER) }
    }

    /// The altitude at which a full burn from now would stop the fall, if the fuel lasts. It may be underground.
    pub fn stopping_altitude(self) -> Option<f64> {
        let (at, lasts) = (|time| self.burning(MOST_BURN * POUNDS, time), self.fuel() / MOST_BURN);
        let has_stopped = |time| at(time).speed <= 0.0;
        (!has_stopped(0.0) && has_stopped(lasts))
            .then(|| at(crossing(0.0, lasts, has_stopped)).altitude)
    }
}
