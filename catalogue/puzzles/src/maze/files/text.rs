//! Mazes as characters, with a row on each line or with slashes between the rows.

use kempelen_core::{Error, Result, quoted};

use super::Draft;
use crate::compass::{self, Place};
use crate::maze::map::{FLOOR, WALL};
use crate::maze::rules::State;

const DIAGONAL: &str = "diagonal";
const START: &str = "start=";

/// The mouse is an `S`, unless that would hide what it stands on.
pub fn write(State { map, cheeses, mouse }: &State, between_rows: char) -> String {
    let mut text = Vec::with_capacity(map.ground.len());
    for row in map.rows() {
        text.extend(
            row.iter().map(|&cell| b"#.23456789"[usize::from(cell)]).chain([between_rows as u8]),
        );
    }
    let offset = |cell| map.index(cell) + map.place(cell).1;
    cheeses.iter().for_each(|&cheese| text[offset(cheese)] = b'C');
    let is_shown = text[offset(*mouse)] == b'.';
    if is_shown {
        text[offset(*mouse)] = b'S';
    }
    text.pop();
    let notes = [
        (!is_shown).then(|| START.to_owned() + &compass::name(map.place(*mouse))),
        map.diagonal.then(|| DIAGONAL.into()),
    ];
    let gap = if between_rows == '\n' { '\n' } else { ' ' };
    notes
        .into_iter()
        .flatten()
        .fold(text.into_iter().map(char::from).collect(), |text: String, note| {
            format!("{text}{gap}{note}")
        })
}

/// Takes the words that may follow the rows off `text`.
fn take_notes<'a>(mut text: &'a str, draft: &mut Draft) -> Result<&'a str> {
    while let Some((rest, word)) = text.trim_end().rsplit_once(char::is_whitespace) {
        match word.to_lowercase().strip_prefix(START) {
            Some(place) => {
                let fault =
                    || Error::input(format!("{} is not a start such as {START}3,0", quoted(word)));
                draft.mouse = Some(compass::read_place(place).ok_or_else(fault)?);
            }
            None if word.eq_ignore_ascii_case(DIAGONAL) => draft.diagonal = true,
            None => break,
        }
        text = rest;
    }
    Ok(text)
}

/// Whether walls are drawn with this as lines, and not as blocks.
fn is_line(sign: char) -> bool {
    matches!(sign, '+' | '-' | '|' | '─'..='╿')
}

pub fn read(text: &str) -> Result<Draft> {
    let mut draft = Draft::default();
    let text = take_notes(text, &mut draft)?;
    let (is_on_one_line, is_drawn) = (!text.trim().contains('\n'), text.contains(is_line));
    let (noun, rows) =
        if is_on_one_line { ("row", text.trim().split('/')) } else { ("line", text.split('\n')) };
    // Signs with a gap between each two, as a spreadsheet saves them, are read without the gaps.
    let is_gap = |sign: char| " \t,;\"".contains(sign);
    let is_spaced = |row: &str| {
        row.trim().chars().enumerate().all(|(index, sign)| is_gap(sign) == (index % 2 == 1))
    };
    let has_gaps = !is_drawn && (text.contains([',', ';']) || rows.clone().all(is_spaced));
    // Spaces at the end of a row are floor only in a maze that has no other sign for it.
    let is_padded = text.contains(['.', '1']);
    let is_blank = |row: &str| row.trim().chars().all(|sign| has_gaps && is_gap(sign));
    // Nor does a drawing in lines reach further than its longest line does.
    let reach =
        is_drawn.then(|| rows.clone().map(|row| row.trim_end().chars().count()).max()).flatten();
    for (number, row) in (1..).zip(rows).filter(|(_, row)| !is_blank(row)) {
        let (before, y) = (draft.cells.len(), draft.size().1);
        let row = if is_padded { row.trim() } else { row };
        let signs = row.chars().take(reach.unwrap_or(usize::MAX));
        for (x, sign) in signs.filter(|&sign| !has_gaps || !is_gap(sign)).enumerate() {
            let cell = read_sign(sign, (x, y), &mut draft);
            draft.cells.push(
                cell.map_err(|error| error.at(format!("{noun} {number}, column {}", x + 1)))?,
            );
        }
        let length = draft.cells.len() - before;
        draft.width = if y == 0 { length } else { draft.width };
        if length != draft.width {
            return Err(Error::input(format!(
                "{noun} {number} has {length} cells, and the first row has {}",
                draft.width
            )));
        }
    }
    Ok(if is_drawn { draft.use_doors() } else { draft })
}

fn read_sign(sign: char, place: Place, draft: &mut Draft) -> Result<u8> {
    match sign.to_ascii_uppercase() {
        // A labyrinth's solution is marked with stars.
        '.' | ' ' | '1' | '*' => {}
        '#' | '@' | 'X' | '█' | '2' => return Ok(WALL),
        _ if is_line(sign) => return Ok(WALL),
        '4'..='9' => return Ok(sign as u8 - b'0'),
        'C' | 'G' | 'E' | '3' => draft.cheeses.push(place),
        'S' | 'M' if draft.mouse.replace(place).is_some() => {
            return Err(Error::input("there is a second start"));
        }
        'S' | 'M' => {}
        _ => {
            return Err(Error::input(format!(
                "{} is not part of a maze; use . or 1 for floor, # or 2 for a wall, C or 3 for cheese, S for the start, and 4 to 9 for rough ground",
                quoted(&sign.to_string())
            )));
        }
    }
    Ok(FLOOR)
}
