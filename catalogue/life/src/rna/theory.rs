//! The score of a chain in which any two beads could meet, so that only the numbers of the colours count.

use std::collections::BTreeMap;

use kempelen_core::Theory;
use kempelen_core::scene::Hue;

use super::chain::HUES;

/// The score, and the beads left over: those that are red or green, and those that are yellow or blue.
type Heap = (usize, [usize; 2]);
type Odds = BTreeMap<Heap, f64>;

/// Heaps that are less likely are dropped.
const NEGLIGIBLE: f64 = 1e-13;

/// Adds a bead of any colour. Of each two colours, one pairs with what is left over and the other joins it.
fn add_any(odds: &mut Odds, (score, spare): Heap, share: f64) {
    for (kind, pairs) in [(0, false), (0, true), (1, false), (1, true)] {
        let (mut spare, pairs) = (spare, pairs && spare[kind] > 0);
        spare[kind] = if pairs { spare[kind] - 1 } else { spare[kind] + 1 };
        *odds.entry((score + usize::from(pairs) * (2 + kind), spare)).or_default() += share / 4.0;
    }
}

fn changed(odds: Odds, change: fn(&mut Odds, Heap, f64)) -> Odds {
    let mut next = Odds::new();
    odds.into_iter()
        .filter(|it| it.1 > NEGLIGIBLE)
        .for_each(|(heap, it)| change(&mut next, heap, it));
    next
}

fn mutate(odds: &mut Odds, (score, spare): Heap, share: f64) {
    if spare == [0; 2] {
        *odds.entry((score, spare)).or_default() += share;
    }
    for kind in (0..2).filter(|&kind| spare[kind] > 0) {
        let rest = [0, 1].map(|own| spare[own] - usize::from(own == kind));
        add_any(odds, (score, rest), share * spare[kind] as f64 / (spare[0] + spare[1]) as f64);
    }
}

/// For the `given` beads and so many `random` ones, after so many `rounds`.
pub fn scores(given: &[Hue], random: usize, rounds: usize) -> Theory {
    let [red, green, yellow, blue] = HUES.map(|hue| given.iter().filter(|it| **it == hue).count());
    let first =
        (2 * red.min(green) + 3 * yellow.min(blue), [red.abs_diff(green), yellow.abs_diff(blue)]);
    let dealt = (0..random).fold(Odds::from([(first, 1.0)]), |odds, _| changed(odds, add_any));
    let mut odds = vec![0.0; 3 * (given.len() + random) / 2 + 1];
    for ((score, _), share) in (0..rounds).fold(dealt, |odds, _| changed(odds, mutate)) {
        odds[score] += share;
    }
    Theory { name: "theory if any two could meet", odds }
}
