//! Stanzas in a manner: of many lines that are tried, the best is kept.

use std::ops::Range;

use kempelen_core::scene::{Line, Part, Scene};
use kempelen_core::{Error, Maker, Result, Rng, Value, Work, quoted};

use super::manner::Manner;
use super::{printed, shown};
use crate::facts::{count, named};
use crate::inks::CLASSES;
use crate::prose::{capitalise, coloured};

const MOST_LINES: usize = 24;
const TRIES: usize = 60;
/// A word that ended one of so many lines before is avoided.
const REMEMBERED: usize = 16;

pub struct Poet {
    manner: Manner,
    stanzas: usize,
    scheme: Vec<char>,
    syllables: Option<usize>,
    /// The manner's endings that more than one word has.
    rhymes: Vec<usize>,
}

/// A line, and its pieces that stand together in the text.
struct Verse {
    text: String,
    pieces: Vec<Range<usize>>,
}

impl Poet {
    pub fn new(
        manner: Manner,
        stanzas: usize,
        scheme: &str,
        syllables: Option<usize>,
    ) -> Result<Self> {
        if scheme.len() > MOST_LINES || !scheme.chars().all(|c| c.is_ascii_alphabetic()) {
            return Err(Error::input(format!(
                "rhyme must be 1 to {MOST_LINES} letters, as abab, not {}",
                quoted(scheme)
            )));
        }
        let varies = |places: &[usize]| {
            places.iter().any(|&at| manner.word_at(at).text != manner.word_at(places[0]).text)
        };
        let rhymes = (0..manner.endings.len()).filter(|&it| varies(&manner.endings[it])).collect();
        Ok(Self {
            manner,
            stanzas,
            scheme: scheme.to_lowercase().chars().collect(),
            syllables,
            rhymes,
        })
    }

    /// The places of a line's words, the last first. It has one of the endings in `choices`, which is returned too.
    fn line(
        &self,
        choices: &[usize],
        syllables: usize,
        used: &[&str],
        rng: &mut Rng,
    ) -> (usize, Vec<usize>) {
        let manner = &self.manner;
        let mut best = (usize::MAX, 0, Vec::new());
        for _ in 0..TRIES {
            let ending = choices[rng.below(choices.len())];
            let last = manner.endings[ending][rng.below(manner.endings[ending].len())];
            let places = manner.wander(last, syllables + 2, rng);
            let words: Vec<_> = places.iter().map(|&at| manner.word_at(at)).collect();
            let length: usize = words.iter().map(|word| word.syllables).sum();
            let is_echo = |at: usize| {
                words[at].text.len() > 3 && words[..at].iter().any(|it| it.text == words[at].text)
            };
            let faults = 2 * length.abs_diff(syllables)
                + 5 * usize::from(manner.is_quotation(&places))
                + 3 * (0..words.len()).filter(|&at| is_echo(at)).count()
                + used.iter().rposition(|it| *it == words[0].text).map_or(0, |at| 4 + at);
            if faults < best.0 {
                best = (faults, ending, places);
            }
            if faults == 0 {
                break;
            }
        }
        (best.1, best.2)
    }

    fn say(&self, places: &[usize], mark: &str) -> Verse {
        let (mut text, mut pieces) = (String::new(), Vec::new());
        for piece in places.chunk_by(|later, earlier| earlier + 1 == *later).rev() {
            let words: Vec<_> =
                piece.iter().rev().map(|&at| &self.manner.word_at(at).text[..]).collect();
            let start = text.len();
            text += &(if start > 0 { " " } else { "" }.to_owned() + &words.join(" "));
            capitalise(&mut text, 0);
            pieces.push(start..text.len());
        }
        Verse { text: text + mark, pieces }
    }
}

impl Maker for Poet {
    fn make(&self, rng: &mut Rng, progress: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let (manner, height) = (&self.manner, self.scheme.len());
        let mut lengths = manner.lengths.clone();
        lengths.sort_unstable();
        let syllables = self.syllables.unwrap_or(lengths[lengths.len() / 2].clamp(5, 14));
        let any: Vec<usize> = (0..manner.endings.len()).collect();
        let (mut lines, mut used, mut quotations) = (Vec::new(), Vec::new(), 0);
        for stanza in 0..self.stanzas {
            progress(stanza as u64)?;
            let mut endings = Vec::new();
            for (index, letter) in self.scheme.iter().enumerate() {
                let choices = match self.scheme.iter().position(|it| it == letter) {
                    Some(first) if first < index => &endings[first..=first],
                    _ if self.scheme[index + 1..].contains(letter) && !self.rhymes.is_empty() => {
                        &self.rhymes
                    }
                    _ => &any,
                };
                let (ending, places) = self.line(
                    choices,
                    syllables,
                    &used[used.len().saturating_sub(REMEMBERED)..],
                    rng,
                );
                endings.push(ending);
                used.push(&manner.word_at(places[0]).text[..]);
                quotations += usize::from(manner.is_quotation(&places));
                lines.push(self.say(
                    &places,
                    if index + 1 == height {
                        "."
                    } else if index % 2 == 1 {
                        ","
                    } else {
                        ""
                    },
                ));
            }
        }
        Ok(Box::new(Poem {
            lines,
            height,
            syllables,
            quotations,
            vocabulary: manner.words.len() - 1,
        }))
    }
}

struct Poem {
    lines: Vec<Verse>,
    height: usize,
    syllables: usize,
    quotations: usize,
    vocabulary: usize,
}

impl Poem {
    /// A stanza as far as the line `latest`, whose pieces are coloured.
    fn stanza(&self, number: usize, latest: usize) -> Vec<Line> {
        let line = |index: usize| {
            let Verse { text, pieces } = &self.lines[index];
            let marks =
                pieces.iter().cloned().zip(CLASSES.into_iter().cycle()).filter(|_| index == latest);
            coloured(text, 0..text.len(), &marks.collect::<Vec<_>>())
        };
        (number * self.height..((number + 1) * self.height).min(latest + 1)).map(line).collect()
    }
}

impl Work for Poem {
    fn text(&self) -> String {
        let stanza =
            |lines: &[Verse]| lines.iter().map(|it| format!("{}\n", it.text)).collect::<String>();
        self.lines.chunks(self.height).map(stanza).collect::<Vec<_>>().join("\n")
    }

    fn values(&self) -> Vec<(String, Value)> {
        named([
            ("lines", count(self.lines.len())),
            ("syllables", count(self.syllables)),
            ("quoted_lines", count(self.quotations)),
            ("vocabulary", count(self.vocabulary)),
        ])
    }

    fn stages(&self) -> usize {
        self.lines.len() + 1
    }

    fn scene(&self, stage: usize) -> Scene {
        let all = self.lines.len() / self.height;
        let page = shown((stage / self.height).min(all - 1), all, self.height, &|it| {
            self.stanza(it, stage)
        });
        Scene::new(vec![page], Vec::new())
    }

    fn pages(&self) -> Box<dyn Iterator<Item = Part> + '_> {
        printed(self.lines.len() / self.height, self.height, |it| self.stanza(it, self.lines.len()))
    }
}
