//! The game alone, solved: the turns that any men need on average, with no one to take them.

use std::sync::LazyLock;

use kempelen_core::{Game, Player, Result, Sampling, figure};
use kempelen_session::{Sample, Study, Trials};
use rustc_hash::FxHashMap;

use super::board::{CELLS, GOAL, MOST_MEN, Men, ROLLS};
use super::rules::{State, Wander};
use crate::shared::{histogram, tally};

const PRECISION: f64 = 1e-7;
/// Whole games are this many times fewer than the trials.
const THRIFT: u64 = 10;

/// Value iteration, for one man, then two, and so on.
fn solve() -> FxHashMap<Men, f64> {
    let (mut all, mut numbers) =
        (vec![Men::default()], FxHashMap::from_iter([(Men::default(), 0)]));
    let (mut turns, mut layer) = (vec![0.0], 0..1);
    for _ in 0..MOST_MEN {
        for fewer in layer.clone() {
            let men = all[fewer];
            let placed = (0..CELLS)
                .filter(|&cell| cell != GOAL && !men.has(cell))
                .map(|cell| Men { out: men.out | 1 << cell, ..men });
            for more in placed.chain([Men { yard: men.yard + 1, ..men }]) {
                numbers.entry(more).or_insert_with(|| {
                    all.push(more);
                    turns.push(turns[fewer]);
                    all.len() - 1
                });
            }
        }
        layer = layer.end..all.len();
        let ways = |men: &Men| {
            ROLLS.map(|(roll, _)| Vec::from_iter(men.moves(roll).map(|it| numbers[&men.after(it)])))
        };
        let (ways, mut change) = (Vec::from_iter(all[layer.clone()].iter().map(ways)), f64::MAX);
        while change > PRECISION {
            change = 0.0;
            for (number, ways) in layer.clone().zip(&ways) {
                // A roll with no move only repeats the wait, so it is left out of both sums.
                let (mut sum, mut share) = (16.0, 0.0);
                for (ways, (_, sixteenths)) in
                    ways.iter().zip(ROLLS).filter(|(ways, _)| !ways.is_empty())
                {
                    sum += f64::from(sixteenths)
                        * ways.iter().map(|&next| turns[next]).fold(f64::MAX, f64::min);
                    share += f64::from(sixteenths);
                }
                change = change
                    .max((sum / share - std::mem::replace(&mut turns[number], sum / share)).abs());
            }
        }
    }
    all.into_iter().zip(turns).collect()
}

/// The turns that these men need under best play.
pub fn turns(men: Men) -> f64 {
    static TURNS: LazyLock<FxHashMap<Men, f64>> = LazyLock::new(solve);
    TURNS[&men]
}

pub fn odds(game: &Wander, _: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let (start, [mut best, mut blind], mut counts) =
        (game.first_men(), [Sample::default(); 2], Vec::new());
    let (mut firsts, mut done) = (Sample::default(), 0);
    trials.run(|rng| {
        for (sample, is_best) in [(&mut best, true), (&mut blind, false)] {
            let (mut men, mut taken) = (start, 0);
            while men.left() > 0 {
                let roll = [(); 2].map(|()| [0, 0, 1, -1][rng.below(4)]);
                let mut ways: Vec<_> = men.moves(roll).map(|it| men.after(it)).collect();
                rng.shuffle(&mut ways);
                let chosen = if is_best {
                    ways.into_iter().min_by(|&a, &b| turns(a).total_cmp(&turns(b)))
                } else {
                    ways.pop()
                };
                (men, taken) = (chosen.unwrap_or(men), taken + 1);
            }
            sample.add(taken as f64);
            if is_best {
                tally(&mut counts, taken);
            }
        }
        if done % THRIFT == 0 {
            let mut state = game.start();
            game.playout(&mut state, rng, &mut Vec::new());
            firsts.add(game.payoff(&state, Player(0)) > 0.0);
        }
        done += 1;
    })?;
    Ok(Study {
        remarks: vec![format!(
            "Alone on the board, and playing best, a player needs {} turns on average.",
            figure(turns(start))
        )],
        comparisons: vec![
            best.beside("turns alone, playing best", turns(start)),
            blind.beside("turns alone, playing at random", None),
            firsts.beside("the first seat wins, if all play at random", None),
        ],
        parts: vec![histogram("The turns that best play needs alone", "turns", &counts, &[])],
        findings: vec![("turns", turns(start).into())],
    })
}
