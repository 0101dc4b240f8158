//! How a change is spread over its time. The curves are of the kinds that Robert Penner named.

use std::f64::consts::TAU;

use serde::Deserialize;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Easing {
    Linear,
    In,
    Out,
    #[default]
    InOut,
    Back,
    Elastic,
    Bounce,
    Step,
}

impl Easing {
    /// The share of the change that is made when a share `t` of the time has passed. It may overshoot.
    pub fn at(self, t: f64) -> f64 {
        let left = 1.0 - t;
        match self {
            _ if t >= 1.0 => 1.0,
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => 1.0 - left * left,
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Back => 1.0 + left * left * (1.7 - 2.7 * left),
            Self::Elastic => 1.0 - left * libm::exp2(-5.0 * t) * libm::cos(3.0 * TAU * t),
            Self::Bounce => {
                // A fall of one unit of time, and then three hops, each half as long as the one before.
                let time = 2.75 * t;
                let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
                let height = |(top, half): (f64, f64)| half * half - (time - top) * (time - top);
                1.0 - arcs.into_iter().map(height).fold(0.0, f64::max)
            }
            Self::Step => 0.0,
        }
    }
}
