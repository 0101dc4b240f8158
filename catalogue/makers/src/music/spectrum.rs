//! The power spectrum of a run of numbers, by Welch's method, and its slope.

use std::f64::consts::TAU;

use kempelen_core::scene::Curve;

const SEGMENT: usize = 128;
const LEAST_NUMBERS: usize = 32;
/// The slope is fitted between these frequencies, in cycles a note. Slower, a melody's range holds it in;
/// faster, any run of separate notes flattens.
const BAND: (f64, f64) = (1.0 / 32.0, 1.0 / 4.0);

pub struct Spectrum {
    /// Each frequency, with its power.
    pub points: Vec<(f64, f64)>,
    pub slope: f64,
    /// Where the fitted line passes the frequency 1, as a logarithm.
    intercept: f64,
}

impl Spectrum {
    /// `None` if the numbers are too few, or hardly vary.
    pub fn of(numbers: &[f64]) -> Option<Self> {
        let length = Some(numbers.len().min(SEGMENT)).filter(|&it| it >= LEAST_NUMBERS)?;
        let turns =
            (0..length).map(|at| libm::sincos(TAU * at as f64 / length as f64)).collect::<Vec<_>>();
        let (mut powers, mut segments) = (vec![0.0; length / 2], 0.0);
        for segment in numbers.windows(length).step_by(length / 2) {
            let mean = segment.iter().sum::<f64>() / length as f64;
            // Hann's window keeps strong, slow waves from leaking into the weak, quick ones.
            let tapered: Vec<f64> = segment
                .iter()
                .zip(&turns)
                .map(|(it, (_, cos))| (it - mean) * (1.0 - cos) / 2.0)
                .collect();
            for (cycles, power) in (1..).zip(&mut powers) {
                let (mut real, mut imaginary, mut angle) = (0.0, 0.0, 0);
                for number in &tapered {
                    (real, imaginary) =
                        (real + number * turns[angle].1, imaginary + number * turns[angle].0);
                    angle += cycles;
                    angle -= if angle >= length { length } else { 0 };
                }
                *power += real * real + imaginary * imaginary;
            }
            segments += 1.0;
        }
        let scale = segments * length as f64 * 3.0 / 8.0;
        let points = (1..)
            .zip(powers)
            .map(|(cycles, power)| (f64::from(cycles) / length as f64, power / scale));
        // The slowest wave is spoilt by taking out the mean.
        let points: Vec<_> = points.skip(1).filter(|(_, power)| *power > 1e-9).collect();
        let fitted =
            || points.iter().filter(|(frequency, _)| (BAND.0..=BAND.1).contains(frequency));
        // Weights of 1/f give each octave the same say.
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            let sum: f64 = fitted().map(|&(f, power)| of(libm::log(f), libm::log(power)) / f).sum();
            sum / fitted().map(|(frequency, _)| 1.0 / frequency).sum::<f64>()
        };
        let (x, y) = (mean(&|x, _| x), mean(&|_, y| y));
        let slope = mean(&|a, b| (a - x) * (b - y)) / mean(&|a, _| (a - x) * (a - x));
        (fitted().count() > 3).then(|| Self {
            points: points.clone(),
            slope,
            intercept: y - slope * x,
        })
    }

    pub fn curves(&self, name: &str) -> [Curve; 2] {
        let fit =
            [BAND.0, BAND.1].map(|f| (f, libm::exp(self.intercept + self.slope * libm::log(f))));
        let slope = format!("slope {:.2}", self.slope).replace('-', "−");
        [Curve::new(name, self.points.iter().copied()), Curve::new(slope, fit)]
    }
}
