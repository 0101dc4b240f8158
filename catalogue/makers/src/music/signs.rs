//! The shapes of musical signs, so that a score needs no font. Lengths are in spaces, and down is positive.

use std::f64::consts::TAU;

use kempelen_common::Sketch;
use kempelen_core::scene::{Ink, Point};

use crate::inks::PAPER;

/// Places that a pen passes, each with its width there.
type Stroke = &'static [(f64, f64, f64)];

/// About the G line.
const TREBLE: Stroke = &[
    (0.0, 0.6, 0.05),
    (-0.4, 0.05, 0.2),
    (0.15, -0.7, 0.38),
    (1.0, -0.35, 0.32),
    (1.1, 0.6, 0.16),
    (0.2, 1.15, 0.1),
    (-0.85, 0.7, 0.16),
    (-1.1, -0.4, 0.34),
    (-0.35, -1.6, 0.42),
    (0.5, -2.6, 0.26),
    (0.65, -3.6, 0.14),
    (0.35, -4.25, 0.3),
    (-0.1, -3.6, 0.24),
    (-0.15, -2.5, 0.12),
    (0.2, -0.2, 0.11),
    (0.52, 1.8, 0.11),
    (0.1, 2.55, 0.1),
    (-0.5, 2.3, 0.14),
];
/// About the F line.
const BASS: Stroke = &[
    (-0.85, 0.0, 0.2),
    (-0.6, -0.75, 0.12),
    (0.2, -0.95, 0.16),
    (0.8, -0.1, 0.5),
    (0.35, 1.3, 0.34),
    (-1.0, 2.4, 0.04),
];
/// From the end of a stem that points up.
const FLAG: Stroke = &[(0.0, 0.2, 0.3), (0.4, 0.85, 0.42), (0.9, 1.7, 0.2), (0.7, 2.6, 0.04)];
const QUARTER_REST: Stroke = &[
    (-0.2, -1.5, 0.06),
    (0.3, -0.85, 0.3),
    (-0.1, -0.2, 0.5),
    (0.35, 0.6, 0.1),
    (-0.3, 0.65, 0.36),
    (0.0, 1.4, 0.05),
];
const FLAT: Stroke =
    &[(-0.3, -0.2, 0.08), (0.1, -0.48, 0.2), (0.36, -0.15, 0.24), (-0.3, 0.55, 0.08)];

/// A Catmull-Rom curve through a stroke's places, as an outline.
fn outline(stroke: &[(f64, f64, f64)]) -> Vec<Point> {
    const STEPS: usize = 6;
    let at = |step: usize| {
        let (index, t) = (step / STEPS, (step % STEPS) as f64 / STEPS as f64);
        let near =
            [0, 1, 2, 3].map(|by| stroke[(index + by).saturating_sub(1).min(stroke.len() - 1)]);
        let weights = [
            t * (t * (2.0 - t) - 1.0),
            t * t * (3.0 * t - 5.0) + 2.0,
            t * (t * (4.0 - 3.0 * t) + 1.0),
            t * t * (t - 1.0),
        ];
        let add = |sum: (f64, f64, f64), ((x, y, width), weight): ((f64, f64, f64), f64)| {
            (sum.0 + x * weight / 2.0, sum.1 + y * weight / 2.0, sum.2 + width * weight / 2.0)
        };
        near.into_iter().zip(weights).fold((0.0, 0.0, 0.0), add)
    };
    let last = STEPS * (stroke.len() - 1);
    let edge = |step: usize, side: f64| {
        let ((x, y, width), from, to) =
            (at(step), at(step.saturating_sub(1)), at((step + 1).min(last)));
        let out = side * width / 2.0 / libm::hypot(to.0 - from.0, to.1 - from.1);
        (x + (to.1 - from.1) * out, y - (to.0 - from.0) * out)
    };
    (0..=last)
        .map(|step| edge(step, 1.0))
        .chain((0..=last).rev().map(|step| edge(step, -1.0)))
        .collect()
}

/// Draws signs about one place.
pub struct Stamp<'a> {
    pub sketch: &'a mut Sketch,
    pub at: Point,
    pub ink: Ink,
}

impl Stamp<'_> {
    fn shape(&mut self, corners: impl IntoIterator<Item = Point>, ink: Ink) {
        self.sketch.shape(corners.into_iter().map(|(x, y)| (self.at.0 + x, self.at.1 + y)), ink);
    }

    pub fn dot(&mut self, (x, y): Point, radius: f64) {
        self.sketch.disc((self.at.0 + x, self.at.1 + y), radius, self.ink);
    }

    /// A line with upright ends, so `thick` from top to bottom.
    pub fn band(&mut self, from: Point, to: Point, thick: f64) {
        let side = |by: f64| [(from.0, from.1 + by), (to.0, to.1 + by)];
        self.shape(
            side(-thick / 2.0).into_iter().chain(side(thick / 2.0).into_iter().rev()),
            self.ink,
        );
    }

    pub fn upright(&mut self, x: f64, [top, bottom]: [f64; 2], width: f64) {
        let corner = (self.at.0 + x - width / 2.0, self.at.1 + top.min(bottom));
        self.sketch.block(corner, (width, (bottom - top).abs()), self.ink);
    }

    fn ellipse(&mut self, (long, short): Point, tilt: f64, ink: Ink) {
        let (lean, level) = libm::sincos(tilt);
        let around = (0..16).map(|step| libm::sincos(TAU * f64::from(step) / 16.0));
        self.shape(
            around.map(|(y, x)| {
                (long * x * level + short * y * lean, short * y * level - long * x * lean)
            }),
            ink,
        );
    }

    /// The head of a note that is this `part` of a whole one.
    pub fn head(&mut self, part: u32) {
        match part {
            1 => self.ellipse((0.85, 0.52), 0.0, self.ink),
            _ => self.ellipse((0.68, 0.47), 0.38, self.ink),
        }
        match part {
            1 => self.ellipse((0.46, 0.3), -0.9, PAPER),
            2 => self.ellipse((0.56, 0.21), 0.55, PAPER),
            _ => {}
        }
    }

    /// `down` is 1 for a stem that points up, and −1 for one that points down.
    pub fn flag(&mut self, (x, y): Point, down: f64) {
        self.shape(outline(FLAG).into_iter().map(|it| (x + it.0, y + down * it.1)), self.ink);
    }

    /// About the middle line.
    pub fn rest(&mut self, part: u32) {
        match part {
            1 => self.band((-0.6, -0.75), (0.6, -0.75), 0.5),
            2 => self.band((-0.6, -0.25), (0.6, -0.25), 0.5),
            4 => self.shape(outline(QUARTER_REST), self.ink),
            _ => {
                let hooks = part.ilog2() - 2;
                let foot = (0.2 - 0.28 * f64::from(hooks), f64::from(hooks));
                self.shape(outline(&[(0.5, -0.7, 0.13), (foot.0, foot.1, 0.13)]), self.ink);
                for (x, y) in (0..hooks).map(|hook| (-0.28 * f64::from(hook), f64::from(hook))) {
                    self.dot((x - 0.25, y - 0.5), 0.26);
                    self.band((x - 0.2, y - 0.28), (x + 0.45, y - 0.55), 0.12);
                }
            }
        }
    }

    pub fn accidental(&mut self, sharps: i32) {
        if sharps < 0 {
            self.upright(-0.3, [-1.7, 0.55], 0.11);
            return self.shape(outline(FLAT), self.ink);
        }
        let (reach, short) = if sharps > 0 { (0.45, 1.25) } else { (0.24, 0.5) };
        self.upright(-0.2, [-1.25, short + 0.1], 0.1);
        self.upright(0.2, [-short - 0.1, 1.25], 0.1);
        for y in [-0.45, 0.45] {
            self.band((-reach, y + 0.3 * reach), (reach, y - 0.3 * reach), 0.27);
        }
    }

    /// About the middle line.
    pub fn clef(&mut self, is_bass: bool) {
        let (stroke, line) = if is_bass { (BASS, -1.0) } else { (TREBLE, 1.0) };
        self.shape(outline(stroke).into_iter().map(|(x, y)| (x, y + line)), self.ink);
        let dots: &[_] = if is_bass {
            &[(-0.65, -1.0, 0.38), (1.45, -1.5, 0.18), (1.45, -0.5, 0.18)]
        } else {
            &[(-0.3, 3.05, 0.36)]
        };
        dots.iter().for_each(|&(x, y, radius)| self.dot((x, y), radius));
    }

    /// An arc to the right, which hangs down if `down` is 1.
    pub fn tie(&mut self, length: f64, down: f64) {
        let stroke = [
            (0.0, 0.0, 0.04),
            (length / 2.0, down * (0.12 * length).clamp(0.25, 0.6), 0.2),
            (length, 0.0, 0.04),
        ];
        self.shape(outline(&stroke), self.ink);
    }
}
