//! The export format.

use kempelen_core::{Error, Player, Result, quoted};

use super::Dialect;
use super::walk::Walk;
use crate::{Token, Transcript};

const WIDTH: usize = 79;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// Text that breaks its lines between words.
#[derive(Default)]
struct Page {
    text: String,
    line_start: usize,
    /// Whether the next word follows an opening bracket.
    joins: bool,
}

impl Page {
    fn put(&mut self, word: &str) {
        let used = self.text.len() - self.line_start;
        if used > 0 && used + 1 + word.find('\n').unwrap_or(word.len()) > WIDTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if used > 0 && !self.joins && word != ")" {
            self.text.push(' ');
        }
        self.joins = word == "(";
        self.line_start = word.rfind('\n').map_or(self.line_start, |end| self.text.len() + end + 1);
        // Near its start, a NUL would make the text pass for UTF-16.
        self.text.extend(word.chars().map(|sign| if sign == '\0' { ' ' } else { sign }));
    }

    /// A comment is never broken, so that it reads back the same.
    fn comment(&mut self, text: &str) {
        if text.contains('}') {
            text.lines().for_each(|line| self.put(&format!("; {line}\n")));
        } else {
            self.put(&format!("{{{text}}}"));
        }
    }

    fn tag(&mut self, name: &str, value: &str) -> Result<()> {
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_+#=:-".contains(c)) {
            return Err(Error::input(format!("{} cannot name a tag", quoted(name))));
        }
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
        self.put(&format!("[{name} \"{value}\"]\n"));
        Ok(())
    }
}

/// Writes a game in export format, checking every action. Its tags keep their order, and none is invented.
pub fn write<D: Dialect>(transcript: &Transcript) -> Result<String> {
    let (first, added) = D::write_tags(transcript)?;
    let (mut page, mut walk) = (Page::default(), Walk::new(first));
    transcript.tags.iter().try_for_each(|(name, value)| page.tag(name, value))?;
    added.iter().try_for_each(|(name, value)| page.tag(name, value))?;
    if !page.text.is_empty() {
        page.put("\n");
    }

    // The second player's move has its number only where something has come between it and the first's.
    let mut is_numbered = true;
    for token in &transcript.text {
        match token {
            Token::Action(text) => {
                let ((number, mover), label) = (walk.now().turn(), walk.play(text, true)?);
                page.put(&match mover {
                    Player(0) => format!("{number}. {label}"),
                    _ if is_numbered => format!("{number}... {label}"),
                    _ => label,
                });
            }
            Token::Comment(text) => page.comment(text),
            Token::Mark(mark) => page.put(&format!("${mark}")),
            Token::Node | Token::Setup(_) | Token::Property(..) => {
                return Err(kempelen_core::Error::input(
                    "its format has no nodes, set-ups or properties",
                ));
            }
            Token::Open => walk.open().map(|()| page.put("("))?,
            Token::Close => walk.close().map(|()| page.put(")"))?,
        }
        is_numbered =
            !matches!(token, Token::Action(_)) && (is_numbered || !matches!(token, Token::Mark(_)));
    }
    walk.finish()?;
    let mut results = transcript.result.as_deref().into_iter().chain(transcript.tag("Result"));
    let is_result = |result: &&str| RESULTS.contains(result) || D::RESULTS.contains(result);
    page.put(results.find(is_result).unwrap_or("*"));
    Ok(page.text + "\n\n")
}
