//! The sea: the shots with their ranges, and where the ship can be.

use std::f64::consts::TAU;

use kempelen_core::Model;
use kempelen_core::scene::{Drawing, Form, Gauge, Ink, Part, Patch, Point, Scene};

use super::model::{Hunt, State, all_cells, name, spot};
use super::tracks::{Cell, SIDE, density};
use crate::shared::inks;

/// The room for the numbers of the rows and columns.
const MARGIN: f64 = 5.0;

fn corner((x, y): Cell) -> Point {
    (MARGIN + f64::from(x), MARGIN + f64::from(y))
}

fn centre(cell: Cell) -> Point {
    (corner(cell).0 + 0.5, corner(cell).1 + 0.5)
}

/// The parts of a circle that are on the sea.
fn ring(cell: Cell, radius: f64) -> Form {
    let point = |step: u32| {
        let (down, right) = libm::sincos(TAU * f64::from(step) / 360.0);
        (centre(cell).0 + radius * right, centre(cell).1 + radius * down)
    };
    let is_off = |&(x, y): &Point| x.min(y) < MARGIN || x.max(y) > MARGIN + f64::from(SIDE);
    let points: Vec<_> = (0..=360).map(point).collect();
    Form::Lines {
        paths: points.split(is_off).filter(|arc| arc.len() > 1).map(<[_]>::to_vec).collect(),
        width: 0.16,
    }
}

impl Hunt {
    pub fn picture(&self, state: &State) -> Scene {
        let (log, side, fired) = (&state.log, f64::from(SIDE), state.log.shots.len());
        let (is_over, mut forms) = (self.ended(state).is_some(), Vec::new());
        for at in (0..SIDE).step_by(10) {
            let (along, _) = centre((at, at));
            let labels = [(along, MARGIN / 2.0), (MARGIN / 2.0, along)];
            forms.extend(labels.map(|centre| {
                (Form::Label { centre, height: 1.7, text: at.to_string() }, Ink::SMOKE)
            }));
        }
        let far = MARGIN + side;
        let edge =
            vec![(MARGIN, MARGIN), (far, MARGIN), (far, far), (MARGIN, far), (MARGIN, MARGIN)];
        forms.push((Form::Lines { paths: vec![edge], width: 0.2 }, inks::SEA));
        let cells = if self.is_charted && !is_over && fired > 0 {
            density(&log.tracks, fired)
        } else {
            Vec::new()
        };
        let top = f64::from(cells.iter().map(|(_, weight)| *weight).fold(1, u32::max));
        for &(cell, weight) in &cells {
            let ink = inks::heat(inks::SEA, (f64::from(weight) / top).sqrt());
            forms.push((Form::Block { corner: corner(cell), size: (1.0, 1.0) }, ink));
        }
        for (number, &(cell, distance)) in log.shots.iter().enumerate() {
            let ink =
                if number + 1 == fired { Ink::CHALK } else { Ink::SMOKE.towards(inks::DEEP, 0.3) };
            // The chart holds all that the rings tell.
            if number + if cells.is_empty() { 4 } else { 1 } >= fired && distance > 0 {
                forms.push((ring(cell, distance.into()), ink));
            }
            let (x, y) = centre(cell);
            let centre =
                (x.clamp(MARGIN + 2.0, far - 2.0), if y > far - 4.0 { y - 2.2 } else { y + 2.2 });
            forms.push((Form::Disc { centre: (x, y), radius: 0.55 }, inks::ORANGE));
            forms.push((Form::Label { centre, height: 1.8, text: distance.to_string() }, ink));
        }
        if is_over {
            let wake: Vec<_> =
                (0..fired).filter_map(|shots| state.ship.at(shots)).map(centre).collect();
            forms.push((Form::Lines { paths: vec![wake.clone()], width: 0.3 }, Ink::GOLD));
            forms
                .extend(wake.iter().map(|&centre| (Form::Disc { centre, radius: 0.4 }, Ink::GOLD)));
            let ink = if state.is_sunk { inks::RED } else { Ink::GOLD };
            forms.extend(wake.last().map(|&centre| (Form::Disc { centre, radius: 1.1 }, ink)));
        }
        let patch = |cell| Patch {
            spot: spot(cell),
            name: name(cell),
            corner: corner(cell),
            size: (1.0, 1.0),
        };
        let sea = Drawing {
            description: "The sea, with each shot and its distance from the ship".into(),
            size: (far + 1.0, far + 1.0),
            paper: inks::DEEP,
            forms,
            patches: all_cells().map(patch).collect(),
        };
        let gauges = [
            Some(Gauge::figure("shots left", (self.shots - fired) as f64)),
            log.shots.last().map(|&(_, distance)| Gauge::figure("last distance", distance)),
            (!cells.is_empty()).then(|| Gauge::figure("cells it can be in", cells.len() as f64)),
            is_over.then(|| Gauge::figure("its speed", (state.ship.speed() * 2.0).round() / 2.0)),
        ];
        Scene::new(vec![Part::Drawing(sea)], gauges.into_iter().flatten().collect())
    }
}
