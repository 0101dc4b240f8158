//! The exact figures: on a small deck by following every roll, and on a large one by formulas.

use kempelen_core::Result;
use rustc_hash::FxHashMap;

use super::methods::{Method, Plan};
use super::report::Figures;

pub const SMALL: usize = 7;

pub fn figures(method: Method, plan: &Plan, go_on: &dyn Fn() -> Result<()>) -> Result<Figures> {
    if plan.cards <= SMALL {
        by_every_roll(method, plan, go_on)
    } else {
        Ok(by_formula(method, plan))
    }
}

fn orders(cards: usize) -> f64 {
    (1..=cards).map(|card| card as f64).product()
}

fn by_every_roll(method: Method, plan: &Plan, go_on: &dyn Fn() -> Result<()>) -> Result<Figures> {
    let new: [u8; SMALL] = std::array::from_fn(|card| card as u8);
    let (mut decks, mut cost) = (FxHashMap::from_iter([(new, 1.0)]), 0.0);
    for step in 0..method.steps(plan) {
        go_on()?;
        // The dice of a step are the same whatever the deck.
        let mut dice = Vec::new();
        method.step(&mut plan.new_deck(), step, &mut |sides| {
            dice.push(sides);
            0
        });
        let (rolls, mut later, mut useful) =
            (dice.iter().product::<usize>(), FxHashMap::default(), Vec::new());
        for (deck, chance) in decks {
            useful.clear();
            useful.extend((0..rolls).filter_map(|mut roll| {
                let (mut after, mut die) = (deck, |sides| {
                    let face = roll % sides;
                    roll /= sides;
                    face
                });
                method.step(&mut after[..plan.cards], step, &mut die).then_some(after)
            }));
            let share = chance / useful.len() as f64;
            cost += share * (rolls * dice.len()) as f64;
            useful.iter().for_each(|&after| *later.entry(after).or_default() += share);
        }
        decks = later;
    }
    let unmoved =
        |deck: &[u8; SMALL]| (0..plan.cards).filter(|&at| deck[at] == new[at]).count() as f64;
    let excess: f64 =
        decks.values().map(|chance| (chance - 1.0 / orders(plan.cards)).max(0.0)).sum();
    Ok(Figures {
        cost: Some(cost),
        in_place: Some(decks.iter().map(|(deck, chance)| chance * unmoved(deck)).sum()),
        in_order: Some(decks.get(&new).copied().unwrap_or(0.0)),
        bias: Some(if excess < 1e-13 { 0.0 } else { excess }),
    })
}

/// How many times likelier than in a fair shuffle an order with so many `breaks` between its rising runs is, after
/// some riffles. It is Bayer and Diaconis's formula.
fn riffle_weight(cards: usize, riffles: usize, breaks: usize) -> f64 {
    let packets = (1_u64 << riffles) as f64;
    (0..cards).map(|card| (packets - breaks as f64 + card as f64).max(0.0) / packets).product()
}

pub fn riffle_bias(cards: usize, riffles: usize) -> f64 {
    // The share of all orders that have each number of breaks, by Euler's recurrence.
    let mut shares = vec![1.0];
    for size in 2..=cards {
        let old = |breaks: usize| shares.get(breaks).copied().unwrap_or(0.0);
        let share = |breaks: usize| {
            (breaks + 1) as f64 * old(breaks) + (size - breaks) as f64 * old(breaks.wrapping_sub(1))
        };
        shares = (0..size).map(|breaks| share(breaks) / size as f64).collect();
    }
    shares
        .iter()
        .enumerate()
        .map(|(breaks, share)| share * (1.0 - riffle_weight(cards, riffles, breaks)).max(0.0))
        .sum()
}

pub fn by_formula(method: Method, plan: &Plan) -> Figures {
    let (Plan { cards, swaps, riffles }, size) = (*plan, plan.cards as f64);
    let fair = Some(1.0 / orders(cards));
    let (cost, in_place, in_order, bias) = match method {
        Method::Rejection => {
            ((1..=cards).map(|left| size / left as f64).sum(), 1.0, fair, Some(0.0))
        }
        Method::Sattolo => (size - 1.0, 0.0, Some(0.0), Some(1.0 - 1.0 / size)),
        Method::Swaps => (
            2.0 * swaps as f64,
            1.0 + (size - 1.0) * libm::pow(1.0 - 2.0 / size, swaps as f64),
            None,
            None,
        ),
        Method::FisherYates => (size - 1.0, 1.0, fair, Some(0.0)),
        Method::Riffle => (
            size * riffles as f64,
            (0..cards).map(|card| libm::exp2(-((card * riffles) as f64))).sum(),
            Some(riffle_weight(cards, riffles, 0) / orders(cards)),
            Some(riffle_bias(cards, riffles)),
        ),
    };
    Figures { cost: Some(cost), in_place: Some(in_place), in_order, bias }
}
