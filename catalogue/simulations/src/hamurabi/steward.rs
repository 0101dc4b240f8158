//! The adviser. It judges this year's orders by playing the rest of the reign many times with a rule of thumb.

use kempelen_common::{Knob, climb};
use kempelen_search::{Budget, Meter};
use kempelen_session::Advice;

use super::Hamurabi;
use super::city::{City, Orders, RATION, YEARS};
use crate::shared::{futures, group};

const FUTURES: u32 = 200;
/// From this price up, land that cannot be tended is better sold, and bought back later.
const DEAR: i64 = 25;

/// Feeds all and sows all, and keeps what is left as land, which rats do not eat.
fn rule_of_thumb(city: &City) -> Orders {
    let feed = RATION * city.people;
    let idle = if city.price >= DEAR && city.year + 1 < YEARS {
        city.tended() - city.acres
    } else {
        i64::MAX
    };
    city.orders(city.affordable(feed).min(idle), feed)
}

pub fn advise(_: &Hamurabi, city: &City, _: u64, budget: &Budget) -> Advice {
    // The land that is bought beyond the most that leaves enough seed, and the people who are fed.
    let orders = |at: &[f64]| {
        let feed = RATION * at[1] as i64;
        city.orders(city.affordable(feed) + at[0] as i64, feed)
    };
    let end = |first: Orders, rng: &mut _| {
        let mut city = city.next(first, rng);
        while !city.is_over() {
            city = city.next(rule_of_thumb(&city), rng);
        }
        city
    };
    let knobs = [Knob::new(-city.acres as f64, 50.0, 0), Knob::new(0.0, city.people as f64, 0)];
    let (mut meter, mut trial) =
        (Meter::new(budget), |at: &[f64]| futures(FUTURES, |rng| end(orders(at), rng).score()));
    let best = climb(&knobs, &[0.0, city.people as f64], &mut meter, &mut trial);
    let chosen = orders(&best.settings);
    let great = 100.0 * futures(FUTURES, |rng| f64::from(u8::from(end(chosen, rng).grade() == 3)));
    Advice {
        plan: vec![group(&[chosen.buy, chosen.feed, chosen.plant].map(|it| it as f64))],
        score: best.score,
        simulated: meter.nodes() * u64::from(FUTURES),
        reasons: vec![format!("{great:.0}% of {FUTURES} imagined reigns then end as great.")],
    }
}
