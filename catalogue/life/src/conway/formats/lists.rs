//! The formats that spell out every cell: plaintext, and Al Hensel's Life 1.05 and 1.06.

use kempelen_core::{Error, Result, quoted};

use super::{Contents, Lines, after, at_line, place};
use crate::conway::field::ROW_OF_ORIGIN;
use crate::conway::tree::Canvas;

pub fn is_cell(sign: char) -> bool {
    matches!(sign, '.' | '*' | 'O' | 'o')
}

/// Takes note of a line that begins with `#`, if it gives the rule.
fn heading(contents: &mut Contents, number: usize, line: &str) {
    if let Some(rule) = after(line, "#r ").or(after(line, "#r\t")) {
        contents.rule = Some((number, rule.to_owned()));
    }
}

/// Life 1.06: a column and a row on each line.
pub fn coordinates(lines: &mut Lines<'_>) -> Result<Contents> {
    let (mut contents, mut canvas) = (Contents::default(), Canvas::default());
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        if line.starts_with('#') {
            heading(&mut contents, number, line);
        } else {
            place(line).and_then(|place| canvas.add(place, 1)).map_err(at_line(number))?;
        }
    }
    Ok(Contents { pattern: canvas.finish(), is_placed: true, ..contents })
}

/// Rows of signs: plaintext with its `!` comments, or Life 1.05 with a `#P` before each block.
///
/// Plaintext leaves an empty row blank. Life 1.05 gives it a dot, so there a blank line is nothing.
pub fn blocks(lines: &mut Lines<'_>) -> Result<Contents> {
    let (mut contents, mut canvas) = (Contents::default(), Canvas::default());
    let ((mut left, mut y), mut is_hensel, mut has_begun) = ((0, -ROW_OF_ORIGIN), false, false);
    for (number, line) in lines {
        let corner = after(line, "#p").filter(|rest| !rest.starts_with(char::is_alphabetic));
        if let Some(corner) = corner {
            (left, y) =
                place(if corner.is_empty() { "0 0" } else { corner }).map_err(at_line(number))?;
            (contents.is_placed, is_hensel) = (true, true);
        } else if line.starts_with(['#', '!']) {
            heading(&mut contents, number, line);
            is_hensel |= after(line, "#life").is_some();
        } else if !line.is_empty() || has_begun && !is_hensel {
            for (x, sign) in (0..).zip(line.chars()).filter(|&(_, sign)| sign != '.') {
                if !is_cell(sign) {
                    let (column, sign) = (x + 1, quoted(&sign.to_string()));
                    let fault =
                        format!("{sign} is not a cell, which is `.`, or `O` or `*` if alive");
                    return Err(Error::input(format!("line {number}, column {column}: {fault}")));
                }
                canvas.add((left + x, y), 1).map_err(at_line(number))?;
            }
            (y, has_begun) = (y + 1, true);
        }
    }
    if !has_begun && !is_hensel {
        return Err(Error::input("there is no pattern in it, only comments"));
    }
    Ok(Contents { pattern: canvas.finish(), ..contents })
}
