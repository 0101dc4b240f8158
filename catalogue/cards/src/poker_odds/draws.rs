//! The 32 ways to draw to a hand.

use kempelen_common::sheets::{percent, table, table_text};
use kempelen_core::scene::{Ink, Scene};
use kempelen_core::{Value, Work};

use super::{chance, key};
use crate::deck::{self, DECK};
use crate::felt::{FAINT, Felt};
use crate::poker::{CATEGORIES, Census, for_each_draw, strength};

const SHORT_NAMES: [&str; 10] =
    ["high", "pair", "2 pair", "three", "straight", "flush", "full", "four", "s.flush", "royal"];

/// The picture has only so many of the best draws. The text has them all.
const PICTURED: usize = 16;

pub struct Draw {
    pub kept: u64,
    /// The chance of ending in each category.
    chances: [f64; 10],
    /// The share of all hands that it then beats, on average.
    beats: f64,
}

/// Every draw, the best first.
pub fn of(hand: u64) -> Vec<Draw> {
    let (census, mut all) = (Census::get(), Vec::new());
    for count in 0..=5 {
        for_each_draw(0, hand, count, &mut |kept| {
            let (mut counts, mut beats) = ([0_u32; 10], 0.0);
            for_each_draw(kept, DECK & !hand, 5 - count, &mut |drawn| {
                counts[strength(drawn).category()] += 1;
                beats += census.beaten(strength(drawn));
            });
            let ways = f64::from(counts.iter().sum::<u32>());
            all.push(Draw {
                kept,
                chances: counts.map(|count| f64::from(count) / ways),
                beats: beats / ways,
            });
        });
    }
    all.sort_by(|one, other| other.beats.total_cmp(&one.beats));
    all
}

fn kept_word(kept: u64) -> String {
    if kept == 0 { "none".into() } else { deck::word(kept) }
}

pub struct Draws {
    pub hand: u64,
    pub all: Vec<Draw>,
    pub chosen: usize,
    /// The share of each category in a simulation of that one.
    pub dealt: [f64; 10],
}

impl Draws {
    fn outcomes(&self) -> Vec<Vec<String>> {
        let Draw { kept, chances, .. } = &self.all[self.chosen];
        let row =
            |at: usize| vec![CATEGORIES[at].into(), chance(chances[at]), chance(self.dealt[at])];
        let heading =
            vec![format!("keeping {}", kept_word(*kept)), "exact".into(), "simulated".into()];
        [heading].into_iter().chain((0..10).filter(|&at| chances[at] > 0.0).map(row)).collect()
    }

    /// The chances are in percent, and the straight flush has the royal in it.
    fn comparison(&self) -> Vec<Vec<String>> {
        let cell = |share: f64| match 100.0 * share {
            0.0 => "·".into(),
            share if share < 0.05 => "<0.1".into(),
            share => format!("{share:.1}"),
        };
        let row = |draw: &Draw| {
            let shares =
                draw.chances[1..8].iter().copied().chain([draw.chances[8] + draw.chances[9]]);
            [kept_word(draw.kept), percent(draw.beats)]
                .into_iter()
                .chain(shares.map(cell))
                .collect()
        };
        let heading =
            ["keep", "beats"].iter().chain(&SHORT_NAMES[1..9]).map(|it| it.to_string()).collect();
        [heading].into_iter().chain(self.all.iter().map(row)).collect()
    }
}

impl Work for Draws {
    fn text(&self) -> String {
        let (hand, name) = (deck::word(self.hand), strength(self.hand).name());
        format!(
            "{hand} is {name}.\n\n{}\nEvery draw, in percent:\n\n{}",
            table_text(&self.outcomes()),
            table_text(&self.comparison())
        )
    }

    fn values(&self) -> Vec<(String, Value)> {
        let Draw { kept, chances, beats } = &self.all[self.chosen];
        let each = |ending: &'static str, shares: [f64; 10]| {
            (0..10).map(move |at| (key(at) + ending, Value::Number(shares[at])))
        };
        let every = self.all.iter().map(|draw| {
            (format!("keep_{}", kept_word(draw.kept)), Value::Numbers(draw.chances.into()))
        });
        let chosen = [
            ("keep".into(), Value::Text(kept_word(*kept))),
            ("beats".into(), Value::Number(*beats)),
        ];
        chosen
            .into_iter()
            .chain(each("", *chances))
            .chain(each("_simulated", self.dealt))
            .chain(every)
            .collect()
    }

    fn scene(&self, _: usize) -> Scene {
        let (mut felt, kept) = (Felt::default(), self.all[self.chosen].kept);
        for (x, card) in (0..).map(|at| 1.0 + 7.0 * f64::from(at)).zip(deck::sorted(self.hand)) {
            let is_kept = kept & card.bit() != 0;
            felt.fan((x, if is_kept { 1.0 } else { 2.0 }), (7.0, 5.0), [Some(card.face())]);
            felt.centre(
                (x, 7.0),
                7.0,
                if is_kept { "keep" } else { "draw" },
                if is_kept { Ink::GOLD } else { FAINT },
            );
        }
        for (y, row) in (0..).map(f64::from).zip(self.outcomes()) {
            let ink = if y == 0.0 { Ink::GOLD } else { Ink::CHALK };
            felt.write((39.0, y), if y == 0.0 { "it becomes" } else { &row[0] }, ink);
            felt.centre((54.0, y), 11.0, &row[1], ink);
            felt.centre((65.0, y), 11.0, &row[2], ink);
        }
        Scene::new(
            vec![felt.spread((77.0, 8.0)), table(&self.comparison()[..=PICTURED])],
            Vec::new(),
        )
    }
}
