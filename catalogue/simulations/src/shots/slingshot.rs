//! A stone that must pass through a gap in a thick wall. Lengths are in metres.

use kempelen_common::Integrator;
use kempelen_core::scene::{Ink, Point};
use kempelen_core::{Param, ParamKind, Rng};
use kempelen_session::Entry;

use super::{Dial, Flight, Range, params, start};
use crate::shared::palette::{DUSK, GRASS, SKY, STONE};
use crate::shared::{self, Canvas, Vector, WIDTH, between, facts, rounded};

const SCALE: f64 = 5.0;
const GROUND: f64 = 300.0;
const FAR_EDGE: f64 = 88.0;
const HAND: f64 = 2.0;
const GRAVITY: f64 = 9.81;
/// The air slows the stone by this times the square of its speed through it.
const DRAG: f64 = 0.004;
const THICKNESS: f64 = 5.0;
const HALF_GAP: f64 = 2.0;
const TICK: f64 = 0.08;
const LONGEST: f64 = 12.0;

pub fn entry() -> Entry {
    let about =
        ("slingshot", "Sling a stone through a gap in a wall", include_str!("slingshot.md"));
    let air = Param::new("air", ParamKind::Flag, "whether there are drag and wind").or(false);
    shared::entry(about, params([air]), |values| {
        start(Slingshot { has_air: values.get("air") }, values)
    })
}

struct Slingshot {
    has_air: bool,
}

#[derive(Clone)]
struct Layout {
    /// The distance of its near face.
    wall: f64,
    /// The height of the gap's middle.
    gap: f64,
    wind: f64,
}

fn drawn(x: f64, height: f64) -> Point {
    (20.0 + SCALE * x, GROUND - SCALE * height)
}

impl Slingshot {
    /// The stone's places if nothing were in the way, with those at the wall's two faces among them.
    fn arc(&self, layout: &Layout, settings: &[f64]) -> Vec<Vector> {
        let Vector(across, up) = Vector::at(settings[0].to_radians()) * settings[1];
        let slope = |&[.., across, up]: &[f64; 4]| {
            let air = Vector(across - layout.wind, up);
            let drag = air * if self.has_air { DRAG * air.length() } else { 0.0 };
            [across, up, -drag.0, -drag.1 - GRAVITY]
        };
        let (mut stone, mut time, mut places) =
            ([0.0, HAND, across, up], 0.0, vec![Vector(0.0, HAND)]);
        for line in [layout.wall, layout.wall + THICKNESS, FAR_EDGE] {
            while stone[0] < line && time < LONGEST {
                stone =
                    Integrator::RungeKutta.step_until(&stone, TICK, slope, |at| at[0] >= line).0;
                places.push(Vector(stone[0], stone[1]));
                time += TICK;
            }
        }
        places
    }
}

impl Range for Slingshot {
    type Layout = Layout;
    const DIALS: &[Dial] = &[
        ("angle", (5.0, 75.0), 1, "degrees above the level"),
        ("speed", (10.0, 50.0), 1, "metres a second"),
    ];
    const WORDS: [&str; 2] = ["Slinger", "sling"];

    fn deal(&self, rng: &mut Rng) -> Layout {
        loop {
            let wind = if self.has_air { between(rng, -10.0, 10.0).round() } else { 0.0 };
            let layout = Layout {
                wall: between(rng, 35.0, 70.0).round(),
                gap: between(rng, 10.0, 42.0).round(),
                wind,
            };
            let settings =
                [between(rng, 15.0, 65.0), between(rng, 20.0, 45.0)].map(|it| rounded(it, 1));
            if self.fly(&layout, &settings).miss < HALF_GAP / 2.0 {
                return layout;
            }
        }
    }

    fn fly(&self, layout: &Layout, settings: &[f64]) -> Flight {
        let arc = self.arc(layout, settings);
        let faces = [layout.wall, layout.wall + THICKNESS];
        let errors =
            faces.map(|x| arc.iter().find(|at| at.0 >= x).map_or(-1e3, |at| at.1 - layout.gap));
        let is_in_wall = |at: &Vector| {
            (faces[0]..faces[1] + 1e-6).contains(&at.0) && (at.1 - layout.gap).abs() > HALF_GAP
        };
        let end = arc.iter().position(|at| at.1 < 0.0 || is_in_wall(at)).unwrap_or(arc.len() - 1);
        let is_hit = arc[end].0 > faces[1] + 1e-6;
        let side = |error: f64| if error > 0.0 { "high" } else { "low" };
        let verdict = match arc[end].0 {
            _ if is_hit => "Through the gap.".into(),
            x if x < faces[0] => format!("It falls {:.1} m short of the wall.", faces[0] - x),
            _ if errors[0].abs() > HALF_GAP => {
                format!("It is {:.1} m too {}.", errors[0].abs(), side(errors[0]))
            }
            _ => format!(
                "It enters the gap, but ends too {}: it must arrive more level.",
                side(errors[1])
            ),
        };
        let path = arc[..=end].iter().map(|at| drawn(at.0, at.1.max(0.0))).collect();
        Flight { path, miss: Vector(errors[0], errors[1]).length() / 2f64.sqrt(), is_hit, verdict }
    }

    fn facts(&self, it: &Layout) -> Vec<(&'static str, String)> {
        facts(["wall", "gap", "wind"], [it.wall, it.gap, it.wind])
    }

    fn backdrop(&self, &Layout { wall, gap, wind }: &Layout) -> Canvas {
        let mut canvas =
            Canvas::new(format!("A wall {wall} m away, with a gap {gap} m up."), 320.0, DUSK);
        canvas.stars(200.0);
        canvas.block((0.0, GROUND), (WIDTH, 20.0), GRASS);
        for (x, height) in [(14.0, 26.0), (21.0, 34.0), (81.0, 38.0), (85.0, 24.0)] {
            canvas.tree(drawn(x, 0.0), height);
        }
        let (top, bottom) = (drawn(wall, gap + HALF_GAP), drawn(wall, gap - HALF_GAP));
        canvas.block((top.0, 0.0), (SCALE * THICKNESS, top.1), STONE);
        canvas.block(bottom, (SCALE * THICKNESS, GROUND - bottom.1), STONE);
        canvas.person((14.0, GROUND), 20.0, SKY);
        canvas.label((top.0 + 12.0, GROUND + 10.0), format!("{wall} m"), Ink::CHALK);
        canvas.label((top.0 + 56.0, top.1 - 20.0), format!("{gap} m"), Ink::CHALK);
        if self.has_air {
            canvas.label(
                (80.0, 12.0),
                format!("wind {} {} m/s", if wind < 0.0 { '←' } else { '→' }, wind.abs()),
                SKY,
            );
        }
        canvas
    }
}
