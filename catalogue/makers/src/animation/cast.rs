//! The shapes of a film, with their chances drawn: how each is at any time.

use std::sync::Arc;

use kempelen_core::Rng;
use kempelen_core::scene::{Ink, Point};

use super::chance::Amount;
use super::easing::Easing;
use super::outline::paired;
use super::script::{Pose, Script};
use crate::plane::between;
use crate::prose::tidy;

/// One property at each keyframe, with the easing that leads there.
struct Track<T>(Vec<(f64, T, Easing)>);

impl<T: Copy> Track<T> {
    /// A property that the first pose leaves out is `usual`. A key that leaves it out is passed over.
    fn new(shape: &Pose, usual: T, mut of: impl FnMut(&Pose) -> Option<T>) -> Self {
        let mut keys = vec![(0.0, of(shape).unwrap_or(usual), Easing::Step)];
        keys.extend(shape.poses().skip(1).filter_map(|key| {
            Some((key.at?, of(key)?, key.easing.or(shape.easing).unwrap_or_default()))
        }));
        Self(keys)
    }

    /// The values before and after a time, and the share of the way between them.
    fn at(&self, time: f64) -> (T, T, f64) {
        let next = self.0.partition_point(|key| key.0 <= time).max(1);
        let (then, from, _) = self.0[next - 1];
        self.0.get(next).map_or((from, from, 0.0), |&(until, to, easing)| {
            (from, to, easing.at((time - then) / (until - then)))
        })
    }
}

pub struct Actor {
    pub text: Option<String>,
    /// They all have one number of points.
    outlines: Arc<Vec<Vec<Point>>>,
    outline: Track<usize>,
    colour: Track<Ink>,
    /// Its x, y, width, height and angle.
    numbers: [Track<f64>; 5],
    delay: f64,
    /// The times of its keys that are not eased.
    steps: Vec<f64>,
}

/// An actor at one time.
pub struct Look {
    pub centre: Point,
    pub size: Point,
    /// In degrees, clockwise.
    pub angle: f64,
    pub ink: Ink,
    /// About the origin, before it is sized and turned.
    pub corners: Vec<Point>,
}

impl Actor {
    /// A delayed actor's keys run late, and what would pass the film's end is shown at its beginning.
    fn own_time(&self, time: f64, seconds: f64) -> f64 {
        (time - self.delay).rem_euclid(seconds)
    }

    /// Whether it changes all at once between two times: at a step, or by beginning again.
    pub fn jumps(&self, from: f64, to: f64, seconds: f64) -> bool {
        let (from, to) = (self.own_time(from, seconds), self.own_time(to, seconds));
        to < from || self.steps.iter().any(|&time| from < time && time <= to)
    }

    pub fn look(&self, time: f64, seconds: f64) -> Look {
        let time = self.own_time(time, seconds);
        let [x, y, width, height, angle] = self.numbers.each_ref().map(|track| {
            let (from, to, share) = track.at(time);
            from + share * (to - from)
        });
        let ((from, to, share), (before, after, mixed)) =
            (self.outline.at(time), self.colour.at(time));
        let corners = self.outlines[from]
            .iter()
            .zip(&self.outlines[to])
            .map(|(&a, &b)| between(a, b, share))
            .collect();
        Look {
            centre: (x, y),
            size: (width.max(0.0), height.max(0.0)),
            angle,
            ink: before.towards(after, mixed),
            corners,
        }
    }
}

pub fn cast(script: &Script, background: Ink, rng: &mut Rng) -> Vec<Actor> {
    let mut actors = Vec::new();
    for shape in script.shapes.iter().map(|it| it.get_ref()) {
        let written = shape.outlines();
        let outlines = Arc::new(paired(&written));
        for _ in 0..shape.copies.unwrap_or(1) {
            // Width and height draw alike, so that a size that is left to chance keeps the form's proportions.
            let sizes = Rng::new(rng.bits());
            let number = |usual, of: fn(&Pose) -> Option<Amount>, mut rng: Rng| {
                Track::new(shape, usual, |pose| Some(of(pose)?.draw(&mut rng)))
            };
            let size = if shape.text.is_some() { 40.0 } else { 100.0 };
            let numbers = [
                number(script.width / 2.0, |pose| pose.x, Rng::new(rng.bits())),
                number(script.height / 2.0, |pose| pose.y, Rng::new(rng.bits())),
                number(size, |pose| pose.width.or(pose.size), sizes.clone()),
                number(size, |pose| pose.height.or(pose.size), sizes),
                number(0.0, |pose| pose.angle, Rng::new(rng.bits())),
            ];
            let ink = if background.is_light() { Ink::SOOT } else { Ink::CHALK };
            actors.push(Actor {
                text: shape.text.as_deref().map(tidy),
                outlines: outlines.clone(),
                outline: Track::new(shape, 0, |pose| {
                    pose.outline().and_then(|own| written.iter().position(|it| *it == own))
                }),
                colour: Track::new(shape, ink, |pose| Some(pose.colour.as_ref()?.draw(rng))),
                numbers,
                steps: shape
                    .poses()
                    .filter(|key| key.easing.or(shape.easing) == Some(Easing::Step))
                    .filter_map(|key| key.at)
                    .collect(),
                delay: shape.delay.map_or(0.0, |delay| delay.draw(rng)),
            });
        }
    }
    actors
}
