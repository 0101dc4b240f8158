//! The best fold, by Ruth Nussinov's dynamic programme.

use kempelen_search::Budget;
use kempelen_session::Advice;

use super::chain::{Bond, Chain, spell};
use super::model::{NEXT, Rna, State};

/// A point outweighs any number of bonds that are kept, which only settle ties.
const POINT: u32 = 256;

/// The bonds that score most, with as many of the present ones as can be, and the tries that this took.
pub fn best(chain: &Chain) -> (Vec<Bond>, u64) {
    let count = chain.beads.len();
    let worth =
        |bond: Bond| POINT * chain.points(bond) + u32::from(chain.partners[bond.0] == Some(bond.1));
    // `most[low][end]` is the worth of the beads from `low` up to `end`, without that one.
    let (mut most, mut tries) = (vec![vec![0; count + 1]; count + 1], 0);
    for low in (0..count).rev() {
        let (row, below) = most[low..].split_first_mut().expect("the row is there");
        row.copy_from_slice(&below[0]);
        for high in (low..count).filter(|&high| chain.suits((low, high))) {
            let closed = worth((low, high)) + below[0][high];
            for (own, rest) in row[high + 1..].iter_mut().zip(&below[high - low][high + 1..]) {
                *own = (closed + rest).max(*own);
            }
            tries += (count - high) as u64;
        }
    }
    let (mut bonds, mut waiting) = (Vec::new(), vec![(0, count)]);
    while let Some((low, end)) = waiting.pop() {
        let is_best = |&high: &usize| {
            let with = || worth((low, high)) + most[low + 1][high] + most[high + 1][end];
            chain.suits((low, high)) && with() == most[low][end]
        };
        match (low..end).rev().find(is_best) {
            Some(high) => {
                bonds.push((low, high));
                waiting.extend([(high + 1, end), (low + 1, high)]);
            }
            None => waiting.extend((low + 1 < end).then_some((low + 1, end))),
        }
    }
    (bonds, tries)
}

/// Breaks what is in the way, makes the best fold, and then goes on to the next round.
pub fn advise(_: &Rna, State { chain, .. }: &State, _: u64, _: &Budget) -> Advice {
    let ((wanted, simulated), present) = (best(chain), chain.bonds().collect::<Vec<_>>());
    let lacking = |these: &[Bond], those: &[Bond]| -> Vec<String> {
        these.iter().filter(|bond| !those.contains(bond)).map(|&bond| spell(bond)).collect()
    };
    let (broken, made) = (lacking(&present, &wanted), lacking(&wanted, &present));
    let score: u32 = wanted.iter().map(|&bond| chain.points(bond)).sum();
    let mut brackets = vec!['.'; chain.beads.len()];
    wanted.iter().for_each(|&(low, high)| (brackets[low], brackets[high]) = ('(', ')'));
    let mut reasons = vec![match (broken.len(), made.len()) {
        (0, 0) => "No fold of this chain scores more.".to_owned(),
        (broken, made) => {
            format!("The best fold scores {score}. To break: {broken}. To make: {made}.")
        }
    }];
    for (beads, brackets) in chain.beads.chunks(40).zip(brackets.chunks(40)) {
        reasons.extend([beads.iter().map(|hue| hue.letter()).collect(), brackets.iter().collect()]);
    }
    let plan = [broken, made, vec![NEXT.into()]].concat();
    Advice { plan, score: score.into(), simulated, reasons }
}
