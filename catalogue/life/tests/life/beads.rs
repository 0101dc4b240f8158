//! The bead games against their known odds. Each leeway is about four standard errors.

use kempelen_session::Bulk;

use crate::{many, near, refusal};

fn theory(bulk: &Bulk, survey: usize) -> (f64, f64) {
    bulk.surveys[survey].0.theory.as_ref().unwrap().moments()
}

#[test]
fn fluctuation_takes_64_tosses_and_less_if_enclosed_beads_turn() {
    let (bulk, mean) = many("beads", 5000);
    near(mean("steps"), 64.0, 3.0);
    near(theory(&bulk, 1).0, 64.0, 1e-6);
    assert!(many("beads:enclosed=true", 1000).1("steps") < 50.0);
}

#[test]
fn equilibrium_has_mean_32_and_variance_16() {
    let (bulk, mean) = many("beads:rule=equilibrium,start=64+0", 1000);
    near(mean("red"), 32.0, 0.5);
    near(bulk.variances[1], 16.0, 3.0);
    near(theory(&bulk, 0).0, 32.0, 1e-6);
    near(theory(&bulk, 0).1, 16.0, 1e-6);
}

#[test]
fn without_selection_a_colour_wins_as_often_as_its_share() {
    for spec in ["beads:start=4+12", "beads:rule=selection,start=3+9"] {
        let (bulk, mean) = many(spec, 3000);
        near(mean("red_won"), 0.25, 0.032);
        near(*bulk.surveys[0].0.theory.as_ref().unwrap().odds.last().unwrap(), 0.25, 1e-9);
    }
    near(many("beads:rule=selection,start=2+2+6", 3000).1("winner"), 2.4, 0.06);
}

#[test]
fn in_all_or_nothing_24_of_64_seldom_win() {
    let (bulk, mean) = many("beads:rule=all-or-nothing,start=24+40", 20_000);
    near(mean("red_won"), 0.0215, 0.004);
    near(bulk.surveys[0].0.theory.as_ref().unwrap().odds[64], 0.0215, 0.00005);
}

#[test]
fn a_higher_selective_value_wins_from_behind_as_the_theory_says() {
    let (bulk, mean) = many("beads:rule=selection,start=2+14,values=4+3", 3000);
    assert!(mean("red_won") > 0.5);
    near(mean("red"), theory(&bulk, 0).0, 0.6);
    near(mean("steps"), theory(&bulk, 1).0, 3.0);
}

#[test]
fn settings_that_do_not_go_together_are_refused() {
    for (settings, said) in [
        ("values=1+2", "belongs to rule=selection"),
        ("rule=selection,enclosed=true", "belongs to rule=fluctuation"),
        ("start=1+2+3", "two colours"),
        ("rule=selection,start=4+4,values=1+2+3", "each of the 2 colours"),
        ("start=0+0", "0 beads"),
    ] {
        assert!(refusal(&format!("beads:{settings}")).contains(said), "{settings}");
    }
}
