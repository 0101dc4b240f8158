//! Findler's experiment: his six at one table, for a long time.

use kempelen_core::scene::{Curve, Part, Plot};
use kempelen_core::{Notation, Result};
use kempelen_session::{Sample, Study, Trials};

use super::deal::{Action, Deal, MOST_SEATS, Phase};
use super::findler::Character;
use super::memory::{Dossiers, note, outcome};
use super::rules::{Poker, State};
use crate::deck;
use crate::poker::{Census, strength};

const POINTS: u64 = 200;

pub fn long_session(game: &Poker, state: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let (mut dossiers, mut won, mut paired) =
        (Dossiers::default(), [Sample::default(); MOST_SEATS], Sample::default());
    let (mut curves, mut hand, stride) = (
        Character::ALL.map(|it| Curve::new(it.name(), [(0.0, 0.0)])),
        0,
        trials.count.div_ceil(POINTS),
    );
    trials.run(|rng| {
        let mut deal =
            Deal::new(&[100 * game.ante; MOST_SEATS], hand as usize % MOST_SEATS, game.ante);
        while deal.phase != Phase::Over {
            let is_first = deal.phase == Phase::Dealing;
            deal.apply(if deal.is_chance() {
                Action::Deal(deck::any(deal.stock(), rng))
            } else {
                Character::ALL[deal.mover].decide(&deal, &dossiers, rng).action
            });
            if is_first && deal.phase != Phase::Dealing {
                paired.add(strength(deal.seats[0].cards).category() > 0);
            }
        }
        let outcome = outcome(&deal);
        note(&mut dossiers, &outcome);
        won.iter_mut().zip(outcome).for_each(|(sample, part)| sample.add(part.won as f64));
        hand += 1;
        if hand % stride == 0 {
            curves.iter_mut().zip(&dossiers).for_each(|(curve, dossier)| {
                curve.points.push((hand as f64, dossier.winnings as f64))
            });
        }
    })?;
    let exact = 1.0 - f64::from(Census::get().of(0).0) / f64::from(Census::get().hands);
    let each = Character::ALL
        .iter()
        .zip(won)
        .map(|(it, sample)| sample.beside(format!("chips a hand for {}", it.name()), None));
    let plot = |title, curves| Part::Plot(Plot::new(title, ["hands", "chips won"], curves));
    let mut parts = vec![plot("Findler's six at one table", curves.into())];
    let outcomes: Vec<_> = state.past.outcomes().collect();
    let curve = |(seat, name): (usize, String)| {
        let sums = outcomes.iter().rev().scan(0, |sum, outcome| {
            *sum += outcome[seat].won;
            Some(*sum as f64)
        });
        Curve::new(name, (0..).map(f64::from).zip([0.0].into_iter().chain(sums)))
    };
    parts.extend((!outcomes.is_empty()).then(|| {
        plot("This game", game.seat_names().into_iter().enumerate().map(curve).collect())
    }));
    let remark = "Each trial is a hand. The six begin as strangers, learn as they go, \
                  and never run out of chips.";
    let bankrolls = Character::ALL.iter().zip(dossiers).map(|(it, own)| (it.name(), own.winnings));
    Ok(Study {
        remarks: vec![remark.into()],
        comparisons: each.chain([paired.beside("dealt a pair or better", exact)]).collect(),
        parts,
        findings: vec![("bankrolls", bankrolls.collect())],
    })
}
