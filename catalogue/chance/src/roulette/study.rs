//! The edge of each kind of bet, and what the adviser makes of worn wheels.

use kempelen_core::scene::{Curve, Part, Plot, Point};
use kempelen_core::{Model, Result, Rng};
use kempelen_session::{Sample, Study, Trials};

use super::adviser::advise;
use super::bets::Bet;
use super::model::{Roulette, State};
use crate::shared::percent;

/// The wear that is studied where the table has none.
const USUAL_WEAR: f64 = 0.3;
/// One evening is played for so many trials.
const TRIALS_AN_EVENING: u64 = 25_000;
/// An evening of a study has at most so many spins.
const MOST_SPINS: u64 = 5000;

/// The adviser's evening at a wheel that is worn by so much: its bankroll by spins, and the spin at which it first bet.
fn evening(model: &Roulette, wear: f64, rng: &mut Rng) -> Result<(Vec<Point>, Option<u64>)> {
    let chances = model.wheel.chances(wear, rng.below(model.wheel.pockets())).into();
    let (mut state, mut path, mut first) =
        (State { chances, ..model.start(rng) }, vec![(0.0, model.bankroll as f64)], None);
    while model.ended(&state).is_none() && state.spins() < MOST_SPINS {
        let (order, spins) =
            (advise(model, &state, 0, &Default::default()).plan.remove(0), state.spins());
        model.obey(&mut state, &order, rng)?;
        first = first.or((state.purse.staked > 0).then_some(spins));
        path.push((state.spins() as f64, state.purse.bankroll as f64));
    }
    Ok((path, first))
}

pub fn odds(model: &Roulette, _: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let mut kinds: Vec<&Bet> = Vec::new();
    for bet in &model.bets {
        kinds.extend(kinds.iter().all(|other| other.kind != bet.kind).then_some(bet));
    }
    let (true_wheel, mut losses) =
        (model.wheel.chances(0.0, 0), vec![Sample::default(); kinds.len()]);
    let (evenings, mut seed) = (trials.count.div_ceil(TRIALS_AN_EVENING).max(2), 0);
    trials.run(|rng| {
        let number = rng.weighted(model.wheel.0, |&number| true_wheel[usize::from(number)]);
        for (bet, loss) in kinds.iter().zip(&mut losses) {
            loss.add(if bet.numbers.contains(number) { 1.0 - bet.returns() as f64 } else { 1.0 });
        }
        seed = rng.bits();
    })?;
    let edges = kinds.iter().zip(losses).map(|(bet, loss)| {
        loss.beside(
            format!("edge: {}, {} to 1", bet.kind, bet.returns() - 1),
            bet.edge(&true_wheel),
        )
    });

    let (wear, mut curves) = (if model.wear > 0.0 { model.wear } else { USUAL_WEAR }, Vec::new());
    let [mut found, mut waits, mut gains] = [Sample::default(); 3];
    for number in 0..evenings {
        trials.budget.cancel.check()?;
        let (path, first) = evening(model, wear, &mut Rng::stream(seed, number))?;
        found.add(first.is_some());
        first.into_iter().for_each(|spins| waits.add(spins as f64));
        gains.add(path[path.len() - 1].1 - model.bankroll as f64);
        curves.extend((number < 3).then(|| Curve::new(format!("evening {}", number + 1), path)));
    }
    let worn = [
        found.beside("worn wheels that the adviser bets on", None),
        waits.beside("spins before its first bet", None),
        gains.beside("chips that it wins there", None),
    ];
    let remarks = vec![
        format!(
            "On a true wheel the house keeps {}/{} of what is staked, or {}.",
            model.wheel.pockets() - 36,
            model.wheel.pockets(),
            percent(model.wheel.edge())
        ),
        format!(
            "The adviser also played {evenings} evenings at other wheels, each with a wear of {wear}."
        ),
    ];
    let plot = Plot::new("The adviser at a worn wheel", ["spins", "bankroll"], curves);
    Ok(Study {
        remarks,
        comparisons: edges.chain(worn).collect(),
        parts: vec![Part::Plot(plot)],
        findings: vec![("edge", model.wheel.edge().into())],
    })
}
