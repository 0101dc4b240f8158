use std::sync::Arc;

use kempelen_core::{Player, Rng};

use crate::{
    Aim, Changes, Eye, Fit, Ground, Layout, Lesson, Network, Regime, Sight, Source, Weights, fit,
    losses,
};

const REGIME: Regime = Regime { term_rate: 1.0, network_rate: 0.01, prior: 0.0, gain: 50.0 };
const SPREAD: f32 = 200.0;

fn fitted(start: &Weights, source: Source<'_>, threads: usize) -> Weights {
    let (positions, examples) = (100_000, 100_000);
    fit(
        start,
        &Fit { source, positions, examples, regime: REGIME, origin: None, seed: 1, threads },
        &mut |_| true,
    )
}

fn aim(points: f32) -> Aim {
    Aim { expectation: libm::tanhf(points / SPREAD), spread: SPREAD }
}

/// Learns a value of 40 for each of `inputs` that is on, which a term can have, and `extra`, which it cannot.
fn check(layout: Layout, ground: &Ground, inputs: &[(usize, usize)], extra: fn(usize) -> f32) {
    let look = |bits: usize, changes: &mut Changes| {
        let on = inputs.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
        on.for_each(|(_, &(place, kind))| changes.set(place, kind, true));
    };
    let (sight, truth) =
        (Sight { ground, stage: 0.5 }, |bits: usize| 40.0 * bits.count_ones() as f32 + extra(bits));
    let teach = |bits: usize, lesson: &mut Lesson<'_>| {
        lesson.term(0, bits.count_ones() as f32);
        lesson.value(aim(truth(bits)), 0.0, sight, |changes| look(bits, changes));
    };
    let network = Some(Arc::new(Network::fresh(layout, vec![0.0], 0)));
    let (start, all) = (Weights { terms: vec![0.0], network }, 1 << inputs.len());
    let source = |rng: &mut Rng, lesson: &mut Lesson<'_>| teach(rng.below(all), lesson);
    let (weights, threaded) = (fitted(&start, &source, 1), fitted(&start, &source, 3));
    assert_eq!(weights.network.as_ref().unwrap().last, threaded.network.unwrap().last);

    let found =
        losses((&weights, REGIME), &mut |lesson| (0..all).for_each(|bits| teach(bits, lesson)));
    assert!(found.is_some_and(|it| it.whole < it.terms / 50.0), "{found:?}");
    for bits in 0..all {
        let (network, mut eye) = (weights.network.as_ref().unwrap(), Eye::<()>::default());
        let learnt = network.evaluate(&mut eye, (Player(0), sight), |(), to| look(bits, to));
        let points = weights.in_play()[0] * bits.count_ones() as f32 + learnt as f32;
        assert!((points - truth(bits)).abs() < 8.0, "{bits:b}: {points}");
    }
}

#[test]
fn a_flat_network_learns_what_terms_cannot_and_plays_as_it_was_trained() {
    let layout = Layout::Flat { kinds: 2, views: 2, width: 64 };
    check(layout, Ground::FLAT, &[(0, 0), (0, 1), (1, 0)], |bits| {
        -100.0 * f32::from(bits & 3 == 3)
    });
}

#[test]
fn a_torus_network_learns_that_neighbours_matter_across_the_edge() {
    let layout = Layout::Torus { radii: vec![1], width: 32 };
    let inputs = [(0, 0), (5, 0), (20, 0)];
    check(layout, &Ground::torus(6, 6), &inputs, |bits| -100.0 * f32::from(bits & 3 == 3));
}

#[test]
fn a_choice_learns_the_odds_of_its_options() {
    let source = |_: &mut Rng, lesson: &mut Lesson<'_>| {
        lesson.term(0, 1.0);
        lesson.option(0.75);
        lesson.option(0.25);
        lesson.choice();
    };
    let odds = libm::expf(fitted(&Weights::of_terms(vec![0.0]), &source, 1).terms[0]);
    assert!((odds - 3.0).abs() < 0.05, "{odds}");
}
