//! A list of words, and which of them differ in one letter.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

use kempelen_common::{english, letters};
use unicode_segmentation::UnicodeSegmentation;

pub const MOST_LETTERS: usize = 32;

/// The words of one length.
#[derive(Default)]
pub struct Shelf {
    /// In order.
    pub words: Vec<String>,
    /// Those that puzzles begin and end with.
    pub familiar: Vec<u32>,
    /// For each word and each of its letters, the index in `groups` of the words that differ only there.
    memberships: Vec<Vec<u32>>,
    groups: Vec<Vec<u32>>,
}

impl Shelf {
    fn new(mut words: Vec<(String, bool)>) -> Self {
        words.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
        words.dedup_by(|later, first| later.0 == first.0);
        let (mut shelf, mut numbers) = (Self::default(), HashMap::new());
        for (index, (word, is_familiar)) in (0..).zip(&words) {
            let join = |(start, letter): (usize, &str)| {
                let group = *numbers
                    .entry((&word[..start], &word[start + letter.len()..]))
                    .or_insert_with(|| {
                        shelf.groups.push(Vec::new());
                        shelf.groups.len() - 1
                    });
                shelf.groups[group].push(index);
                group as u32
            };
            let groups = word.grapheme_indices(true).map(join).collect();
            shelf.memberships.push(groups);
            shelf.familiar.extend(is_familiar.then_some(index));
        }
        Self { words: words.into_iter().map(|(word, _)| word).collect(), ..shelf }
    }

    pub fn find(&self, word: &str) -> Option<u32> {
        self.words.binary_search_by(|other| other.as_str().cmp(word)).ok().map(|index| index as u32)
    }

    pub fn neighbours(&self, word: u32) -> impl Iterator<Item = u32> {
        let groups =
            self.memberships[word as usize].iter().flat_map(|&group| &self.groups[group as usize]);
        groups.copied().filter(move |&other| other != word)
    }
}

/// A shelf is made when a word of its length is first wanted.
pub struct Lexicon {
    /// A user's words, or `None` for English.
    own: Option<Vec<String>>,
    shelves: [OnceLock<Shelf>; MOST_LETTERS + 1],
}

impl Lexicon {
    pub fn new(own: Option<Vec<String>>) -> Arc<Self> {
        Arc::new(Self { own, shelves: std::array::from_fn(|_| OnceLock::new()) })
    }

    pub fn english() -> Arc<Self> {
        static ENGLISH: LazyLock<Arc<Lexicon>> = LazyLock::new(|| Lexicon::new(None));
        ENGLISH.clone()
    }

    pub fn is_english(&self) -> bool {
        self.own.is_none()
    }

    /// The words of `length` letters, which is at most [`MOST_LETTERS`].
    pub fn shelf(&self, length: usize) -> &Shelf {
        self.shelves[length].get_or_init(|| {
            Shelf::new(match &self.own {
                Some(words) => words
                    .iter()
                    .filter(|word| letters(word).count() == length)
                    .map(|word| (word.clone(), true))
                    .collect(),
                None => english()
                    .filter(|(word, _)| word.len() == length)
                    .map(|(word, common)| (word.to_owned(), common))
                    .collect(),
            })
        })
    }
}
