//! Portable Bridge Notation, version 2.1.
//!
//! In a transcript, the deal and any contract without an auction are the first position, and the calls and cards are
//! the actions. A table such as `OptimumResultTable` is a property with its rows, a `Note` is one with its text, and a
//! reference to a note is the property `=`.

mod lexer;
mod reader;
mod writer;

use kempelen_core::Result;
use kempelen_session::{Format, Likeness, Session, Table, Transcript};

use super::deal::Board;

const NOTE: &str = "Note";
const REFERENCE: &str = "=";

pub const PBN: Format = Format {
    name: "pbn",
    entry: super::NAME,
    resembles,
    read: reader::read,
    write: writer::write,
    describe,
};

fn resembles(text: &str) -> Likeness {
    let is_ours = |line: &str| {
        let line = line.trim_start().to_lowercase();
        line.starts_with("% pbn")
            || line.starts_with('[')
                && ["[deal ", "[deal\"", "[dealer ", "[vulnerable "]
                    .iter()
                    .any(|tag| line.contains(tag))
    };
    if text.lines().any(is_ours) { Likeness::Certain } else { Likeness::Unlike }
}

fn describe(_: &Session, seats: &[String], transcript: &mut Transcript) {
    let named = super::calls::SEATS.iter().zip(seats).filter(|(_, name)| *name != Table::HUMAN);
    transcript.tags.extend(named.map(|(seat, name)| (seat.to_string(), name.clone())));
}

/// A new deal with its number.
pub fn of_board(board: Board, number: u64) -> Result<String> {
    let mut transcript = Transcript::default();
    (transcript.from, transcript.tags) =
        (Some(board.text()), vec![("Board".into(), number.to_string())]);
    writer::write(&transcript)
}
