//! The pearl in hand beside the finest before it, over a bar for each that has been seen.

use kempelen_core::scene::{Drawing, Form, Gauge, Ink, Part, Scene};

use super::model::{Sindbad, State};
use crate::shared::inks;

const WIDTH: f64 = 104.0;
const FLOOR: f64 = 66.0;
const TALLEST: f64 = 22.0;
const VELVET: Ink = Ink([40, 12, 60]);
const PEARL: Ink = Ink([232, 226, 236]);

fn label(centre: (f64, f64), text: impl Into<String>, ink: Ink) -> (Form, Ink) {
    (Form::Label { centre, height: 2.8, text: text.into() }, ink)
}

/// A pearl whose `size` is from 0 to 1.
fn pearl(x: f64, size: f64, ink: Ink) -> [(Form, Ink); 3] {
    let radius = 3.0 + 9.0 * size;
    let disc = |shift: f64, share: f64| Form::Disc {
        centre: (x - shift * radius, 20.0 - shift * radius),
        radius: share * radius,
    };
    [
        (disc(0.0, 1.0), ink.towards(VELVET, 0.3)),
        (disc(0.08, 0.86), ink),
        (disc(0.36, 0.2), Ink([255; 3])),
    ]
}

impl Sindbad {
    pub fn picture(&self, state: &State) -> Scene {
        // Sizes show only the order of those that have been seen, for nothing else may be known.
        let seen = &state.ranks[..if state.is_taken { self.candidates } else { state.passed + 1 }];
        let mut order = seen.to_vec();
        order.sort_unstable();
        let size = |at: usize| {
            1.0 - order.partition_point(|&rank| rank < seen[at]) as f64 / seen.len() as f64
        };
        let rival = (0..seen.len()).filter(|&at| at != state.passed).min_by_key(|&at| seen[at]);
        let (standing, mut forms) =
            (order.partition_point(|&rank| rank < seen[state.passed]) + 1, Vec::new());
        let own = if standing == 1 { Ink::GOLD } else { PEARL };
        forms.extend(pearl(74.0, if standing == 1 { 1.0 } else { 0.8 * size(state.passed) }, own));
        forms.push(label((74.0, 3.5), format!("Pearl {}", state.passed + 1), own));
        forms.push(label((74.0, 36.0), format!("rank {standing} of {}", seen.len()), own));
        if let Some(rival) = rival {
            forms.extend(pearl(28.0, if standing == 1 { 0.8 } else { 1.0 }, PEARL));
            forms.push(label((28.0, 3.5), format!("Pearl {}", rival + 1), Ink::SMOKE));
            forms.push(label(
                (28.0, 36.0),
                if state.is_taken { "best of the rest" } else { "best you passed" },
                Ink::SMOKE,
            ));
        }
        let (pitch, mut finest) = ((WIDTH - 4.0) / self.candidates as f64, usize::MAX);
        for (at, &rank) in seen.iter().enumerate() {
            let ink = match rank < finest {
                _ if at == state.passed => own,
                true => inks::ORANGE,
                false if at > state.passed => Ink([100, 80, 130]),
                false => Ink([150, 130, 190]),
            };
            let height = TALLEST * size(at);
            finest = finest.min(rank);
            forms.push((
                Form::Block {
                    corner: (2.0 + pitch * at as f64, FLOOR - height),
                    size: (0.8 * pitch, height),
                },
                ink,
            ));
        }
        forms.push((Form::Block { corner: (2.0, FLOOR), size: (WIDTH - 4.0, 0.3) }, Ink::SMOKE));
        let x = 2.0 + pitch * (state.passed as f64 + 0.4);
        forms.push((Form::Disc { centre: (x, FLOOR + 2.5), radius: 1.0 }, own));
        let description =
            format!("Pearl {} ranks {standing} of the {} seen", state.passed + 1, seen.len());
        let drawing = Drawing {
            description,
            size: (WIDTH, FLOOR + 5.0),
            paper: VELVET,
            forms,
            patches: Vec::new(),
        };
        let gauges = vec![
            Gauge::meter("seen", (state.passed + 1) as f64, self.candidates as f64),
            Gauge::figure("% at best", (self.plan.worth[0] * 1e4).round() / 100.0),
        ];
        Scene::new(vec![Part::Drawing(drawing)], gauges)
    }
}
