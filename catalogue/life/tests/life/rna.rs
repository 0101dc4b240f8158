//! Folding, against brute force.

use kempelen_core::{Rng, Turn};
use kempelen_session::{RunPlan, run};

use crate::{many, model, open, refusal};

/// The most that any set of bonds scores. It tries every partner for every bead, and keeps no table.
fn brute_force(chain: &[u8], tightest: usize, bonds: &mut Vec<(usize, usize)>, low: usize) -> u32 {
    if low == chain.len() {
        return 0;
    }
    let mut most = brute_force(chain, tightest, bonds, low + 1);
    for high in low + tightest + 1..chain.len() {
        let points = match &[chain[low], chain[high]] {
            b"RG" | b"GR" => 2,
            b"YB" | b"BY" => 3,
            _ => continue,
        };
        if bonds.iter().all(|&(_, end)| end < low || end > high) {
            bonds.push((low, high));
            most = most.max(points + brute_force(chain, tightest, bonds, low + 1));
            bonds.pop();
        }
    }
    most
}

#[test]
fn the_adviser_finds_the_best_fold_from_any_other() {
    let mut rng = Rng::new(1);
    for _ in 0..150 {
        let chain: Vec<u8> = (0..2 + rng.below(19)).map(|_| b"RGYB"[rng.below(4)]).collect();
        let (text, tightest) = (String::from_utf8(chain.clone()).unwrap(), 1 + rng.below(4));
        let session = open(&format!("rna:chain={text},loop={tightest},rounds=0"));
        let (mut plan, mut astray) = (RunPlan::usual(&session).unwrap(), session.clone());
        for _ in 0..rng.below(6) {
            let bond = astray.position().sample(&mut rng).filter(|action| action != "next");
            plan.controls.extend(bond.inspect(|bond| astray.play(bond).unwrap()));
        }
        let score = run(&session, &plan, &|_| {}).unwrap().rows[0][3];
        assert_eq!(score, f64::from(brute_force(&chain, tightest, &mut Vec::new(), 0)), "{text}");
    }
}

#[test]
fn the_referee_says_why_a_bond_cannot_be() {
    let mut session = open("rna:chain=RYRRGGGBGB,rounds=1");
    session.play("7-1").unwrap();
    for (bond, said) in [
        ("2-9", "yellow does not pair with green"),
        ("4-6", "at least 3 beads"),
        ("1-9", "1-7 must be broken first"),
        ("2-8", "would cross 1-7"),
        ("2-11", "from 1 to 10"),
    ] {
        assert!(session.play(bond).unwrap_err().to_string().contains(said), "{bond}");
    }
    for (action, score) in [("1-7", 0.0), ("2-8", 3.0), ("next", 3.0), ("next", 3.0)] {
        session.play(action).unwrap();
        assert_eq!(model(session.position()).measure()[3], score);
    }
    assert_eq!(session.turn(), Turn::Over);
    assert!(refusal("rna:chain=RGXB").contains("bead 3"));
}

#[test]
fn mutation_improves_a_chain_and_the_theory_bounds_it() {
    let score = |rounds| {
        let (bulk, mean) = many(&format!("rna:beads=30,rounds={rounds}"), 60);
        assert!(mean("score") < bulk.surveys[0].0.theory.as_ref().unwrap().moments().0);
        mean("score")
    };
    assert!(score(30) > score(0) + 2.0);
}
