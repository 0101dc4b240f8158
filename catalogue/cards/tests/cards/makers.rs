//! Shuffles, and the odds of poker.

use kempelen_core::Value;

use crate::registry;

fn values(spec: &str) -> impl Fn(&str) -> f64 + use<> {
    let values = registry().make(spec, 1, &|_| Ok(())).unwrap().values();
    move |name| match values.iter().find(|(key, _)| key == name) {
        Some((_, Value::Number(value))) => *value,
        Some((_, Value::Integer(value))) => *value as f64,
        _ => panic!("no number `{name}`"),
    }
}

#[track_caller]
fn near(value: f64, wanted: f64, within: f64) {
    assert!((value - wanted).abs() <= within, "{value} is not {wanted}");
}

#[test]
fn three_cards_are_shuffled_as_the_theory_says() {
    let value = values("shuffles:cards=3,riffles=1,trials=100000");
    near(value("swaps_in_order_exact"), 5.0 / 27.0, 1e-12);
    near(value("swaps_in_order"), 5.0 / 27.0, 0.005);
    near(value("fisher_yates_in_order"), 1.0 / 6.0, 0.005);
    near(value("riffle_in_order_exact"), 0.5, 1e-12);
    near(value("rejection_cost_exact"), 5.5, 1e-12);
    near(value("sattolo_bias_exact"), 2.0 / 3.0, 1e-12);
    for zero in [
        "sattolo_in_place",
        "sattolo_in_place_exact",
        "rejection_bias_exact",
        "fisher_yates_bias_exact",
    ] {
        assert_eq!(value(zero), 0.0, "{zero}");
    }
}

#[test]
fn a_whole_deck_agrees_with_the_formulas() {
    // Bayer and Diaconis's table.
    for (riffles, bias) in [(5, 0.924), (7, 0.334), (10, 0.043)] {
        near(
            values(&format!("shuffles:riffles={riffles},trials=1"))("riffle_bias_exact"),
            bias,
            5e-4,
        );
    }
    let value = values("shuffles:riffles=2");
    assert_eq!(value("sattolo_in_place"), 0.0);
    for method in ["rejection", "swaps", "fisher_yates", "riffle"] {
        near(value(&format!("{method}_cost")), value(&format!("{method}_cost_exact")), 2.0);
        near(
            value(&format!("{method}_in_place")),
            value(&format!("{method}_in_place_exact")),
            0.08,
        );
    }
}

#[test]
fn all_poker_hands_are_counted() {
    let value = values("poker-odds:deals=200000");
    let names = "high_card pair two_pair three_of_a_kind straight flush full_house four_of_a_kind straight_flush royal_flush hands distinct";
    let counts: Vec<_> = names.split(' ').map(|name| value(name) as u32).collect();
    assert_eq!(
        counts,
        [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 36, 4, 2_598_960, 7462]
    );
    near(value("pair_simulated"), 0.4226, 0.005);
}

#[test]
fn draws_have_their_published_odds() {
    let value = values("poker-odds:hand=KsKh9d5c2s,deals=100000");
    for (name, chance, within) in [
        ("two_pair", 0.160, 5e-4),
        ("three_of_a_kind", 0.114, 5e-4),
        ("full_house", 0.0102, 5e-5),
        ("four_of_a_kind", 0.0028, 5e-5),
    ] {
        near(value(name), chance, within);
        near(value(&format!("{name}_simulated")), chance, 0.005);
    }
    near(
        values("poker-odds:hand=A♥+10h+7H+2h+9c,keep=AhTh7h2h,deals=1")("flush"),
        9.0 / 47.0,
        1e-12,
    );
    near(values("poker-odds:hand=As2d3c4hKs,keep=As2d3c4h,deals=1")("straight"), 4.0 / 47.0, 1e-12);
}

#[test]
fn bad_hands_are_refused() {
    for (settings, fault) in [
        ("hand=KsKs9d5c2s", "Ks is there twice"),
        ("hand=KsKh", "5 cards, not 2"),
        ("hand=KsKh9d5c1s", "`1s` is not a card"),
        ("hand=KsKh9d5c2s,keep=Ad", "does not have Ad"),
        ("keep=Ad", "needs a hand"),
    ] {
        let error =
            registry().make(&format!("poker-odds:{settings}"), 0, &|_| Ok(())).err().unwrap();
        assert!(error.to_string().contains(fault), "{error}");
    }
}
