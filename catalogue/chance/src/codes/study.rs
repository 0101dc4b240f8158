//! What each rule needs over all the codes, and in games against random ones.

use kempelen_core::{Error, Result, figure};
use kempelen_search::{Budget, Meter};
use kempelen_session::{Sample, Study, Trials};
use rustc_hash::FxHashMap;

use super::optimal;
use super::player::{Rule, made};
use super::rules::{Codes, State};
use super::space::{Answer, Space};
use crate::shared::{counted, histogram, mean, table, tally};

type Method = fn(&Codes, &State, &Budget, &dyn Fn(u64)) -> Result<Study>;

pub const METHODS: [(Rule, Method); 3] = [
    (Rule::Optimal, |game, state, budget, progress| {
        solve(Rule::Optimal, (game, state), budget, progress)
    }),
    (Rule::Entropy, |game, state, budget, progress| {
        solve(Rule::Entropy, (game, state), budget, progress)
    }),
    (Rule::Knuth, |game, state, budget, progress| {
        solve(Rule::Knuth, (game, state), budget, progress)
    }),
];

/// In a space with no table, the games of a study are this many times fewer, for each is slow.
const THRIFT: u64 = 200;

/// Follows a strategy to every code. It gives the first guess, and how many codes need each number of guesses.
fn walk(
    space: &Space,
    start: (Vec<u32>, Vec<u32>),
    mut choose: impl FnMut(&[u32], &[u32]) -> Result<u32>,
) -> Result<(u32, Vec<u64>)> {
    let (before, mut waiting, mut counts, mut first) =
        (start.1.len(), vec![start], Vec::new(), None);
    while let Some((left, mut made)) = waiting.pop() {
        let guess = choose(&left, &made)?;
        first.get_or_insert(guess);
        made.push(guess);
        if left.contains(&guess) {
            tally(&mut counts, made.len() - before);
        }
        waiting.extend(
            space.probe(guess).parts(&left).into_iter().map(|(_, part)| (part, made.clone())),
        );
    }
    Ok((first.unwrap_or(0), counts))
}

fn total(counts: &[u64]) -> u64 {
    (0..).zip(counts).map(|(guesses, count)| guesses * count).sum()
}

fn solve(
    rule: Rule,
    (game, state): (&Codes, &State),
    budget: &Budget,
    progress: &dyn Fn(u64),
) -> Result<Study> {
    if state.asked.is_some() {
        return Err(Error::input("the last guess has no answer yet"));
    }
    let (space, left, mut meter) =
        (&*game.space, game.left(state).into_owned(), Meter::new(budget));
    let (size, noun) = (left.len(), space.noun());
    let (first, counts) = walk(space, (left, made(state)), |left, made| {
        meter.tick()?;
        match rule {
            Rule::Optimal => {
                optimal::best(space, left, made, budget, progress).map(|found| found.0)
            }
            _ => rule.guess(space, (left, made), 0.0, &budget.cancel).map(|found| found.0),
        }
    })?;
    let (total, worst, first) = (total(&counts), counts.len() - 1, space.text(first));
    let prizes = (state.rows.len()..)
        .zip(&counts)
        .map(|(guesses, &count)| game.prize(guesses as f64) * count as f64);
    let each = total as f64 / size as f64;
    let findings = vec![
        ("value", (prizes.sum::<f64>() / size as f64).into()),
        ("best", vec![first.clone()].into()),
        ("codes", size.into()),
        ("total", total.into()),
        ("mean", each.into()),
        ("worst", worst.into()),
        ("counts", counts[1..].into()),
    ];
    let remark = format!(
        "Over {}, `{}` needs {total} guesses in all: {} each, and {worst} at most. It begins with {first}.",
        counted(size, noun),
        rule.name(),
        figure(each)
    );
    let rows = [("guesses".to_owned(), format!("{noun}s"))].into_iter();
    let rows = rows.chain(
        (1..)
            .zip(&counts[1..])
            .map(|(guesses, count): (u32, _)| (guesses.to_string(), count.to_string())),
    );
    let parts = vec![table(&rows.map(|(guesses, count)| vec![guesses, count]).collect::<Vec<_>>())];
    Ok(Study { remarks: vec![remark], parts, findings, ..Study::default() })
}

pub fn odds(game: &Codes, _: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let (space, cancel, mut study) = (&*game.space, &trials.budget.cancel, Study::default());
    let all = Vec::from_iter(0..space.size);
    if !space.is_tabled() {
        trials.count = trials.count.div_ceil(THRIFT).max(2);
        study.remarks.push(format!(
            "There are too many {}s to try them all, so {} games are played.",
            space.noun(),
            trials.count
        ));
    }
    for rule in Rule::ALL.into_iter().filter(|&rule| rule != Rule::Optimal || space.is_easy()) {
        let (mut needed, mut seen, mut chosen) =
            (Sample::default(), Vec::new(), FxHashMap::default());
        trials.run(|rng| {
            let (secret, mut left) = (rng.below(all.len()) as u32, all.clone());
            let (mut made, mut answers) = (Vec::new(), Vec::<Answer>::new());
            while answers.last() != Some(&space.winning()) {
                let mut choose = || {
                    rule.guess(space, (&left, &made), rng.unit(), cancel).map_or(secret, |it| it.0)
                };
                let guess = if rule == Rule::Consistent {
                    choose()
                } else {
                    *chosen.entry(answers.clone()).or_insert_with(choose)
                };
                let (probe, answer) = (space.probe(guess), space.probe(guess).answer(secret));
                left.retain(|&code| probe.answer(code) == answer);
                made.push(guess);
                answers.push(answer);
            }
            needed.add(made.len() as f64);
            tally(&mut seen, made.len());
        })?;
        cancel.check()?;
        let mut exact = Vec::new();
        if space.is_tabled() && rule != Rule::Consistent {
            let choose =
                |left: &[u32], made: &[u32]| Ok(rule.guess(space, (left, made), 0.0, cancel)?.0);
            let (_, counts) = walk(space, (all.clone(), Vec::new()), choose)?;
            let (name, total, worst) = (rule.name(), total(&counts), counts.len() - 1);
            study.remarks.push(format!(
                "Over all {}, `{name}` needs {total} guesses, and {worst} at most.",
                counted(all.len(), space.noun())
            ));
            exact.extend(counts.iter().map(|&count| count as f64 / all.len() as f64));
        }
        study.comparisons.push(needed.beside(
            format!("guesses by {}", rule.name()),
            (!exact.is_empty()).then(|| mean(&exact)),
        ));
        if study.parts.is_empty() {
            study.parts.push(histogram(
                &format!("The guesses that `{}` needs", rule.name()),
                "guesses",
                &seen,
                &exact,
            ));
        }
    }
    Ok(study)
}
