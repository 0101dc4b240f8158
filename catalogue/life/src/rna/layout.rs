//! Where the beads of a folded chain lie. Each loop is laid on a circle, and then what overlaps is eased apart.

use std::f64::consts::{PI, TAU};

use kempelen_core::scene::Point;

use super::chain::Chain;

/// The length of a bond and of the gap between the chain's ends. Neighbours on the string are 1 apart.
const BOND: f64 = 1.35;
const GAP: f64 = 2.0;
/// Beads that are not joined are pushed this far apart.
const CLEAR: f64 = 1.3;
const EASINGS: usize = 300;

/// The angle that each of `chords` takes up, on the circle that they go round once.
fn angles(chords: &[f64]) -> Vec<f64> {
    let at = |radius: f64| {
        chords.iter().map(move |chord| 2.0 * libm::asin((chord / 2.0 / radius).min(1.0)))
    };
    let (mut small, mut large) = (0.5, chords.iter().sum::<f64>());
    for _ in 0..40 {
        let middle = (small + large) / 2.0;
        (small, large) =
            if at(middle).sum::<f64>() > TAU { (middle, large) } else { (small, middle) };
    }
    at(large).collect()
}

/// Lays out the loop between two beads that have their places, and all the loops that hang from it.
fn lay(chain: &Chain, (low, high): (usize, usize), is_bound: bool, places: &mut [Point]) {
    let (mut corners, mut chords) = (vec![low], Vec::new());
    while let Some(&last) = corners.last().filter(|&&last| last < high) {
        let partner = chain.partners[last].filter(|&it| it > last && !(is_bound && last == low));
        corners.push(partner.unwrap_or(last + 1));
        chords.push(if partner.is_some() { BOND } else { 1.0 });
    }
    let (dx, dy) = (places[low].0 - places[high].0, places[low].1 - places[high].1);
    chords.push(libm::hypot(dx, dy));
    let (turns, mut heading) = (angles(&chords), libm::atan2(dy, dx));
    for (k, pair) in corners.windows(2).enumerate().filter(|(_, pair)| pair[1] < high) {
        heading += (turns[(k + turns.len() - 1) % turns.len()] + turns[k]) / 2.0;
        let (x, y) = places[pair[0]];
        places[pair[1]] = (x + chords[k] * libm::cos(heading), y + chords[k] * libm::sin(heading));
    }
    for (pair, _) in corners.windows(2).zip(chords).filter(|&(_, chord)| chord == BOND) {
        lay(chain, (pair[0], pair[1]), true, places);
    }
}

/// Moves two beads towards being `wanted` apart, by a `share` of what is missing.
fn ease(places: &mut [Point], (a, b): (usize, usize), wanted: f64, share: f64) {
    let (dx, dy) = (places[b].0 - places[a].0, places[b].1 - places[a].1);
    let length = (dx * dx + dy * dy).sqrt().max(1e-6);
    let pull = share * (length - wanted) / length / 2.0;
    places[a] = (places[a].0 + pull * dx, places[a].1 + pull * dy);
    places[b] = (places[b].0 - pull * dx, places[b].1 - pull * dy);
}

pub fn places(chain: &Chain) -> Vec<Point> {
    let last = chain.beads.len() - 1;
    let (mut places, is_closed) = (vec![(0.0, 0.0); last + 1], chain.partners[0] == Some(last));
    let gap = if is_closed { BOND } else { GAP.min(last as f64 * 2.0 / PI) };
    places[last] = (gap, 0.0);
    lay(chain, (0, last), is_closed, &mut places);
    let apart = |places: &[Point], (a, b): (usize, usize)| {
        (places[a].0 - places[b].0).powi(2) + (places[a].1 - places[b].1).powi(2)
    };
    let loose: Vec<_> = (0..last).flat_map(|a| (a + 2..=last).map(move |b| (a, b))).collect();
    for _ in 0..EASINGS {
        let crowded: Vec<_> =
            loose.iter().filter(|&&it| apart(&places, it) < CLEAR * CLEAR * 0.9).collect();
        if crowded.is_empty() {
            break;
        }
        crowded.into_iter().for_each(|&pair| ease(&mut places, pair, CLEAR, 0.5));
        (0..last).for_each(|bead| ease(&mut places, (bead, bead + 1), 1.0, 1.0));
        chain.bonds().for_each(|bond| ease(&mut places, bond, BOND, 1.0));
    }
    places
}
