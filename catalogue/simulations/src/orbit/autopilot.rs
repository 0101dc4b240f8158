//! The quickest way round: full thrust, whose direction at a few longitudes is optimised.

use std::f64::consts::TAU;

use kempelen_common::{Knob, climb};
use kempelen_search::{Budget, Meter};
use kempelen_session::Advice;

use super::flight::{CORRIDOR, Craft, Mission, PULL, RADIUS, STEP, TIME_LIMIT, Thrust, dot};
use super::{Orbit, State};
use crate::shared::{group, rounded};

const KNOTS: usize = 7;
/// The pitch and the push to the north from which each search sets out.
const STARTS: [[f64; 2]; 4] = [[-1.57, 0.0], [-1.2, 0.5], [-0.9, -0.5], [-1.4, 0.8]];
/// Trial flights take steps this many times longer.
const HASTE: f64 = 8.0;
/// The kilometres that it keeps from the ground, and from the edge of the corridor.
const CLEARANCE: f64 = 12.0;
/// How briskly it may near a limit, per second, with an engine of 1 m/s².
const BRISKNESS: f64 = 0.006;

/// The value at a `share` of the way along the knots.
fn along(knots: &[f64], share: f64) -> f64 {
    let at = share.clamp(0.0, 1.0) * (knots.len() - 1) as f64;
    let first = (at as usize).min(knots.len() - 2);
    knots[first] + (knots[first + 1] - knots[first]) * (at - first as f64)
}

/// The thrust that the knots ask for, bent as far as is needed to keep off the ground and the poles.
fn thrust(mission: Mission, craft: &Craft, knots: &[f64], share: f64) -> Thrust {
    let [east, up, north] = craft.axes().map(|axis| dot(axis, craft.velocity()));
    let (radius, rate) = (craft.radius(), BRISKNESS * (mission.engine * 1000.0).sqrt());
    // A gap that closes no faster than a critically damped spring would close it stays open.
    let needed = |gap: f64, opening: f64, unaided: f64| {
        (-rate * (2.0 * opening + rate * (gap - CLEARANCE)) - unaided) / mission.engine
    };
    let lift = (east * east + north * north - PULL / radius) / radius;
    let (pitch, sideways) = (libm::sincos(along(&knots[..KNOTS], share)), &knots[KNOTS..]);
    let mut aside = 0.0;
    if mission.is_spatial {
        let latitude = craft.latitude();
        let drift = -(east * east * libm::tan(latitude) + 2.0 * up * north) / radius;
        let least = needed((CORRIDOR + latitude) * radius, north, drift);
        let most = -needed((CORRIDOR - latitude) * radius, -north, -drift);
        aside = along(sideways, share).max(least).min(most).clamp(-1.0, 1.0);
    }
    let rest = (1.0 - aside * aside).sqrt();
    let outward = (rest * pitch.0).max(needed(radius - RADIUS, up, lift)).min(1.0);
    let most = (rest * rest - outward * outward).max(0.0).sqrt();
    let forward = if outward > rest * pitch.0 { most } else { rest * pitch.1 };
    [forward, outward, aside].map(|share| rounded(share, 3))
}

fn fly(
    mission: Mission,
    from: Craft,
    knots: &[f64],
    step: f64,
    see: &mut dyn FnMut(&Craft, Thrust),
) -> Craft {
    let (mut craft, first) = (from, from.longitude());
    loop {
        let thrust = thrust(mission, &craft, knots, (craft.longitude() - first) / (TAU - first));
        see(&craft, thrust);
        craft = mission.fly(craft, thrust, step);
        if craft.fate().is_some() || craft.time >= TIME_LIMIT {
            return craft;
        }
    }
}

pub fn advise(orbit: &Orbit, &State { craft, .. }: &State, _: u64, budget: &Budget) -> Advice {
    let (mission, mut meter, mut simulated) = (orbit.mission, Meter::new(budget), 0);
    let count = KNOTS * (orbit.controls.len() - 1);
    let knobs = [[Knob::new(-2.4, 1.57, 2); KNOTS], [Knob::new(-1.0, 1.0, 2); KNOTS]].concat();
    let mut trial = |knots: &[f64]| {
        fly(mission, craft, knots, HASTE * STEP, &mut |_, _| simulated += 1).score()
    };
    let mut from = |start: [f64; 2]| {
        climb(&knobs[..count], &start.map(|it| [it; KNOTS]).concat(), &mut meter, &mut trial)
    };
    let first = from(STARTS[0]);
    let best = STARTS[1..]
        .iter()
        .map(|&start| from(start))
        .fold(first, |best, it| if it.score > best.score { it } else { best });
    let (mut plan, mut lowest) = (Vec::new(), f64::MAX);
    let end = fly(mission, craft, &best.settings, STEP, &mut |craft, thrust| {
        plan.push(group(&thrust[..orbit.controls.len()]));
        lowest = lowest.min(craft.radius() - RADIUS);
    });
    let reasons = vec![
        "Thrust towards the Moon holds the craft low at more than orbital speed.".into(),
        format!(
            "The plan comes within {lowest:.0} km of the ground, and ends at {:.1} minutes.",
            end.time / 60.0
        ),
    ];
    Advice { plan, score: end.score(), simulated, reasons }
}
