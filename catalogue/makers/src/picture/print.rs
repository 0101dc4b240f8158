//! The styles, and a picture printed in one of them.

use std::sync::Arc;

use kempelen_core::scene::{Ink, Line, Page, Part, Raster, Role, Scene, Typeface};
use kempelen_core::{Maker, Result, Rng, Value, Work};

use super::dither::Dither;
use super::grey::Grey;
use super::warp::Warp;
use crate::facts::{count, named};

/// What is struck for each of eight levels, each of which inks about a tenth more of the paper.
/// The last strikes alone are eight levels too.
const STRIKES: [&str; 8] = [" ", "-:", "|+", "Ix", "IO", "HX8", "MW#", "MWB#@"];
const RAMP: [&str; 10] = [" ", ".", ":", "*", "=", "x", "%", "X", "#", "@"];
/// A character's width over its height, at ten to the inch and six lines to the inch.
const NARROWNESS: f64 = 0.6;
const WARP_STAGES: usize = 16;
const PRINT_STAGES: usize = 40;

#[derive(Clone, PartialEq, Eq)]
pub enum Style {
    Overprint,
    Characters,
    Blocks,
    Word(Vec<char>),
    Dots,
    Grey,
}

impl Style {
    pub const NAMES: [&str; 6] = ["overprint", "characters", "blocks", "word", "dots", "grey"];

    pub fn named(name: &str, word: &str) -> Self {
        match name {
            "characters" => Self::Characters,
            "blocks" => Self::Blocks,
            "word" => {
                Self::Word(word.chars().map(|c| if c.is_whitespace() { '·' } else { c }).collect())
            }
            "dots" => Self::Dots,
            "grey" => Self::Grey,
            _ => Self::Overprint,
        }
    }

    /// The dots across and down of a picture that is `tallness` times as high as it is wide.
    pub fn dots(&self, columns: Option<usize>, tallness: f64) -> (usize, usize) {
        let (columns, across, down) = match self {
            Self::Dots | Self::Grey => (columns.unwrap_or(400), 1, 1.0),
            Self::Blocks => (columns.unwrap_or(80), 2, 2.0),
            _ => (columns.unwrap_or(80), 1, NARROWNESS),
        };
        (across * columns, ((columns as f64 * tallness * down).round() as usize).max(1))
    }

    pub fn dither(&self) -> Dither {
        if [Self::Blocks, Self::Dots].contains(self) {
            Dither::FloydSteinberg
        } else {
            Dither::None
        }
    }

    fn levels(&self) -> usize {
        match self {
            Self::Overprint => STRIKES.len(),
            Self::Characters => RAMP.len(),
            Self::Grey => 256,
            _ => 2,
        }
    }
}

/// The character whose six blocks are these bits, in reading order. Four patterns are older than the rest.
fn sextant(bits: u32) -> char {
    match bits {
        0 => ' ',
        21 => '▌',
        42 => '▐',
        63 => '█',
        _ => char::from_u32(0x1fb00 + bits - 1 - bits / 21).unwrap_or('?'),
    }
}

#[derive(Clone)]
pub struct Job {
    pub photograph: Arc<Grey>,
    pub size: (usize, usize),
    pub style: Style,
    pub dither: Dither,
    pub is_inverted: bool,
    pub warp: Option<Warp>,
}

impl Job {
    /// Each dot's ink, with a `share` of the warp.
    fn inks(&self, share: f64, seed: u64) -> Vec<u8> {
        let warped = self.warp.map(|warp| warp.apply(&self.photograph, share));
        let mut grey = warped.as_ref().unwrap_or(&self.photograph).resized(self.size);
        if self.is_inverted {
            grey.shades.iter_mut().for_each(|shade| *shade = 1.0 - *shade);
        }
        if self.style.levels() == 2 && self.dither == Dither::None {
            let threshold = grey.threshold();
            return grey.shades.iter().map(|&shade| u8::from(shade < threshold)).collect();
        }
        self.dither.levels(&grey, self.style.levels(), &mut Rng::new(seed))
    }

    /// For each row of dots, what is struck on it, the first strike first.
    fn strikes(&self, inks: &[u8]) -> Vec<Vec<String>> {
        let mut letters =
            if let Style::Word(word) = &self.style { &word[..] } else { &[] }.iter().cycle();
        let table: &[&str] = if self.style == Style::Overprint { &STRIKES } else { &RAMP };
        let passes = table.iter().map(|it| it.len()).fold(1, usize::max);
        let mut letter = |ink: u8, pass: usize| match self.style {
            Style::Word(_) => {
                if ink > 0 {
                    letters.next().copied()
                } else {
                    None
                }
            }
            _ => table[usize::from(ink) * table.len() / self.style.levels()]
                .chars()
                .nth_back(passes - 1 - pass),
        };
        let row = |row: &[u8]| {
            let strike =
                |pass| row.iter().map(|&ink| letter(ink, pass).unwrap_or(' ')).collect::<String>();
            (0..passes).map(strike).map(|text| text.trim_end().to_owned()).collect()
        };
        inks.chunks(self.size.0).map(row).collect()
    }
}

impl Maker for Job {
    fn make(&self, rng: &mut Rng, _: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let seed = rng.bits();
        Ok(Box::new(Print { inks: self.inks(1.0, seed), job: self.clone(), seed }))
    }
}

struct Print {
    job: Job,
    seed: u64,
    inks: Vec<u8>,
}

impl Work for Print {
    fn text(&self) -> String {
        let width = self.job.size.0;
        let blocks = |band: &[u8]| {
            let dot =
                |x: usize, y: usize| u32::from(x < width && band.get(y * width + x) == Some(&1));
            let bits = |x| (0..6).map(|at| dot(x + at % 2, at / 2) << at).sum();
            (0..width)
                .step_by(2)
                .map(|x| sextant(bits(x)))
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        };
        match self.job.style {
            Style::Blocks | Style::Dots => self.inks.chunks(3 * width).map(blocks).collect(),
            // A character is about twice as high as a dot.
            Style::Grey => self
                .job
                .strikes(&self.inks)
                .iter()
                .step_by(2)
                .map(|row| row.concat() + "\n")
                .collect(),
            _ => self
                .job
                .strikes(&self.inks)
                .iter()
                .map(|row| format!("{}\n", row[row.len() - 1]))
                .collect(),
        }
    }

    fn values(&self) -> Vec<(String, Value)> {
        let (Job { size, style, .. }, inks) =
            (&self.job, self.inks.iter().map(|&it| f64::from(it)));
        named([
            ("width", count(size.0)),
            ("height", count(size.1)),
            ("levels", count(style.levels())),
            (
                "ink",
                Value::Number(inks.sum::<f64>() / (self.inks.len() * (style.levels() - 1)) as f64),
            ),
        ])
    }

    /// A warp grows; otherwise the picture is printed from the top.
    fn stages(&self) -> usize {
        1 + if self.job.warp.is_some() { WARP_STAGES } else { PRINT_STAGES }
    }

    fn scene(&self, stage: usize) -> Scene {
        let (job, share) = (&self.job, stage as f64 / (self.stages() - 1) as f64);
        let mut inks = if job.warp.is_some() && share < 1.0 {
            job.inks(share, self.seed)
        } else {
            self.inks.clone()
        };
        if job.warp.is_none() {
            inks[(share * job.size.1 as f64) as usize * job.size.0..].fill(0);
        }
        let part = if let Style::Blocks | Style::Dots | Style::Grey = job.style {
            let top = job.style.levels() - 1;
            let palette = (0..=top).map(|ink| Ink([(255 - 255 * ink / top) as u8; 3])).collect();
            Part::Raster(Raster {
                description: "The picture".into(),
                columns: job.size.0,
                palette,
                dots: inks,
            })
        } else {
            let role = |pass| if pass == 0 { Role::Body } else { Role::Overprint };
            let lines = job.strikes(&inks).into_iter().flat_map(|row| row.into_iter().enumerate());
            let lines = lines.map(|(pass, text)| Line::new(role(pass), text)).collect();
            Part::Page(Page { typeface: Typeface::LinePrinter, room: job.size, lines })
        };
        Scene::new(vec![part], Vec::new())
    }

    fn formats(&self) -> &'static [&'static str] {
        if self.job.style == Style::Overprint { &["prn"] } else { &[] }
    }

    /// A carriage return alone brings the head back for the next strike.
    fn file(&self, _: &str) -> Result<Vec<u8>> {
        let line = |mut row: Vec<String>| {
            row.retain(|strike| !strike.is_empty());
            row.join("\r") + "\r\n"
        };
        Ok(self.job.strikes(&self.inks).into_iter().map(line).collect::<String>().into())
    }
}
