//! Counting a hand, and the exact chance of each count.

use std::collections::BTreeMap;

use kempelen_common::sheets::{histogram, mean, tally};
use kempelen_core::Result;
use kempelen_session::{Sample, Study, Trials};

use super::rules::{Bridge, State};
use crate::deck::{self, DECK, SUIT, holding};

const MOST_POINTS: usize = 48;

/// Milton Work's count: 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack.
pub fn high_cards(hand: u64) -> u8 {
    [0x1e00, 0x1c00, 0x1800, 0x1000_u64]
        .iter()
        .map(|ranks| (hand & (ranks * 0x0001_0001_0001_0001)).count_ones() as u8)
        .sum()
}

pub fn lengths(hand: u64) -> [u8; 4] {
    [0, 1, 2, 3].map(|suit| holding(hand, suit).count_ones() as u8)
}

/// 4-3-3-3, 4-4-3-2 or 5-3-3-2.
pub fn is_balanced(lengths: [u8; 4]) -> bool {
    lengths.iter().map(|&length| u32::from(length).pow(2)).sum::<u32>() <= 47
}

/// What one suit adds to Charles Goren's count: its high cards, and 3 for a void, 2 for a singleton or 1 for a doubleton.
fn goren(holding: u64) -> u8 {
    high_cards(holding) + 3_u8.saturating_sub(holding.count_ones() as u8)
}

/// The chance of each sum over the suits of `count`, among so many random cards.
fn distribution(count: fn(u64) -> u8, cards: usize) -> Vec<f64> {
    let mut kinds = BTreeMap::new();
    (0..=SUIT).for_each(|holding| {
        *kinds.entry((holding.count_ones() as usize, usize::from(count(holding)))).or_insert(0.0) +=
            1.0
    });
    let mut ways = BTreeMap::from([((0, 0), 1.0)]);
    for _ in 0..4 {
        for ((length, points), so_far) in std::mem::take(&mut ways) {
            kinds.iter().for_each(|((more, worth), count)| {
                *ways.entry((length + more, points + worth)).or_insert(0.0) += so_far * count
            });
        }
    }
    let ways: Vec<f64> = (0..=MOST_POINTS)
        .map(|points| ways.get(&(cards, points)).copied().unwrap_or(0.0))
        .collect();
    let all: f64 = ways.iter().sum();
    ways.into_iter().map(|count| count / all).collect()
}

/// It is about all deals, and says nothing of the one in hand.
pub fn odds(_: &Bridge, _: &State, trials: &mut Trials<'_>) -> Result<Study> {
    type Count = (&'static str, &'static str, fn(u64) -> u8, usize, usize);
    const COUNTS: [Count; 3] = [
        ("high_cards", "A hand's high-card points", high_cards, 13, 12),
        ("goren", "A hand's points by Goren's count", goren, 13, 13),
        ("partnership", "A partnership's high-card points", high_cards, 26, 25),
    ];
    let mut seen = COUNTS.map(|_| (Vec::new(), [Sample::default(); 2]));
    trials.run(|rng| {
        let own = deck::some(DECK, 13, rng);
        let both = own | deck::some(DECK & !own, 13, rng);
        for ((counts, [all, enough]), (_, _, count, cards, least)) in seen.iter_mut().zip(COUNTS) {
            let points: u8 =
                (0..4).map(|suit| count(holding(if cards == 13 { own } else { both }, suit))).sum();
            tally(counts, points.into());
            all.add(points);
            enough.add(usize::from(points) >= least);
        }
    })?;
    let mut study = Study::default();
    study.remarks.push("These are the chances over all deals, with no conditions.".into());
    for ((counts, [all, enough]), (key, title, count, cards, least)) in seen.into_iter().zip(COUNTS)
    {
        let exact = distribution(count, cards);
        study.comparisons.push(all.beside(title.replacen('A', "a", 1), mean(&exact)));
        study.comparisons.push(
            enough.beside(
                format!("the chance of {least} or more"),
                exact[least..].iter().sum::<f64>(),
            ),
        );
        study.parts.push(histogram(title, "points", &counts, &exact));
        study.findings.push((key, exact.into()));
    }
    Ok(study)
}
