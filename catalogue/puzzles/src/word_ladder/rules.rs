//! The rules. A word is its index on the shelf for its length, and an action is the next word.

use std::sync::Arc;

use kempelen_common::letters;
use kempelen_core::{Error, Heuristic, Puzzle, Result, Rng};

use super::lexicon::{Lexicon, MOST_LETTERS, Shelf};

const USUAL_LETTERS: usize = 4;
/// Lewis Carroll's own example.
const FIRST_DOUBLET: [&str; 2] = ["head", "tail"];

pub struct Ladder {
    pub lexicon: Arc<Lexicon>,
    /// The length of the words that are dealt.
    length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub length: usize,
    pub word: u32,
    pub goal: u32,
}

impl Ladder {
    /// Without a `length` it takes the usual one, or else the first of which the list has a ladder.
    pub fn new(lexicon: Arc<Lexicon>, length: Option<usize>) -> Result<Self> {
        let has_ladder = |&length: &usize| {
            let shelf = lexicon.shelf(length);
            shelf.familiar.iter().any(|&word| shelf.neighbours(word).next().is_some())
        };
        let lengths = || [USUAL_LETTERS].into_iter().chain((1..=MOST_LETTERS).rev());
        let found = match length {
            Some(length) => Some(length)
                .filter(has_ladder)
                .ok_or(format!("the list has no ladder of words of {length} letters")),
            None => (lengths()
                .find(has_ladder)
                .or_else(|| lengths().find(|&length| !lexicon.shelf(length).words.is_empty())))
            .ok_or(format!("the list has no word of up to {MOST_LETTERS} letters")),
        };
        Ok(Self { length: found.map_err(Error::input)?, lexicon })
    }

    pub fn shelf(&self, state: &State) -> &Shelf {
        self.lexicon.shelf(state.length)
    }

    pub fn spell(&self, state: &State, word: u32) -> &str {
        &self.shelf(state).words[word as usize]
    }
}

/// The words at each number of steps from `word`.
fn rings(shelf: &Shelf, word: u32) -> Vec<Vec<u32>> {
    let mut seen = vec![false; shelf.words.len()];
    seen[word as usize] = true;
    let outward = |ring: &Vec<u32>| {
        let next = ring.iter().flat_map(|&word| shelf.neighbours(word));
        Some(next.filter(|&word| !std::mem::replace(&mut seen[word as usize], true)).collect())
            .filter(|ring: &Vec<u32>| !ring.is_empty())
    };
    std::iter::successors(Some(vec![word]), outward).collect()
}

impl Puzzle for Ladder {
    type State = State;
    type Action = u32;

    fn start(&self) -> State {
        match FIRST_DOUBLET.map(|word| self.lexicon.shelf(self.length).find(word)) {
            [Some(word), Some(goal)] if self.lexicon.is_english() => {
                State { length: self.length, word, goal }
            }
            _ => self.deal(3, &mut Rng::new(1)),
        }
    }

    /// Two familiar words that are two steps more than the difficulty apart, or as nearly as can be found.
    fn deal(&self, difficulty: u8, rng: &mut Rng) -> State {
        let (shelf, wanted) = (self.lexicon.shelf(self.length), usize::from(difficulty) + 2);
        let mut starts: Vec<u32> = shelf
            .familiar
            .iter()
            .copied()
            .filter(|&word| shelf.neighbours(word).next().is_some())
            .collect();
        rng.shuffle(&mut starts);
        let mut best =
            (0, State { length: self.length, word: 0, goal: shelf.words.len() as u32 - 1 });
        for word in starts.into_iter().take(50) {
            for (steps, mut ring) in
                rings(shelf, word).into_iter().enumerate().take(wanted + 1).skip(best.0 + 1)
            {
                rng.shuffle(&mut ring);
                let familiar = ring.iter().find(|goal| shelf.familiar.binary_search(goal).is_ok());
                if let Some(&goal) = familiar.or(ring.first().filter(|_| steps == 1)) {
                    best = (steps, State { word, goal, ..best.1 });
                }
            }
            if best.0 == wanted {
                break;
            }
        }
        best.1
    }

    fn is_goal(&self, state: &State) -> bool {
        state.word == state.goal
    }

    fn goals(&self, state: &State) -> Vec<State> {
        vec![State { word: state.goal, ..*state }]
    }

    fn actions(&self, state: &State, out: &mut Vec<u32>) {
        out.extend(self.shelf(state).neighbours(state.word));
    }

    fn apply(&self, state: &mut State, word: u32) -> u64 {
        state.word = word;
        1
    }

    fn heuristics(&self) -> &[Heuristic] {
        &[Heuristic {
            name: "letters",
            help: "the letters that differ from the goal's",
            admissible: true,
        }]
    }

    fn estimate(&self, _: usize, state: &State) -> u64 {
        let [word, goal] = [state.word, state.goal].map(|word| letters(self.spell(state, word)));
        word.zip(goal).filter(|(own, wanted)| own != wanted).count() as u64
    }

    fn is_small(&self, _: &State) -> bool {
        true
    }
}
