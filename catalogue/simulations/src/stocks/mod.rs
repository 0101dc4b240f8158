//! The stock market: five shares, a hidden trend and a fee.

mod analyst;
mod exchange;
mod scene;

use exchange::{Exchange, FEE, FIRST_PRICES, NAMES, Prices};
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Error, Model, Param, Result, Rng, Values};
use kempelen_session::{Advice, Entry, ModelKit, Position};

use crate::shared::{self, chart, grouped, names, narrow, rounded, whole};

const CAPITAL: f64 = 10_000.0;
/// Of one share on one day.
const MOST_TRADED: f64 = 1e9;

pub fn entry() -> Entry {
    let summary = "Trade five shares on a market with a hidden trend";
    let days = whole("days", (1, 250), 30, "the days of trading");
    shared::entry(("stocks", summary, include_str!("rules.md")), vec![days], build)
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let range = (-MOST_TRADED as i64, MOST_TRADED as i64);
    let controls =
        NAMES.map(|name| whole(name, range, 0, "shares to buy, or with a minus to sell"));
    Ok(ModelKit::new(Stocks { days: values.get("days"), controls }, "Trader")
        .autopilot("infers the trend, and rides it when that is worth the fees", analyst::advise)
        .naive("buys on the first day and holds", |_, state, _, _| match state.day() {
            0 => Advice::just(analyst::buying(state)),
            _ => Advice::defaults(),
        })
        .start())
}

pub struct Stocks {
    days: u64,
    controls: [Param; 5],
}

#[derive(Clone)]
pub struct State {
    exchange: Exchange,
    /// From the day before trading began.
    history: Vec<Prices>,
    /// For each change in that: the share of the wealth that was in shares.
    exposure: Vec<f64>,
    held: [f64; 5],
    cash: f64,
}

impl State {
    fn day(&self) -> usize {
        self.history.len() - 2
    }

    fn prices(&self) -> Prices {
        self.history[self.history.len() - 1]
    }

    fn wealth(&self) -> f64 {
        self.cash
            + self.held.iter().zip(self.prices()).map(|(held, price)| held * price).sum::<f64>()
    }

    fn close(&mut self, rng: &mut Rng) {
        self.exposure.push(1.0 - self.cash / self.wealth().max(0.01));
        self.history.push(self.exchange.day(self.prices(), rng));
    }
}

fn average(prices: &Prices) -> f64 {
    prices.iter().sum::<f64>() / prices.len() as f64
}

impl Model for Stocks {
    type State = State;

    fn start(&self, rng: &mut Rng) -> State {
        let (exchange, history) = (Exchange::new(rng), vec![FIRST_PRICES]);
        let mut state =
            State { exchange, history, exposure: Vec::new(), held: [0.0; 5], cash: CAPITAL };
        state.close(rng);
        state
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn narrowed(&self, state: &State) -> Option<Vec<Param>> {
        let limits = |(held, price): (f64, f64)| {
            let most = if price > 0.0 {
                (state.wealth() / price / (1.0 + FEE) - held).floor()
            } else {
                0.0
            };
            [-held.min(MOST_TRADED), most.clamp(0.0, MOST_TRADED), 0.0]
        };
        Some(narrow(
            &self.controls,
            &state.held.into_iter().zip(state.prices()).map(limits).collect::<Vec<_>>(),
        ))
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("end the day")
    }

    fn horizon(&self) -> u64 {
        self.days
    }

    fn step(&self, state: &mut State, controls: &Values, rng: &mut Rng) -> Result<()> {
        let trades = NAMES.map(|name| f64::from(controls.get::<i32>(name)));
        let sums = trades.iter().zip(state.prices()).map(|(shares, price)| shares * price);
        let cost = sums.clone().sum::<f64>() + rounded(FEE * sums.map(f64::abs).sum::<f64>(), 2);
        let cash = rounded(state.cash - cost, 2);
        if cash < 0.0 {
            return Err(Error::input(format!(
                "with the fee that costs ${cost:.2}, and you may spend at most ${:.2}",
                state.cash
            )));
        }
        state.cash = cash;
        state.held.iter_mut().zip(trades).for_each(|(held, bought)| *held += bought);
        state.close(rng);
        Ok(())
    }

    fn ended(&self, state: &State) -> Option<String> {
        (state.day() as u64 == self.days)
            .then(|| format!("the market closes on ${}", grouped(state.wealth())))
    }

    fn quantities(&self) -> Vec<String> {
        names(&[&["day", "cash", "wealth", "average", "score"][..], &NAMES].concat())
    }

    fn measure(&self, state: &State) -> Vec<f64> {
        let (wealth, prices) = (rounded(state.wealth(), 2), state.prices());
        [
            [
                state.day() as f64,
                state.cash,
                wealth,
                average(&prices),
                rounded(wealth - CAPITAL, 2),
            ],
            prices,
        ]
        .concat()
    }

    fn facts(&self, state: &State) -> Vec<(&'static str, String)> {
        vec![("held", shared::group(&state.held))]
    }

    fn charts(&self) -> Vec<Chart> {
        let quantities = self.quantities();
        vec![
            chart(&quantities, "Wealth", ("day", "$"), &["wealth"]),
            chart(&quantities, "Prices", ("day", "$"), &NAMES),
        ]
    }

    fn scene(&self, state: &State) -> Scene {
        scene::draw(self, state)
    }
}
