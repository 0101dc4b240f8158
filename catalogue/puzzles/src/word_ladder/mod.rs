//! From one word to another, a letter at a time.

mod lexicon;
mod present;
mod rules;

use kempelen_common::{own_words, word_params};
use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{Build, Entry, Position, PuzzleKit};
use lexicon::Lexicon;
use rules::Ladder;

pub fn entry() -> Entry {
    let help = "the length of the words that are dealt; by default 4";
    let letters = Param::new("letters", ParamKind::Integer(1, lexicon::MOST_LETTERS as i64), help);
    Entry {
        name: "word-ladder",
        family: "puzzles",
        summary: "Turn one word into another, a letter at a time",
        rules: include_str!("rules.md"),
        params: [letters].into_iter().chain(word_params()).collect(),
        build: Build::Puzzle(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let lexicon = own_words(values)?.map_or_else(Lexicon::english, |own| Lexicon::new(Some(own)));
    Ok(PuzzleKit::new(Ladder::new(lexicon, values.optional("letters"))?).with_editor().start())
}
