//! A theme: words that stay, and words that may change places within their class.

use std::ops::Range;

use kempelen_common::{Piece, pieces};
use kempelen_core::{Error, Result, quoted};

use crate::prose::{capitalise, tidy};

const MOST_LETTERS: usize = 10_000;
/// English words that a noun phrase follows.
const DETERMINERS: &str =
    "a an the this these those my your his her its our their each every some no any";
const PREPOSITIONS: &str = "of in on at by to for from with without over under into upon through across above below \
    behind beside between near about after before against along among around beyond like";
const SUBJECTS: &str = "i you he she it we they who";
const OTHERS: &str = "and or but nor so yet as if than that then there here when where while what which how why not all \
    me him us them am is are was were be been has have had do does did will would shall should can could may might must \
    up down out off too very still now ever never again only";

/// Small words of English and of Hungarian, each with its article before a vowel.
const ARTICLES: [(&str, &str); 2] = [("the an and of with", "an"), ("az és egy meg", "az")];

pub struct Slot {
    pub word: String,
    pub class: usize,
    /// What stands between it and the slot before.
    before: String,
    /// Whether whatever word stands here is given a capital.
    has_capital: bool,
}

pub struct Theme {
    pub slots: Vec<Slot>,
    pub classes: Vec<String>,
    ending: String,
    /// What `a` becomes before a vowel, if its small words show its language.
    article: Option<&'static str>,
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it.eq_ignore_ascii_case(word))
}

/// Puts marks on plain text, by the endings of its words and the small English words around them.
fn guessed(text: &str) -> String {
    let is_letter = |c: char| c.is_alphabetic() || "'’".contains(c);
    let letters: Vec<char> = text.chars().collect();
    let runs: Vec<String> =
        letters.chunk_by(|a, b| is_letter(*a) == is_letter(*b)).map(String::from_iter).collect();
    let is_content = |at: usize| {
        let is_small = |word: &str| {
            [DETERMINERS, PREPOSITIONS, SUBJECTS, OTHERS].iter().any(|list| is_in(list, word))
        };
        runs.get(at).is_some_and(|word| {
            word.chars().all(char::is_alphabetic) && word.chars().count() > 2 && !is_small(word)
        })
    };
    let mut classes: Vec<&str> = Vec::new();
    for (at, word) in runs.iter().enumerate() {
        let (before, class_before) = match at.checked_sub(2) {
            Some(before) if runs[at - 1] == " " => (&runs[before][..], classes[before]),
            _ => ("", ""),
        };
        let is_inflected = |word: &str| {
            ["s", "ed", "ly"].iter().any(|end| word.ends_with(end)) && !word.ends_with("ss")
        };
        let goes_on = runs.get(at + 1).is_some_and(|gap| gap == " ") && is_content(at + 2);
        let is_verb = is_in(SUBJECTS, before) || ["noun", "nouns"].contains(&class_before);
        classes.push(match word.to_lowercase() {
            _ if !is_content(at) => "",
            word if word.ends_with("ly") && !is_in(DETERMINERS, before) => "adverb",
            word if word.ends_with("ing") && word.len() > 5 && !is_in(DETERMINERS, before) => {
                "participle"
            }
            word if is_verb => ["verb", "verbs"][usize::from(word.ends_with('s'))],
            word if word.ends_with('s') && !word.ends_with("ss") => "nouns",
            _ if goes_on && !is_inflected(&runs[at + 2])
                || is_in("is are was were very so", before) =>
            {
                "adjective"
            }
            _ => "noun",
        });
    }
    let marked = |(word, class): (&String, &&str)| {
        if class.is_empty() { word.clone() } else { format!("{{{class}:{word}}}") }
    };
    runs.iter().zip(&classes).map(marked).collect()
}

/// Whether a word that follows `text` begins a sentence.
fn begins(text: &str) -> bool {
    let bare = text.trim_end_matches(|c: char| !c.is_alphanumeric() && !".!?".contains(c));
    bare.is_empty() || bare.ends_with(['.', '!', '?'])
}

/// Makes an article at the end of `text` agree with the word to come, as far as spelling tells.
/// `long` is what `a` becomes before a vowel.
fn agree(text: &mut String, word: &str, long: &str) {
    let Some(before) = text.strip_suffix(' ') else { return };
    let article = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    if is_in("a", article) || is_in(long, article) {
        let word = word.to_lowercase();
        let is_any =
            |starts: &str| long == "an" && starts.split(' ').any(|it| word.starts_with(it));
        let is_vowel = word.starts_with(|c| "aeiouáéíóöőúüű".contains(c))
            && !is_any("uni use eu one")
            || is_any("hour honest heir");
        let ending = format!("{} ", if is_vowel { &long[1..] } else { "" });
        text.replace_range(before.len() + 1 - article.len().., &ending);
    }
}

impl Theme {
    pub fn read(text: &str) -> Result<Self> {
        if text.chars().count() > MOST_LETTERS {
            return Err(Error::input(format!("a theme may have at most {MOST_LETTERS} letters")));
        }
        let lines: Vec<_> =
            text.split(['\n', '/']).map(tidy).filter(|line| !line.is_empty()).collect();
        let text = if text.contains('{') { lines.join("\n") } else { guessed(&lines.join("\n")) };
        let speaks = |list: &str| text.split_whitespace().any(|word| is_in(list, word));
        let article = ARTICLES.into_iter().find(|(list, _)| speaks(list)).map(|(_, long)| long);
        let mut theme =
            Self { slots: Vec::new(), classes: Vec::new(), ending: String::new(), article };
        for piece in pieces(&text)? {
            match piece {
                Piece::Text(text) => theme.ending += text,
                Piece::Name(mark) => theme.add(mark)?,
            }
        }
        if theme.slots.len() == theme.classes.len() {
            return Err(Error::input(
                "no two of its words are of one class; mark some, as {noun:moon} and {noun:sea}",
            ));
        }
        Ok(theme)
    }

    fn add(&mut self, mark: &str) -> Result<()> {
        let parts =
            mark.split_once(':').map(|(class, word)| (class.trim().to_lowercase(), word.trim()));
        let (class, word) = parts
            .filter(|(_, word)| !word.is_empty() && !word.contains('\n'))
            .ok_or_else(|| {
                Error::input(format!(
                    "{} needs a class and a word, as in {{noun:moon}}",
                    quoted(mark)
                ))
            })?;
        let before = std::mem::take(&mut self.ending);
        // A capital that the place has lent a word stays with the place.
        let is_lent = begins(&format!("{}{before}", if self.slots.is_empty() { "" } else { "x" }))
            || before.ends_with('\n');
        let mut letters = word.chars();
        let first =
            letters.next().filter(|_| is_lent && !letters.as_str().contains(char::is_uppercase));
        let small = first.map(|first| first.to_lowercase().chain(letters).collect::<String>());
        let has_capital = small.as_ref().is_some_and(|small| small != word);
        let known = self.classes.iter().position(|it| *it == class);
        let index = known.unwrap_or(self.classes.len());
        self.classes.extend(known.is_none().then_some(class));
        self.slots.push(Slot {
            word: small.unwrap_or(word.into()),
            class: index,
            before,
            has_capital,
        });
        Ok(())
    }

    /// The text with the word of slot `words[i]` in each slot `i`, and where each of them lies.
    pub fn say(&self, words: &[u16]) -> (String, Vec<Range<usize>>) {
        let (mut text, mut places) = (String::new(), Vec::new());
        for (index, (slot, &word)) in self.slots.iter().zip(words).enumerate() {
            let (is_moved, word) =
                (usize::from(word) != index, &self.slots[usize::from(word)].word);
            text += &slot.before;
            if let Some(long) = self.article.filter(|_| is_moved) {
                agree(&mut text, word, long);
            }
            let start = text.len();
            text += word;
            if slot.has_capital {
                capitalise(&mut text, start);
            }
            places.push(start..text.len());
        }
        (text + &self.ending, places)
    }
}
