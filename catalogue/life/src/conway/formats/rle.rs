//! Dave Buckingham's run-length encoding, with Golly's `#CXRLE` line.

use std::fmt::Write;
use std::hint::select_unpredictable;

use kempelen_core::{Error, Result, quoted};

use super::{Contents, Lines, after, at_line, generation, place};
use crate::conway::engine::Universe;
use crate::conway::field::ROW_OF_ORIGIN;
use crate::conway::rule::Rule;
use crate::conway::tree::{Canvas, Place};

/// Of dead cells or of rows, and of live cells.
const LONGEST_GAP: u64 = i32::MAX as u64;
const LONGEST_RUN: u64 = 1 << 24;
const LINE: usize = 70;

/// Reads `x = 3, y = 3, rule = B3/S23`. The size is only a claim, and nothing is set aside for it.
fn header(line: &str) -> Result<(Place, Option<&str>)> {
    let lower = line.to_ascii_lowercase();
    let (sizes, rule) = line.split_at(lower.find("rule").unwrap_or(line.len()));
    let sizes = sizes.to_ascii_lowercase().replace(char::is_whitespace, "");
    let number = |text: &str| {
        let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| text.parse().unwrap_or(u64::MAX).into())
    };
    let read = || {
        let (width, height) = sizes.strip_prefix("x=")?.split_once("y=")?;
        let size = (number(width.trim_end_matches(','))?, number(height.trim_end_matches(','))?);
        let rule = if rule.is_empty() { None } else { Some(after(after(rule, "rule")?, "=")?) };
        Some((size, rule))
    };
    read().ok_or_else(|| {
        Error::input(format!("{} is not a header like `x = 3, y = 3, rule = B3/S23`", quoted(line)))
    })
}

/// What a letter of the data means.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Dead,
    Alive,
    Digit,
    RowEnd,
    End,
    Space,
    Wrong,
}

fn signs(is_history: bool) -> [Sign; 256] {
    std::array::from_fn(|byte| match (byte as u8).to_ascii_lowercase() {
        b'b' | b'.' => Sign::Dead,
        b'o' | b'a' | b'*' | b'x' | b'y' | b'z' => Sign::Alive,
        b'd' if is_history => Sign::Dead,
        b'c' | b'e' if is_history => Sign::Alive,
        b'0'..=b'9' => Sign::Digit,
        b'$' => Sign::RowEnd,
        b'!' => Sign::End,
        b' ' | b'\t' => Sign::Space,
        _ => Sign::Wrong,
    })
}

/// Draws runs of cells, a word at a time.
#[derive(Default)]
struct Pen {
    canvas: Canvas,
    corner: Place,
    /// Where `bits` begin, from the corner, and how many of them have been read.
    column: u64,
    row: u64,
    bits: u64,
    filled: u64,
    /// The count that has been read for the next sign, or 0.
    count: u64,
}

impl Pen {
    fn flush(&mut self) -> Result<()> {
        let place = (self.corner.0 + i128::from(self.column), self.corner.1 + i128::from(self.row));
        self.column += std::mem::take(&mut self.filled);
        self.canvas.add(place, std::mem::take(&mut self.bits))
    }

    fn run(&mut self, length: u64, alive: bool) -> Result<()> {
        if self.filled + length >= 64 {
            return self.long_run(length, alive);
        }
        self.bits |= (((1 << length) - 1) * u64::from(alive)) << self.filled;
        self.filled += length;
        Ok(())
    }

    fn long_run(&mut self, mut length: u64, alive: bool) -> Result<()> {
        self.flush()?;
        if !alive {
            self.column += length;
            return Ok(());
        } else if length > LONGEST_RUN {
            return Err(Error::input(format!("a run may have at most {LONGEST_RUN} live cells")));
        }
        while length >= 64 {
            (self.bits, self.filled, length) = (!0, 64, length - 64);
            self.flush()?;
        }
        self.run(length, true)
    }

    /// Reads short runs for as long as they fit in `bits`, and says how many bytes it took. In a soup
    /// nothing foretells whether a digit or a letter comes next, so this does not branch on that.
    fn short_runs(&mut self, bytes: &[u8], signs: &[Sign; 256]) -> usize {
        let Self { mut bits, mut filled, mut count, .. } = *self;
        let mut taken = 0;
        for &byte in bytes {
            let sign = signs[usize::from(byte)];
            let is_digit = sign == Sign::Digit;
            let length = select_unpredictable(is_digit, 0, count.max(1));
            if sign > Sign::Digit || byte == b'0' || count > 9 || filled + length >= 64 {
                break;
            }
            bits |= select_unpredictable(sign == Sign::Alive, (1 << length) - 1, 0) << filled;
            count = select_unpredictable(is_digit, 10 * count + u64::from(byte & 15), 0);
            (filled, taken) = (filled + length, taken + 1);
        }
        (self.bits, self.filled, self.count) = (bits, filled, count);
        taken
    }

    /// Reads a line of data, and says whether the pattern ends in it. An error comes with its column.
    fn line(
        &mut self,
        line: &str,
        signs: &[Sign; 256],
    ) -> std::result::Result<bool, (usize, Error)> {
        let (bytes, mut next) = (line.as_bytes(), 0);
        loop {
            let index = next + self.short_runs(&bytes[next..], signs);
            let Some(&byte) = bytes.get(index) else { return Ok(false) };
            next = index + 1;
            let (sign, fail) = (signs[usize::from(byte)], |error| (index + 1, error));
            match sign {
                Sign::Digit if self.count == 0 && byte == b'0' => {
                    return Err(fail(Error::input("a run's length may not begin with 0")));
                }
                Sign::Digit => {
                    self.count = 10 * self.count + u64::from(byte - b'0');
                    if self.count > LONGEST_GAP {
                        let fault = format!("a run may be at most {LONGEST_GAP} long");
                        return Err(fail(Error::input(fault)));
                    }
                }
                Sign::Dead | Sign::Alive => {
                    let length = std::mem::take(&mut self.count).max(1);
                    self.run(length, matches!(sign, Sign::Alive)).map_err(fail)?;
                }
                Sign::RowEnd => {
                    self.flush().map_err(fail)?;
                    (self.column, self.row) =
                        (0, self.row + std::mem::take(&mut self.count).max(1));
                }
                Sign::End => return Ok(true),
                Sign::Space => {}
                Sign::Wrong => return Err(fail(wrong_sign(&line[index..], signs))),
            }
        }
    }
}

fn wrong_sign(rest: &str, signs: &[Sign; 256]) -> Error {
    let sign = rest.chars().next().unwrap_or_default();
    let is_history = matches!(signs[usize::from(b'D')], Sign::Dead);
    Error::input(if is_history && sign.eq_ignore_ascii_case(&'f') {
        "LifeHistory's state F kills its neighbours, so this pattern is not one of Life".into()
    } else {
        let sign = quoted(&sign.to_string());
        format!("{sign} is not part of RLE, which has `b`, `o`, `$`, `!` and counts")
    })
}

fn comment(contents: &mut Contents, pen: &mut Pen, number: usize, line: &str) -> Result<()> {
    for word in after(line, "#cxrle").unwrap_or_default().split_whitespace() {
        if let Some(text) = after(word, "pos=") {
            (pen.corner, contents.is_placed) = (place(text)?, true);
        } else if let Some(text) = after(word, "gen=") {
            contents.generation = generation(text)?;
        }
    }
    // XLife's lines: two numbers are the top left corner, and anything else after `#r` is the rule.
    match (after(line, "#r ").or(after(line, "#p ")).map(place), after(line, "#r ")) {
        (Some(Ok(corner)), _) => (pen.corner, contents.is_placed) = (corner, true),
        (_, Some(rule)) => contents.rule = Some((number, rule.to_owned())),
        _ => {}
    }
    Ok(())
}

pub fn read(lines: &mut Lines<'_>) -> Result<Contents> {
    let (mut contents, mut table, mut is_ended) = (Contents::default(), None, false);
    let (mut pen, mut last) = (Pen { corner: (0, -ROW_OF_ORIGIN), ..Pen::default() }, 0);
    let mut states = [false; 2];
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        let is_header = || after(line, "x").is_some_and(|rest| rest.starts_with('='));
        if line.starts_with('#') {
            if table.is_none() {
                comment(&mut contents, &mut pen, number, line).map_err(at_line(number))?;
            }
        } else if table.is_none() && is_header() {
            let (size, rule) = header(line).map_err(at_line(number))?;
            contents.size = Some(size);
            contents.rule = rule.map(|rule| (number, rule.to_owned())).or(contents.rule);
        } else {
            let is_history = contents.rule.as_ref().is_some_and(|(_, it)| Rule::is_history(it));
            let read = pen.line(line, table.get_or_insert_with(|| signs(is_history)));
            if line.bytes().fold(false, |any, byte| any | byte.is_ascii_uppercase()) {
                states = [0, 1].map(|k| states[k] || line.contains(['A', 'B'][k]));
            }
            let fault = match read {
                Err((column, error)) => error.at(format!("line {number}, column {column}")),
                Ok(_) if states == [true; 2] && !is_history => {
                    at_line(number)(Error::input("the cells have more than two states"))
                }
                Ok(ends) => {
                    (is_ended, last) = (ends, number);
                    if ends { break } else { continue }
                }
            };
            // A rule that is not ours explains signs that are not.
            let rule =
                contents.rule.map(|(line, rule)| rule.parse::<Rule>().map_err(at_line(line)));
            return Err(rule.and_then(Result::err).unwrap_or(fault));
        }
    }
    // The closing `!` may be left out, but not with it the rows that the header promised.
    let rows = i128::from(pen.row) + i128::from(last > 0);
    if !is_ended && (pen.count > 0 || contents.size.is_some_and(|(_, height)| rows < height)) {
        return Err(Error::input(format!("the pattern breaks off in its row {rows}, with no `!`")));
    }
    pen.flush().map(|()| Contents { pattern: pen.canvas.finish(), ..contents })
}

/// Runs, in lines that are not too long.
struct Writer {
    text: String,
    line_start: usize,
}

impl Writer {
    fn run(&mut self, length: i128, sign: char) {
        let start = self.text.len();
        match length {
            0 => {}
            1 => self.text.push(sign),
            _ => drop(write!(self.text, "{length}{sign}")),
        }
        if self.text.len() - self.line_start > LINE {
            self.text.insert(start, '\n');
            self.line_start = start + 1;
        }
    }
}

/// `None` if the pattern is too large for RLE, or has life in more than `most` squares of 32×32.
pub fn write(universe: &Universe, most: f64) -> Option<String> {
    let pattern = universe.pattern();
    let ((left, top), (width, height)) =
        pattern.extent().map_or(((0, -ROW_OF_ORIGIN), (0, 0)), |it| ((it.left, it.top), it.size()));
    let is_small = pattern.is_in_reach() && pattern.occupied(5) <= most;
    if !is_small || width.max(height) > LONGEST_GAP.into() || left.abs().max(top.abs()) > 1 << 62 {
        return None;
    }
    let mut text = format!("#CXRLE Pos={left},{}", top + ROW_OF_ORIGIN);
    if universe.generation > 0 {
        text += &format!(" Gen={}", universe.generation);
    }
    text += &format!("\nx = {width}, y = {height}, rule = {}\n", universe.rule);
    let (mut writer, mut leaves) = (Writer { line_start: text.len(), text }, pattern.leaves());
    leaves.sort_unstable_by_key(|&((x, y), _)| (y, x));
    // The place after the last live cell, and how many live cells before it are yet to be written.
    let ((mut next, mut row), mut run) = ((left, top), 0);
    for band in leaves.chunk_by(|a, b| a.0.1 == b.0.1) {
        for (line, ((first, y), leaf)) in (0..16).flat_map(|y| band.iter().map(move |it| (y, it))) {
            for x in crate::ones(leaf.row(line).into()).map(|x| first + x as i128) {
                let y = y + line as i128;
                if (x, y) != (next, row) || run == LONGEST_RUN.into() {
                    writer.run(std::mem::take(&mut run), 'o');
                    writer.run(y - row, '$');
                    writer.run(x - if y == row { next } else { left }, 'b');
                }
                (next, row, run) = (x + 1, y, run + 1);
            }
        }
    }
    writer.run(run, 'o');
    writer.run(1, '!');
    Some(writer.text + "\n")
}
