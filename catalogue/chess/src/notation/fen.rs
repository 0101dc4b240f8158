//! Forsyth-Edwards notation. Chess960's castling rights are written as X-FEN, and read as
//! Shredder-FEN too.

use kempelen_core::{Error, Result, quoted};

use crate::board::bits::{self, squares};
use crate::board::{Piece, Role, Setup, Side, Square};

pub fn write(setup: &Setup) -> String {
    let mut text = String::with_capacity(90);
    for rank in setup.pieces.chunks(8).rev() {
        for run in rank.chunk_by(|one, other| one.is_none() && other.is_none()) {
            text.push(run[0].map_or((b'0' + run.len() as u8).into(), Piece::letter));
        }
        text.push('/');
    }
    text.pop();
    let mut rights = String::new();
    for side in Side::BOTH {
        for wing in ['K', 'Q'] {
            for rook in squares(setup.castling & wing_of(setup, side, wing)) {
                let is_outermost = outermost_rook(setup, side, wing) == rook;
                let letter =
                    if is_outermost { wing } else { rook.file_letter().to_ascii_uppercase() };
                rights.push(if side == Side::White { letter } else { letter.to_ascii_lowercase() });
            }
        }
    }
    let (side, rights) =
        (["w", "b"][setup.side.index()], if rights.is_empty() { "-" } else { &rights });
    let passed = setup.passed.map_or("-".to_owned(), |square| square.to_string());
    format!("{text} {side} {rights} {passed} {} {}", setup.clock, setup.number)
}

/// The squares of the back rank on the king's wing `K` or the queen's wing `Q`.
fn wing_of(setup: &Setup, side: Side, wing: char) -> u64 {
    let king = squares(setup.set(side, Role::King)).next().map_or(4, Square::file);
    let left = Square::new(king, 0).seen_by(side).bit() - 1;
    bits::rank(side, 0) & if wing == 'Q' { left } else { !left }
}

/// The rook that `K` or `Q` means. With none there it is the corner, and the check says so.
fn outermost_rook(setup: &Setup, side: Side, wing: char) -> Square {
    let rooks = squares(setup.set(side, Role::Rook) & wing_of(setup, side, wing));
    let (found, corner) = if wing == 'Q' { (rooks.min(), 0) } else { (rooks.max(), 7) };
    found.unwrap_or(Square::new(corner, 0).seen_by(side))
}

fn fault(cause: String) -> Error {
    Error::input(format!("not a FEN: {cause}"))
}

fn placement(text: &str) -> Result<Setup> {
    let (mut setup, ranks) = (Setup::EMPTY, text.split('/').count());
    if ranks != 8 {
        return Err(fault(format!(
            "{} has {ranks} ranks between slashes, and not 8",
            quoted(text)
        )));
    }
    for (rank, row) in (0..8).rev().zip(text.split('/')) {
        let mut width = 0_usize;
        for letter in row.chars() {
            if let Some(run @ 1..) = letter.to_digit(10) {
                width += run as usize;
                continue;
            }
            let unknown = || {
                fault(format!("{} on rank {} is no piece", quoted(&letter.to_string()), rank + 1))
            };
            setup.pieces[8 * rank + width.min(7)] =
                Some(Piece::of_letter(letter).ok_or_else(unknown)?);
            width += 1;
        }
        if width != 8 {
            return Err(fault(format!(
                "rank {}, {}, has {width} squares, and not 8",
                rank + 1,
                quoted(row)
            )));
        }
    }
    Ok(setup)
}

/// Reads the fields that `text` begins with, and returns what follows them. Those after the side to
/// move may be left out.
pub fn read_start(text: &str) -> Result<(Setup, &str)> {
    let mut rest = text;
    let mut field = |suits: fn(char) -> bool| {
        let trimmed = rest.trim_start();
        let (word, after) = trimmed.split_at(
            trimmed.find(|it: char| it.is_whitespace() || it == ';').unwrap_or(trimmed.len()),
        );
        word.starts_with(suits).then(|| {
            rest = after;
            word
        })
    };
    let mut setup = placement(field(|_| true).unwrap_or_default())?;
    setup.side = match field(|_| true) {
        Some("w" | "W") => Side::White,
        Some("b" | "B") => Side::Black,
        Some(other) => {
            return Err(fault(format!("the side to move is w or b, not {}", quoted(other))));
        }
        None => return Err(fault("the side to move, w or b, is missing".into())),
    };
    for letter in
        field(|_| true).filter(|word| !["-", "–"].contains(word)).unwrap_or_default().chars()
    {
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        let rook = match letter.to_ascii_uppercase() {
            wing @ ('K' | 'Q') => outermost_rook(&setup, side, wing),
            file @ 'A'..='H' => Square::new(file as u8 - b'A', 0).seen_by(side),
            _ => {
                return Err(fault(format!("{} is no castling right", quoted(&letter.to_string()))));
            }
        };
        setup.castling |= rook.bit();
    }
    if let Some(word) = field(|_| true).filter(|word| !["-", "–"].contains(word)) {
        let unknown = || fault(format!("{} is no en passant square", quoted(word)));
        setup.passed = Some(Square::parse(word.as_bytes()).ok_or_else(unknown)?);
    }
    for (name, counter) in
        [("half-move clock", &mut setup.clock), ("move number", &mut setup.number)]
    {
        if let Some(word) = field(|first| !first.is_alphabetic()) {
            let wrong =
                |_| fault(format!("the {name} must be from 0 to 65535, not {}", quoted(word)));
            *counter = word.parse().map_err(wrong)?;
        }
    }
    setup.number = setup.number.max(1);
    Ok((setup, rest))
}

/// Reads a FEN and nothing else.
pub fn read(text: &str) -> Result<Setup> {
    match read_start(text)? {
        (setup, rest) if rest.trim().is_empty() => Ok(setup),
        (_, rest) => Err(fault(format!("{} is left over at its end", quoted(rest.trim())))),
    }
}
