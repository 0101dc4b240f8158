//! Files of patterns. The format is told by the contents, never by the name.

mod lists;
pub mod macrocell;
pub mod rle;

use std::io::Read;

use kempelen_core::{Area, Error, Result, quoted};
use kempelen_session::files::{self, MOST_BYTES};

use super::engine::Universe;
use super::field::{Field, ROW_OF_ORIGIN};
use super::rule::Rule;
use super::tree::{Canvas, Pattern, Place};

/// Stands for a line break in a pattern that is given on one line.
pub const BREAK: char = ';';
/// No coordinate in a file is further from 0.
const FARTHEST: i128 = 1 << (Area::REACH - 2);

/// What a file says.
#[derive(Default)]
pub struct Contents {
    pub pattern: Pattern,
    /// The rule as it is written, and its line.
    rule: Option<(usize, String)>,
    generation: u128,
    /// Whether it says where the pattern lies.
    is_placed: bool,
    /// The width and the height that it claims.
    size: Option<Place>,
}

/// The lines of a text, trimmed, each with its number.
type Lines<'a> = dyn Iterator<Item = (usize, &'a str)> + 'a;

fn at_line(number: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format!("line {number}"))
}

/// What follows `prefix`, which may be in either case.
fn after<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest.trim())
}

/// Reads two coordinates, with spaces or a comma between them.
fn place(text: &str) -> Result<Place> {
    let mut words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut next = || words.next().map(|word| word.parse::<i128>().ok());
    match (next(), next(), next()) {
        (Some(Some(x)), Some(Some(y)), None)
            if x.unsigned_abs().max(y.unsigned_abs()) <= FARTHEST as u128 =>
        {
            Ok((x, y - ROW_OF_ORIGIN))
        }
        _ => Err(Error::input(format!(
            "{} is not a column and a row, each within 2^{} of 0",
            quoted(text),
            FARTHEST.ilog2()
        ))),
    }
}

fn generation(text: &str) -> Result<u128> {
    let number = text.replace(',', "").parse().ok().filter(|&number| number <= 10u128.pow(38));
    number.ok_or_else(|| {
        Error::input(format!("{} is not a generation from 0 to 10^38", quoted(text)))
    })
}

fn unzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let (mut plain, reader) = (Vec::new(), flate2::read::MultiGzDecoder::new(bytes));
    match reader.take(MOST_BYTES + 1).read_to_end(&mut plain) {
        Err(cause) => Err(Error::input(format!("it is a damaged gzip file: {cause}"))),
        Ok(size) if size as u64 > MOST_BYTES => Err(Error::input(format!(
            "it unpacks to more than the limit of {} MB",
            MOST_BYTES >> 20
        ))),
        Ok(_) => Ok(plain),
    }
}

pub fn read(bytes: &[u8]) -> Result<Contents> {
    let is_zipped = bytes.starts_with(&[0x1f, 0x8b]);
    let text = if is_zipped { files::decode(&unzip(bytes)?) } else { files::decode(bytes) };
    let separator = if text.trim().contains('\n') { '\n' } else { BREAK };
    let lines = || (1..).zip(text.split(separator).map(str::trim));
    let mut filled = lines().map(|(_, line)| line).filter(|line| !line.is_empty());
    let first = filled.clone().next().ok_or(Error::input("there is no pattern in it"))?;
    let body = filled.find(|line| !line.starts_with('#')).unwrap_or_default();
    let version = after(first, "#life");
    let lines = &mut lines();
    match version {
        Some("1.06") => lists::coordinates(lines),
        Some("1.05") => lists::blocks(lines),
        Some(other) if other.starts_with("1.") => {
            Err(Error::input(format!("Life {} is not a known format", quoted(other))))
        }
        _ if after(body, "[m2]").is_some() => macrocell::read(lines),
        _ if place(body).is_ok() => lists::coordinates(lines),
        _ if body.starts_with('!') && text.trim() != "!" || body.chars().all(lists::is_cell) => {
            lists::blocks(lines)
        }
        _ => rle::read(lines),
    }
}

impl Contents {
    /// The pattern under `rule`, or else under its own.
    pub fn universe(self, rule: Option<Rule>) -> Result<Universe> {
        let own = || match &self.rule {
            Some((line, text)) => text.parse().map_err(at_line(*line)),
            None => Ok(Rule::CONWAY),
        };
        let (rule, generation) = (rule.map_or_else(own, Ok)?, self.generation);
        Ok(Universe::new(rule, generation, self.fitted(&rule.field)?))
    }

    /// A pattern that has no place of its own on a bounded field, or one outside it, goes in the middle.
    fn fitted(self, field: &Field) -> Result<Pattern> {
        let Self { pattern, is_placed, size, .. } = self;
        let Some(extent) = pattern.extent().filter(|_| *field != Field::PLANE) else {
            return Ok(pattern);
        };
        Canvas::has_room(pattern.occupied(5))?;
        let area = field.area();
        let fits = |&(right, down): &Place| {
            area.holds((extent.left + right, extent.top + down))
                && area.holds((extent.right + right, extent.bottom + down))
        };
        let (width, height) = extent.size();
        let shifts = [
            is_placed.then_some((0, 0)),
            size.filter(|_| !is_placed).map(|(width, height)| (-(width / 2), -(height / 2))),
            Some((-(width / 2) - extent.left, -(height / 2) - ROW_OF_ORIGIN - extent.top)),
        ];
        match shifts.into_iter().flatten().find(fits).filter(|_| pattern.is_in_reach()) {
            Some((0, 0)) => Ok(pattern),
            Some(shift) => pattern.shifted(shift),
            None => Err(Error::input(format!(
                "the pattern is {width}×{height}, and does not fit the grid {field}"
            ))),
        }
    }
}
