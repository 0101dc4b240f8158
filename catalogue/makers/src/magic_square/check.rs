//! The user's own square, and what is true of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use kempelen_common::sheets::counted;
use kempelen_core::scene::Scene;
use kempelen_core::{Error, Maker, Result, Rng, Value, Work, quoted};
use kempelen_session::files::csv;
use num_bigint::BigInt;

use super::scene::{self, Board, MOST_WRITTEN, brief};
use super::{MOST_ORDER, exact, line};
use crate::facts::{count, named};

const MOST_DIGITS: usize = 2000;
const MOST_NAMED_LINES: usize = 12;

#[derive(Clone)]
pub struct Square {
    order: usize,
    numbers: Arc<Vec<BigInt>>,
}

fn number(cell: &str) -> Result<BigInt> {
    let text = cell.replace('−', "-");
    // A spreadsheet may write 7 as 7.0 or 7,00; but 7.000 could be seven thousand.
    let zeros = [".0", ".00", ",0", ",00"].iter().find_map(|end| text.strip_suffix(end));
    let text = zeros.unwrap_or(&text);
    if let Ok(small) = text.parse::<i64>() {
        return Ok(small.into());
    }
    // It may write 1.6E+01 too, which is exact only if no digit has been rounded away.
    if let Some(((digits, _), value)) = text.split_once(['e', 'E']).zip(text.parse::<f64>().ok()) {
        let digits = digits.matches(|c: char| c.is_ascii_digit()).count().min(15) as i32;
        if value.fract() == 0.0 && value.abs() < 10f64.powi(digits) {
            return Ok((value as i64).into());
        }
    }
    let big = (text.len() <= MOST_DIGITS && !text.contains('_')).then(|| text.parse().ok());
    big.flatten().ok_or_else(|| {
        Error::input(format!(
            "{} is not a whole number of at most {MOST_DIGITS} plain digits",
            quoted(cell)
        ))
    })
}

impl Square {
    /// Lines of words above the first row are taken for titles.
    pub fn read(text: &str) -> Result<Self> {
        let ((lines, mark), mut numbers, mut order) = (csv::lines(text), Vec::new(), 0);
        for (place, text) in lines {
            let at = |error: Error| error.at(format!("line {place}"));
            let cells = csv::cells(text, mark).map_err(at)?;
            let cells = &cells[cells.iter().take_while(|cell| cell.is_empty()).count()..];
            let words = cells.iter().filter(|cell| cell.starts_with(char::is_alphabetic)).count();
            if cells.is_empty() || order == 0 && 2 * words >= cells.len() {
                continue;
            }
            order = if order == 0 { cells.len() } else { order };
            if cells.len() != order {
                let length = counted(cells.len(), "number");
                return Err(at(Error::input(format!(
                    "it has {length}, and the first row has {order}"
                ))));
            } else if order > MOST_ORDER || numbers.len() == order * order {
                let most = order.min(MOST_ORDER);
                return Err(at(Error::input(format!(
                    "this square may have at most {most} rows and columns"
                ))));
            }
            for cell in cells {
                numbers.push(number(cell).map_err(at)?);
            }
        }
        if order < 2 || numbers.len() < order * order {
            let rows = counted(numbers.len() / order.max(1), "row");
            return Err(Error::input(format!(
                "a square has as many rows as columns, at least 2, and this has {rows} of {order}"
            )));
        }
        Ok(Self { order, numbers: Arc::new(numbers) })
    }

    fn line(&self, number: usize) -> impl Iterator<Item = &BigInt> {
        line(self.order, number).map(|cell| &self.numbers[cell])
    }

    /// The product that every line has, if there is one.
    fn product(&self, progress: &dyn Fn(u64) -> Result<()>) -> Result<Option<BigInt>> {
        let first: BigInt = self.line(0).product();
        for number in 1..2 * self.order + 2 {
            progress(number as u64)?;
            if self.line(number).product::<BigInt>() != first {
                return Ok(None);
            }
        }
        Ok(Some(first))
    }

    /// Whether the diagonals that wrap round the edges have this sum too.
    fn is_pandiagonal(&self, sum: &BigInt) -> bool {
        let order = self.order;
        let diagonal = |first: usize, by: usize| -> BigInt {
            (0..order).map(|row| &self.numbers[row * order + (first + row * by) % order]).sum()
        };
        (0..order).all(|first| diagonal(first, 1) == *sum && diagonal(first, order - 1) == *sum)
    }
}

struct Verdict {
    square: Square,
    noun: &'static str,
    /// The sum or the product of each line, and the commonest of them.
    totals: Vec<BigInt>,
    usual: BigInt,
    /// Each number's place among them all.
    ranks: Vec<u32>,
    /// Each property's name and its wording, and whether it holds.
    properties: [(&'static str, &'static str, bool); 4],
}

impl Maker for Square {
    fn make(&self, _: &mut Rng, progress: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let numbers = &self.numbers[..];
        let sum = |number| progress(number as u64).map(|()| self.line(number).sum());
        let sums = (0..2 * self.order + 2).map(sum).collect::<Result<Vec<BigInt>>>()?;
        let is_even = sums.iter().all(|it| *it == sums[0]);
        let (noun, totals) = match if is_even { None } else { self.product(progress)? } {
            Some(product) => ("product", vec![product; sums.len()]),
            None => ("sum", sums),
        };
        let mut tally = BTreeMap::new();
        totals.iter().for_each(|total| *tally.entry(total).or_insert(0) += 1);
        let usual = totals.iter().rev().max_by_key(|it| tally[it]).cloned().unwrap_or_default();

        let mut sorted: Vec<(&BigInt, usize)> = numbers.iter().zip(0..).collect();
        sorted.sort_unstable();
        let mut ranks = vec![0; numbers.len()];
        (0..).zip(&sorted).for_each(|(rank, (_, cell))| ranks[*cell] = rank);
        let is_distinct = sorted.windows(2).all(|pair| pair[0].0 != pair[1].0);
        let last = numbers.len() - 1;
        let is_unbroken = is_distinct && sorted[last].0 - sorted[0].0 == last.into();
        let pair = &numbers[0] + &numbers[last];
        let is_paired = numbers.iter().zip(numbers.iter().rev()).all(|(a, b)| a + b == pair);
        let properties = [
            ("distinct", "No number is repeated.", is_distinct),
            ("consecutive", "Its numbers run without a gap.", is_unbroken),
            (
                "pandiagonal",
                "The broken diagonals have that sum too.",
                is_even && self.is_pandiagonal(&usual),
            ),
            (
                "associative",
                "Numbers that face each other across the centre have one sum.",
                is_paired,
            ),
        ];
        Ok(Box::new(Verdict { square: self.clone(), noun, totals, usual, ranks, properties }))
    }
}

impl Verdict {
    fn faults(&self) -> impl Iterator<Item = usize> {
        (0..self.totals.len()).filter(|&line| self.totals[line] != self.usual)
    }

    fn is_magic(&self) -> bool {
        self.faults().next().is_none() && self.properties[0].2
    }

    fn headline(&self) -> String {
        let (noun, usual) = (self.noun, brief(&self.usual.to_string()));
        match self.faults().count() {
            0 if self.is_magic() => {
                format!("Magic: every row, column and diagonal has the {noun} {usual}.")
            }
            0 => format!("Not magic: every line has the {noun} {usual}, but a number is repeated."),
            faults => {
                format!("Not magic: the sum {usual} is missed by {}.", counted(faults, "line"))
            }
        }
    }
}

impl Work for Verdict {
    fn text(&self) -> String {
        let order = self.square.order;
        let fault = |line: usize| {
            let name = match line / order {
                0 => format!("Row {}", line + 1),
                1 => format!("Column {}", line - order + 1),
                _ => {
                    format!("The {} diagonal", if line == 2 * order { "falling" } else { "rising" })
                }
            };
            format!("{name} has the sum {}.", self.totals[line])
        };
        let holding = self.properties.iter().filter(|it| it.2).map(|it| it.1.to_owned());
        let lines = self.faults().take(MOST_NAMED_LINES).map(fault).chain(holding);
        [self.headline()].into_iter().chain(lines).map(|line| line + "\n").collect()
    }

    fn values(&self) -> Vec<(String, Value)> {
        let chief = [
            ("order", count(self.square.order)),
            ("magic", Value::Flag(self.is_magic())),
            (self.noun, exact(&self.usual)),
            ("wrong_lines", count(self.faults().count())),
        ];
        named(
            chief
                .into_iter()
                .chain(self.properties.map(|(name, _, is_so)| (name, Value::Flag(is_so)))),
        )
    }

    fn scene(&self, _: usize) -> Scene {
        let Square { order, ref numbers } = self.square;
        let shade = |cell: usize| Some(f64::from(self.ranks[cell]) / numbers.len() as f64);
        if order > MOST_WRITTEN {
            return scene::broad(order, &shade);
        }
        let cell = |cell: usize| Some((brief(&numbers[cell].to_string()), shade(cell)?));
        let total = |total: &BigInt| Some((brief(&total.to_string()), *total == self.usual));
        Board {
            order,
            cells: (0..numbers.len()).map(cell).collect(),
            totals: self.totals.iter().map(total).collect(),
            step: None,
            caption: self.headline(),
        }
        .draw()
    }
}
