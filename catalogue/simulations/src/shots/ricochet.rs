//! A ball that bounces elastically round a room, over a fence and into a hole. Lengths are in metres.

use kempelen_common::Integrator;
use kempelen_core::Rng;
use kempelen_core::scene::{Ink, Point};
use kempelen_session::Entry;

use super::{Dial, Flight, Range, params, start};
use crate::shared::palette::{DUSK, EARTH, GREEN, RED, RULE, SKY, STONE};
use crate::shared::{self, Canvas, WIDTH, between, facts, rounded};

const ROOM: Point = (11.0, 7.0);
const SCALE: f64 = 40.0;
const GRAVITY: f64 = 9.81;
const ACROSS: f64 = 3.0;
const HALF_HOLE: f64 = 0.25;
const TICK: f64 = 0.04;
const LONGEST: f64 = 8.0;

pub fn entry() -> Entry {
    let about =
        ("ricochet", "Bounce a ball over a fence and into a hole", include_str!("ricochet.md"));
    shared::entry(about, params([]), |values| start(Ricochet, values))
}

struct Ricochet;

#[derive(Clone)]
struct Layout {
    /// The height of the throw.
    hand: f64,
    /// Where it stands, and how high.
    fence: Point,
    hole: f64,
}

fn drawn(x: f64, height: f64) -> Point {
    (10.0 + SCALE * x, 10.0 + SCALE * (ROOM.1 - height))
}

/// The ball's place at each tick, and where it has met the floor. It ends in the hole, or out of the door.
fn roll(layout: &Layout, upwards: f64) -> (Vec<Point>, Vec<f64>) {
    let (mut ball, mut time) = ([0.0, layout.hand, ACROSS, upwards], 0.0);
    let (mut path, mut landings) = (vec![drawn(0.0, layout.hand)], Vec::new());
    while time < LONGEST {
        // Each test allows for the way that the ball is going, so that one bounce is found once.
        let [from, _, across, _] = ball;
        let ahead = [0.0, layout.fence.0, ROOM.0].into_iter().filter(|x| (x - from) * across > 0.0);
        let post =
            ahead.min_by(|a, b| (a - from).abs().total_cmp(&(b - from).abs())).unwrap_or(0.0);
        let is_at_post = |x: f64| (x - post) * across >= 0.0;
        let is_stopped = |y: f64, up: f64| y <= 0.0 && up < 0.0 || y >= ROOM.1 && up > 0.0;
        let slope = |&[.., across, up]: &[f64; 4]| [across, up, 0.0, -GRAVITY];
        let has_met = |&[x, y, _, up]: &[f64; 4]| is_at_post(x) || is_stopped(y, up);
        let cut;
        (ball, cut) = Integrator::RungeKutta.step_until(&ball, TICK, slope, has_met);
        time += cut.unwrap_or(TICK);
        let [x, y, _, up] = ball;
        path.push(drawn(x, y));
        if is_stopped(y, up) {
            ball[3] = -up;
            landings.extend((up < 0.0).then_some(x));
        }
        if is_at_post(x) {
            ball[0] = post;
            ball[2] = if post == ROOM.0 || y < layout.fence.1 { -across } else { across };
        }
        if ball[0] == 0.0 || y <= 0.0 && (x - layout.hole).abs() <= HALF_HOLE {
            break;
        }
    }
    (path, landings)
}

impl Range for Ricochet {
    type Layout = Layout;
    const DIALS: &[Dial] = &[("up", (-12.0, 12.0), 2, "the upward speed of the throw, in m/s")];
    const WORDS: [&str; 2] = ["Thrower", "throw"];

    fn deal(&self, rng: &mut Rng) -> Layout {
        loop {
            let fence = (between(rng, 4.0, 6.5), between(rng, 2.5, 4.5));
            let layout = Layout {
                hand: between(rng, 1.0, 2.0),
                fence,
                hole: between(rng, fence.0 + 1.0, 10.3),
            };
            // A whole stretch of speeds must go in.
            let speed = rounded(between(rng, -11.0, 11.0), 1);
            if [-0.05, 0.0, 0.05].iter().all(|by| self.fly(&layout, &[speed + by]).is_hit) {
                return layout;
            }
        }
    }

    fn fly(&self, layout: &Layout, settings: &[f64]) -> Flight {
        let (path, landings) = roll(layout, settings[0]);
        let gaps = landings.iter().map(|x| x - layout.hole);
        let gap = gaps.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(-layout.hole);
        let verdict = match gap {
            _ if gap.abs() <= HALF_HOLE => format!("In, at landing number {}.", landings.len()),
            _ if gap + layout.hole < layout.fence.0 => "It never lands beyond the fence.".into(),
            _ => format!(
                "Its nearest bounce is {:.2} m {} of the hole.",
                gap.abs(),
                if gap < 0.0 { "left" } else { "right" }
            ),
        };
        Flight { path, miss: gap.abs(), is_hit: gap.abs() <= HALF_HOLE, verdict }
    }

    fn facts(&self, it: &Layout) -> Vec<(&'static str, String)> {
        facts(["hand", "fence", "fence_height", "hole"], [it.hand, it.fence.0, it.fence.1, it.hole])
    }

    fn backdrop(&self, layout: &Layout) -> Canvas {
        let description = format!(
            "A room with a fence at {:.1} m and a hole at {:.1} m.",
            layout.fence.0, layout.hole
        );
        let (mut canvas, floor) = (Canvas::new(description, 320.0, DUSK), drawn(0.0, 0.0).1);
        canvas.fine(|canvas| {
            let upright = (1..11).map(f64::from).map(|x| vec![drawn(x, 0.0), drawn(x, ROOM.1)]);
            let level = (1..7).map(f64::from).map(|y| vec![drawn(0.0, y), drawn(ROOM.0, y)]);
            canvas.lines(upright.chain(level), 0.5, DUSK.towards(RULE, 0.6));
        });
        canvas.block((0.0, 0.0), (WIDTH, 10.0), STONE);
        canvas.block((WIDTH - 10.0, 0.0), (10.0, floor), STONE);
        let [left, right] = [-HALF_HOLE, HALF_HOLE].map(|by| drawn(layout.hole + by, 0.0).0);
        canvas.block((0.0, floor), (left, 30.0), EARTH);
        canvas.block((right, floor), (WIDTH - right, 30.0), EARTH);
        canvas.block((left, floor + 20.0), (right - left, 10.0), GREEN);
        canvas.line([0.0, layout.fence.1].map(|height| drawn(layout.fence.0, height)), 4.0, STONE);
        let height = format!("{:.1} m", layout.fence.1);
        canvas.label(drawn(layout.fence.0, layout.fence.1 + 0.4), height, Ink::SMOKE);
        canvas.line([(right, floor), (right, floor - 36.0)], 1.5, Ink::CHALK);
        canvas.shape(
            [(right, floor - 36.0), (right + 16.0, floor - 30.0), (right, floor - 24.0)],
            RED,
        );
        canvas.fine(|canvas| {
            for metres in (1..11).map(f64::from).filter(|x| (x - layout.hole).abs() > 0.5) {
                canvas.lettering((drawn(metres, 0.0).0, floor + 14.0), 9.0, metres, Ink::CHALK);
            }
        });
        // The thrower stands on a box that brings the hand to its height.
        let feet = drawn(0.0, layout.hand - 1.0).1;
        canvas.block((0.0, feet), (26.0, floor - feet), EARTH.towards(DUSK, 0.4));
        canvas.person((13.0, feet), 1.5 * SCALE, SKY);
        canvas
    }

    fn wait(&self, canvas: &mut Canvas, layout: &Layout) {
        self.missile(canvas, drawn(0.5, layout.hand));
    }
}
