//! The axes of plots.

use kempelen_core::figure;
use kempelen_core::scene::Plot;

/// A range that begins and ends on round numbers.
pub struct Axis {
    low: f64,
    step: f64,
    steps: usize,
    /// Whether those count powers of ten.
    is_logarithmic: bool,
}

impl Axis {
    /// The x and y axes of `plot`, with about `ticks` ticks each.
    pub(crate) fn of(plot: &Plot, ticks: (usize, usize)) -> (Self, Self) {
        let points = || plot.curves.iter().flat_map(|curve| &curve.points);
        let (xs, ys): (Vec<_>, Vec<_>) = points().copied().unzip();
        if plot.is_logarithmic {
            return (Self::of_powers(&xs, ticks.0), Self::of_powers(&ys, ticks.1));
        }
        let [first, last] =
            [f64::min, f64::max].map(|pick| xs.iter().copied().reduce(pick).unwrap_or(0.0));
        // Years, and the like, lie too far from zero to be shown with it.
        let across = match first > last / 2.0 {
            true => Self::between(first, last.max(first + (first * 1e-3).max(1.0)), ticks.0),
            false => Self::covering(xs.into_iter(), ticks.0),
        };
        (across, Self::covering(ys.into_iter(), ticks.1))
    }

    fn of_powers(values: &[f64], ticks: usize) -> Self {
        let powers = || values.iter().map(|value| value.log10());
        let low = powers().reduce(f64::min).unwrap_or(0.0).floor();
        let span = (powers().fold(low, f64::max).ceil() - low).max(1.0);
        let step = (span / ticks.max(1) as f64).ceil();
        Self { low, step, steps: (span / step).ceil() as usize, is_logarithmic: true }
    }

    /// One with about `ticks` ticks. It includes zero, so that sizes can be compared by eye.
    pub fn covering(values: impl Iterator<Item = f64>, ticks: usize) -> Self {
        let (low, high) =
            values.fold((0.0f64, 0.0f64), |(low, high), value| (low.min(value), high.max(value)));
        Self::between(low, if high - low < 1e-200 { low + 1.0 } else { high }, ticks)
    }

    fn between(low: f64, high: f64, ticks: usize) -> Self {
        let rough = (high - low) / ticks.max(1) as f64;
        let power = 10f64.powf(rough.log10().floor());
        let step = power
            * [1.0, 2.0, 2.5, 5.0]
                .into_iter()
                .find(|&round| round * power >= rough)
                .unwrap_or(10.0);
        let first = (low / step).floor();
        Self {
            low: first * step,
            step,
            steps: ((high / step - 1e-9).ceil() - first).max(1.0) as usize,
            is_logarithmic: false,
        }
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let value = if self.is_logarithmic { value.log10() } else { value };
        ((value - self.low) / (self.step * self.steps as f64)).clamp(0.0, 1.0)
    }

    /// Each tick's share and label.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let first = (self.low / self.step).round();
        (0..=self.steps).map(move |tick| {
            let value = match self.is_logarithmic {
                true => 10f64.powf(self.low + tick as f64 * self.step),
                false => (first + tick as f64) * self.step,
            };
            (tick as f64 / self.steps as f64, figure(value))
        })
    }
}
