//! The adviser. It infers the hidden trend from the prices by Bayes's rule, and finds by dynamic programming
//! whether riding it is worth the fees.

use kempelen_search::Budget;
use kempelen_session::Advice;

use super::exchange::{FEE, JUMP, LONGEST, Prices, STEEPEST, drift};
use super::{State, Stocks};
use crate::shared::group;

const SLOPES: usize = 2 * STEEPEST as usize + 1;
/// How likely one price is to jump up on a day. Down is as likely.
const JUMPING: f64 = 1.0 / 15.0;
/// On average the noise and the rounding take this from a price each day.
const SLIPPAGE: f64 = 0.1;

/// A number for each slope, and for each count of days that it has run, less one.
type Grid = [[f64; LONGEST]; SLOPES];

fn slope(index: usize) -> i32 {
    index as i32 - STEEPEST
}

fn prior(index: usize) -> f64 {
    if slope(index).abs() == STEEPEST { 0.025 } else { 0.05 }
}

/// How likely a trend is to end, with its `age` as in a [`Grid`].
fn ending(age: usize) -> f64 {
    1.0 / (LONGEST - age) as f64
}

/// What is believed of the next day's trend, given what is believed of the last day's.
fn ahead(belief: &Grid) -> Grid {
    let fresh: f64 =
        belief.iter().flat_map(|ages| (0..LONGEST).map(|age| ages[age] * ending(age))).sum();
    let odds = |index: usize, age: usize| match age.checked_sub(1) {
        None => fresh * prior(index),
        Some(before) => belief[index][before] * (1.0 - ending(before)),
    };
    std::array::from_fn(|index| std::array::from_fn(|age| odds(index, age)))
}

fn likelihood(index: usize, before: &Prices, after: &Prices) -> f64 {
    let noise = |by: f64| {
        [2.0, 2.0, 2.0, 1.0].get(by.abs() as usize).map_or(1e-6, |twelfths| twelfths / 12.0)
    };
    let one = |(&from, &to): (&f64, &f64)| {
        let rest = (to - from).floor() - drift(slope(index), from);
        (1.0 - 2.0 * JUMPING) * noise(rest) + JUMPING * (noise(rest - JUMP) + noise(rest + JUMP))
    };
    before.iter().zip(after).filter(|(_, to)| **to > 0.0).map(one).product()
}

/// What is believed of tomorrow's trend after these prices.
fn forecast(history: &[Prices]) -> Grid {
    let first = std::array::from_fn(|index| {
        std::array::from_fn(|age| if age == 0 { prior(index) } else { 0.0 })
    });
    history.windows(2).fold(first, |mut belief: Grid, days| {
        for (index, ages) in belief.iter_mut().enumerate() {
            let weight = likelihood(index, &days[0], &days[1]);
            *ages = ages.map(|odds| odds * weight);
        }
        let total: f64 = belief.iter().flatten().sum();
        ahead(&belief.map(|ages| ages.map(|odds| odds / total)))
    })
}

/// What a dollar in cash and a dollar in shares through the coming day will in the end be worth, with so many
/// `days` after it, by the coming day's trend. Each day's trend is taken to be plain by its evening.
fn worth(days: u64, price: f64) -> [Grid; 2] {
    let growth = |index: usize| 1.0 + f64::from(slope(index)) / 100.0 - SLIPPAGE / price;
    let last = [[[1.0; LONGEST]; SLOPES], std::array::from_fn(|index| [growth(index); LONGEST])];
    (0..days).fold(last, |later, _| {
        let fresh =
            later.map(|grid| (0..SLOPES).map(|index| prior(index) * grid[index][0]).sum::<f64>());
        let evening = |index: usize, age: usize| {
            let going_on = |held: usize| later[held][index].get(age + 1).copied().unwrap_or(0.0);
            let [cash, shares] =
                [0, 1].map(|held| ending(age) * fresh[held] + (1.0 - ending(age)) * going_on(held));
            [cash.max(shares / (1.0 + FEE)), growth(index) * shares.max(cash * (1.0 - FEE))]
        };
        [0, 1].map(|held| {
            std::array::from_fn(|index| std::array::from_fn(|age| evening(index, age)[held]))
        })
    })
}

/// Spends the cash evenly on the shares that have a price.
pub fn buying(state: &State) -> String {
    let (prices, priced) =
        (state.prices(), state.prices().iter().filter(|&&price| price > 0.0).count());
    let each = (state.cash - 0.01).max(0.0) / (1.0 + FEE) / priced.max(1) as f64;
    group(&prices.map(|price| {
        if price > 0.0 { (each / price).floor().min(super::MOST_TRADED) } else { 0.0 }
    }))
}

pub fn advise(_: &Stocks, state: &State, steps_left: u64, _: &Budget) -> Advice {
    let belief = forecast(&state.history);
    let expected = |grid: &Grid| {
        belief.iter().flatten().zip(grid.iter().flatten()).map(|(odds, it)| odds * it).sum::<f64>()
    };
    let mean_price = (state.prices().iter().sum::<f64>() / 5.0).max(1.0);
    let [cash, shares] =
        worth(steps_left.clamp(1, 250) - 1, mean_price).map(|grid| expected(&grid));
    let (trades, verdict) = if shares / (1.0 + FEE) > cash {
        (buying(state), "Buy")
    } else if cash * (1.0 - FEE) > shares {
        (group(&state.held.map(|held| -held.min(super::MOST_TRADED))), "Sell")
    } else {
        (group(&[0.0; 5]), "Wait")
    };
    let trend = expected(&std::array::from_fn(|index| [slope(index).into(); LONGEST]));
    let invested = state.wealth() - state.cash;
    let end =
        state.cash * cash.max(shares / (1.0 + FEE)) + invested * shares.max(cash * (1.0 - FEE));
    let reasons = vec![
        format!("Tomorrow's trend is expected to be {trend:+.1}%."),
        format!("{verdict}: $1 in shares ends as ${shares:.3}, in cash as ${cash:.3}."),
    ];
    Advice { plan: vec![trades], score: end - super::CAPITAL, simulated: 0, reasons }
}
