//! A file as games, and a game as tags, words and comments.

use kempelen_core::{Error, Result};
use kempelen_session::files::TextStream;

/// The most text in one game.
const MOST_BYTES: usize = 1 << 20;

pub enum Item {
    Tag(String, String),
    /// A word of a section. A quoted one keeps its quotes.
    Word(String),
    Comment(String),
}

/// Each with its line.
pub type Items = Vec<(usize, Item)>;

/// The next game's lines, with the number of the first. An empty line ends a game, unless it is inside a comment.
pub fn next_game(text: &mut TextStream) -> Result<Option<(usize, String)>> {
    let (mut game, mut first, mut is_comment) = (String::new(), 0, false);
    loop {
        let mut line = String::new();
        while !line.ends_with('\n')
            && game.len() + line.len() <= MOST_BYTES
            && text.read_piece(&mut line)?
        {}
        if game.len() + line.len() > MOST_BYTES {
            return Err(Error::input(format!(
                "line {}: a game may have at most {} MB",
                text.line(),
                MOST_BYTES >> 20
            )));
        } else if line.is_empty() || line.trim().is_empty() && !is_comment && !game.is_empty() {
            return Ok((!game.is_empty()).then_some((first, game)));
        } else if !is_comment && (line.starts_with('%') || line.trim().is_empty()) {
            game.extend((!game.is_empty()).then_some('\n'));
            continue;
        }
        first = if game.is_empty() { text.line() } else { first };
        let (mut is_string, mut letters) = (false, line.chars());
        while let Some(letter) = letters.next() {
            match letter {
                _ if is_comment => is_comment = letter != '}',
                '\\' if is_string => drop(letters.next()),
                '"' => is_string = !is_string,
                ';' if !is_string => break,
                '{' if !is_string => is_comment = true,
                _ => {}
            }
        }
        game += &line;
    }
}

/// A string that begins with its quote, and the text after it. A backslash is plain unless a quote or another follows.
fn string(text: &str) -> Option<(String, &str)> {
    let (mut value, mut letters) = (String::new(), text.strip_prefix('"')?.chars());
    loop {
        match letters.next().filter(|letter| *letter != '\n')? {
            '"' => return Some((value, letters.as_str())),
            '\\' if letters.as_str().starts_with(['"', '\\']) => value.push(letters.next()?),
            letter => value.push(letter),
        }
    }
}

fn tag(text: &str) -> Option<(Item, &str)> {
    let (name, rest) = text[1..]
        .trim_start()
        .split_at(text[1..].trim_start().find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let (value, rest) = string(rest.trim_start())?;
    Some((Item::Tag(name.into(), value), rest.trim_start().strip_prefix(']')?))
        .filter(|_| !name.is_empty())
}

pub fn items(mut line: usize, game: &str) -> Result<Items> {
    let (mut items, mut rest) = (Vec::new(), game);
    while let Some(first) = rest.chars().next() {
        let fault = |cause: &str| Error::input(format!("line {line}: {cause}"));
        let (item, after) = match first {
            _ if first.is_whitespace() => (None, &rest[first.len_utf8()..]),
            '[' => tag(rest)
                .map(|(tag, after)| (Some(tag), after))
                .ok_or_else(|| fault("a tag must be like [Board \"1\"]"))?,
            '{' => rest[1..]
                .split_once('}')
                .map(|(text, after)| (Some(Item::Comment(text.trim().into())), after))
                .ok_or_else(|| fault("a comment is not closed"))?,
            ';' => {
                let (text, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
                (Some(Item::Comment(text[1..].trim().into())), after)
            }
            _ => {
                let end = match first {
                    '"' => {
                        rest.len()
                            - string(rest)
                                .ok_or_else(|| fault("a quotation mark is not closed"))?
                                .1
                                .len()
                    }
                    _ => rest
                        .find(|c: char| c.is_whitespace() || "[{;".contains(c))
                        .unwrap_or(rest.len()),
                };
                (Some(Item::Word(rest[..end].into())), &rest[end..])
            }
        };
        items.extend(item.map(|item| (line, item)));
        line += rest[..rest.len() - after.len()].matches('\n').count();
        rest = after;
    }
    Ok(items)
}
