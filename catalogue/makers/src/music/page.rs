//! A page of a score, with the dice that chose the note that is sounding.

use std::ops::Range;

use kempelen_common::Sketch;
use kempelen_core::scene::{Align, Form, Ink, Part, Point};

use super::engraving::{MARGIN, Stave, WIDTH};
use super::piece::Tune;
use super::signs::Stamp;
use super::staves::{Score, Sign};
use crate::inks::{BLUE, FAINT, PAPER, RED, RULE};

/// The note that is sounding, and how it was chosen.
#[derive(Default)]
pub struct Moment {
    pub note: usize,
    pub remark: String,
    /// Each die's face, and whether it was just thrown.
    pub dice: Vec<(usize, bool)>,
}

fn die(sketch: &mut Sketch, (x, y): Point, face: usize, is_thrown: bool) {
    sketch.block((x - 1.3, y - 1.3), (2.6, 2.6), if is_thrown { BLUE } else { RULE });
    let pairs = [(0.7, 0.7), (0.7, -0.7), (0.7, 0.0)].into_iter().take(face / 2);
    let pips =
        pairs.flat_map(|(x, y)| [(x, y), (-x, -y)]).chain((face % 2 == 1).then_some((0.0, 0.0)));
    pips.for_each(|pip| {
        sketch.disc((x + pip.0, y + pip.1), 0.25, if is_thrown { PAPER } else { Ink::SOOT })
    });
}

/// A terminal is too coarse for staves, so it gets a piano roll of the same notes, between two heights.
fn roll(sketch: &mut Sketch, signs: &[Sign], (top, bottom): Point, sounding: Option<usize>) {
    let keys = || signs.iter().filter_map(|sign| Some(sign.pitch?.key));
    let (high, low) = (keys().max().unwrap_or(0), keys().min().unwrap_or(0));
    let tick = (WIDTH - 2.0 * MARGIN) / f64::from(signs.iter().map(|sign| sign.ticks).sum::<u32>());
    let (semitone, mut x) = ((bottom - top) / f64::from(high - low + 1), MARGIN);
    for sign in signs {
        let size = (tick * f64::from(sign.ticks), semitone);
        if let Some(pitch) = sign.pitch {
            let corner = (x, top + semitone * f64::from(high - pitch.key));
            let ink = if Some(sign.note) == sounding { RED } else { BLUE };
            sketch.add(Form::Coarse(Box::new(Form::Block { corner, size })), ink);
        }
        x += size.0;
    }
}

/// A page with room for `staves`, of which the last may not exist.
pub fn page(
    tune: &Tune,
    score: &Score,
    staves: Range<usize>,
    title: &str,
    moment: Option<&Moment>,
) -> Part {
    let mut sketch = Sketch::default();
    // The staves stand far enough apart for the highest note and the lowest.
    let pitch = (f64::from(score.reach) + 3.0).max(12.0);
    sketch.lettering((WIDTH / 2.0, 4.0), 2.3, title, Ink::SOOT);
    let (shown, sounding) =
        (staves.start..staves.end.min(score.staves.len()), moment.map(|it| it.note));
    sketch.only(Form::Fine, |sketch| {
        if shown.start == 0 {
            let mut stamp = Stamp { sketch, at: (MARGIN + 1.0, 6.6), ink: Ink::SOOT };
            stamp.head(4);
            stamp.upright(0.6, [-0.15, -3.0], 0.12);
            sketch.print(
                (MARGIN + 2.4, 6.2),
                Align::Start,
                1.6,
                format!("= {}", tune.tempo),
                Ink::SOOT,
            );
        }
        for (row, number) in shown.clone().enumerate() {
            Stave { sketch, score, middle: 7.5 + (row as f64 + 0.5) * pitch, sounding }
                .draw(tune, number);
        }
    });
    let foot = 10.0 + staves.len() as f64 * pitch;
    let signs = score.staves[shown.start].0.start..score.staves[shown.end - 1].0.end;
    roll(&mut sketch, &score.signs[signs], (7.5, foot - 3.0), sounding);
    if let Some(Moment { remark, dice, .. }) = moment {
        let left = WIDTH / 2.0 - 1.6 * dice.len() as f64 - 0.42 * remark.len() as f64;
        for (index, &(face, is_thrown)) in dice.iter().rev().enumerate() {
            die(&mut sketch, (left + 3.2 * index as f64, foot), face, is_thrown);
        }
        sketch.print((left + 3.2 * dice.len() as f64, foot), Align::Start, 1.6, remark, FAINT);
    }
    sketch.on(PAPER, (WIDTH, foot + 3.5), format!("A score. {title}"))
}
