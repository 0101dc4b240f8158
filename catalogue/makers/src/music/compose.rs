//! From noise to notes.

use std::time::Duration;

use kempelen_core::{Error, Maker, Result, Rng, Values, Work};

use super::MOST_NOTES;
use super::noise::{Colour, Noise};
use super::piece::{Note, Piece, QUARTER, Tune};
use super::spectrum::Spectrum;

/// The length that each level of the rhythm's noise stands for, in eighth notes.
const LENGTHS: [u32; 16] = [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 4, 4, 4];
/// A short melody's noise is carried on to this many notes, or its spectrum would be mostly chance.
const MEASURED: usize = 8192;

pub struct Composer {
    tune: Tune,
    pitch: Colour,
    rhythm: Option<Colour>,
    range: usize,
    dice: usize,
    ticks: u32,
}

impl Composer {
    pub fn new(tune: Tune, values: &Values) -> Result<Self> {
        let noise: String = values.get("noise");
        let quarters =
            values.get::<Duration>("length").as_secs_f64() * f64::from(tune.tempo) / 60.0;
        if 2.0 * quarters > MOST_NOTES as f64 {
            return Err(Error::input(format!(
                "at this tempo, that length could take over {MOST_NOTES} notes"
            )));
        }
        Ok(Self {
            pitch: Colour::named(&noise).unwrap_or(Colour::Pink),
            rhythm: Colour::named(&values.optional("rhythm").unwrap_or(noise)),
            range: values.optional("range").unwrap_or((2 * tune.key.notes_in_octave() + 2).min(20)),
            dice: values.get("dice"),
            ticks: (quarters / f64::from(tune.beats)).round().max(1.0) as u32 * tune.bar(),
            tune,
        })
    }
}

impl Maker for Composer {
    fn make(&self, rng: &mut Rng, _: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let pitch = Noise::new(self.pitch, self.range, self.dice, Rng::new(rng.bits()));
        let rhythm =
            self.rhythm.map(|it| Noise::new(it, LENGTHS.len(), self.dice, Rng::new(rng.bits())));
        let (pitches, mut lengths) = (self.tune.key.pitches(self.range), rhythm.clone());
        let (mut notes, mut left) = (Vec::new(), self.ticks);
        for level in pitch.clone() {
            let eighths = lengths.as_mut().and_then(Noise::next).map_or(2, |level| LENGTHS[level]);
            // The last note is held to the end, for at least half a bar.
            let ticks = eighths * QUARTER / 2;
            let ticks = if left < ticks + self.tune.bar() / 2 { left } else { ticks };
            notes.push(Note { pitch: Some(pitches[level]), ticks });
            left -= ticks;
            if left == 0 {
                break;
            }
        }
        let measure = |noise: &Noise| {
            let levels = noise.clone().take(notes.len().max(MEASURED));
            Spectrum::of(&levels.map(|level| level as f64).collect::<Vec<_>>())
        };
        let spectra = [measure(&pitch), rhythm.as_ref().and_then(measure)];
        Ok(Box::new(Piece::new(Tune { notes, ..self.tune.clone() }, Some(pitch), spectra)))
    }
}
