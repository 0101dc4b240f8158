//! Consumption, prices and wages, which follow one another with delays, steered by the money supply.

mod scene;

use kempelen_common::{Knob, climb};
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_search::{Budget, Meter};
use kempelen_session::{Advice, Entry, ModelKit, Position};

use crate::shared::{self, chart, names, normal, number, whole};

const QUANTITIES: [&str; 7] =
    ["quarter", "consumption", "prices", "wages", "money", "inflation", "score"];
const MOST_GROWTH: f64 = 5.0;
/// A level that is this far from its start has been multiplied or divided by twenty.
const DIVERGED: f64 = 300.0;
const QUARTERS_PLANNED: u64 = 12;

pub fn entry() -> Entry {
    let params = vec![
        number("alpha", (0.0, 3.0), 0.4, "how strongly real money moves consumption"),
        number("beta", (0.0, 3.0), 0.3, "how quickly prices follow wages"),
        number("gamma", (0.0, 3.0), 0.1, "how strongly consumption moves wages"),
        number("noise", (0.0, 5.0), 0.5, "the size of each quarter's shocks, in percent"),
        whole("quarters", (4, 400), 40, "the length of the run"),
    ];
    let summary = "Steady consumption, prices and wages by the money supply, in spite of delays";
    shared::entry(("economy", summary, include_str!("rules.md")), params, build)
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let help = "the percent by which the money supply grows this quarter";
    let economy = Economy {
        constants: ["alpha", "beta", "gamma"].map(|name| values.get(name)),
        noise: values.get("noise"),
        quarters: values.get("quarters"),
        controls: [number("growth", (-MOST_GROWTH, MOST_GROWTH), 0.0, help)],
    };
    Ok(ModelKit::new(economy, "Banker")
        .autopilot("optimises the next three years, anew each quarter", advise)
        .naive("keeps the money supply fixed", |_, _, _, _| Advice::defaults())
        .start())
}

struct Economy {
    constants: [f64; 3],
    noise: f64,
    quarters: u64,
    controls: [Param; 1],
}

/// Each level is 100 times the logarithm of its ratio to the start. The latest comes first.
#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    quarter: u64,
    consumption: f64,
    prices: [f64; 3],
    wages: [f64; 2],
    money: f64,
    /// That of the last quarter, and the sum.
    loss: (f64, f64),
}

impl State {
    fn levels(&self) -> [f64; 4] {
        [self.consumption, self.prices[0], self.wages[0], self.money]
    }

    fn inflation(&self) -> f64 {
        self.prices[0] - self.prices[1]
    }

    fn has_diverged(&self) -> bool {
        self.levels().iter().any(|level| level.abs() > DIVERGED)
    }
}

impl Economy {
    fn next(&self, state: State, growth: f64, [demand, costs]: [f64; 2]) -> State {
        let (State { consumption, prices, wages, .. }, [alpha, beta, gamma]) =
            (state, self.constants);
        let (money, price) = (state.money + growth, prices[0]);
        let spent = 0.6 * consumption + alpha * (money - price) + 0.2 * (wages[0] - price) + demand;
        let rise = beta * (wages[1] - price) + 0.05 * (money - price);
        let wage = wages[0] + gamma * consumption + 0.25 * (price - prices[2]) + costs;
        let loss = spent * spent + 4.0 * rise * rise + 0.1 * growth * growth;
        State {
            quarter: state.quarter + 1,
            consumption: spent,
            prices: [price + rise, price, prices[1]],
            wages: [wage, wages[0]],
            money,
            loss: (loss, state.loss.1 + loss),
        }
    }

    /// Minus the mean loss. After a divergence the last loss stands for each quarter that is left.
    fn score(&self, state: &State) -> f64 {
        let left =
            if state.has_diverged() { self.quarters.saturating_sub(state.quarter) } else { 0 };
        0.0 - (state.loss.1 + left as f64 * state.loss.0) / (state.quarter + left).max(1) as f64
    }
}

fn advise(economy: &Economy, state: &State, steps_left: u64, budget: &Budget) -> Advice {
    let quarters = steps_left.clamp(1, QUARTERS_PLANNED) as usize;
    let end = |plan: &[f64]| {
        plan.iter().fold(*state, |state, &growth| economy.next(state, growth, [0.0; 2]))
    };
    let (knobs, idle) =
        (vec![Knob::new(-MOST_GROWTH, MOST_GROWTH, 1); quarters], vec![0.0; quarters]);
    let mut meter = Meter::new(budget);
    let best = climb(&knobs, &idle, &mut meter, &mut |plan| -end(plan).loss.1);
    let [planned, unsteered] = [&best.settings, &idle].map(|plan| end(plan).loss.1 - state.loss.1);
    let reason = format!(
        "The next {quarters} quarters lose {planned:.1}, or {unsteered:.1} with fixed money."
    );
    Advice {
        plan: best.settings.iter().map(f64::to_string).collect(),
        score: economy.score(&end(&best.settings)),
        simulated: meter.nodes() * quarters as u64,
        reasons: vec![reason],
    }
}

impl Model for Economy {
    type State = State;

    /// Wages have just jumped.
    fn start(&self, _: &mut Rng) -> State {
        State { wages: [3.0, 0.0], ..State::default() }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("end the quarter")
    }

    fn horizon(&self) -> u64 {
        self.quarters
    }

    fn step(&self, state: &mut State, controls: &Values, rng: &mut Rng) -> Result<()> {
        let shocks = [2.0, 1.0].map(|size| size * self.noise * normal(rng));
        *state = self.next(*state, controls.get("growth"), shocks);
        Ok(())
    }

    fn ended(&self, state: &State) -> Option<String> {
        let quarter = state.quarter;
        state.has_diverged().then(|| {
            format!("the economy diverges in quarter {quarter}: a level has changed twentyfold")
        })
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, state: &State) -> Vec<f64> {
        [&[state.quarter as f64][..], &state.levels(), &[state.inflation(), self.score(state)]]
            .concat()
    }

    fn charts(&self) -> Vec<Chart> {
        vec![chart(
            &QUANTITIES,
            "The four levels",
            ("quarter", "% from the start"),
            &QUANTITIES[1..5],
        )]
    }

    fn scene(&self, state: &State) -> Scene {
        scene::draw(state, self.quarters, self.score(state))
    }
}
