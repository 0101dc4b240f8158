//! The autopilot. It is given the [`Bridge`], so it knows only what the scans have shown.

use super::bridge::{Bridge, Device, FULL_ENERGY, Sight};
use super::combat::THROUGH_A_CLOAK;
use super::space::{CELLS, Place};

/// The distance at which an enemy that cannot be seen is taken to be.
const UNSEEN_DISTANCE: f64 = 4.0;
/// The least and the most strength of a fresh enemy, and what each volley divides it by.
const STRENGTH: (f64, f64) = (100.0, 300.0);
const WEAKENING: f64 = 3.5;
/// What being hit costs for each unit that the shields lose, since it may break things too.
const PAIN: f64 = 1.5;
/// It looks for a base when it has less than this, with each torpedo counted as 200.
const RESERVE: f64 = 1700.0;

/// A command, and why.
pub type Order = (String, String);

fn order(command: impl Into<String>, why: impl Into<String>) -> Option<Order> {
    Some((command.into(), why.into()))
}

fn going(verb: &str, to: Place) -> String {
    format!("{verb}_{}_{}", to.0 + 1, to.1 + 1)
}

/// The distance of each enemy here, and the share of a phaser's effect that reaches it.
fn targets(bridge: &Bridge<'_>) -> Vec<(f64, f64)> {
    let seen = bridge.seen(Sight::Enemy).map(|it| (it.distance(bridge.ship.sector), 1.0));
    let reaching = if bridge.sights.is_some() { THROUGH_A_CLOAK } else { 1.0 };
    seen.chain(std::iter::repeat((UNSEEN_DISTANCE, reaching)))
        .take(bridge.here().enemies as usize)
        .collect()
}

fn freshness(bridge: &Bridge<'_>) -> f64 {
    libm::pow(WEAKENING, -f64::from(bridge.ship.volleys))
}

/// The phaser energy with the least expected cost: itself, the answer of the survivors, and finishing them.
pub fn phaser_energy(bridge: &Bridge<'_>) -> f64 {
    let (targets, fresh) = (targets(bridge), freshness(bridge));
    let aim = if bridge.works(Device::Computer) { 1.0 } else { 0.5 };
    let cost = |energy: f64| {
        let one = |&(distance, reaching): &(f64, f64)| {
            let outcome = |case: u32| {
                let strength =
                    fresh * (STRENGTH.0 + (STRENGTH.1 - STRENGTH.0) * f64::from(case / 3) / 9.0);
                let hit = aim * reaching * energy / targets.len() as f64 / distance
                    * (2.0 + f64::from(case % 3) / 2.0);
                let left = (strength - hit).max(0.0);
                if left > 0.0 {
                    20.0 + left * (PAIN * 2.5 / distance + distance / 2.0 / WEAKENING)
                } else {
                    0.0
                }
            };
            (0..30).map(outcome).sum::<f64>() / 30.0
        };
        energy + targets.iter().map(one).sum::<f64>()
    };
    let amounts =
        (2..150).map(|tens| (10.0 * f64::from(tens)).min((bridge.ship.energy - 11.0).max(1.0)));
    amounts.min_by(|a, b| cost(*a).total_cmp(&cost(*b))).unwrap_or(1.0)
}

/// Sets the shields, unless they are near enough.
fn shields(bridge: &Bridge<'_>, wanted: f64, why: &str) -> Option<Order> {
    let ship = bridge.ship;
    let wanted = wanted.min(ship.energy + ship.shields - 150.0).max(0.0).floor();
    let is_off = ship.shields < 0.8 * wanted || ship.energy < 150.0 && ship.shields > wanted;
    order(format!("she_{wanted}"), why).filter(|_| is_off && bridge.works(Device::ShieldControl))
}

/// The hardest that the enemies here could hit, from where they are or, if they move, from next door.
fn threat(bridge: &Bridge<'_>, may_move: bool) -> f64 {
    let fresh = libm::pow(3.0, -f64::from(bridge.ship.volleys));
    let blow = |&(distance, reaching): &(f64, f64)| {
        3.0 * STRENGTH.1 * fresh
            / if may_move || reaching < 1.0 || bridge.sights.is_none() { 1.4 } else { distance }
    };
    targets(bridge).iter().map(blow).sum()
}

fn fight(bridge: &Bridge<'_>) -> Option<Order> {
    let (ship, count) = (bridge.ship, bridge.here().enemies);
    if count == 0 {
        return None;
    }
    let in_line = bridge.seen(Sight::Enemy).filter(|&it| bridge.has_line_to(it));
    let target = in_line.min_by(|a, b| a.distance(ship.sector).total_cmp(&b.distance(ship.sector)));
    let has_phasers = bridge.works(Device::Phasers) && ship.energy + ship.shields > 60.0;
    let is_cheap = has_phasers && ship.volleys > 0 && ship.torpedoes < ship.enemies_left;
    let target = target.filter(|_| ship.torpedoes > 0 && bridge.works(Device::Tubes) && !is_cheap);
    let cover = || {
        shields(
            bridge,
            (2.0 * threat(bridge, false)).max(100.0).min(threat(bridge, false) + 600.0),
            "The enemy may answer.",
        )
    };
    match target {
        Some(it) => cover()
            .filter(|_| count > 1)
            .or(order(going("tor", it), "A torpedo has a clear line to it.")),
        None if has_phasers && (ship.energy > 30.0 || bridge.works(Device::ShieldControl)) => {
            cover().or(order(
                format!("pha_{}", phaser_energy(bridge)),
                "That much costs least, counting the enemy's answer.",
            ))
        }
        None => None,
    }
}

/// The first move of the shortest way to the side of this quadrant's base, by breadth-first search.
fn berth(bridge: &Bridge<'_>) -> Option<Place> {
    let base = bridge.seen(Sight::Base).next()?;
    let (mut ship, mut seen) = (bridge.ship.clone(), [false; CELLS]);
    let mut queue = std::collections::VecDeque::from([(ship.sector, None)]);
    while let Some((from, first)) = queue.pop_front() {
        ship.sector = from;
        let there = Bridge { ship: &ship, ..*bridge };
        let mut reached: Vec<_> = Place::all()
            .filter(|&it| !seen[it.index()] && there.way_to_sector(it).is_some())
            .collect();
        reached.sort_by_key(|it| (it.steps(base), it.steps(from)));
        for sector in reached {
            if sector.steps(base) == 1 {
                return first.or(Some(sector));
            }
            seen[sector.index()] = true;
            queue.push_back((sector, first.or(Some(sector))));
        }
    }
    None
}

/// The quadrant to go to: each is worth its enemies and its base, and what a scan from there would add to the chart.
fn destination(
    bridge: &Bridge<'_>,
    wants_base: bool,
    can_fight: bool,
) -> Option<(Place, &'static str)> {
    let (ship, charted) = (bridge.ship, |it: Place| bridge.ship.chart[it.index()]);
    let known: u32 = ship.chart.iter().flatten().map(|it| it.enemies).sum();
    let is_searching = known < ship.enemies_left;
    let new = |to: Place, but: Option<Place>| {
        let scanned = to.around().filter(|&it| it == to || bridge.works(Device::LongScan));
        scanned
            .filter(|&it| {
                is_searching && charted(it).is_none() && but.is_none_or(|other| other.steps(it) > 1)
            })
            .count() as f64
    };
    let worth = |to: Place| {
        let census = charted(to).unwrap_or_default();
        let (errand, why) = match (wants_base && census.has_base, census.enemies > 0) {
            (true, _) => (40.0, "The ship needs the base there."),
            (_, true) => (if can_fight { 12.0 } else { -12.0 }, "The chart shows an enemy there."),
            _ => (0.0, "A scan from there adds most to the chart."),
        };
        let next = Place::all().map(|it| new(it, Some(to))).fold(0.0, f64::max);
        (errand + new(to, None) + 0.7 * next - 0.05 * f64::from(to.steps(ship.quadrant)), why)
    };
    let mut places: Vec<_> = Place::all().map(|it| (it, worth(it))).collect();
    places.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
    places
        .into_iter()
        .find(|(it, _)| bridge.way_to_quadrant(*it).is_some())
        .map(|(it, (_, why))| (it, why))
}

pub fn command(bridge: &Bridge<'_>) -> Order {
    let (ship, works) = (bridge.ship, |device| bridge.works(device));
    let supplies = ship.energy + ship.shields + 200.0 * f64::from(ship.torpedoes);
    let can_fight = works(Device::Phasers)
        || works(Device::Tubes) && works(Device::ShortScan) && ship.torpedoes > 0;
    let is_broken = !works(Device::Phasers)
        || !works(Device::Engines)
        || !works(Device::ShieldControl) && ship.shields < 300.0;
    let is_low = supplies < RESERVE.min(500.0 + 450.0 * f64::from(ship.enemies_left));
    let is_worn =
        is_broken || supplies < (FULL_ENERGY + 800.0).min(450.0 * f64::from(ship.enemies_left));
    let leaving =
        |then: Option<Order>| {
            let wanted = (threat(bridge, true) + 100.0)
                .max(if ship.energy + ship.shields > 1500.0 { 900.0 } else { 400.0 });
            then.and_then(|then| {
                shields(bridge, wanted, "Shield control may fail on the way.").or(Some(then))
            })
        };
    let scan = || {
        order("lrs", "A scan costs nothing.")
            .filter(|_| !ship.has_scanned && works(Device::LongScan))
    };
    let repair = || {
        order("repair", "The base is quicker than the crew.")
            .filter(|_| ship.is_docked && bridge.working.contains(&false))
    };
    let dock = || {
        order(
            going("move", berth(bridge).filter(|_| is_worn && !ship.is_docked)?),
            "The ship needs the base.",
        )
    };
    let travel = || {
        let (to, why) = destination(bridge, is_low || !can_fight, can_fight)
            .filter(|_| works(Device::Engines))?;
        order(going("warp", to), why)
    };
    let wait = || order("wait", "The crew needs time for repairs.");
    (scan().or_else(repair).or_else(|| fight(bridge)))
        .or_else(|| leaving(dock().or_else(travel).or_else(wait)))
        .unwrap_or_default()
}

/// Fires what it has at whatever it meets, and otherwise goes to the next quadrant that it has not seen.
pub fn wander(bridge: &Bridge<'_>) -> String {
    let ship = bridge.ship;
    let fire = (bridge.here().enemies > 0 && bridge.works(Device::Phasers) && ship.energy >= 1.0)
        .then(|| format!("pha_{}", ship.energy.min(400.0)));
    let unseen = || {
        Place::all()
            .find(|&it| ship.chart[it.index()].is_none() && bridge.way_to_quadrant(it).is_some())
    };
    let cover = shields(bridge, 600.0, "").map(|(command, _)| command);
    cover.or(fire).or_else(|| unseen().map(|it| going("warp", it))).unwrap_or("wait".into())
}
