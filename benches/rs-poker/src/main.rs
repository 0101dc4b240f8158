//! Ranks the same random hands of five cards with both evaluators, and prints the hands a second of each.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use kempelen_cards::poker_strength as strength;
use kempelen_core::Rng;
use rs_poker::core::{Card, Rankable, Suit, Value};

const HANDS: usize = 1 << 16;
const ROUNDS: usize = 1000;

fn rate<H, R>(hands: &[H], rank: impl Fn(&H) -> R) -> f64 {
    let started = Instant::now();
    for hand in (0..ROUNDS).flat_map(|_| hands) {
        black_box(rank(black_box(hand)));
    }
    (HANDS * ROUNDS) as f64 / started.elapsed().as_secs_f64()
}

fn main() -> Result<()> {
    let (mut rng, mut deck) = (Rng::new(1), Vec::from_iter(0..52_u8));
    let mut deal = |_| {
        rng.shuffle(&mut deck);
        std::array::from_fn(|at| deck[at])
    };
    let hands: Vec<[u8; 5]> = (0..HANDS).map(&mut deal).collect();
    let ours: Vec<u64> = hands
        .iter()
        .map(|hand| hand.iter().map(|card| 1 << (16 * (card % 4) + card / 4)).sum())
        .collect();
    let theirs: Vec<_> = hands
        .iter()
        .map(|hand| hand.map(|card| Card::new(Value::from(card / 4), Suit::from(card % 4))))
        .collect();
    let mut ranks: Vec<_> =
        ours.iter().zip(&theirs).map(|(&own, other)| (strength(own), other[..].rank())).collect();
    ranks.sort();
    ensure!(
        ranks.windows(2).all(|pair| pair[0].0.cmp(&pair[1].0) == pair[0].1.cmp(&pair[1].1)),
        "the two order some hands differently"
    );
    println!(
        r#"{{"ours": {}, "theirs": {}}}"#,
        rate(&ours, |&hand| strength(hand)),
        rate(&theirs, |hand| hand[..].rank())
    );
    Ok(())
}
