//! The chancellor's game: spending and tax for twelve years.

mod nation;
mod scene;

use kempelen_common::{Knob, climb};
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_search::{Budget, Meter};
use kempelen_session::{Advice, Entry, ModelKit, Position};
use nation::{Nation, SPENDING, TAX, YEARS};

use crate::shared::{self, chart, facts, group, names, normal, number};

const QUANTITIES: [&str; 12] = [
    "year",
    "output",
    "consumption",
    "investment",
    "spending",
    "tax",
    "unemployment",
    "inflation",
    "balance",
    "debt",
    "welfare",
    "score",
];
/// The deviation of each year's shock to exports.
const SHOCK: f64 = 1.5;

pub fn entry() -> Entry {
    let summary =
        "Set spending and tax for twelve years, against unemployment, inflation and deficits";
    shared::entry(("treasury", summary, include_str!("rules.md")), Vec::new(), build)
}

fn build(_: &Values) -> Result<Box<dyn Position>> {
    let controls = [
        number(
            "spending",
            SPENDING,
            22.0,
            "what the state buys, in percent of the nation's capacity",
        ),
        number("tax", TAX, 25.0, "the percent of income that the state takes"),
    ];
    Ok(ModelKit::new(Treasury { controls }, "Chancellor")
        .autopilot("optimises every remaining budget, anew each year", advise)
        .naive("repeats the first budget", |_, _, _, _| Advice::defaults())
        .start())
}

struct Treasury {
    controls: [Param; 2],
}

fn advise(_: &Treasury, nation: &Nation, steps_left: u64, budget: &Budget) -> Advice {
    let (years, mut meter) = (steps_left.clamp(1, YEARS) as usize, Meter::new(budget));
    let after =
        |plan: &[f64]| plan.chunks(2).fold(*nation, |nation, it| nation.next([it[0], it[1]], 0.0));
    let knobs = [SPENDING, TAX].map(|(low, high)| Knob::new(low, high, 1)).repeat(years);
    let start = [nation.spending, nation.tax].repeat(years);
    let best = climb(&knobs, &start, &mut meter, &mut |plan| after(plan).score());
    let Nation { unemployment, inflation, balance, .. } = after(&best.settings[..2]);
    let reason = format!(
        "It expects {unemployment:.1}% out of work, {inflation:.1}% inflation and a balance of {balance:+.1}."
    );
    Advice {
        plan: best.settings.chunks(2).map(group).collect(),
        score: best.score,
        simulated: meter.nodes() * years as u64,
        reasons: vec![reason],
    }
}

impl Model for Treasury {
    type State = Nation;

    fn start(&self, rng: &mut Rng) -> Nation {
        Nation::new([0; 2].map(|_| SHOCK * normal(rng)))
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("pass the budget")
    }

    fn horizon(&self) -> u64 {
        YEARS
    }

    fn step(&self, nation: &mut Nation, controls: &Values, rng: &mut Rng) -> Result<()> {
        *nation = nation.next([controls.get("spending"), controls.get("tax")], SHOCK * normal(rng));
        Ok(())
    }

    fn ended(&self, nation: &Nation) -> Option<String> {
        (nation.year == YEARS).then(|| "the term of office is over".into())
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, it: &Nation) -> Vec<f64> {
        let flows = [it.year as f64, it.output, it.consumption, it.investment, it.spending, it.tax];
        [flows, [it.unemployment, it.inflation, it.balance, it.debt, it.welfare(), it.score()]]
            .concat()
    }

    fn facts(&self, nation: &Nation) -> Vec<(&'static str, String)> {
        facts(["trade", "forecast"], [nation.trade[0], nation.forecast()])
    }

    fn charts(&self) -> Vec<Chart> {
        vec![
            chart(
                &QUANTITIES,
                "The ills",
                ("year", "%"),
                &["unemployment", "inflation", "balance"],
            ),
            chart(&QUANTITIES, "Welfare and debt", ("year", "points, %"), &["welfare", "debt"]),
        ]
    }

    fn scene(&self, nation: &Nation) -> Scene {
        scene::draw(nation)
    }
}
