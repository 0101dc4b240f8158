//! Motion under inverse-square gravity and thrust, in kilometres and seconds.

use std::f64::consts::TAU;

use kempelen_common::Integrator;

pub const STEP: f64 = 5.0;
pub const TIME_LIMIT: f64 = 20_000.0;
pub const RADIUS: f64 = 1737.4;
/// The Moon's mass times the constant of gravitation.
pub const PULL: f64 = 4902.8;
/// The highest latitude that counts as going round.
pub const CORRIDOR: f64 = 40.0 * TAU / 360.0;
const INCLINATION: f64 = 20.0 * TAU / 360.0;
const LOST: f64 = 5.0 * RADIUS;

/// Shares of the engine's power: forward, outward and north.
pub type Thrust = [f64; 3];
/// The place, the velocity, and the longitude counted on without end.
type Motion = [f64; 7];

pub fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Round,
    Crashed,
    Lost,
    Astray,
}

#[derive(Clone, Copy, Debug)]
pub struct Craft {
    pub time: f64,
    motion: Motion,
}

impl Craft {
    pub fn place(&self) -> [f64; 3] {
        [self.motion[0], self.motion[1], self.motion[2]]
    }

    pub fn velocity(&self) -> [f64; 3] {
        [self.motion[3], self.motion[4], self.motion[5]]
    }

    pub fn radius(&self) -> f64 {
        dot(self.place(), self.place()).sqrt()
    }

    pub fn speed(&self) -> f64 {
        dot(self.velocity(), self.velocity()).sqrt()
    }

    pub fn longitude(&self) -> f64 {
        self.motion[6]
    }

    pub fn latitude(&self) -> f64 {
        libm::asin(self.motion[2] / self.radius())
    }

    /// Kinetic and potential, in megajoules a kilogram.
    pub fn energy(&self) -> f64 {
        dot(self.velocity(), self.velocity()) / 2.0 - PULL / self.radius()
    }

    /// The directions forward, outward and north.
    pub fn axes(&self) -> [[f64; 3]; 3] {
        let ([x, y, z], radius) = (self.place(), self.radius());
        let (level, up) = ((x * x + y * y).sqrt(), 1.0 / radius);
        let (cosine, sine) = (x / level, y / level);
        [
            [-sine, cosine, 0.0],
            [x * up, y * up, z * up],
            [-z * up * cosine, -z * up * sine, level * up],
        ]
    }

    pub fn fate(&self) -> Option<Fate> {
        const HIGHEST_SINE: f64 = 0.642_787_609_686_539_3;
        match self.radius() {
            radius if radius <= RADIUS => Some(Fate::Crashed),
            radius if radius >= LOST => Some(Fate::Lost),
            radius if self.motion[2].abs() >= HIGHEST_SINE * radius => Some(Fate::Astray),
            _ => (self.longitude() >= TAU).then_some(Fate::Round),
        }
    }

    /// Minus the time if it has gone round. Otherwise the less of the way it has come, the worse.
    pub fn score(&self) -> f64 {
        match self.fate() {
            Some(Fate::Round) => -self.time,
            _ => -TIME_LIMIT * (2.0 - self.longitude() / TAU),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mission {
    /// The acceleration at full thrust.
    pub engine: f64,
    pub is_spatial: bool,
}

impl Mission {
    /// On a circular orbit at a `height`.
    pub fn launch(self, height: f64) -> Craft {
        let (radius, tilt) = (RADIUS + height, if self.is_spatial { INCLINATION } else { 0.0 });
        let (speed, (north, east)) = ((PULL / radius).sqrt(), libm::sincos(tilt));
        Craft { time: 0.0, motion: [radius, 0.0, 0.0, 0.0, speed * east, speed * north, 0.0] }
    }

    /// The thrust as a vector in space, of a length of at most one.
    pub fn push(craft: &Craft, thrust: Thrust) -> [f64; 3] {
        let (axes, power) = (craft.axes(), dot(thrust, thrust).sqrt().max(1.0));
        std::array::from_fn(|at| dot(thrust, axes.map(|axis| axis[at])) / power)
    }

    /// The craft after a `time`, or at the moment when it meets its fate.
    pub fn fly(self, craft: Craft, thrust: Thrust, time: f64) -> Craft {
        let slope = |motion: &Motion| {
            let (craft, &[x, y, z, dx, dy, dz, _]) = (Craft { time, motion: *motion }, motion);
            let radius = craft.radius();
            let gravity = -PULL / (radius * radius * radius);
            let [ax, ay, az] = Self::push(&craft, thrust).map(|share| share * self.engine);
            let turning = (x * dy - y * dx) / (x * x + y * y);
            [dx, dy, dz, gravity * x + ax, gravity * y + ay, gravity * z + az, turning]
        };
        let has_ended = |motion: &Motion| Craft { time, motion: *motion }.fate().is_some();
        let (motion, cut) =
            Integrator::RungeKutta.step_until(&craft.motion, time, slope, has_ended);
        Craft { time: craft.time + cut.unwrap_or(time), motion }
    }
}
