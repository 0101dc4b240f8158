//! Tests of random numbers.

mod battery;
mod cube;
mod numbers;
mod report;
mod twelve;

use kempelen_core::ParamKind::{Choice, Document, Integer, Text};
use kempelen_core::{Maker, Param, Result, Rng, Work};
use kempelen_session::{Build, Entry};
use numbers::{MOST_NUMBERS, Source};

pub fn entry() -> Entry {
    let whole = |name, least, help| Param::new(name, Integer(least, i64::MAX), help);
    Entry {
        name: "dice-test",
        family: crate::FAMILY,
        summary: "Test a random number generator, or your own dice, and see RANDU fall into planes",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new(
                "generator",
                Choice(&["ours", "randu", "minstd"]),
                "a generator with a name; by default ours",
            ),
            whole("a", 1, "for a congruential generator: the multiplier"),
            whole("c", 0, "its increment; by default 0"),
            whole("m", 2, "its modulus"),
            whole("start", 0, "its first state; by default from the seed"),
            Param::new("count", Integer(2, MOST_NUMBERS as i64), "how many numbers to draw")
                .or(360_000),
            Param::new("file", Document(""), "a file with your own numbers"),
            Param::new("numbers", Text, "your own numbers, joined by +"),
            Param::new(
                "sides",
                Integer(2, 1 << 53),
                "for whole numbers of your own: how many values they can take",
            ),
        ],
        build: Build::Maker(|values| Ok(Box::new(Source::new(values)?))),
    }
}

impl Maker for Source {
    fn make(&self, rng: &mut Rng, progress: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let numbers = self.numbers(rng);
        progress(numbers.values.len() as u64)?;
        Ok(Box::new(report::Report::new(&numbers)))
    }
}
