//! How often each kind of hand is dealt.

use kempelen_common::sheets::table_text;
use kempelen_core::scene::{Ink, Scene};
use kempelen_core::{Value, Work};

use super::{chance, key};
use crate::deck;
use crate::felt::{FAINT, Felt};
use crate::poker::{CATEGORIES, Census};

const EXAMPLES: [&str; 10] = [
    "KdJs8h5c2d",
    "QsQdTc6h3s",
    "JhJc7s7dAc",
    "9s9h9cKd4h",
    "8d7c6s5h4d",
    "AhJh9h6h3h",
    "KsKhKd5c5s",
    "7s7h7d7cQh",
    "9c8c7c6c5c",
    "AsKsQsJsTs",
];

pub struct Hands {
    /// The share of each category in a simulation.
    pub dealt: [f64; 10],
}

impl Hands {
    fn rows(&self) -> Vec<Vec<String>> {
        let census = Census::get();
        let row = |category: usize| {
            let (hands, ranks) = census.of(category);
            let exact = chance(f64::from(hands) / f64::from(census.hands));
            vec![
                CATEGORIES[category].into(),
                hands.to_string(),
                ranks.to_string(),
                exact,
                chance(self.dealt[category]),
            ]
        };
        let heading = ["", "hands", "ranks", "chance", "simulated"].map(String::from).into();
        let all = vec![
            "all".into(),
            census.hands.to_string(),
            ranks().to_string(),
            String::new(),
            String::new(),
        ];
        [heading].into_iter().chain((0..10).rev().map(row)).chain([all]).collect()
    }
}

fn ranks() -> u32 {
    (0..10).map(|category| Census::get().of(category).1).sum()
}

impl Work for Hands {
    fn text(&self) -> String {
        table_text(&self.rows())
    }

    fn values(&self) -> Vec<(String, Value)> {
        let whole = |name: String, count: u32| (name, Value::Integer(count.into()));
        let counts = (0..10).map(|category| whole(key(category), Census::get().of(category).0));
        let dealt = (0..10)
            .map(|category| (key(category) + "_simulated", Value::Number(self.dealt[category])));
        let all = [whole("hands".into(), Census::get().hands), whole("distinct".into(), ranks())];
        all.into_iter().chain(counts).chain(dealt).collect()
    }

    fn scene(&self, _: usize) -> Scene {
        let mut felt = Felt::default();
        for (number, row) in self.rows().into_iter().enumerate() {
            let y = (2.0 * number as f64 - 0.5).clamp(0.0, 21.0);
            let ink = if number % 11 == 0 { FAINT } else { Ink::CHALK };
            felt.write((14.0, y), &row[0], Ink::GOLD);
            for (cell, (x, width)) in
                row[1..].iter().zip([(28.0, 9.0), (37.0, 6.0), (43.0, 11.0), (54.0, 11.0)])
            {
                felt.centre((x, y), width, cell, ink);
            }
            if let Some(example) =
                10_usize.checked_sub(number).and_then(|category| EXAMPLES.get(category))
            {
                let cards =
                    deck::sorted(deck::parse_word(example).expect("the examples are hands"));
                felt.fan(
                    (1.0, y - 0.5),
                    (2.0, 2.0),
                    cards.into_iter().map(|card| Some(card.face())),
                );
            }
        }
        Scene::new(vec![felt.spread((66.0, 22.0))], Vec::new())
    }
}
