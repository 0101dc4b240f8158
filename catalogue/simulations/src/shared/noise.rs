//! Random numbers of the kinds that models need.

use kempelen_core::Rng;

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.unit()
}

/// A standard normal number, by Box and Muller's method.
pub fn normal(rng: &mut Rng) -> f64 {
    let radius = (-2.0 * libm::log(1.0 - rng.unit())).sqrt();
    radius * libm::cos(std::f64::consts::TAU * rng.unit())
}

/// The mean outcome of so many imagined futures. Every plan meets the same ones, so that luck does not decide
/// between plans; none has anything to do with the noise of the real run.
pub fn futures(count: u32, mut outcome: impl FnMut(&mut Rng) -> f64) -> f64 {
    let sources = (0..count).map(|future| Rng::stream(u64::MAX, u64::from(future) + 1));
    sources.map(|mut rng| outcome(&mut rng)).sum::<f64>() / f64::from(count)
}
