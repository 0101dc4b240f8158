//! A theme, and variations that drift ever further from it.

use std::sync::Arc;

use kempelen_core::scene::{Line, Part, Scene};
use kempelen_core::{Error, Maker, Result, Rng, Value, Work};

use super::theme::Theme;
use super::{WIDTH, printed, shown};
use crate::facts::{count, named};
use crate::inks::CLASSES;
use crate::prose::{coloured, wrap};

const MOST_WORDS: usize = 5_000_000;
/// The first variation makes one exchange, and each makes more, until this one.
const WHOLLY_SHUFFLED: usize = 5;
/// How often a variation is drawn again because it is like the one before.
const TRIES: usize = 8;

pub struct Variations {
    theme: Arc<Theme>,
    wanted: usize,
    /// For the theme and each variation: which word stands in each slot.
    stanzas: Vec<Vec<u16>>,
}

impl Variations {
    pub fn new(theme: Theme, wanted: usize) -> Result<Self> {
        if wanted * theme.slots.len() > MOST_WORDS {
            return Err(Error::input(format!("the variations may move {MOST_WORDS} words in all")));
        }
        Ok(Self { theme: Arc::new(theme), wanted, stanzas: Vec::new() })
    }

    /// With `is_marked`, the words that have left their places are coloured by class.
    fn lines(&self, stanza: usize, is_marked: bool) -> Vec<Line> {
        let (words, slots) = (&self.stanzas[stanza], &self.theme.slots);
        let (text, places) = self.theme.say(words);
        let moved = places
            .into_iter()
            .enumerate()
            .filter(|(slot, _)| is_marked && usize::from(words[*slot]) != *slot);
        let marks: Vec<_> = moved
            .map(|(slot, place)| (place, CLASSES[slots[slot].class % CLASSES.len()]))
            .collect();
        wrap(&text, WIDTH + 14).into_iter().map(|part| coloured(&text, part, &marks)).collect()
    }

    fn height(&self) -> usize {
        self.lines(0, false).len()
    }
}

impl Maker for Variations {
    fn make(&self, rng: &mut Rng, progress: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let slots = &self.theme.slots;
        let mut fellows = vec![Vec::new(); self.theme.classes.len()];
        slots.iter().enumerate().for_each(|(index, slot)| fellows[slot.class].push(index));
        let mut movable: Vec<usize> =
            (0..slots.len()).filter(|&it| fellows[slots[it].class].len() > 1).collect();
        let mut stanzas = vec![(0..slots.len() as u16).collect::<Vec<_>>()];
        for number in 1..=self.wanted {
            progress(number as u64)?;
            let mut vary = || {
                let mut words = stanzas[0].clone();
                if number >= WHOLLY_SHUFFLED {
                    for class in &fellows {
                        let mut order = class.clone();
                        rng.shuffle(&mut order);
                        class.iter().zip(order).for_each(|(&slot, word)| words[slot] = word as u16);
                    }
                    return words;
                }
                rng.shuffle(&mut movable);
                for &slot in &movable[..1 + movable.len() * (number - 1) / WHOLLY_SHUFFLED] {
                    let class = &fellows[slots[slot].class];
                    let other = class[rng.below(class.len() - 1)];
                    words.swap(slot, if other == slot { class[class.len() - 1] } else { other });
                }
                words
            };
            let is_new = |words: &Vec<u16>| *words != stanzas[0] && *words != stanzas[number - 1];
            let words = (0..TRIES).map(|_| vary()).find(is_new).unwrap_or_else(vary);
            stanzas.push(words);
        }
        Ok(Box::new(Self { theme: self.theme.clone(), wanted: self.wanted, stanzas }))
    }
}

impl Work for Variations {
    fn text(&self) -> String {
        self.stanzas
            .iter()
            .map(|words| self.theme.say(words).0 + "\n")
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn values(&self) -> Vec<(String, Value)> {
        named([
            ("variations", count(self.wanted)),
            ("words", count(self.theme.slots.len())),
            ("classes", count(self.theme.classes.len())),
        ])
    }

    fn stages(&self) -> usize {
        self.stanzas.len()
    }

    fn scene(&self, stage: usize) -> Scene {
        let page = shown(stage, self.stanzas.len(), self.height(), &|it| self.lines(it, true));
        Scene::new(vec![page], Vec::new())
    }

    fn pages(&self) -> Box<dyn Iterator<Item = Part> + '_> {
        printed(self.stanzas.len(), self.height(), |it| self.lines(it, false))
    }
}
