//! A text's manner: which words follow which, how its lines begin and end, and what rhymes.

use std::collections::HashMap;

use kempelen_core::{Error, Result, Rng};

use super::sounds::sound;

const MOST_BYTES: usize = 32 << 20;
const LEAST_WORDS: usize = 20;
/// A text whose lines have more words than this, on average, is prose, and is cut at its punctuation.
const PROSE: usize = 11;
const LONGEST_WORD: usize = 40;
/// In the text, it stands between lines.
const BREAK: u32 = 0;

pub struct Word {
    pub text: String,
    pub syllables: usize,
    /// The same for words that rhyme.
    pub ending: usize,
}

pub struct Manner {
    pub words: Vec<Word>,
    /// The text as words, with a break before and after each line.
    text: Vec<u32>,
    memory: usize,
    /// The places of all words, sorted by the words that begin there.
    index: Vec<u32>,
    /// The places at which lines end, for each ending.
    pub endings: Vec<Vec<usize>>,
    /// The syllables in each of its lines.
    pub lengths: Vec<usize>,
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    let words = line
        .split(|c: char| !c.is_alphabetic() && !"'’-".contains(c))
        .flat_map(|it| it.split("--"));
    words
        .map(|word| word.trim_matches(['\'', '’', '-']))
        .filter(|word| (1..=LONGEST_WORD).contains(&word.len()))
}

impl Manner {
    pub fn read(source: &str, memory: usize) -> Result<Self> {
        if source.len() > MOST_BYTES {
            return Err(Error::input(format!("a text may have at most {} MB", MOST_BYTES >> 20)));
        }
        let (count, lines) =
            (words_of(source).count(), source.lines().filter(|it| !it.trim().is_empty()));
        if count < LEAST_WORDS {
            return Err(Error::input(format!(
                "it has {count} words, and a manner needs at least {LEAST_WORDS}"
            )));
        }
        // Prose that was wrapped to a width begins most of its lines in the middle of a sentence.
        let (all, open) = (
            lines.clone().count(),
            lines
                .filter(|it| it.trim_start().starts_with(char::is_lowercase) && it.len() > 60)
                .count(),
        );
        let is_prose = count > PROSE * all || 2 * open > all;
        let lines = source.split(|c: char| if is_prose { ".,;:!?".contains(c) } else { c == '\n' });
        let is_english =
            40 * words_of(source).filter(|it| ["the", "and", "of"].contains(it)).count() > count;

        let mut manner = Self {
            words: vec![Word { text: String::new(), syllables: 0, ending: 0 }],
            text: vec![BREAK],
            memory,
            index: Vec::new(),
            endings: Vec::new(),
            lengths: Vec::new(),
        };
        let (mut known, mut endings) = (HashMap::new(), HashMap::new());
        for line in lines.filter(|line| words_of(line).next().is_some()) {
            let mut length = 0;
            for (index, word) in words_of(line).enumerate() {
                let id = *known.entry(word.to_lowercase()).or_insert_with_key(|small: &String| {
                    let ((syllables, ending), next) = (sound(word, is_english), endings.len());
                    let text = if index == 0 && !(word == "I" || word.starts_with("I'")) {
                        small
                    } else {
                        word
                    };
                    let ending = *endings.entry(ending).or_insert(next);
                    manner.words.push(Word { text: text.into(), syllables, ending });
                    manner.words.len() - 1
                });
                // A word keeps its capital only if it never goes without.
                if word.starts_with(char::is_lowercase) && manner.words[id].text != word {
                    manner.words[id].text = word.into();
                }
                length += manner.words[id].syllables;
                manner.text.push(id as u32);
            }
            manner.endings.resize(endings.len(), Vec::new());
            let last = manner.text.len() - 1;
            manner.endings[manner.words[manner.text[last] as usize].ending].push(last);
            manner.lengths.push(length);
            manner.text.push(BREAK);
        }
        manner.endings.retain(|places| !places.is_empty());
        let mut index: Vec<u32> =
            (0..manner.text.len() as u32).filter(|&at| manner.text[at as usize] != BREAK).collect();
        index.sort_by_key(|&at| manner.run(at as usize, memory));
        Ok(Self { index, ..manner })
    }

    fn run(&self, at: usize, length: usize) -> &[u32] {
        &self.text[at..self.text.len().min(at + length)]
    }

    pub fn word_at(&self, at: usize) -> &Word {
        &self.words[self.text[at] as usize]
    }

    /// Writes backwards from the word at `last`, so that the rhyme is sure, until a line of the text begins or it has
    /// more than `most` syllables. It returns the places that its words came from, the last first.
    pub fn wander(&self, last: usize, most: usize, rng: &mut Rng) -> Vec<usize> {
        let (mut places, mut recent) = (vec![last], vec![self.text[last]]);
        let mut syllables = self.word_at(last).syllables;
        while syllables <= most {
            let before = |at: &u32| self.run(*at as usize, recent.len()) < &recent[..];
            let alike = &self.index[self.index.partition_point(before)..];
            let alike = &alike
                [..alike.partition_point(|&at| self.run(at as usize, recent.len()) == recent)];
            let at = alike[rng.below(alike.len())] as usize - 1;
            if self.text[at] == BREAK {
                break;
            }
            places.push(at);
            recent.insert(0, self.text[at]);
            recent.truncate(self.memory);
            syllables += self.word_at(at).syllables;
        }
        places
    }

    /// Whether these words, the last first, stand together in the text where the first or the last of them does.
    pub fn is_quotation(&self, places: &[usize]) -> bool {
        let words: Vec<u32> = places.iter().rev().map(|&at| self.text[at]).collect();
        let starts = [(places[0] + 1).saturating_sub(words.len()), places[places.len() - 1]];
        starts.iter().any(|&at| self.run(at, words.len()) == words)
    }
}
