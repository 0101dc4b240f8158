//! Pages of text.

use serde::Serialize;

use super::Ink;

/// What a page is set in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Typeface {
    /// A book's letters, with room between the lines.
    Book,
    /// Letters of one width, with room between the lines.
    Typewriter,
    /// The same with no such room, for pictures: a letter is 0.6 as wide as it is high.
    LinePrinter,
}

/// The part that a line plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// It begins at the left.
    #[default]
    Body,
    /// It is in the middle, and stands out.
    Heading,
    /// It is in the middle, and small.
    Aside,
    /// It is struck over the line before it. A terminal shows the last letter in each place.
    Overprint,
}

/// One line of a page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Line {
    /// The part that it plays.
    pub role: Role,
    /// Its pieces of text, each with its colour if that is not the page's own.
    pub runs: Vec<(String, Option<Ink>)>,
}

impl Line {
    /// A line in one colour.
    pub fn new(role: Role, text: impl Into<String>) -> Self {
        Self { role, runs: vec![(text.into(), None)] }
    }

    /// Its pieces together.
    pub fn text(&self) -> String {
        self.runs.iter().map(|(text, _)| text.as_str()).collect()
    }
}

/// Lines of text on paper. They are not wrapped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Page {
    /// What it is set in.
    pub typeface: Typeface,
    /// The letters in a line and the lines for which it has room. It grows to hold more.
    pub room: (usize, usize),
    /// The lines.
    pub lines: Vec<Line>,
}
