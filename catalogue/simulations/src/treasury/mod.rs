//! The chancellor's game: spending and tax for twelve years.

mod nation;

use kempelen_common::{Knob, climb};
use kempelen_core::scene::{Gauge, Ink, Scene};
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_search::{Budget, Meter};
use kempelen_session::{Advice, Entry, ModelKit, Position};
use nation::{Nation, SPENDING, TAX, YEARS};

use crate::shared::palette::{DUSK, GREEN, ORANGE, PINK, RED, SKY};
use crate::shared::{self, Canvas, chart, facts, group, names, normal, number, report, rounded};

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

fn picture(nation: &Nation) -> Canvas {
    let description = format!(
        "Output is {:.0}% of capacity, and welfare {:.0}.",
        nation.output,
        nation.welfare()
    );
    let (mut canvas, mut x) = (Canvas::new(description, 160.0, DUSK), 10.0);
    let uses = [
        ("consumed", nation.consumption, SKY),
        ("state", nation.spending, PINK),
        ("invested", nation.investment, GREEN),
    ];
    for (name, share, ink) in uses {
        let width = (3.8 * share).min(450.0 - x);
        canvas.block((x, 20.0), (width - 1.5, 40.0), ink.towards(DUSK, 0.45));
        canvas.fine(|canvas| canvas.lettering((x + width / 2.0, 31.0), 10.0, name, Ink::CHALK));
        canvas.coarse(|canvas| {
            canvas.label((x + width / 2.0, 31.0), &name[..name.len().min(6)], Ink::CHALK)
        });
        canvas.label((x + width / 2.0, 48.0), format!("{share:.0}"), Ink::CHALK);
        x += width;
    }
    canvas.line([(390.0, 20.0), (390.0, 66.0)], 1.5, Ink::GOLD);
    canvas.label((390.0, 10.0), "capacity", Ink::GOLD);
    let ills = [
        ("jobless", nation.unemployment),
        ("inflation", nation.inflation),
        ("balance", nation.balance),
        ("debt", nation.debt),
    ];
    for (column, ((name, value), cost)) in (0..).zip(ills.into_iter().zip(nation.ills())) {
        let x = 65.0 + 110.0 * f64::from(column);
        let ink = if cost < 1.5 {
            GREEN
        } else if cost < 6.0 {
            ORANGE
        } else {
            RED
        };
        canvas.block((x - 52.0, 80.0), (104.0, 72.0), DUSK.towards(ink, 0.2));
        canvas.label((x, 94.0), name, Ink::CHALK);
        canvas.lettering((x, 116.0), 18.0, format!("{:.1}%", rounded(value, 1)), ink);
        canvas.lettering((x, 138.0), 11.0, format!("costs {cost:.1}"), Ink::SMOKE);
    }
    canvas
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
        let change = nation.forecast() - nation.trade[0];
        let way = if change < 0.0 { "fall" } else { "rise" };
        let news = format!(
            "Welfare is {:.1}. Demand from abroad is forecast to {way} by {:.1}.",
            nation.welfare(),
            change.abs()
        );
        let gauges = vec![
            Gauge::meter("year", nation.year as f64, YEARS as f64),
            Gauge::figure("score", rounded(nation.score(), 1)),
        ];
        Scene::new(vec![picture(nation).part(), report([(news, Ink::CHALK)], 2)], gauges)
    }
}
