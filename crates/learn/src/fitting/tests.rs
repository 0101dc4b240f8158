use std::sync::Arc;

use kempelen_core::Rng;

use crate::{
    Aim, Changes, Eye, Fit, Ground, Layout, Lesson, Network, Regime, Sight, Source, Weights, fit,
    losses,
};

const REGIME: Regime = Regime {
    term_rate: 1.0,
    network_rate: 0.01,
    prior: 0.0,
    gain: 50.0,
    surprise: 2.0,
    families: &[],
};
const SPREAD: f32 = 200.0;

fn fitted((start, regime): (&Weights, Regime), source: Source<'_>, threads: usize) -> Weights {
    let (positions, examples) = (100_000, 100_000);
    fit(
        start,
        &Fit { source, positions, examples, regime, origin: None, seed: 1, threads },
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
        lesson.inputs(|to| look(bits, to));
        lesson.value(aim(truth(bits)), 0.0, sight);
    };
    let network = Some(Arc::new(Network::fresh(layout, vec![0.0], 0)));
    let (start, all) = (Weights { terms: vec![0.0], network }, 1 << inputs.len());
    let source = |rng: &mut Rng, lesson: &mut Lesson<'_>| teach(rng.below(all), lesson);
    let (weights, threaded) =
        (fitted((&start, REGIME), &source, 1), fitted((&start, REGIME), &source, 3));
    assert_eq!(weights.network.as_ref().unwrap().last, threaded.network.unwrap().last);

    let found =
        losses((&weights, REGIME), &mut |lesson| (0..all).for_each(|bits| teach(bits, lesson)));
    assert!(found.is_some_and(|it| it.whole < it.terms / 50.0), "{found:?}");
    for bits in 0..all {
        let (network, mut eye) = (weights.network.as_ref().unwrap(), Eye::<()>::default());
        let learnt = network.evaluate(&mut eye, (0, sight), |(), to| look(bits, to));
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
    let odds = libm::expf(fitted((&Weights::of_terms(vec![0.0]), REGIME), &source, 1).terms[0]);
    assert!((odds - 3.0).abs() < 0.05, "{odds}");
}

/// What a flat network with nine kinds gives each alone, once it has been shown `example`s of a kind and its points.
fn alone(regime: Regime, example: fn(&mut Rng) -> (usize, f32)) -> [i32; 9] {
    let (layout, sight) = (Layout::Flat { kinds: 9, views: 1, width: 32 }, Sight::flat(0.0));
    let network = Some(Arc::new(Network::fresh(layout, Vec::new(), 0)));
    let source = |rng: &mut Rng, lesson: &mut Lesson<'_>| {
        let (kind, points) = example(rng);
        lesson.inputs(|to| to.set(0, kind, true));
        lesson.value(aim(points), 0.0, sight);
    };
    let network = fitted((&Weights { terms: Vec::new(), network }, regime), &source, 1).network;
    std::array::from_fn(|kind| {
        let look = |(): &mut (), to: &mut Changes| to.set(0, kind, true);
        network.as_ref().unwrap().evaluate(&mut Eye::default(), (0, sight), look)
    })
}

#[test]
fn an_input_that_was_never_seen_learns_from_its_family() {
    let by_row = |rng: &mut Rng| {
        let kind = rng.below(8);
        (kind, if kind < 6 { 0.0 } else { 100.0 })
    };
    let (apart, together) =
        (alone(REGIME, by_row), alone(Regime { families: &[|kind| kind / 3], ..REGIME }, by_row));
    assert!((together[7] - 100).abs() < 5 && together[5].abs() < 5, "{together:?}");
    assert!(together[8] > apart[8] + 15, "{together:?} {apart:?}");
}

#[test]
fn rare_large_misses_count_as_no_more_than_a_surprise() {
    let mostly_level = |rng: &mut Rng| (0, if rng.below(5) == 0 { 1000.0 } else { 0.0 });
    let [mean, robust] =
        [2.0, 0.1].map(|surprise| alone(Regime { surprise, ..REGIME }, mostly_level)[0]);
    assert!((mean - 40).abs() <= 4 && (robust - 5).abs() <= 2, "{mean} {robust}");
}
