//! Extended position descriptions, as loosely as test suites write them.

use kempelen_core::{Error, Exercise, Result, quoted};

use super::{fen, san};
use crate::board::{Board, Move};

/// A position with its operations.
pub struct Epd {
    pub board: Board,
    /// Each is its opcode and then its operands.
    operations: Vec<Vec<String>>,
}

fn operations(text: &str) -> Vec<Vec<String>> {
    let mut operations = vec![Vec::new()];
    for (index, part) in text.split('"').enumerate() {
        if index % 2 == 1 {
            operations.last_mut().into_iter().for_each(|words| words.push(part.to_owned()));
            continue;
        }
        for (index, piece) in part.split(';').enumerate() {
            operations.extend((index > 0).then(Vec::new));
            let words = piece
                .split(|it: char| it.is_whitespace() || it == ',')
                .filter(|word| !word.is_empty())
                .map(str::to_owned);
            operations.last_mut().expect("there is always one").extend(words);
        }
    }
    operations.retain(|words| !words.is_empty());
    operations
}

impl Epd {
    /// Reads a FEN or an EPD line.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut setup, rest) = fen::read_start(text)?;
        let operations = operations(rest);
        // Without a semicolon, only a usual opcode tells an operation from a slip in a FEN.
        if !rest.contains(';')
            && operations.iter().any(|words| !["bm", "am", "id"].contains(&&*words[0]))
        {
            fen::read(text)?;
        }
        for words in &operations {
            let counter = match words[0].as_str() {
                "hmvc" => &mut setup.clock,
                "fmvn" => &mut setup.number,
                _ => continue,
            };
            let number = words.get(1).and_then(|word| word.parse().ok());
            *counter =
                number.ok_or_else(|| Error::input(format!("{} needs a number", words[0])))?;
        }
        Ok(Self { board: setup.check()?, operations })
    }

    pub fn operands(&self, opcode: &str) -> &[String] {
        let found = self.operations.iter().find(|words| words[0].eq_ignore_ascii_case(opcode));
        found.map_or(&[], |words| &words[1..])
    }

    /// What its `bm` and `am` ask for, with moves as `write` gives them.
    pub fn exercise(&self, write: impl Fn(Move) -> String) -> Result<Option<Exercise>> {
        let moves = |opcode: &str| -> Result<Vec<String>> {
            let words =
                self.operands(opcode).iter().filter(|word| word.contains(char::is_alphanumeric));
            let read = |word: &String| {
                san::read(&self.board, word)
                    .map_err(|error| error.at(format!("{opcode} {}", quoted(word))))
            };
            words.map(|word| read(word).map(&write)).collect()
        };
        let mut exercise = Exercise::default();
        exercise.id = Some(self.operands("id").join(" ")).filter(|id| !id.is_empty());
        (exercise.best, exercise.avoid) = (moves("bm")?, moves("am")?);
        Ok((exercise.best.len() + exercise.avoid.len() > 0).then_some(exercise))
    }
}
