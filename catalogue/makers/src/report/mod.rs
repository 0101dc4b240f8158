//! Official prose, from a grammar of phrases.

mod grammar;
mod pages;
mod writer;

use std::sync::Arc;

use grammar::Grammar;
use kempelen_core::ParamKind::{Choice, Document, Integer, Text};
use kempelen_core::{Error, Maker, Param, Result, Values};
use kempelen_session::{Build, Entry, files};

const ENGLISH: &str = include_str!("english.toml");
/// A sentence may name a party thousands of times, and its own limit does not count their letters.
const LONGEST_PARTY: usize = 200;

pub fn entry() -> Entry {
    Entry {
        name: "report",
        family: crate::FAMILY,
        summary: "Pages of official prose, or a love letter, from a grammar that you can rewrite",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("grammar", Choice(&["english", "hungarian", "love-letter"]), "one of ours")
                .or("english"),
            Param::new("pages", Integer(1, 100_000), "each has three paragraphs").or(1),
            Param::new("to", Text, "the addressee"),
            Param::new("from", Text, "who signs it"),
            Param::new("file", Document(ENGLISH), "a grammar of your own, in TOML"),
        ],
        build: Build::Maker(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Maker>> {
    let grammar = match files::document(values, "file", Grammar::read)? {
        Some(grammar) => grammar,
        None => Grammar::read(match &values.get::<String>("grammar")[..] {
            "hungarian" => include_str!("hungarian.toml"),
            "love-letter" => include_str!("love-letter.toml"),
            _ => ENGLISH,
        })?,
    };
    let party = |name: &str, usual: &String| {
        let text: String = values.optional(name).unwrap_or_else(|| usual.clone());
        if text.chars().count() > LONGEST_PARTY {
            return Err(Error::input(format!("{name} may have at most {LONGEST_PARTY} letters")));
        }
        Ok(text)
    };
    let parties = [party("to", &grammar.to)?, party("from", &grammar.from)?];
    Ok(Box::new(writer::Order { grammar: Arc::new(grammar), pages: values.get("pages"), parties }))
}
