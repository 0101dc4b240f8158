//! Magic squares: built, checked and counted.

mod built;
mod census;
mod check;
mod methods;
mod scene;

use kempelen_core::ParamKind::{Choice, Document, Flag, Integer, Integers, Text};
use kempelen_core::{Error, Maker, Param, Result, Value, Values};
use kempelen_session::{Build, Entry, files};
use num_bigint::BigInt;

const MOST_ORDER: usize = 5000;
const MOST_START: i64 = 1_000_000_000_000;
/// Dürer's, from *Melencolia I*.
const SAMPLE: &str = "16  3  2 13\n 5 10 11  8\n 9  6  7 12\n 4 15 14  1\n";

pub fn entry() -> Entry {
    Entry {
        name: "magic-square",
        family: crate::FAMILY,
        summary: "Magic squares of any order, built step by step; yours checked, and all 880 found",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("order", Integer(3, MOST_ORDER as i64), "the numbers in a row").or(5),
            Param::new("start", Integer(-MOST_START, MOST_START), "the first number").or(1),
            Param::new("method", Choice(&["agrippa", "loubere"]), "how an odd order is built"),
            Param::new("kind", Choice(&["sum", "product"]), "what its lines have in common")
                .or("sum"),
            Param::new(
                "bases",
                Integers(2, 1000),
                "for products: the two numbers whose powers it holds",
            )
            .or("2+3"),
            Param::new("shuffle", Flag, "rearrange it by the seed, keeping it magic").or(false),
            Param::new("all", Flag, "find every square of order 3 or 4").or(false),
            Param::new("square", Text, "your square, to be checked, with / between its rows"),
            Param::new("file", Document(SAMPLE), "your square, a row on each line"),
        ],
        build: Build::Maker(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Maker>> {
    let typed = values.optional::<String>("square").map(|text| {
        check::Square::read(&text.replace('/', "\n").replace('+', " "))
            .map_err(|it| it.at("square"))
    });
    match (typed.transpose()?, files::document(values, "file", check::Square::read)?) {
        (Some(_), Some(_)) => Err(Error::input("give square or file, not both")),
        (Some(square), _) | (_, Some(square)) => Ok(Box::new(square)),
        _ if values.get("all") => Ok(Box::new(census::Census::new(values)?)),
        _ => Ok(Box::new(built::Recipe::new(values)?)),
    }
}

/// A number that JSON's readers would round is given as its digits.
fn exact(number: &BigInt) -> Value {
    let small = i64::try_from(number).ok().filter(|_| number.bits() <= 53);
    small.map_or_else(|| Value::Text(number.to_string()), Value::Integer)
}

/// Rows of numbers, each of which `write` appends by its cell, set to the right in `width` places.
fn rows(order: usize, width: usize, mut write: impl FnMut(usize, &mut String)) -> String {
    let (mut text, mut number) =
        (String::with_capacity(order * order * (width + 1)), String::new());
    for cell in 0..order * order {
        number.clear();
        write(cell, &mut number);
        text.extend(std::iter::repeat_n(' ', width.saturating_sub(number.len())));
        text += &number;
        text.push(if (cell + 1) % order == 0 { '\n' } else { ' ' });
    }
    text
}

/// The cells of a line: the rows are numbered first, then the columns, then the falling and the rising diagonal.
fn line(order: usize, number: usize) -> impl Iterator<Item = usize> {
    let (first, stride) = match number / order {
        0 => (number * order, 1),
        1 => (number - order, order),
        _ if number == 2 * order => (0, order + 1),
        _ => (order - 1, order - 1),
    };
    (0..order).map(move |index| first + index * stride)
}
