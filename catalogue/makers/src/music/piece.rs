//! A tune, and all that is made of it.

use kempelen_core::scene::{Part, Plot, Scene, Tone};
use kempelen_core::{Maker, Result, Rng, Value, Work};

use super::noise::{Colour, Noise};
use super::page::{Moment, page};
use super::pitch::{Key, Pitch};
use super::spectrum::Spectrum;
use super::staves::Score;
use super::{midi, typed};
use crate::facts::{count, named};

/// Lengths are counted in ticks, each a thirty-second note.
pub const QUARTER: u32 = 8;
pub const WHOLE: u32 = 4 * QUARTER;
/// The share of its length for which a note sounds.
const HELD: f64 = 0.94;
const SHOWN_STAVES: usize = 5;
const PRINTED_STAVES: usize = 10;
const MEASURES: [&str; 2] = ["pitch", "rhythm"];

#[derive(Clone, Copy)]
pub struct Note {
    /// A rest has none.
    pub pitch: Option<Pitch>,
    pub ticks: u32,
}

#[derive(Clone)]
pub struct Tune {
    pub notes: Vec<Note>,
    pub key: Key,
    pub tempo: u32,
    pub beats: u32,
    pub instrument: u8,
}

impl Tune {
    pub fn bar(&self) -> u32 {
        self.beats * QUARTER
    }

    fn seconds(&self, ticks: u32) -> f64 {
        f64::from(ticks) * 60.0 / f64::from(self.tempo * QUARTER)
    }
}

/// Typed notes are played as they are.
impl Maker for Tune {
    fn make(&self, _: &mut Rng, _: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let keys: Vec<f64> =
            self.notes.iter().filter_map(|note| Some(note.pitch?.key.into())).collect();
        Ok(Box::new(Piece::new(self.clone(), None, [Spectrum::of(&keys), None])))
    }
}

pub struct Piece {
    tune: Tune,
    score: Score,
    /// What chose its pitches, before it chose the first.
    noise: Option<Noise>,
    /// Of its pitch, and of its rhythm.
    spectra: [Option<Spectrum>; 2],
}

impl Piece {
    pub fn new(tune: Tune, noise: Option<Noise>, spectra: [Option<Spectrum>; 2]) -> Self {
        Self { score: Score::of(&tune), tune, noise, spectra }
    }

    fn title(&self) -> String {
        match &self.noise {
            Some(noise) => format!("{} melody in {}", noise.colour.title(), self.tune.key),
            None => String::new(),
        }
    }

    fn measured(&self) -> impl Iterator<Item = (&'static str, &Spectrum)> {
        MEASURES.into_iter().zip(&self.spectra).filter_map(|(name, it)| Some((name, it.as_ref()?)))
    }

    fn tones(&self) -> Vec<Tone> {
        let tone = |(note, start): (&Note, f64)| {
            Some(Tone {
                start,
                seconds: HELD * self.tune.seconds(note.ticks),
                hertz: note.pitch?.hertz(),
            })
        };
        self.tune.notes.iter().zip(self.moments()).filter_map(tone).collect()
    }

    /// How the noise came by a note.
    fn moment(&self, note: usize) -> Moment {
        let Some(mut noise) = self.noise.clone() else {
            return Moment { note, ..Moment::default() };
        };
        let before = note.checked_sub(1).and_then(|before| noise.nth(before));
        let level = noise.next().unwrap_or(0);
        let remark = match (noise.colour, before.map(|before| level as isize - before as isize)) {
            (Colour::Pink, _) => {
                format!("The dice add up to {}", noise.dice().map(|it| it.0).sum::<usize>())
            }
            (Colour::White, _) => format!("The lot falls on pitch {}", level + 1),
            (_, None) => "It begins near the middle".into(),
            (_, Some(0)) => "It stays".into(),
            (_, Some(step)) => {
                format!("It steps {} {}", step.abs(), if step > 0 { "up" } else { "down" })
            }
        };
        Moment {
            note,
            remark,
            dice: noise.dice().filter(|_| noise.colour == Colour::Pink).collect(),
        }
    }
}

impl Work for Piece {
    fn text(&self) -> String {
        typed::write(&self.tune)
    }

    fn values(&self) -> Vec<(String, Value)> {
        let ticks = self.tune.notes.iter().map(|note| note.ticks).sum();
        let mut values = named([
            ("notes", count(self.tune.notes.iter().filter(|note| note.pitch.is_some()).count())),
            ("bars", count(u32::div_ceil(ticks, self.tune.bar()) as usize)),
            ("duration", Value::Number(self.tune.seconds(ticks))),
        ]);
        values.extend(
            self.measured().map(|(name, it)| (format!("{name}_slope"), Value::Number(it.slope))),
        );
        values
    }

    /// Each note as it sounds, and then the first staves with all the sound.
    fn stages(&self) -> usize {
        self.tune.notes.len() + 1
    }

    fn scene(&self, stage: usize) -> Scene {
        let moment = (stage < self.tune.notes.len()).then(|| self.moment(stage));
        let first = moment
            .as_ref()
            .map_or(0, |it| self.score.stave_of(it.note) / SHOWN_STAVES * SHOWN_STAVES);
        let staves = first..first + SHOWN_STAVES.min(self.score.staves.len());
        let mut parts = vec![page(&self.tune, &self.score, staves, &self.title(), moment.as_ref())];
        parts.extend(self.measured().take(1).map(|(name, spectrum)| {
            let plot =
                Plot::new("Spectrum", ["cycles a note", "power"], spectrum.curves(name).into());
            Part::Plot(Plot { is_logarithmic: true, ..plot })
        }));
        let mut scene = Scene::new(parts, Vec::new());
        scene.sound = if moment.is_none() { self.tones() } else { Vec::new() };
        scene
    }

    fn moments(&self) -> Vec<f64> {
        let ends = self.tune.notes.iter().scan(0, |tick, note| {
            *tick += note.ticks;
            Some(self.tune.seconds(*tick))
        });
        [0.0].into_iter().chain(ends).collect()
    }

    fn pages(&self) -> Box<dyn Iterator<Item = Part> + '_> {
        let all = self.score.staves.len();
        Box::new((0..all).step_by(PRINTED_STAVES).map(move |first| {
            let title = if first == 0 { self.title() } else { String::new() };
            page(&self.tune, &self.score, first..first + PRINTED_STAVES.min(all), &title, None)
        }))
    }

    fn formats(&self) -> &'static [&'static str] {
        if self.measured().next().is_some() { &["mid", "csv"] } else { &["mid"] }
    }

    fn file(&self, format: &str) -> Result<Vec<u8>> {
        if format == "mid" {
            return midi::file(&self.tune);
        }
        let rows = self.measured().flat_map(|(name, spectrum)| {
            spectrum
                .points
                .iter()
                .map(move |(frequency, power)| format!("{name},{frequency},{power}\r\n"))
        });
        Ok(["of,frequency,power\r\n".to_owned()].into_iter().chain(rows).collect::<String>().into())
    }
}
