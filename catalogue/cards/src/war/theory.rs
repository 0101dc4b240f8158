//! The exact chances. Swapping the two cards of a battle changes its winner and nothing else, so each battle that is
//! not a tie is a fair toss. What remains to be found is the number of ties, which depends only on how the ranks are grouped.

use std::collections::HashMap;

use kempelen_common::sheets::{histogram, mean, percent, tally};
use kempelen_core::{Game, Result, Sampling, Turn};
use kempelen_search::{Budget, Report};
use kempelen_session::{Analysis, Job, Sample, Situation, Strategy, Study, Trials};

use super::present::SEATS;
use super::rules::{CARDS, State, War};

/// The chance of each number of ties, when cards that number so many in each rank are paired at random.
fn ties(mut ranks: [u8; 8], known: &mut HashMap<[u8; 8], Vec<f64>>) -> Vec<f64> {
    ranks.sort_unstable();
    let count: u8 = ranks.iter().sum();
    if let Some(odds) = known.get(&ranks) {
        return odds.clone();
    }
    let (mut odds, mut rest) = (vec![0.0; usize::from(count / 2) + 1], ranks);
    odds[0] = f64::from(count == 0);
    rest[7] = rest[7].saturating_sub(1);
    for rank in (0..8).filter(|&rank| rest[rank] > 0) {
        let (share, mut after) = (f64::from(rest[rank]) / f64::from(count - 1), rest);
        after[rank] -= 1;
        for (sum, chance) in odds[usize::from(rank == 7)..].iter_mut().zip(ties(after, known)) {
            *sum += share * chance;
        }
    }
    known.insert(ranks, odds.clone());
    odds
}

/// The chance of each final lead of the Player's, from −16 to 16, and of each number of ties in all.
fn endings(state: &State, known: &mut HashMap<[u8; 8], Vec<f64>>) -> [Vec<f64>; 2] {
    let mut odds = [vec![0.0; CARDS + 1], vec![0.0; CARDS / 2 + 1]];
    if state.cards.len() % 2 == 1 {
        let answers = War.legal(&State { is_drawing: true, ..state.clone() });
        for &answer in &answers {
            let later = endings(&War.child(state, answer), known);
            let pairs = odds.iter_mut().flatten().zip(later.iter().flatten());
            pairs.for_each(|(sum, chance)| *sum += chance / answers.len() as f64);
        }
        return odds;
    }
    let left = std::array::from_fn(|rank| {
        4 - state.cards.iter().filter(|&&card| usize::from(card / 4) == rank).count() as u8
    });
    let (lead, tied) =
        (16 + state.battles().sum::<i32>(), state.battles().filter(|won| *won == 0).count());
    for (ties, chance) in ties(left, known).into_iter().enumerate() {
        let tosses = (CARDS - state.cards.len()) / 2 - ties;
        let mut share = chance / f64::from(1 << tosses);
        for won in 0..=tosses {
            odds[0][lead as usize + 2 * won - tosses] += share;
            share *= (tosses - won) as f64 / (won + 1) as f64;
        }
        odds[1][tied + ties] += chance;
    }
    odds
}

/// The chances that the Player wins, that the Dealer does, and of a draw.
pub fn chances(state: &State) -> [f64; 3] {
    let [leads, _] = endings(state, &mut HashMap::new());
    [leads[17..].iter().sum(), leads[..16].iter().sum(), leads[16]]
}

fn value_and_remark(state: &State) -> (f64, String) {
    let (chances, mover) = (chances(state), state.cards.len() % 2);
    let [player, dealer, draw] = chances.map(percent);
    (
        chances[mover] - chances[1 - mover],
        format!("The Player wins {player} and the Dealer {dealer}; {draw} are drawn."),
    )
}

pub struct Counter;

impl Strategy<War> for Counter {
    fn think(&mut self, at: &Situation<'_, War>, _: &mut Job<'_>) -> Result<Analysis> {
        let (value, remark) = value_and_remark(at.state);
        Ok(at.spell_report(&Report::of_line(vec![None], value, "payoff").because([remark])).into())
    }
}

pub fn solve(_: &War, state: &State, _: &Budget, _: &dyn Fn(u64)) -> Result<Study> {
    let (value, remark) = value_and_remark(state);
    let best = Vec::from_iter((!state.is_drawing).then_some("draw"));
    let findings = vec![
        ("value", value.into()),
        ("best", best.into()),
        ("chances", chances(state).to_vec().into()),
    ];
    Ok(Study { remarks: vec![remark], findings, ..Study::default() })
}

pub fn odds(game: &War, state: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let start = if game.turn(state) == Turn::Over { game.start() } else { state.clone() };
    let (mut results, mut tied, mut counts, mut scratch) =
        ([Sample::default(); 3], Sample::default(), Vec::new(), Vec::new());
    trials.run(|rng| {
        let mut end = start.clone();
        game.playout(&mut end, rng, &mut scratch);
        let (lead, ties) =
            (end.battles().sum::<i32>().signum(), end.battles().filter(|won| *won == 0).count());
        results.iter_mut().zip([1, -1, 0]).for_each(|(sample, sign)| sample.add(lead == sign));
        tied.add(ties as f64);
        tally(&mut counts, ties);
    })?;
    let ([_, ties], names) = (
        endings(&start, &mut HashMap::new()),
        [format!("{} wins", SEATS[0]), format!("{} wins", SEATS[1]), "a draw".into()],
    );
    let compared = results
        .iter()
        .zip(names)
        .zip(chances(&start))
        .map(|((sample, name), exact)| sample.beside(name, exact));
    Ok(Study {
        comparisons: compared.chain([tied.beside("tied battles", mean(&ties))]).collect(),
        parts: vec![histogram("Tied battles in a game", "ties", &counts, &ties)],
        ..solve(game, &start, trials.budget, trials.progress)?
    })
}
