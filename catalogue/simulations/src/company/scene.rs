//! The firms along one street, and the report of the one whose turn it is.

use kempelen_common::sheets::table_text;
use kempelen_core::scene::{Gauge, Ink, Scene};

use super::market::{Firm, trend};
use super::{Company, State, letter};
use crate::shared::palette::{DUSK, LIVERIES, RULE};
use crate::shared::{Canvas, WIDTH, grouped, report};

const STREET: f64 = 100.0;

/// What a firm alone is told.
fn private(company: &Company, state: &State, firm: &Firm) -> Vec<String> {
    let Firm { sold, demand, profit, stock, cash, workers, machines, .. } = *firm;
    let [sold, demand, profit, stock, cash, workers, machines] =
        [sold, demand, profit, stock, cash, workers, machines.floor()].map(grouped);
    let change = 100.0 * (trend(state.round) / trend(state.round.saturating_sub(1)) - 1.0);
    let paragraphs = [
        (state.round > 0).then(|| format!("Sold {sold} of {demand} asked for; profit {profit}.")),
        Some(format!("Cash {cash}; {stock} units in stock.")),
        Some(format!(
            "Machines for {machines} units; {workers} workers, who make 20 each and earn {:.0}.",
            state.conditions.wage
        )),
        (state.round > 0 && state.round < company.rounds)
            .then(|| format!("The market is expected to change by {change:+.0}%.")),
        firm.is_bankrupt.then(|| "The firm is bankrupt.".into()),
    ];
    paragraphs.into_iter().flatten().collect()
}

/// What all are told.
pub fn league(company: &Company, state: &State) -> String {
    let row = |(at, firm): (usize, &Firm)| {
        let figures = [firm.last.advertising, firm.sold, firm.gain()].map(grouped);
        [letter(at).into(), company.manager(at).into(), format!("{:.2}", firm.last.price)]
            .into_iter()
            .chain(figures)
            .collect()
    };
    let heading =
        ["firm", "run by", "price", "advertising", "sold", "gain"].map(String::from).to_vec();
    table_text(
        &[heading].into_iter().chain(state.firms.iter().enumerate().map(row)).collect::<Vec<_>>(),
    )
}

/// A page for one firm.
pub fn page(company: &Company, state: &State, own: usize) -> String {
    let firm = &state.firms[own];
    let title = format!("Firm {}, after round {} of {}", letter(own), state.round, company.rounds);
    let limits = format!(
        "Next round it can make at most {} units. A unit of machines cost {:.2}.",
        grouped(firm.capacity()),
        state.conditions.machine_price
    );
    format!(
        "{title}\n\n{}\n{limits}\n\n{}",
        private(company, state, firm).join("\n"),
        league(company, state)
    )
}

pub fn draw(company: &Company, state: &State) -> Scene {
    let own = if state.round == company.rounds { 0 } else { state.sealed.len() };
    let mut canvas = Canvas::new(
        format!("{} firms after quarter {}.", state.firms.len(), state.round),
        180.0,
        DUSK,
    );
    canvas.stars(50.0);
    canvas.fine(|canvas| canvas.block((0.0, STREET), (WIDTH, 80.0), DUSK.towards(RULE, 0.35)));
    let (plot, all) =
        (WIDTH / state.firms.len() as f64, state.firms.iter().map(|it| it.sold).sum::<f64>());
    let mut taken = 0.0;
    for (at, (firm, ink)) in state.firms.iter().zip(LIVERIES).enumerate() {
        let (x, size) = (plot * (at as f64 + 0.5), (firm.machines / 2500.0).sqrt().min(1.0));
        let width = (plot - 10.0).min(110.0) * size.max(0.3);
        canvas.factory(
            (x - width / 2.0, STREET),
            (width, 62.0 * size),
            if firm.is_bankrupt { RULE } else { ink },
        );
        let name = if plot > 95.0 && at >= company.people {
            format!("{} {}", letter(at), company.manager(at))
        } else {
            letter(at).into()
        };
        canvas.label((x, STREET + 11.0), name, ink);
        canvas.label(
            (x, STREET + 30.0),
            if firm.is_bankrupt { "shut".into() } else { format!("{:.1}", firm.last.price) },
            Ink::CHALK,
        );
        let share = firm.sold / all.max(1.0);
        canvas.block((WIDTH * taken, 160.0), (WIDTH * share, 20.0), ink.towards(DUSK, 0.4));
        if share > 0.08 {
            canvas.label(
                (WIDTH * (taken + share / 2.0), 170.0),
                format!("{:.0}%", 100.0 * share),
                Ink::CHALK,
            );
        }
        taken += share;
    }
    canvas.lettering((WIDTH / 2.0, 150.0), 10.0, "prices, and shares of the market", Ink::SMOKE);
    let heading = (format!("Firm {}", letter(own)), LIVERIES[own]);
    let lines =
        private(company, state, &state.firms[own]).into_iter().map(|line| (line, Ink::CHALK));
    let gauges = vec![
        Gauge::meter("quarter", state.round, company.rounds),
        Gauge::figure("gain", state.firms[own].gain().round()),
    ];
    Scene::new(vec![canvas.part(), report([heading].into_iter().chain(lines), 6)], gauges)
}
