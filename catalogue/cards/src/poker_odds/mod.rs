//! A calculator for poker: how often each hand is dealt, and the odds of every draw from a hand.

mod draws;
mod hands;

use kempelen_core::ParamKind::{Integer, Text};
use kempelen_core::{Error, Maker, Param, Result, Rng, Values, Work};
use kempelen_session::{Build, Entry};

use crate::deck::{self, DECK};
use crate::poker::{CATEGORIES, strength};

pub fn entry() -> Entry {
    Entry {
        name: "poker-odds",
        family: crate::FAMILY,
        summary: "All 2,598,960 poker hands counted, and the odds of every draw from yours",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new(
                "hand",
                Text,
                "five cards to draw to, such as KsKh9d5c2s; without them, all hands are counted",
            ),
            Param::new(
                "keep",
                Text,
                "the cards to keep, or none; by default those of the best draw",
            ),
            Param::new("deals", Integer(1, 1_000_000_000), "the hands or draws to simulate")
                .or(1_000_000),
        ],
        build: Build::Maker(build),
    }
}

struct Question {
    hand: Option<u64>,
    keep: Option<u64>,
    deals: u64,
}

fn build(values: &Values) -> Result<Box<dyn Maker>> {
    let cards = |name: &str| {
        let read = |text: String| {
            if text.eq_ignore_ascii_case("none") { Ok(0) } else { deck::parse_word(&text) }
        };
        values.optional(name).map(read).transpose().map_err(|error| error.at(name))
    };
    let (hand, keep) = (cards("hand")?, cards("keep")?);
    let strays = keep.unwrap_or(0) & !hand.unwrap_or(0);
    match hand.map(u64::count_ones) {
        None if keep.is_some() => Err(Error::input("keep needs a hand")),
        Some(count) if count != 5 => Err(Error::input(format!("a hand has 5 cards, not {count}"))),
        _ if strays != 0 => {
            Err(Error::input(format!("keep: the hand does not have {}", deck::word(strays))))
        }
        _ => Ok(Box::new(Question { hand, keep, deals: values.get("deals") })),
    }
}

/// A category as a key.
fn key(category: usize) -> String {
    CATEGORIES[category].replace(' ', "_")
}

/// A chance with three significant digits or more.
fn chance(share: f64) -> String {
    let digits = if share > 0.0 { 2.0 - share.log10().floor().min(-2.0) } else { 0.0 };
    format!("{share:.0$}", digits as usize)
}

impl Maker for Question {
    fn make(&self, rng: &mut Rng, progress: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let mut simulate = |kept: u64| -> Result<[f64; 10]> {
            let (mut counts, stock) = ([0_u64; 10], DECK & !self.hand.unwrap_or(0));
            for done in 0..self.deals {
                counts
                    [strength(kept | deck::some(stock, 5 - kept.count_ones(), rng)).category()] +=
                    1;
                if done % 65_536 == 0 {
                    progress(done)?;
                }
            }
            Ok(counts.map(|count| count as f64 / self.deals as f64))
        };
        let Some(hand) = self.hand else {
            return Ok(Box::new(hands::Hands { dealt: simulate(0)? }));
        };
        let all = draws::of(hand);
        let chosen = all.iter().position(|draw| Some(draw.kept) == self.keep).unwrap_or(0);
        Ok(Box::new(draws::Draws { hand, dealt: simulate(all[chosen].kept)?, all, chosen }))
    }
}
