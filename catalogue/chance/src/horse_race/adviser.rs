//! Which horses pay, and what each way of betting wins.

use kempelen_core::Result;
use kempelen_search::Budget;
use kempelen_session::{Advice, Sample, Study, Trials};

use super::card::{Card, placings};
use super::model::{Meeting, State, expectation, returns};
use crate::shared::wagers::{MOST_CHIPS, NEXT, Slip, kelly, spell, total};
use crate::shared::{percent, table, table_text};

/// The simple ways of betting stake so many chips, so that rounding hardly counts.
const STAKE: u64 = 20;

fn slip(card: &Card, bankroll: u64) -> Slip {
    let pool = card.horses.iter().map(|horse| horse.backing).sum::<u64>().min(MOST_CHIPS as u64);
    let slip = kelly(&card.chances(), (bankroll, pool), |horse, own, all| {
        own as f64 * card.dividend(horse, own, all)
    });
    // Rounding down can eat a small gain.
    if expectation(card, &slip) > 0.0 { slip } else { Slip::new() }
}

/// Each horse's chance, what it pays, and what a chip on it brings back on average.
fn rows(card: &Card) -> Vec<Vec<String>> {
    let row = |(horse, chance): (usize, f64)| {
        let (name, pays) =
            (format!("{} {}", horse + 1, card.horses[horse].name), card.dividend(horse, 0, 0));
        vec![name, percent(chance), format!("{pays:.1}"), format!("{:.2}", chance * pays)]
    };
    let heading = ["", "wins", "pays", "worth"].map(String::from).into();
    [heading].into_iter().chain(card.chances().into_iter().enumerate().map(row)).collect()
}

pub fn advise(
    model: &Meeting,
    State { card, purse, finish, .. }: &State,
    _: u64,
    _: &Budget,
) -> Advice {
    let so_far = purse.bankroll as f64 - model.bankroll as f64;
    if finish.is_some() {
        return Advice {
            plan: vec![NEXT.into()],
            score: so_far,
            simulated: 0,
            reasons: Vec::new(),
        };
    }
    let (slip, mut reasons) = (
        slip(card, purse.bankroll),
        Vec::from_iter(table_text(&rows(card)).lines().map(String::from)),
    );
    let gain = expectation(card, &slip);
    reasons.push(if slip.is_empty() {
        "No horse is worth its stake.".into()
    } else {
        format!("Kelly's stakes gain {gain:.1} on average.")
    });
    let order = match spell(&slip, |horse| (horse + 1).to_string()) {
        _ if !purse.table.is_empty() => "clear".into(),
        bets if bets.is_empty() => NEXT.into(),
        bets => bets,
    };
    Advice { plan: vec![order], score: so_far + gain, simulated: 0, reasons }
}

pub fn odds(model: &Meeting, state: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let (card, mut wins) = (&state.card, vec![Sample::default(); model.horses]);
    let mut ways = ["on the favourite", "on the outsider", "by the adviser"]
        .map(|name| (name, Sample::default(), Sample::default()));
    trials.run(|rng| {
        let winner = placings(&card.run(rng))[0];
        wins.iter_mut().enumerate().for_each(|(horse, wins)| wins.add(horse == winner));
        let other = model.card(rng);
        let fancied =
            placings(&Vec::from_iter(other.horses.iter().map(|horse| horse.backing as f64)));
        let slips = [
            vec![(fancied[0], STAKE)],
            vec![(fancied[model.horses - 1], STAKE)],
            slip(&other, model.bankroll),
        ];
        let winner = placings(&other.run(rng))[0];
        for ((_, won, expected), slip) in ways.iter_mut().zip(slips) {
            won.add(returns(&other, &slip, winner) as f64 - total(&slip) as f64);
            expected.add(expectation(&other, &slip));
        }
    })?;
    let horses = wins
        .iter()
        .zip(&card.horses)
        .zip(card.chances())
        .map(|((wins, horse), chance)| wins.beside(format!("{} wins", horse.name), chance));
    let ways = ways.iter().map(|(name, won, expected)| {
        won.beside(format!("chips won a race {name}"), expected.mean())
    });
    let remarks = vec![
        format!(
            "The tote keeps {} of every pool, so the crowd as a whole loses that.",
            percent(model.take)
        ),
        format!(
            "This race is run again and again. Then fresh cards are tried, with {STAKE} chips on a horse or with the adviser's stakes; the exact figures are what those bets are worth on those cards."
        ),
    ];
    Ok(Study {
        remarks,
        comparisons: horses.chain(ways).collect(),
        parts: vec![table(&rows(card))],
        findings: Vec::new(),
    })
}
