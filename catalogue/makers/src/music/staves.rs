//! A tune cut into signs, bars and staves. Widths are in spaces: the gap between two lines of a stave.

use std::ops::Range;

use super::piece::{QUARTER, Tune};
use super::pitch::Pitch;
use super::typed::longest;

/// The room for bars on a stave, before its key signature is taken off.
pub const ROOM: f64 = 80.0;
/// The room after a bar line.
const BAR_GAP: f64 = 1.6;
pub const ACCIDENTAL: f64 = 1.3;

/// One note head or rest.
pub struct Sign {
    /// The note that it is, or is a part of.
    pub note: usize,
    pub pitch: Option<Pitch>,
    /// When it begins, in its bar.
    pub tick: u32,
    pub ticks: u32,
    /// Which part of a whole note it is, without its dot.
    pub part: u32,
    pub has_dot: bool,
    /// The sharp, natural or flat that is written before it.
    pub accidental: Option<i32>,
}

impl Sign {
    /// The room to the left of its head.
    pub fn before(&self) -> f64 {
        f64::from(self.tick == 0) * BAR_GAP + self.accidental.map_or(0.0, |_| ACCIDENTAL)
    }

    pub fn width(&self) -> f64 {
        self.before() + 1.7 + 0.62 * f64::from(self.ticks).sqrt()
    }
}

pub struct Score {
    pub signs: Vec<Sign>,
    /// The signs of each stave, and the number of its first bar.
    pub staves: Vec<(Range<usize>, usize)>,
    /// The step of the middle line: above middle C for the treble clef, and below it for the bass.
    pub middle: i32,
    /// The most steps that a note is from the middle line.
    pub reach: i32,
}

/// A note is tied over a bar line, and over the next beat if it begins off one and does not end on one.
fn signs(tune: &Tune) -> Vec<Sign> {
    let (mut signs, mut tick, mut altered) = (Vec::new(), 0, Vec::<Pitch>::new());
    for (index, note) in tune.notes.iter().enumerate() {
        let mut left = note.ticks;
        while left > 0 {
            let (fitting, to_beat) = (left.min(tune.bar() - tick), QUARTER - tick % QUARTER);
            let is_readable = to_beat == QUARTER || [QUARTER, QUARTER + to_beat].contains(&fitting);
            let (ticks, part, has_dot) =
                longest(if is_readable { fitting } else { fitting.min(to_beat) });
            let accidental = note.pitch.filter(|_| left == note.ticks).and_then(|pitch| {
                let earlier = altered.iter().rfind(|it| it.step() == pitch.step());
                let standing = earlier.map_or(tune.key.lends(pitch), |it| it.sharps());
                altered.push(pitch);
                Some(pitch.sharps()).filter(|&sharps| sharps != standing)
            });
            signs.push(Sign {
                note: index,
                pitch: note.pitch,
                tick,
                ticks,
                part,
                has_dot,
                accidental,
            });
            (left, tick) = (left - ticks, (tick + ticks) % tune.bar());
            if tick == 0 {
                altered.clear();
            }
        }
    }
    signs
}

impl Score {
    pub fn of(tune: &Tune) -> Self {
        let (signs, room) = (signs(tune), ROOM - f64::from(tune.key.sharps().abs()));
        let (mut staves, mut first, mut used) =
            (Vec::<(Range<usize>, usize)>::new(), 0, f64::INFINITY);
        for (number, bar) in (1..).zip(signs.chunk_by(|_, next| next.tick > 0)) {
            // Only a bar that is longer than a stave is broken.
            let width = |signs: &[Sign]| signs.iter().map(Sign::width).sum::<f64>();
            let fits = width(bar) <= room;
            for part in bar.chunk_by(|_, next| fits || next.tick % QUARTER > 0) {
                if used + width(part) > room {
                    staves.push((first..first, number));
                    used = 0.0;
                }
                (first, used) = (first + part.len(), used + width(part));
                staves.last_mut().into_iter().for_each(|(range, _)| range.end = first);
            }
        }
        let steps = || tune.notes.iter().filter_map(|note| Some(note.pitch?.step()));
        let middle = if steps().sum::<i32>() < 0 { -6 } else { 6 };
        Self {
            signs,
            staves,
            middle,
            reach: steps().map(|step| (step - middle).abs()).fold(0, i32::max),
        }
    }

    pub fn stave_of(&self, note: usize) -> usize {
        self.staves.partition_point(|(range, _)| self.signs[range.end - 1].note < note)
    }
}
