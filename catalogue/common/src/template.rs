//! Texts with `{names}` in them.

use kempelen_core::{Error, Result};

/// A part of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// Text that stands as it is.
    Text(&'a str),
    /// What stood in braces.
    Name(&'a str),
}

/// The parts of `text`, in order.
pub fn pieces(text: &str) -> Result<Vec<Piece<'_>>> {
    let mut parts = text.split('{');
    let mut pieces = vec![Piece::Text(parts.next().unwrap_or_default())];
    for part in parts {
        let (name, after) =
            part.split_once('}').ok_or_else(|| Error::input("a `{` is not closed"))?;
        pieces.extend([Piece::Name(name), Piece::Text(after)]);
    }
    pieces.retain(|piece| *piece != Piece::Text(""));
    Ok(pieces)
}
