//! Reading and writing what is alike in many notations.

use kempelen_common::number_in;
use kempelen_core::{Error, Game, Notation, Player, Result, brief, quoted};

pub fn names(seats: &[&str]) -> Vec<String> {
    seats.iter().map(|&name| name.to_owned()).collect()
}

/// Says why `text` cannot be played, and what can.
pub fn illegal<G>(game: &G, state: &G::State, text: &str, cause: &str) -> Error
where
    G: Game + Notation<<G as Game>::State, <G as Game>::Action>,
{
    let legal: Vec<_> =
        game.legal(state).into_iter().map(|action| game.action_text(state, action)).collect();
    Error::input(format!(
        "{} is not legal: {cause}; choose from {}",
        quoted(text),
        brief(&legal, 12)
    ))
}

/// The legal action that is written so, whatever its case and its dashes.
pub fn find<G>(game: &G, state: &G::State, text: &str) -> Option<G::Action>
where
    G: Game + Notation<<G as Game>::State, <G as Game>::Action>,
{
    let plain = |text: &str| text.to_lowercase().replace(['-', '–'], "");
    let (wanted, is_dangling) = (plain(text), text.starts_with('-') || text.ends_with('-'));
    let mut legal = game.legal(state).into_iter();
    legal.find(|&action| !is_dangling && plain(&game.action_text(state, action)) == wanted)
}

/// Adds an example to the fault in a position.
pub fn like<G>(game: &G) -> impl Fn(Error) -> Error
where
    G: Game + Notation<<G as Game>::State, <G as Game>::Action>,
{
    |error| {
        Error::input(format!(
            "{error}; a position looks like {}",
            game.position_text(&game.start())
        ))
    }
}

/// The `N` words of a position.
pub fn words<'a, const N: usize>(text: &'a str, meaning: &str) -> Result<[&'a str; N]> {
    let words: Vec<_> = text.split_whitespace().collect();
    words.try_into().map_err(|_| Error::input(format!("it needs {meaning}, with spaces between")))
}

pub fn mover(word: &str, seats: usize) -> Result<Player> {
    number_in("the mover", word, 0..=seats as u8 - 1).map(Player)
}

/// Rows with `/` between them. `sign` gives the character of a column and a row, from the top left.
pub fn write_rows((columns, rows): (usize, usize), sign: impl Fn(usize, usize) -> char) -> String {
    let row = |row| (0..columns).map(|column| sign(column, row)).collect::<String>();
    (0..rows).map(row).collect::<Vec<_>>().join("/")
}

/// Each cell that is not a dot: its column, its row from the top, and its place among `signs`.
pub fn read_rows(
    text: &str,
    (columns, rows): (usize, usize),
    signs: &str,
) -> Result<Vec<(usize, usize, usize)>> {
    let (lines, mut found): (Vec<_>, _) = (text.split('/').collect(), Vec::new());
    if lines.len() != rows {
        return Err(Error::input(format!("the board has {rows} rows, not {}", lines.len())));
    }
    for (row, line) in lines.into_iter().enumerate() {
        let fault = || {
            Error::input(format!(
                "row {} is {}, and needs {columns} of `.{signs}`",
                row + 1,
                quoted(line)
            ))
        };
        if line.chars().count() != columns {
            return Err(fault());
        }
        for (column, sign) in line.chars().enumerate().filter(|&(_, sign)| sign != '.') {
            found.push((column, row, signs.find(sign.to_ascii_lowercase()).ok_or_else(fault)?));
        }
    }
    Ok(found)
}

pub fn file(column: usize) -> char {
    char::from(b'a' + column as u8)
}

/// A square such as `c4`, with `a1` for column and rank 0.
pub fn square(column: usize, rank: usize) -> String {
    format!("{}{}", file(column), rank + 1)
}

/// The labels of such a board's columns, and of its rows from the top.
pub fn axes(columns: usize, rows: usize) -> (Vec<String>, Vec<String>) {
    (
        (0..columns).map(|column| file(column).into()).collect(),
        (1..=rows).rev().map(|rank| rank.to_string()).collect(),
    )
}
