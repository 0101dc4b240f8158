//! Lists of words: the user's own, and English ones from Kevin Atkinson's SCOWL, whose licence is in `words/NOTICE`.

use std::path::Path;

use kempelen_core::{Error, Param, ParamKind, Result, Values};
use kempelen_session::files;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

const MOST_WORDS: usize = 4_000_000;

/// Every English word, in the letters a to z, with whether it is a common one.
pub fn english() -> impl Iterator<Item = (&'static str, bool)> {
    let common = include_str!("../words/english-common.txt").lines().map(|word| (word, true));
    common.chain(include_str!("../words/english-other.txt").lines().map(|word| (word, false)))
}

/// A word in the form in which it is kept: in lower case, with its accents composed.
pub fn plain(word: &str) -> String {
    word.to_lowercase().nfc().collect()
}

/// A letter is what a reader would call one, with any marks on it.
pub fn letters(word: &str) -> impl Iterator<Item = &str> {
    word.graphemes(true)
}

/// The parameters that [`own_words`] reads.
pub fn word_params() -> [Param; 2] {
    [
        Param::new("words", ParamKind::Path, "a file with your own words, in any alphabet"),
        Param::new("list", ParamKind::Text, "your own words, joined by +"),
    ]
}

/// The user's words in their [`plain`] form, if any were given.
pub fn own_words(values: &Values) -> Result<Option<Vec<String>>> {
    match (values.optional::<String>("words"), values.optional::<String>("list")) {
        (Some(_), Some(_)) => Err(Error::input("give words or list, and not both")),
        (Some(path), _) => {
            read(&files::read_text(Path::new(&path))?).map(Some).map_err(|error| error.at(&path))
        }
        (_, Some(list)) => read(&list).map(Some).map_err(|error| error.at("list")),
        _ => Ok(None),
    }
}

/// Words between spaces, commas or pluses. A spell checker's flags after a slash are dropped.
fn read(text: &str) -> Result<Vec<String>> {
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || ",;+\"".contains(c);
    let words = files::items(text)
        .flat_map(|(_, line)| line.split(is_gap))
        .filter_map(|word| word.split('/').next());
    let words: Vec<String> = words
        .filter(|word| word.contains(char::is_alphabetic))
        .take(MOST_WORDS + 1)
        .map(plain)
        .collect();
    match words.len() {
        0 => Err(Error::input("the list is empty; give at least one word")),
        1..=MOST_WORDS => Ok(words),
        _ => Err(Error::input(format!("a list may have at most {MOST_WORDS} words"))),
    }
}
