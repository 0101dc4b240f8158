//! The two bugs on a blackboard, each with its die.

use kempelen_core::Draw;
use kempelen_core::scene::{Drawing, Form, Gauge, Ink, Part, Pick, Point, Scene, View};

use super::rules::{Action, Bug, PARTS, Race, SEATS, State};
use super::theory::{chance, rolls};
use crate::shared::{inks, mean};

const SIZE: Point = (46.0, 42.0);
const BOARD: Ink = Ink([36, 44, 42]);
const SHELLS: [Ink; 2] = [Ink([235, 75, 60]), Ink([70, 150, 240])];
/// The pips of each face, on a grid of three by three.
const PIPS: [&[u8]; 6] =
    [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];

/// The forms of one of a part's kind, for a bug whose middle is at `x`.
fn forms(part: usize, index: u8, x: f64, shell: Ink) -> Vec<(Form, Ink)> {
    let side = if index.is_multiple_of(2) { -1.0 } else { 1.0 };
    let disc =
        |(right, y): Point, radius: f64, ink| (Form::Disc { centre: (x + right, y), radius }, ink);
    let line = |points: &[Point], width: f64, ink| {
        (
            Form::Lines {
                paths: vec![points.iter().map(|&(right, y)| (x + side * right, y)).collect()],
                width,
            },
            ink,
        )
    };
    let pair = |point: Point, radius, ink| {
        [-1.0, 1.0].map(|side| disc((side * point.0, point.1), radius, ink))
    };
    match part {
        0 => {
            let spots = [(2.2, 18.6), (2.9, 21.8), (1.7, 24.4)]
                .into_iter()
                .flat_map(|spot| pair(spot, 0.8, BOARD));
            [disc((0.0, 21.0), 5.2, shell), line(&[(0.0, 16.2), (0.0, 26.0)], 0.25, BOARD)]
                .into_iter()
                .chain(spots)
                .collect()
        }
        1 => vec![line(&[(0.0, 14.0), (0.0, 16.0)], 1.8, Ink::GOLD)],
        2 => {
            let eyes = [pair((1.2, 10.0), 0.9, Ink::CHALK), pair((1.2, 10.1), 0.4, BOARD)].concat();
            let smile = line(&[(-1.1, 11.7), (-0.5, 12.2), (0.5, 12.2), (1.1, 11.7)], 0.25, BOARD);
            [vec![disc((0.0, 10.6), 3.0, shell), smile], eyes].concat()
        }
        3 => vec![
            line(&[(1.0, 8.0), (1.8, 5.6), (3.6, 4.4)], 0.4, Ink::CHALK),
            disc((side * 3.8, 4.3), 0.7, Ink::GOLD),
        ],
        4 => vec![line(&[(0.0, 26.0), (0.9, 27.6), (-0.7, 28.8), (0.5, 30.0)], 0.6, Ink::GOLD)],
        _ => {
            let (y, bend) = (18.5 + 2.5 * f64::from(index / 2), 1.6 * (f64::from(index / 2) - 1.0));
            vec![line(&[(4.0, y), (7.4, y - 1.0 + bend), (9.4, y + 1.2 + bend)], 0.5, Ink::CHALK)]
        }
    }
}

fn draw(bug: Bug, x: f64, shell: Ink, out: &mut Vec<(Form, Ink)>) {
    // What joins a part lies under it.
    for part in [5, 4, 3, 1, 0, 2] {
        out.extend((0..bug.0[part]).flat_map(|index| forms(part, index, x, shell)));
    }
}

fn verdict(bug: Bug, part: usize, was_used: bool) -> String {
    match PARTS[part] {
        (name, ..) if was_used => format!("a {name}!"),
        (name, _, Some(joint)) if bug.0[joint] == 0 => {
            format!("{name}: needs a {}", PARTS[joint].0)
        }
        (name, ..) => format!("{name}: not needed"),
    }
}

impl Draw<State, Action> for Race {
    fn scene(&self, state: &State, _: &View) -> Scene {
        let (mut forms, mut gauges) = (Vec::new(), Vec::new());
        for (seat, bug) in state.bugs.into_iter().enumerate() {
            let x = SIZE.0 * (0.25 + 0.5 * seat as f64);
            let label = |y: f64, text: String| Form::Label { centre: (x, y), height: 1.6, text };
            forms.push((label(1.5, SEATS[seat].into()), SHELLS[seat]));
            draw(bug, x, SHELLS[seat], &mut forms);
            if bug == Bug::default() {
                forms.push((label(21.0, "a 1 begins it".into()), Ink::SMOKE));
            }
            if let Some((part, was_used)) = state.dice[seat] {
                forms.push((Form::Block { corner: (x - 3.5, 31.0), size: (7.0, 7.0) }, Ink::CHALK));
                let pip =
                    |at: &u8| (x + 2.0 * (f64::from(at % 3) - 1.0), 32.5 + 2.0 * f64::from(at / 3));
                forms.extend(
                    PIPS[part]
                        .iter()
                        .map(|at| (Form::Disc { centre: pip(at), radius: 0.62 }, BOARD)),
                );
                forms.push((
                    label(40.2, verdict(bug, part, was_used)),
                    if was_used { Ink::GOLD } else { inks::STEEL },
                ));
            }
            let tenths = |value: f64| (10.0 * value).round() / 10.0;
            gauges.push(Gauge::figure(
                format!("{} % to win", SEATS[seat]),
                tenths(100.0 * chance(state, seat)),
            ));
            gauges.push(Gauge::figure("rolls to go", tenths(mean(rolls(bug)))));
        }
        let parts = |seat: usize| {
            format!(
                "{}'s bug has {} of its 12 parts",
                SEATS[seat],
                state.bugs[seat].0.iter().sum::<u8>()
            )
        };
        let description = format!("{}, and {}", parts(0), parts(1));
        Scene::new(
            vec![Part::Drawing(Drawing {
                description,
                size: SIZE,
                paper: BOARD,
                forms,
                patches: Vec::new(),
            })],
            gauges,
        )
    }

    fn picks(&self, _: &State, _: Action) -> Vec<Pick> {
        vec![Pick::Button("roll")]
    }
}
