//! What the nation's output is used for, and its four ills.

use kempelen_core::scene::{Gauge, Ink, Scene};

use super::nation::{Nation, YEARS};
use crate::shared::palette::{DUSK, GREEN, ORANGE, PINK, RED, SKY};
use crate::shared::{Canvas, report, rounded};

fn picture(nation: &Nation) -> Canvas {
    let description = format!(
        "Output is {:.0}% of capacity, and welfare {:.0}.",
        nation.output,
        nation.welfare()
    );
    let (mut canvas, mut x) = (Canvas::new(description, 160.0, DUSK), 10.0);
    // Each has a name, and one that fits its block in a terminal.
    let uses = [
        ("consumed", "consumed", nation.consumption, SKY),
        ("state", "state", nation.spending, PINK),
        ("invested", "invest", nation.investment, GREEN),
    ];
    for (name, short, share, ink) in uses {
        let width = (3.8 * share).min(450.0 - x);
        canvas.block((x, 20.0), (width - 1.5, 40.0), ink.towards(DUSK, 0.45));
        canvas.fine(|canvas| canvas.lettering((x + width / 2.0, 31.0), 10.0, name, Ink::CHALK));
        canvas.coarse(|canvas| canvas.label((x + width / 2.0, 31.0), short, Ink::CHALK));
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
        canvas.fine(|canvas| canvas.block((x - 52.0, 80.0), (104.0, 72.0), DUSK.towards(ink, 0.2)));
        canvas.label((x, 94.0), name, Ink::CHALK);
        canvas.lettering((x, 116.0), 18.0, format!("{:.1}%", rounded(value, 1)), ink);
        canvas.lettering((x, 138.0), 11.0, format!("costs {cost:.1}"), Ink::SMOKE);
    }
    canvas
}

pub fn draw(nation: &Nation) -> Scene {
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
