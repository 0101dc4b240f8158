//! The market's average as candles, above the table of shares.

use kempelen_common::sheets::table;
use kempelen_core::scene::{Gauge, Ink, Part, Scene};

use super::exchange::NAMES;
use super::{State, Stocks, average};
use crate::shared::palette::{DUSK, GREEN, RED, RULE, SKY};
use crate::shared::{Canvas, WIDTH, grouped, names};

const DAYS_DRAWN: usize = 40;

/// A candle for each day's move of the average, on a band that shows how much was invested.
fn candles(state: &State, days: u64) -> Part {
    let first = state.history.len().saturating_sub(DAYS_DRAWN + 1);
    let levels: Vec<f64> = state.history[first..].iter().map(average).collect();
    let [low, high] = [f64::min, f64::max].map(|pick| levels.iter().copied().fold(levels[0], pick));
    let (span, middle) = ((high - low).max(30.0), (high + low) / 2.0);
    let y = |level: f64| 72.0 - 95.0 * (level - middle) / span;
    let (now, width) =
        (levels[levels.len() - 1], 370.0 / (days as usize + 1).clamp(20, DAYS_DRAWN) as f64);
    let mut canvas =
        Canvas::new(format!("The average price, now {now:.2}, day by day."), 140.0, DUSK);
    for step in [-1.0, 0.0, 1.0] {
        let level = (middle / 5.0).round() * 5.0 + step * (span / 15.0).round() * 5.0;
        canvas.fine(|canvas| {
            canvas.line([(0.0, y(level)), (WIDTH - 30.0, y(level))], 0.5, RULE);
            canvas.lettering((WIDTH - 15.0, y(level)), 9.0, level, Ink::SMOKE);
        });
    }
    for (day, (pair, exposure)) in levels.windows(2).zip(&state.exposure[first..]).enumerate() {
        let (x, ink) = (width * day as f64, if pair[1] < pair[0] { RED } else { GREEN });
        canvas.fine(|canvas| {
            canvas.block(
                (x, 140.0 * (1.0 - exposure)),
                (width, 140.0 * exposure),
                DUSK.towards(SKY, 0.16),
            )
        });
        canvas.block(
            (x + 1.5, y(pair[0].max(pair[1]))),
            (width - 3.0, (y(pair[0]) - y(pair[1])).abs() + 1.0),
            ink,
        );
    }
    canvas.label((width * levels.len() as f64 + 20.0, y(now)), format!("{now:.1}"), Ink::CHALK);
    canvas.label((WIDTH / 2.0, 13.0), "the average price, day by day", Ink::SMOKE);
    canvas.fine(|canvas| {
        canvas.lettering((WIDTH / 2.0, 131.0), 9.0, "the shading is how much you had invested", SKY)
    });
    canvas.part()
}

pub fn draw(stocks: &Stocks, state: &State) -> Scene {
    let (prices, before) = (state.prices(), state.history[state.day()]);
    let row = |at: usize| {
        let (price, held) = (prices[at], state.held[at]);
        vec![
            NAMES[at].into(),
            format!("{price:.2}"),
            format!("{:+.2}", price - before[at]),
            grouped(held),
            grouped(held * price),
        ]
    };
    let heading = names(&["share", "price", "change", "held", "worth"]);
    let rows: Vec<_> = [heading].into_iter().chain((0..NAMES.len()).map(row)).collect();
    let gauges = vec![
        Gauge::meter("day", state.day() as f64, stocks.days as f64),
        Gauge::figure("cash", state.cash.floor()),
        Gauge::figure("wealth", state.wealth().floor()),
    ];
    Scene::new(vec![candles(state, stocks.days), table(&rows)], gauges)
}
