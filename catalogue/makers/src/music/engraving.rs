//! The signs of one stave. Lengths are in spaces.

use kempelen_common::Sketch;
use kempelen_core::scene::{Align, Ink, Point};

use super::piece::{QUARTER, Tune};
use super::signs::Stamp;
use super::staves::{ACCIDENTAL, ROOM, Score, Sign};
use crate::inks::{BLUE, FAINT};

pub const MARGIN: f64 = 4.0;
/// The room for a clef and a time signature.
const HEADING: f64 = 7.0;
pub const WIDTH: f64 = ROOM + HEADING + 2.0 * MARGIN;
const STEM: f64 = 3.4;
/// The steps above the treble stave's middle line at which a signature's sharps stand, and its flats.
const SIGNATURES: [[i32; 7]; 2] = [[4, 1, 5, 2, -1, 3, 0], [0, 3, -1, 2, -2, 1, -3]];

pub struct Stave<'a> {
    pub sketch: &'a mut Sketch,
    pub score: &'a Score,
    /// Where its middle line is.
    pub middle: f64,
    pub sounding: Option<usize>,
}

impl Stave<'_> {
    fn stamp(&mut self, (x, y): Point, sign: Option<&Sign>) -> Stamp<'_> {
        let is_lit = sign.is_some_and(|sign| Some(sign.note) == self.sounding);
        Stamp {
            sketch: self.sketch,
            at: (x, self.middle + y),
            ink: if is_lit { BLUE } else { Ink::SOOT },
        }
    }

    /// How many steps a sign is above the middle line.
    fn height(&self, sign: &Sign) -> i32 {
        sign.pitch.map_or(1, |pitch| pitch.step() - self.score.middle)
    }

    fn y(&self, sign: &Sign) -> f64 {
        -f64::from(self.height(sign)) / 2.0
    }

    /// The lines, the clef and the signatures. It returns where they end.
    fn heading(&mut self, tune: &Tune, is_first: bool, right: f64) -> f64 {
        for y in [-2.0, -1.0, 0.0, 1.0, 2.0] {
            self.sketch.block((MARGIN, self.middle + y - 0.04), (right - MARGIN, 0.08), FAINT);
        }
        let (is_bass, sharps, mut x) = (self.score.middle < 0, tune.key.sharps(), MARGIN + 4.4);
        self.stamp((MARGIN + 1.8, 0.0), None).clef(is_bass);
        for step in &SIGNATURES[usize::from(sharps < 0)][..sharps.unsigned_abs() as usize] {
            self.stamp((x, f64::from(is_bass) - f64::from(*step) / 2.0), None)
                .accidental(sharps.signum());
            x += 1.0;
        }
        if is_first {
            for (number, y) in [(tune.beats, -1.0), (4, 1.0)] {
                self.sketch.lettering((x + 1.0, self.middle + y), 2.6, number, Ink::SOOT);
            }
        }
        x + if is_first { 2.6 } else { 0.4 }
    }

    fn head(&mut self, sign: &Sign, x: f64) {
        let (height, y) = (self.height(sign), self.y(sign));
        if sign.pitch.is_none() {
            self.stamp((x, 0.0), Some(sign)).rest(sign.part);
        } else {
            for line in (3..=height.abs() / 2).map(|line| f64::from(-line * height.signum())) {
                self.stamp((x, line), None).band((-1.05, 0.0), (1.05, 0.0), 0.12);
            }
            self.stamp((x, y), Some(sign)).head(sign.part);
        }
        if let Some(sharps) = sign.accidental {
            self.stamp((x - ACCIDENTAL - 0.2, y), Some(sign)).accidental(sharps);
        }
        if sign.has_dot {
            self.stamp((x, y), Some(sign))
                .dot((1.25, if height % 2 == 0 { -0.5 } else { 0.0 }), 0.19);
        }
    }

    /// The stems of notes that share a beam, or of one note with its flags. It returns 1 if they point up, else −1.
    fn stems(&mut self, group: &[(&Sign, f64)]) -> f64 {
        let down = if group.iter().map(|(sign, _)| self.height(sign)).sum::<i32>() < 0 {
            1.0
        } else {
            -1.0
        };
        let heads: Vec<Point> =
            group.iter().map(|(sign, x)| (x + 0.6 * down, self.y(sign))).collect();
        let (first, last) = (heads[0], heads[heads.len() - 1]);
        let slope = ((last.1 - first.1) / 2.0).clamp(-0.7, 0.7) / (last.0 - first.0).max(1.0);
        let reach =
            heads.iter().map(|(x, y)| down * (y - slope * (x - first.0))).fold(STEM, f64::min);
        let tip = |x: f64| down * (reach - STEM) + slope * (x - first.0);
        for (index, (&(sign, _), &(x, y))) in group.iter().zip(&heads).enumerate() {
            if sign.pitch.is_none() || sign.part == 1 {
                continue;
            }
            self.stamp((0.0, 0.0), Some(sign)).upright(x, [y - 0.15 * down, tip(x)], 0.12);
            for level in 3..=sign.part.ilog2() {
                let inward = down * 0.75 * f64::from(level - 3);
                let shares = |other: Option<usize>| {
                    other.filter(|&it| group.get(it).is_some_and(|it| it.0.part.ilog2() >= level))
                };
                let end = match (shares(index.checked_sub(1)), shares(Some(index + 1))) {
                    _ if group.len() == 1 => None,
                    (_, Some(next)) => Some(heads[next].0),
                    (Some(_), _) => continue,
                    _ => Some(if index == 0 { x + 1.1 } else { x - 1.1 }),
                };
                let on_beam = |x: f64| (x, tip(x) + inward + 0.2 * down);
                match end {
                    Some(end) => self.stamp((0.0, 0.0), None).band(on_beam(x), on_beam(end), 0.5),
                    None => self.stamp((0.0, 0.0), Some(sign)).flag((x, tip(x) + inward), down),
                }
            }
        }
        down
    }

    pub fn draw(&mut self, tune: &Tune, number: usize) {
        let ((range, bar), all) = (&self.score.staves[number], &self.score.signs);
        let (signs, is_last) = (&all[range.clone()], range.end == all.len());
        let needed: f64 = signs.iter().map(Sign::width).sum();
        let spread = MARGIN + HEADING + f64::from(tune.key.sharps().abs()) + 1.4 * needed;
        let right = if is_last { spread.min(WIDTH - MARGIN) } else { WIDTH - MARGIN };
        let left = self.heading(tune, number == 0, right);
        if number > 0 {
            self.sketch.print((MARGIN - 0.6, self.middle - 2.6), Align::End, 1.2, bar, FAINT);
        }
        let (stretch, mut x, mut placed) = ((right - left) / needed, left, Vec::new());
        for sign in signs {
            if sign.tick == 0 && !placed.is_empty() {
                self.stamp((x, 0.0), None).upright(0.0, [-2.0, 2.0], 0.14);
            }
            placed.push((sign, x + sign.before() + 0.5));
            x += stretch * sign.width();
        }
        self.stamp((right, 0.0), None).upright(if is_last { -0.9 } else { 0.0 }, [-2.0, 2.0], 0.14);
        if is_last {
            self.stamp((right, 0.0), None).upright(-0.2, [-2.0, 2.0], 0.5);
        }
        let is_beamed = |sign: &Sign| sign.pitch.is_some() && sign.part >= 8;
        let mut index = 0;
        for group in
            placed.chunk_by(|a, b| is_beamed(a.0) && is_beamed(b.0) && b.0.tick % QUARTER > 0)
        {
            let down = self.stems(group);
            for &(sign, x) in group {
                self.head(sign, x);
                let y = self.y(sign) + 0.6 * down;
                let goes_on = |other: Option<&Sign>| {
                    sign.pitch.is_some() && other.is_some_and(|it| it.note == sign.note)
                };
                if index == 0 && goes_on(all[..range.start].last()) {
                    self.stamp((x - 2.4, y), Some(sign)).tie(1.8, down);
                }
                index += 1;
                if goes_on(all.get(range.start + index)) {
                    let end = placed.get(index).map_or(right, |next| next.1);
                    self.stamp((x + 0.6, y), Some(sign)).tie(end - x - 1.2, down);
                }
            }
        }
    }
}
