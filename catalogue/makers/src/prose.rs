//! Words as people wrote them, and as they are set on a page.

use std::ops::Range;

use kempelen_core::scene::{Ink, Line, Role};

/// `text` on one line, with single spaces.
pub fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Makes the first letter of `text` from the byte `from` on a capital, unless a digit comes first.
pub fn capitalise(text: &mut String, from: usize) {
    if let Some((at, letter)) = text[from..].char_indices().find(|(_, c)| c.is_alphanumeric()) {
        let place = from + at..from + at + letter.len_utf8();
        text.replace_range(place, &letter.to_uppercase().to_string());
    }
}

/// Where the lines of `text` lie, if it is broken between words to at most `width` letters.
pub fn wrap(text: &str, width: usize) -> Vec<Range<usize>> {
    let mut end = 0;
    let place = |line: std::borrow::Cow<'_, str>| {
        let start = end + text[end..].find(&*line).unwrap_or(0);
        end = start + line.len();
        start..end
    };
    textwrap::wrap(text, width).into_iter().map(place).collect()
}

/// The `part` of `text` as a line, in which the `marks` have their colours. They are in order.
pub fn coloured(text: &str, part: Range<usize>, marks: &[(Range<usize>, Ink)]) -> Line {
    let (mut runs, mut at) = (Vec::new(), part.start);
    for (mark, ink) in marks {
        let (start, end) = (mark.start.max(at), mark.end.min(part.end));
        if start < end {
            runs.extend([(text[at..start].into(), None), (text[start..end].into(), Some(*ink))]);
            at = end;
        }
    }
    runs.push((text[at..part.end].into(), None));
    Line { role: Role::Body, runs }
}

/// The names of some classes, each in its colour.
pub fn legend<'a>(classes: impl Iterator<Item = (&'a str, Ink)>) -> Line {
    let runs = classes.map(|(name, ink)| (format!(" {name} "), Some(ink))).collect();
    Line { role: Role::Aside, runs }
}
