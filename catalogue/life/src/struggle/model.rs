//! The meadow as the front ends see it.

use kempelen_core::scene::{Cell, Gauge, Grid, Hue, Ink, Part, PieceShape, Raster, Scene, Surface};
use kempelen_core::{Chart, Model, Param, Player, RealTime, Result, Rng, Survey, Values};

use super::rules::{Life, Meadow, Struggle};

const NAMES: [&str; 4] = ["time", "grass", "rabbits", "foxes"];
const SHAPES: [Option<PieceShape>; 4] =
    [None, Some(PieceShape::Grass), Some(PieceShape::Rabbit), Some(PieceShape::Fox)];
const INKS: [Ink; 4] =
    [Ink([58, 44, 32]), Ink([62, 142, 65]), Ink([245, 214, 92]), Ink([214, 64, 48])];
/// A larger meadow is drawn in dots.
const MOST_WITH_FIGURES: usize = 20;

impl Model for Struggle {
    type State = Meadow;

    fn start(&self, rng: &mut Rng) -> Meadow {
        self.sow(rng)
    }

    fn controls(&self) -> &[Param] {
        &[]
    }

    fn horizon(&self) -> u64 {
        400
    }

    fn step(&self, meadow: &mut Meadow, _: &Values, rng: &mut Rng) -> Result<()> {
        (0..self.throws).for_each(|_| self.throw(meadow, rng));
        Ok(())
    }

    fn ended(&self, meadow: &Meadow) -> Option<String> {
        let full = |life: Life| meadow.counts[life as usize] == self.cells();
        let grass = full(Life::Grass).then_some("the animals have died out");
        grass.or(full(Life::Rabbit).then_some("only rabbits are left")).map(String::from)
    }

    fn quantities(&self) -> Vec<String> {
        NAMES.map(String::from).into()
    }

    fn measure(&self, meadow: &Meadow) -> Vec<f64> {
        let mut values = meadow.counts.map(|count| count as f64);
        values[0] = meadow.throws as f64 / self.cells() as f64;
        values.into()
    }

    fn surveys(&self, steps: u64) -> Vec<Survey> {
        let [_, _, rabbits, foxes] = self.theories(steps).map(Some);
        vec![
            Survey { title: "Rabbits at the end".into(), quantity: 2, theory: rabbits },
            Survey { title: "Foxes at the end".into(), quantity: 3, theory: foxes },
        ]
    }

    fn charts(&self) -> Vec<Chart> {
        vec![
            Chart {
                title: "Grass, rabbits and foxes".into(),
                curves: (1..4).map(|kind| (NAMES[kind].into(), 0, kind)).collect(),
                hues: vec![Hue::Green, Hue::Yellow, Hue::Red],
                x_label: "throws for each cell".into(),
                y_label: "cells".into(),
            },
            Chart {
                title: "The cycles".into(),
                curves: vec![("path".into(), 2, 3)],
                hues: Vec::new(),
                x_label: "rabbits".into(),
                y_label: "foxes".into(),
            },
        ]
    }

    fn scene(&self, meadow: &Meadow) -> Scene {
        let cell = |(place, &life): (u32, &Life)| {
            let figure = SHAPES[life as usize].map(|shape| (Player(0), shape));
            Cell::new(place, (place + 1).to_string()).holding(figure)
        };
        let part = if self.size <= MOST_WITH_FIGURES {
            let cells = (0..).zip(&meadow.cells).map(cell).collect();
            Part::Grids(vec![Grid {
                columns: self.size,
                cells,
                surface: Surface::Felt,
                ..Grid::default()
            }])
        } else {
            Part::Raster(Raster {
                description: "The meadow: grass is green, rabbits are yellow and foxes red".into(),
                columns: self.size,
                palette: INKS.into(),
                dots: meadow.cells.iter().map(|&life| life as u8).collect(),
            })
        };
        let gauges =
            NAMES.into_iter().zip(self.measure(meadow)).map(|(name, it)| Gauge::figure(name, it));
        Scene::new(vec![part], gauges.collect())
    }

    fn real_time(&self) -> Option<RealTime> {
        Some(RealTime::watched(15))
    }
}
