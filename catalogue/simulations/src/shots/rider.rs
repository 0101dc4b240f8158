//! The quickest way from the farm to the town by way of the river. Lengths are in kilometres.

use kempelen_common::crossing;
use kempelen_core::Rng;
use kempelen_core::scene::{Ink, Point};
use kempelen_session::Entry;

use super::{Dial, Flight, Range, params, start};
use crate::shared::palette::{GRASS, ORANGE, RED, SKY, SPACE, WATER};
use crate::shared::{self, Canvas, Vector, WIDTH, between, facts, number};

const SCALE: f64 = 20.0;
const BANK: f64 = 270.0;
/// Minutes for a kilometre, before the horse has drunk.
const PACE: f64 = 5.0;
const NEAR_ENOUGH: f64 = 0.15;
const STRIDES: u32 = 48;

pub fn entry() -> Entry {
    let about = (
        "rider",
        "Find where to water the horse, and discover equal angles",
        include_str!("rider.md"),
    );
    let after = number("after", (0.5, 2.0), 1.0, "the horse's speed after drinking, as a multiple");
    shared::entry(about, params([after]), |values| {
        start(Rider { after: values.get("after") }, values)
    })
}

struct Rider {
    after: f64,
}

/// Along the river from the farm, and away from it.
#[derive(Clone)]
struct Layout {
    farm: Vector,
    town: Vector,
}

fn drawn(Vector(along, away): Vector) -> Point {
    (30.0 + SCALE * along, BANK - SCALE * away)
}

impl Layout {
    /// From a place on the bank to the farm, and to the town.
    fn legs(&self, place: f64) -> [Vector; 2] {
        [self.farm, self.town].map(|end| end - Vector(place, 0.0))
    }

    /// The degrees between each of those and the river.
    fn angles(&self, place: f64) -> [f64; 2] {
        let [back, on] = self.legs(place).map(|leg| leg.angle().to_degrees());
        [180.0 - back, on]
    }
}

impl Rider {
    fn minutes(&self, layout: &Layout, place: f64) -> [f64; 2] {
        let [out, home] = layout.legs(place).map(|leg| PACE * leg.length());
        [out, home / self.after]
    }

    /// Where going further along the bank begins to cost more than it saves.
    fn quickest(&self, layout: &Layout) -> f64 {
        crossing(0.0, layout.town.0, |place| {
            let [back, on] = layout.legs(place).map(|leg| leg.unit().0);
            back + on / self.after < 0.0
        })
    }
}

impl Range for Rider {
    type Layout = Layout;
    const DIALS: &[Dial] = &[("place", (0.0, 20.0), 2, "kilometres along the river from the farm")];
    const WORDS: [&str; 2] = ["Rider", "ride"];

    fn deal(&self, rng: &mut Rng) -> Layout {
        let [farm, along, town] = [(2.0, 11.0), (12.0, 20.0), (2.0, 11.0)]
            .map(|(low, high)| between(rng, low, high).round());
        Layout { farm: Vector(0.0, farm), town: Vector(along, town) }
    }

    fn fly(&self, layout: &Layout, settings: &[f64]) -> Flight {
        let (place, best) = (settings[0], self.quickest(layout));
        let ([out, home], [back, on]) = (self.minutes(layout, place), layout.legs(place));
        let turn =
            (f64::from(STRIDES) * out / (out + home)).round().clamp(1.0, (STRIDES - 1).into());
        let at = |stride: f64| match stride < turn {
            true => back * (1.0 - stride / turn),
            false => on * ((stride - turn) / (f64::from(STRIDES) - turn)),
        };
        let ([first, second], is_hit) = (layout.angles(place), (place - best).abs() <= NEAR_ENOUGH);
        let verdict = format!(
            "{} {:.2} minutes: {:.2} km at {first:.1}° to the river, then {:.2} km at {second:.1}°.",
            if is_hit { "The quickest way," } else { "There is a quicker way than" },
            out + home,
            back.length(),
            on.length(),
        );
        Flight {
            path: (0..=STRIDES)
                .map(|stride| drawn(Vector(place, 0.0) + at(stride.into())))
                .collect(),
            miss: (out + home - self.minutes(layout, best).iter().sum::<f64>()).max(0.0),
            is_hit,
            verdict,
        }
    }

    fn facts(&self, it: &Layout) -> Vec<(&'static str, String)> {
        facts(["a", "b", "c"], [it.farm.1, it.town.1, it.town.0])
    }

    fn backdrop(&self, &Layout { farm, town }: &Layout) -> Canvas {
        let description = format!(
            "A farm {} km from a river, and a town {} km along and {} km from it.",
            farm.1, town.0, town.1
        );
        let mut canvas = Canvas::new(description, 320.0, GRASS.towards(SPACE, 0.35));
        canvas.block((0.0, BANK), (WIDTH, 50.0), WATER);
        for along in (0..=20).map(f64::from) {
            let (x, y) = drawn(Vector(along, 0.0));
            canvas.fine(|canvas| canvas.line([(x, y), (x, y + 6.0)], 1.0, Ink::CHALK));
            if along % 5.0 == 0.0 {
                canvas.label((x, y + 20.0), along, Ink::CHALK);
            }
        }
        // The woods stay clear of the houses.
        let mut rng = Rng::new(town.0 as u64);
        for _ in 0..22 {
            let at = Vector(between(&mut rng, -1.0, 21.0), between(&mut rng, 7.0, 12.2));
            if [farm, town].iter().all(|&end| (at - end - Vector(0.0, 0.6)).length() > 3.0) {
                canvas.tree(drawn(at), 20.0);
            }
        }
        let ripple = |at: u32| {
            let (x, y) = (14.0 + 37.0 * f64::from(at), BANK + 34.0 + 7.0 * f64::from(at % 2));
            vec![(x, y), (x + 5.0, y - 2.0), (x + 10.0, y), (x + 15.0, y - 2.0)]
        };
        canvas.fine(|canvas| canvas.lines((0..12).map(ripple), 1.0, SKY));
        for (name, end, offsets) in
            [("farm", farm, &[0.0][..]), ("town", town, &[-16.0, 16.0, 0.0])]
        {
            let (x, y) = drawn(end);
            canvas.fine(|canvas| canvas.line([(x, y), (x, BANK)], 0.6, Ink::SMOKE));
            offsets.iter().for_each(|by| canvas.house((x + by, y), 18.0, (Ink::CHALK, RED)));
            canvas.label((x, y - 34.0), name, Ink::CHALK);
            canvas.label((x, y + (BANK - y) / 2.0), format!("{} km", end.1), Ink::GOLD);
        }
        canvas
    }

    fn wait(&self, canvas: &mut Canvas, layout: &Layout) {
        self.missile(canvas, drawn(layout.farm + Vector(1.4, 0.4)));
    }

    fn missile(&self, canvas: &mut Canvas, (x, y): Point) {
        canvas.beast((x, y + 8.0), (24.0, 17.0), ORANGE);
        canvas.fine(|canvas| canvas.person((x - 2.0, y), 17.0, SKY));
    }

    fn annotate(&self, canvas: &mut Canvas, layout: &Layout, flight: &Flight) {
        let x = flight.path.iter().find(|at| at.1 == BANK).map_or(0.0, |at| at.0);
        for (angle, by) in layout.angles((x - 30.0) / SCALE).into_iter().zip([-54.0, 54.0]) {
            canvas.label(
                ((x + by).clamp(24.0, WIDTH - 24.0), BANK - 12.0),
                format!("{angle:.1}°"),
                Ink::GOLD,
            );
        }
    }
}
