//! All the codes that there are, by number, and the answer that each gives to each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, OnceLock};

use kempelen_common::{letters, plain};
use kempelen_core::{Error, Result, quoted};
use rustc_hash::FxHashMap;

use crate::shared::counted;

pub const MOST_PEGS: usize = 9;
pub const MOST_COLOURS: usize = 35;
const MOST_CODES: usize = 1 << 24;
/// With at most so many codes, every answer is kept once it has been worked out.
const MOST_TABLED: usize = 8192;
/// An answer is ten times the exact pegs, plus the misplaced ones.
pub const ANSWERS: usize = 100;
pub type Answer = u8;

#[derive(Clone, Copy)]
pub struct Code {
    pub symbols: [u16; MOST_PEGS],
    /// For each peg, how many before it have its colour.
    repeats: [u8; MOST_PEGS],
}

impl Code {
    fn new(symbols: [u16; MOST_PEGS]) -> Self {
        let repeats = std::array::from_fn(|at| {
            symbols[..at].iter().filter(|&&it| it == symbols[at]).count() as u8
        });
        Self { symbols, repeats }
    }
}

pub struct Space {
    pub length: usize,
    /// Each colour or letter, as it is written.
    pub symbols: Vec<String>,
    pub size: u32,
    /// The words, in order. Codes of pegs are not listed: a code's digits are its number.
    words: Vec<Code>,
    /// The words that the machine hides.
    pub familiar: Vec<u32>,
    /// For each guess, the answer of each code.
    rows: Vec<OnceLock<Box<[Answer]>>>,
    /// For some sets of codes, the best guess and the fewest guesses in all.
    pub solved: Mutex<FxHashMap<Vec<u32>, (u32, u32)>>,
}

/// A guess, made ready to be tried on many codes.
pub struct Probe<'a> {
    space: &'a Space,
    row: Option<&'a [Answer]>,
    guess: Code,
    /// How many pegs of each colour it has.
    counts: Vec<u8>,
}

impl Probe<'_> {
    fn score(&self, code: &Code) -> Answer {
        let (mut exact, mut common) = (0, 0);
        for at in 0..self.space.length {
            exact += u8::from(code.symbols[at] == self.guess.symbols[at]);
            common += u8::from(code.repeats[at] < self.counts[usize::from(code.symbols[at])]);
        }
        9 * exact + common
    }

    #[inline]
    pub fn answer(&self, code: u32) -> Answer {
        self.row.map_or_else(|| self.score(&self.space.code(code)), |row| row[code as usize])
    }

    /// How many of `codes` give each answer.
    #[inline]
    pub fn counts(&self, codes: &[u32]) -> [u32; ANSWERS] {
        let mut counts = [0; ANSWERS];
        match self.row {
            Some(row) => {
                codes.iter().for_each(|&code| counts[usize::from(row[code as usize])] += 1)
            }
            None => codes.iter().for_each(|&code| counts[usize::from(self.answer(code))] += 1),
        }
        counts
    }

    /// The codes that give each answer but the winning one.
    pub fn parts(&self, codes: &[u32]) -> Vec<(Answer, Vec<u32>)> {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        codes.iter().for_each(|&code| parts.entry(self.answer(code)).or_default().push(code));
        parts.remove(&self.space.winning());
        parts.into_iter().collect()
    }
}

impl Space {
    fn new(
        length: usize,
        symbols: Vec<String>,
        size: usize,
        (words, familiar): (Vec<Code>, Vec<u32>),
    ) -> Self {
        let rows =
            (0..if size <= MOST_TABLED { size } else { 0 }).map(|_| OnceLock::new()).collect();
        Self { length, symbols, size: size as u32, words, familiar, rows, solved: Mutex::default() }
    }

    pub fn of_pegs(pegs: usize, colours: usize) -> Result<Self> {
        let Some(size) = colours.checked_pow(pegs as u32).filter(|&size| size <= MOST_CODES) else {
            return Err(Error::input(format!(
                "{pegs} pegs of {colours} colours make more codes than the limit of {MOST_CODES}"
            )));
        };
        let symbols = ('1'..='9').chain('a'..='z').take(colours).map(String::from).collect();
        Ok(Self::new(pegs, symbols, size, Default::default()))
    }

    /// Those of `words` that have `length` letters, and nothing but letters. Each says whether it is familiar.
    pub fn of_words<'a>(
        length: usize,
        words: impl Iterator<Item = (&'a str, bool)>,
    ) -> Result<Self> {
        let spelt =
            words.map(|(word, is_familiar)| (letters(word).collect::<Vec<_>>(), is_familiar));
        let is_letter = |letter: &&str| letter.starts_with(char::is_alphabetic);
        let spelt: BTreeMap<_, _> =
            spelt.filter(|(word, _)| word.len() == length && word.iter().all(is_letter)).collect();
        let alphabet = Vec::from_iter(spelt.keys().flatten().copied().collect::<BTreeSet<_>>());
        if spelt.is_empty() {
            return Err(Error::input(format!(
                "the list has no word of {}",
                counted(length, "letter")
            )));
        } else if alphabet.len() > u16::MAX.into() {
            return Err(Error::input(format!("an alphabet may have at most {} letters", u16::MAX)));
        }
        let code = |word: &Vec<&str>| {
            let number = |letter| alphabet.binary_search(letter).unwrap_or(0) as u16;
            Code::new(std::array::from_fn(|at| word.get(at).map_or(0, number)))
        };
        let has_familiar = spelt.values().any(|is_familiar| *is_familiar);
        let familiar =
            (0..).zip(spelt.values()).filter(|(_, it)| **it || !has_familiar).map(|(word, _)| word);
        let words = (spelt.keys().map(code).collect(), familiar.collect());
        Ok(Self::new(
            length,
            alphabet.iter().map(ToString::to_string).collect(),
            spelt.len(),
            words,
        ))
    }

    pub fn is_of_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn noun(&self) -> &'static str {
        if self.is_of_words() { "word" } else { "code" }
    }

    pub fn is_tabled(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Whether the optimal strategy for the whole of it is found within a few seconds.
    pub fn is_easy(&self) -> bool {
        let most_colours = [35, 9, 8, 6, 4, 3, 2, 0, 0][self.length - 1];
        if self.is_of_words() { self.size <= 60 } else { self.symbols.len() <= most_colours }
    }

    pub fn winning(&self) -> Answer {
        10 * self.length as u8
    }

    #[inline]
    pub fn code(&self, number: u32) -> Code {
        if let Some(word) = self.words.get(number as usize) {
            return *word;
        }
        let (mut symbols, mut rest, colours) = ([0; MOST_PEGS], number, self.symbols.len() as u32);
        for symbol in symbols[..self.length].iter_mut().rev() {
            (*symbol, rest) = ((rest % colours) as u16, rest / colours);
        }
        Code::new(symbols)
    }

    /// The numbers of a code's colours or letters.
    pub fn pegs(&self, number: u32) -> impl Iterator<Item = usize> + use<> {
        self.code(number).symbols.into_iter().take(self.length).map(usize::from)
    }

    pub fn probe(&self, guess: u32) -> Probe<'_> {
        let plain = || {
            let mut counts = vec![0; self.symbols.len()];
            self.pegs(guess).for_each(|symbol| counts[symbol] += 1);
            Probe { space: self, row: None, guess: self.code(guess), counts }
        };
        let Some(row) = self.rows.get(guess as usize) else { return plain() };
        let row = row.get_or_init(|| {
            let probe = plain();
            (0..self.size).map(|code| probe.answer(code)).collect()
        });
        let unused = Code { symbols: [0; MOST_PEGS], repeats: [0; MOST_PEGS] };
        Probe { space: self, row: Some(row), guess: unused, counts: Vec::new() }
    }

    pub fn text(&self, code: u32) -> String {
        self.pegs(code).map(|symbol| self.symbols[symbol].as_str()).collect()
    }

    pub fn parse(&self, text: &str) -> Result<u32> {
        let (word, noun) = (plain(text), self.noun());
        let symbols: Option<Vec<u16>> = letters(&word)
            .map(|it| self.symbols.iter().position(|known| known == it).map(|at| at as u16))
            .collect();
        let fault = |why: String| Error::input(format!("{} is not a {noun}: {why}", quoted(text)));
        if letters(&word).count() != self.length {
            let part = if self.is_of_words() { "letter" } else { "peg" };
            Err(fault(format!("give {}", counted(self.length, part))))
        } else if self.is_of_words() {
            let find = |it: Vec<u16>| {
                self.words.binary_search_by(|word| word.symbols[..self.length].cmp(&it)).ok()
            };
            let found = symbols.and_then(find).map(|at| at as u32);
            found.ok_or_else(|| {
                Error::input(format!("{} is not in the list of words", quoted(text)))
            })
        } else {
            let symbols = symbols
                .ok_or_else(|| fault(format!("the colours are {}", self.symbols.join(" "))))?;
            Ok(symbols
                .into_iter()
                .fold(0, |number, it| number * self.symbols.len() as u32 + u32::from(it)))
        }
    }
}
