//! Where to fire, from the posterior alone; and what that achieves over every track.

use kempelen_core::{Model, Result};
use kempelen_search::Budget;
use kempelen_session::{Advice, Sample, Study, Trials};

use super::model::{Hunt, State, name};
use super::tracks::{self, Cell, SIDE, Track};
use crate::shared::{counted, histogram, percent, tally};

/// A miss costs as much as so many nats of ignorance: about what one more shot would tell.
const MISS: f64 = 2.5;
/// So many of the likeliest cells are tried, beside a lattice over the sea.
const LIKELIEST: usize = 16;
const LATTICE: i32 = 3;
/// No report is this large.
const REPORTS: usize = 96;

/// The shot that leaves the least to do, and its chance of a hit.
fn aim(hunt: &Hunt, tracks: &[Track], fired: usize) -> (Cell, f64) {
    let mut density = tracks::density(tracks, fired);
    density.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
    let all = tracks::weight(tracks);
    let along = |at: i32| at * (SIDE - 1) / LATTICE;
    let lattice = (0..=LATTICE).flat_map(|x| (0..=LATTICE).map(move |y| (along(x), along(y))));
    let middle = |of: fn(Cell) -> i32| {
        (density.iter().map(|&(cell, it)| f64::from(of(cell)) * f64::from(it)).sum::<f64>() / all)
            .round() as i32
    };
    let likely = density.iter().take(LIKELIEST).map(|&(cell, _)| cell);
    let (mut best, unit) = ((f64::MAX, (0, 0), 0.0), all / tracks.len() as f64);
    for shot in [(middle(|it| it.0), middle(|it| it.1))].into_iter().chain(likely).chain(lattice) {
        let mut parts = [0; REPORTS];
        for &(cell, weight) in &density {
            hunt.sound(shot, cell)
                .into_iter()
                .for_each(|report| parts[usize::from(report)] += weight);
        }
        let parts = parts.into_iter().filter(|&weight| weight > 0).map(f64::from);
        // With the last shot there is no use in learning.
        let ignorance = |weight: f64| {
            if fired + 1 < hunt.shots { libm::log(weight / unit).max(0.0) } else { 0.0 }
        };
        let cost = parts.clone().map(|weight| weight * (MISS + ignorance(weight))).sum();
        best = if cost < best.0 { (cost, shot, 1.0 - parts.sum::<f64>() / all) } else { best };
        if cost == 0.0 {
            break;
        }
    }
    (best.1, best.2)
}

/// The chance that the adviser sinks the ship with each shot, counted from the start of the hunt.
fn prospects(hunt: &Hunt, tracks: &[Track], fired: usize, budget: &Budget) -> Result<Vec<f64>> {
    let (all, mut odds) = (tracks::weight(tracks), vec![0.0; hunt.shots + 1]);
    let mut waiting = vec![(tracks.to_vec(), fired)];
    while let Some((tracks, fired)) = waiting.pop() {
        budget.cancel.check()?;
        let (shot, chance) = aim(hunt, &tracks, fired);
        odds[fired + 1] += chance * tracks::weight(&tracks) / all;
        let mut left: Vec<_> =
            tracks.iter().filter_map(|&it| Some((hunt.survives(shot, it, fired)?, it))).collect();
        left.sort_by_key(|(report, _)| *report);
        let parts = left.chunk_by(|a, b| a.0 == b.0).filter(|_| fired + 1 < hunt.shots);
        waiting
            .extend(parts.map(|part| (part.iter().map(|(_, track)| *track).collect(), fired + 1)));
    }
    Ok(odds)
}

fn score(hunt: &Hunt, odds: &[f64]) -> f64 {
    odds.iter().enumerate().map(|(fired, chance)| chance * hunt.prize(fired)).sum()
}

/// With no more tracks than this, a hint follows each of them to the end.
const FEW: usize = 400;

pub fn advise(hunt: &Hunt, State { log, .. }: &State, _: u64, budget: &Budget) -> Advice {
    let (tracks, fired) = (&*log.tracks, log.shots.len());
    let (shot, chance) = aim(hunt, tracks, fired);
    let still = tracks
        .iter()
        .filter(|track| track.is_still())
        .map(|it| f64::from(it.weight()))
        .sum::<f64>();
    let reasons = vec![
        format!(
            "{} fit the reports, in {}.",
            counted(tracks.len(), "course"),
            counted(tracks::density(tracks, fired).len(), "cell")
        ),
        format!(
            "The ship lies still with chance {}.",
            percent((still + 0.0) / tracks::weight(tracks))
        ),
        format!("This shot hits with chance {}.", percent(chance)),
    ];
    let exact =
        (tracks.len() <= FEW).then(|| prospects(hunt, tracks, fired, budget).ok()).flatten();
    let rough = hunt.prize(fired) - (libm::log(tracks.len() as f64) / MISS).round();
    let score = exact.map_or(rough.max(0.0), |odds| score(hunt, &odds));
    Advice { plan: vec![name(shot)], score, simulated: 0, reasons }
}

pub fn odds(hunt: &Hunt, _: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let (exact, first) =
        (prospects(hunt, &hunt.tracks, 0, trials.budget)?, aim(hunt, &hunt.tracks, 0).0);
    let ([mut scores, mut early], mut counts) = ([Sample::default(); 2], Vec::new());
    let soon = hunt.shots.min(3);
    trials.run(|rng| {
        let mut state = hunt.start(rng);
        while hunt.ended(&state).is_none() {
            let fired = state.log.shots.len();
            let shot = if fired == 0 { first } else { aim(hunt, &state.log.tracks, fired).0 };
            hunt.fire(&mut state, shot);
        }
        let fired = state.log.shots.len();
        scores.add(if state.is_sunk { hunt.prize(fired) } else { 0.0 });
        early.add(state.is_sunk && fired <= soon);
        tally(&mut counts, if state.is_sunk { fired } else { 0 });
    })?;
    let (sunk, courses) = (exact.iter().sum::<f64>(), hunt.tracks.len());
    Ok(Study {
        remarks: vec![format!(
            "Followed over all {courses} courses, the adviser sinks the ship with chance {:.3}%.",
            100.0 * sunk
        )],
        comparisons: vec![
            scores.beside("the adviser's score", score(hunt, &exact)),
            early.beside(
                format!("sunk within {}", counted(soon, "shot")),
                exact[..=soon].iter().sum::<f64>(),
            ),
        ],
        parts: vec![histogram("The shot that sinks it", "shot, or 0 for none", &counts, &exact)],
        findings: vec![("sunk", sunk.into()), ("courses", courses.into())],
    })
}
