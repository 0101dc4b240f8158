//! The ladder as text, as a scene, and in the editor.

use kempelen_common::{letters, plain};
use kempelen_core::scene::{Part, Pick, Scene, Spot, View, Word, Words};
use kempelen_core::{Brush, Draw, Edit, Error, Notation, Result, quoted};

use super::lexicon::MOST_LETTERS;
use super::rules::{Ladder, State};

impl Ladder {
    /// A word's length, and its place on that shelf.
    fn look_up(&self, typed: &str) -> Result<(usize, u32)> {
        let word = plain(typed);
        let length = letters(&word).count();
        let found =
            (length <= MOST_LETTERS).then(|| self.lexicon.shelf(length).find(&word)).flatten();
        Ok((
            length,
            found.ok_or_else(|| {
                Error::input(format!("{} is not in the word list", quoted(typed)))
            })?,
        ))
    }
}

impl Notation<State, u32> for Ladder {
    fn seat_names(&self) -> Vec<String> {
        vec!["Solver".to_owned()]
    }

    fn position_text(&self, state: &State) -> String {
        format!("{} {}", self.spell(state, state.word), self.spell(state, state.goal))
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let words = text
            .split(|c: char| c.is_whitespace() || ",;+".contains(c))
            .filter(|word| !word.is_empty());
        let [first, last] = words.collect::<Vec<_>>()[..] else {
            return Err(Error::input(format!(
                "{} is not two words, such as `head tail`",
                quoted(text)
            )));
        };
        match (self.look_up(first)?, self.look_up(last)?) {
            ((length, word), (other, goal)) if length == other => Ok(State { length, word, goal }),
            ((length, _), (other, _)) => Err(Error::input(format!(
                "{} has {length} letters, and {} has {other}",
                quoted(first),
                quoted(last)
            ))),
        }
    }

    fn action_text(&self, state: &State, word: u32) -> String {
        self.spell(state, word).to_owned()
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<u32> {
        let (length, word) = self.look_up(text)?;
        let is_next = length == state.length
            && self.shelf(state).neighbours(state.word).any(|next| next == word);
        is_next.then_some(word).ok_or_else(|| {
            Error::input(format!(
                "{} does not differ from {} in just one letter",
                quoted(text),
                quoted(self.spell(state, state.word))
            ))
        })
    }

    fn reason(&self, state: &State) -> String {
        format!("the ladder reaches {}", self.spell(state, state.goal))
    }
}

impl Draw<State, u32> for Ladder {
    fn scene(&self, state: &State, _: &View) -> Scene {
        let tiles = |word: u32, spot: Option<Spot>| {
            let pairs =
                letters(self.spell(state, word)).zip(letters(self.spell(state, state.goal)));
            Word {
                spot,
                letters: pairs.map(|(own, wanted)| (own.to_owned(), own == wanted)).collect(),
            }
        };
        let row =
            |label: &str, large, words| Part::Words(Words { label: label.into(), words, large });
        let next = self.shelf(state).neighbours(state.word).filter(|_| state.word != state.goal);
        let parts = vec![
            row("the goal", true, vec![tiles(state.goal, None)]),
            row("your word", true, vec![tiles(state.word, Some(Spot(state.word)))]),
            row("one letter away", false, next.map(|word| tiles(word, Some(Spot(word)))).collect()),
        ];
        Scene::new(parts, Vec::new())
    }

    fn picks(&self, _: &State, word: u32) -> Vec<Pick> {
        vec![Pick::Spot(Spot(word))]
    }
}

/// Other words are typed, as the position's text.
impl Edit<State> for Ladder {
    fn brushes(&self) -> Vec<Brush> {
        vec![Brush::for_all("swap the words", 's')]
    }

    fn edit(&self, draft: &mut State, _: usize, _: Option<Spot>) {
        std::mem::swap(&mut draft.word, &mut draft.goal);
    }
}
