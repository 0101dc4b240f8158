//! Fixed-step integration of ordinary differential equations, and finding the moment of an event.

/// The place between `before` and `after` at which something has first happened, by halving. It must not have
/// happened at `before`, must have at `after`, and changes once between them.
///
/// ```
/// let root = kempelen_common::crossing(0.0, 2.0, |x| x * x >= 2.0);
/// assert!((root - 2f64.sqrt()).abs() < 1e-12);
/// ```
pub fn crossing(mut before: f64, mut after: f64, mut has_happened: impl FnMut(f64) -> bool) -> f64 {
    const HALVINGS: u32 = 44;
    for _ in 0..HALVINGS {
        let middle = (before + after) / 2.0;
        *(if has_happened(middle) { &mut after } else { &mut before }) = middle;
    }
    after
}

/// A way to take one step of `dx/dt = slope(x)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Integrator {
    /// Euler's method, of the first order: follow the slope at the start.
    Euler,
    /// Runge and Kutta's method of the fourth order: follow a weighted mean of four slopes.
    RungeKutta,
}

impl Integrator {
    /// The value of `x` a time `dt` later.
    ///
    /// ```
    /// let [grown] = kempelen_common::Integrator::RungeKutta.step(&[1.0], 0.1, |&[x]| [x]);
    /// assert!((grown - 0.1f64.exp()).abs() < 1e-6);
    /// ```
    pub fn step<const N: usize>(
        self,
        x: &[f64; N],
        dt: f64,
        slope: impl Fn(&[f64; N]) -> [f64; N],
    ) -> [f64; N] {
        let along = |k: &[f64; N], time: f64| std::array::from_fn(|i| x[i] + time * k[i]);
        let k1 = slope(x);
        match self {
            Self::Euler => along(&k1, dt),
            Self::RungeKutta => {
                let k2 = slope(&along(&k1, dt / 2.0));
                let k3 = slope(&along(&k2, dt / 2.0));
                let k4 = slope(&along(&k3, dt));
                along(&std::array::from_fn(|i| k1[i] + 2.0 * (k2[i] + k3[i]) + k4[i]), dt / 6.0)
            }
        }
    }

    /// The same step, cut short at the moment that an event has happened. It returns that time too, if it came.
    ///
    /// ```
    /// let fall = |&[_, speed]: &[f64; 2]| [speed, -10.0];
    /// let rk4 = kempelen_common::Integrator::RungeKutta;
    /// let ([_, speed], time) = rk4.step_until(&[5.0, 0.0], 3.0, fall, |&[height, _]| height <= 0.0);
    /// assert!((time.unwrap() - 1.0).abs() < 1e-9 && (speed + 10.0).abs() < 1e-9);
    /// ```
    pub fn step_until<const N: usize>(
        self,
        x: &[f64; N],
        dt: f64,
        slope: impl Fn(&[f64; N]) -> [f64; N],
        has_happened: impl Fn(&[f64; N]) -> bool,
    ) -> ([f64; N], Option<f64>) {
        let whole = self.step(x, dt, &slope);
        if !has_happened(&whole) {
            return (whole, None);
        }
        let time = crossing(0.0, dt, |time| has_happened(&self.step(x, time, &slope)));
        (self.step(x, time, &slope), Some(time))
    }
}
