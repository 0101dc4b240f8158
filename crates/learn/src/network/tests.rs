use kempelen_core::Rng;

use super::{Eye, Ground, Layout, Network, Sight, Vectors};

type Inputs = Vec<(usize, usize)>;

fn random(layout: &Layout, vectors: Vectors) -> Network {
    let (mut rng, (first, last)) = (Rng::new(1), layout.wiring().sizes());
    let first = (0..first).map(|_| rng.below(81) as i16 - 40).collect();
    let last = (0..last).map(|_| rng.below(201) as f32 - 100.0).collect();
    Network { vectors, ..Network::new(layout.wiring(), Vec::new(), first, last) }
}

fn value(network: &Network, eye: &mut Eye<Inputs>, ground: &Ground, inputs: &Inputs) -> i32 {
    network.evaluate(eye, (inputs.len() % 3, Sight { ground, stage: 0.4 }), |seen, changes| {
        for (listed, other, is_on) in [(inputs, &*seen, true), (&*seen, inputs, false)] {
            let new = listed.iter().filter(|input| !other.contains(input));
            new.for_each(|&(place, kind)| changes.set(place, kind, is_on));
        }
        seen.clone_from(inputs);
    })
}

fn scatter(rng: &mut Rng, places: usize, kinds: usize) -> Inputs {
    let all = (0..places).flat_map(|place| (0..kinds).map(move |kind| (place, kind)));
    all.filter(|_| rng.below(5) == 0).collect()
}

fn torus() -> Layout {
    Layout::Torus { radii: vec![2, 1, 0], width: 64 }
}

#[test]
fn updates_with_any_instructions_equal_a_portable_look_from_scratch() {
    let flat = Layout::Flat { kinds: 40, views: 2, width: 96 };
    let cases = [(flat, Ground::FLAT, 2, 40), (torus(), &Ground::torus(7, 7), 49, 3)];
    for (layout, ground, places, kinds) in cases {
        let portable = random(&layout, Vectors::all()[0]);
        for vectors in Vectors::all() {
            let (network, mut eye, mut rng) =
                (random(&layout, vectors), Eye::default(), Rng::new(2));
            let mut values = std::collections::HashSet::new();
            for _ in 0..200 {
                let inputs = scatter(&mut rng, places, kinds);
                let expected = value(&portable, &mut Eye::default(), ground, &inputs);
                assert_eq!(value(&network, &mut eye, ground, &inputs), expected, "{vectors:?}");
                values.insert(expected);
            }
            assert!(values.len() > 100);
        }
    }
}

#[test]
fn no_shift_turn_or_reflection_changes_the_value_on_a_torus_of_any_size() {
    let (network, mut rng, mut eye) =
        (random(&torus(), Vectors::widest()), Rng::new(3), Eye::default());
    for size in [5, 8, 19] {
        let (ground, inputs) = (Ground::torus(size, size), scatter(&mut rng, size * size, 3));
        let expected = value(&network, &mut eye, &ground, &inputs);
        for symmetry in 0..8 {
            let shift = [rng.below(size), rng.below(size)];
            let moved = |&(place, kind): &(usize, usize)| {
                let mut at = [place / size, place % size];
                at.rotate_left(symmetry / 4);
                let [x, y] = [0, 1].map(|axis| {
                    (shift[axis] + [at[axis], size - at[axis]][symmetry >> axis & 1]) % size
                });
                (x * size + y, kind)
            };
            let found = value(&network, &mut eye, &ground, &inputs.iter().map(moved).collect());
            // The last layer adds the same numbers in another order.
            assert!((found - expected).abs() <= 1, "{found} is not {expected}");
        }
        assert!((value(&network, &mut eye, &ground, &inputs[3..].to_vec()) - expected).abs() > 1);
    }
}

#[test]
fn the_widest_flat_network_does_not_overflow_with_every_unit_full() {
    let wiring = Layout::Flat { kinds: 1, views: 2, width: 1024 }.wiring();
    let (first, last) = wiring.sizes();
    let network = Network::new(wiring, Vec::new(), vec![500; first], vec![7.0; last]);
    let found = value(&network, &mut Eye::default(), Ground::FLAT, &Vec::new());
    assert!((found - 7 * 2048).abs() < 7 * 2048 / 50, "{found}");
}
