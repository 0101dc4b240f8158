//! How many rolls a bug still needs, exactly.

use std::sync::LazyLock;

use kempelen_core::{Game, Result, Sampling, Turn, figure};
use kempelen_search::{Budget, Report};
use kempelen_session::{Analysis, Job, Sample, Situation, Strategy, Study, Trials};
use rustc_hash::FxHashMap;

use super::rules::{Bug, PARTS, Race, SEATS, State};
use crate::shared::{histogram, mean, percent, tally};

/// A bug needs more rolls than this less than once in 10¹⁸ times.
const MOST_ROLLS: usize = 360;

fn work_out(bug: Bug, known: &mut FxHashMap<Bug, Vec<f64>>) {
    if known.contains_key(&bug) {
        return;
    }
    let next: Vec<_> =
        (0..PARTS.len()).filter(|&part| bug.takes(part)).map(|part| bug.after(part)).collect();
    next.iter().for_each(|&next| work_out(next, known));
    let mut odds = vec![f64::from(bug.is_whole())];
    for rolls in 0..MOST_ROLLS {
        let wasted =
            if bug.is_whole() { 0.0 } else { (PARTS.len() - next.len()) as f64 * odds[rolls] };
        odds.push(
            next.iter().fold(wasted, |sum, next| sum + known[next][rolls]) / PARTS.len() as f64,
        );
    }
    known.insert(bug, odds);
}

/// The chance that it is whole after just so many more rolls.
pub fn rolls(bug: Bug) -> &'static [f64] {
    static ALL: LazyLock<FxHashMap<Bug, Vec<f64>>> = LazyLock::new(|| {
        let mut known = FxHashMap::default();
        work_out(Bug::default(), &mut known);
        known
    });
    &ALL[&bug]
}

/// A seat's chance of winning. The mover wins a tie in rolls.
pub fn chance(state: &State, seat: usize) -> f64 {
    let ([own, other], mut slower) =
        ([state.mover, 1 - state.mover].map(|it| rolls(state.bugs[it])), 0.0);
    let wins = own.iter().zip(other).rev().map(|(own, other)| {
        slower += other;
        own * slower
    });
    let mover = wins.sum::<f64>().min(1.0);
    if seat == state.mover { mover } else { 1.0 - mover }
}

fn remarks(state: &State) -> Vec<String> {
    let remark = |seat: usize| {
        let needed = figure(mean(rolls(state.bugs[seat])));
        format!(
            "{} needs {needed} more rolls on average, and wins {}.",
            SEATS[seat],
            percent(chance(state, seat))
        )
    };
    [state.mover, 1 - state.mover].map(remark).into()
}

pub struct Roller;

impl Strategy<Race> for Roller {
    fn think(&mut self, at: &Situation<'_, Race>, _: &mut Job<'_>) -> Result<Analysis> {
        let value = 2.0 * chance(at.state, at.state.mover) - 1.0;
        Ok(at
            .spell_report(&Report::of_line(vec![None], value, "payoff").because(remarks(at.state)))
            .into())
    }
}

pub fn solve(_: &Race, state: &State, _: &Budget, _: &dyn Fn(u64)) -> Result<Study> {
    let (chance, needed) = (chance(state, state.mover), rolls(state.bugs[state.mover]));
    let findings = vec![
        ("value", (2.0 * chance - 1.0).into()),
        ("best", Vec::from_iter((!state.is_rolling).then_some("roll")).into()),
        ("chance", chance.into()),
        ("rolls", mean(needed).into()),
    ];
    let parts = vec![histogram(
        &format!("The rolls that {} needs", SEATS[state.mover]),
        "rolls",
        &[],
        needed,
    )];
    Ok(Study { remarks: remarks(state), findings, parts, ..Study::default() })
}

pub fn odds(game: &Race, state: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let start = if game.turn(state) == Turn::Over { game.start() } else { *state };
    let (seat, [mut wins, mut needed], mut counts) =
        (start.mover, [Sample::default(); 2], Vec::new());
    trials.run(|rng| {
        let (mut end, mut bug, mut rolled) = (start, start.bugs[seat], 0);
        game.playout(&mut end, rng, &mut Vec::new());
        wins.add(end.bugs[seat].is_whole());
        while !bug.is_whole() {
            (bug, rolled) = (bug.after(rng.below(PARTS.len())), rolled + 1);
        }
        needed.add(rolled as f64);
        tally(&mut counts, rolled);
    })?;
    let (name, exact) = (SEATS[seat], rolls(start.bugs[seat]));
    Ok(Study {
        comparisons: vec![
            wins.beside(format!("{name} wins"), chance(&start, seat)),
            needed.beside(format!("rolls to finish {name}'s bug"), mean(exact)),
        ],
        parts: vec![histogram(&format!("The rolls that {name} needs"), "rolls", &counts, exact)],
        ..solve(game, &start, trials.budget, trials.progress)?
    })
}
