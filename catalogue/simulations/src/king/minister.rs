//! The adviser. It optimises a policy for each remaining year over many imagined terms.

use kempelen_common::{Knob, climb};
use kempelen_search::Meter;
use kempelen_session::Advice;

use super::King;
use super::island::{Budget, Island, KEEP, YEARS};
use crate::shared::{futures, group};

const FUTURES: u32 = 24;
/// For each year: the share of a shortfall that is met by selling land, the share of the fields that is planted,
/// and the rallods for cleaning for each square mile that is sold.
const KNOBS: [Knob; 3] = [Knob::new(0.0, 1.0, 1), Knob::new(0.0, 1.0, 1), Knob::new(0.0, 30.0, 0)];

/// It pays for cleaning and seed, and then feeds whom it can.
fn budget(island: &Island, policy: &[f64]) -> Budget {
    let (needs, fields) = (KEEP * island.people, policy[1] * island.tillable(0.0));
    let shortfall = needs + fields * island.seed_price + policy[2] * island.sold - island.treasury;
    let sell = (policy[0] * shortfall / (island.land_price - policy[2]))
        .ceil()
        .clamp(0.0, island.farmland());
    let funds = island.treasury + sell * island.land_price;
    let clean = (policy[2] * (island.sold + sell)).min(funds).floor();
    let plant = fields.min(island.tillable(sell)).min((funds - clean) / island.seed_price).floor();
    Budget { sell, give: needs.min(funds - clean - plant * island.seed_price), plant, clean }
}

pub fn advise(_: &King, island: &Island, _: u64, limits: &kempelen_search::Budget) -> Advice {
    let (years, mut meter) =
        (YEARS.saturating_sub(island.year).max(1) as usize, Meter::new(limits));
    let end = |policies: &[f64], rng: &mut _| {
        let year = |island: Island, policy| {
            if island.is_over() { island } else { island.next(budget(&island, policy), rng) }
        };
        policies.chunks(KNOBS.len()).fold(*island, year)
    };
    let mut trial = |policies: &[f64]| futures(FUTURES, |rng| end(policies, rng).score());
    let best = climb(&KNOBS.repeat(years), &[0.0, 1.0, 5.0].repeat(years), &mut meter, &mut trial);
    let Budget { sell, give, plant, clean } = budget(island, &best.settings);
    let lasting = 100.0
        * futures(FUTURES, |rng| f64::from(u8::from(end(&best.settings, rng).has_finished())));
    Advice {
        plan: vec![group(&[sell, give, plant, clean])],
        score: best.score,
        simulated: meter.nodes() * u64::from(FUTURES),
        reasons: vec![format!("{lasting:.0}% of {FUTURES} imagined terms then run their course.")],
    }
}
