//! The herd in its pasture, a beast for every ten.

use kempelen_core::scene::{Gauge, Ink, Scene};

use super::farm::{Farm, KINDS, MOST, YEARS};
use crate::shared::palette::{GRASS, ORANGE, SKY, SPACE};
use crate::shared::{Canvas, grouped, report};

pub fn draw(farm: &Farm) -> Scene {
    let [young, adult, old] = farm.herd;
    let description = format!("A herd of {young} young, {adult} adult and {old} old.");
    let mut canvas = Canvas::new(description, 180.0, GRASS.towards(SPACE, 0.3));
    let looks = [(12.0, SKY), (17.0, ORANGE), (17.0, Ink::CHALK)];
    for (row, ((kind, count), (length, ink))) in (0..).zip(KINDS.iter().zip(farm.herd).zip(looks)) {
        let (y, tens) = (60.0 * f64::from(row), (count.clamp(0, 400) + 5) / 10);
        canvas.label((32.0, y + 18.0), kind, Ink::CHALK);
        canvas.lettering((32.0, y + 38.0), 16.0, count, ink);
        for at in 0..tens {
            let (x, feet) = (80.0 + 19.0 * (at / 2) as f64, y + 26.0 + 22.0 * (at % 2) as f64);
            canvas.fine(|canvas| canvas.beast((x, feet), (length, 13.0), ink));
            canvas.coarse(|canvas| {
                canvas.disc((80.0 + 20.0 * (at / 2) as f64, feet - 10.0), 1.0, ink)
            });
        }
    }
    let news = match farm.contract {
        None => "Sign for the same sale in each of ten years. Young fetch 3, adults 10 and old 8."
            .into(),
        Some(_) => format!(
            "Revenue {}, upkeep {}, and the herd's value has changed by {}.",
            grouped(farm.revenue()),
            grouped(farm.upkeep()),
            grouped(farm.change()),
        ),
    };
    let gauges = vec![
        Gauge::meter("year", farm.year as f64, YEARS as f64),
        Gauge::meter("herd", (young + adult + old).max(0) as f64, MOST as f64),
        Gauge::figure("score", farm.score()),
    ];
    Scene::new(vec![canvas.part(), report([(news, Ink::CHALK)], 2)], gauges)
}
