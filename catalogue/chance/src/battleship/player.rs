//! The gunners, and how many shots each needs.

use kempelen_core::{Game, Result, Rng, figure};
use kempelen_search::Report;
use kempelen_session::{Analysis, Job, Sample, Situation, Strategy, Study, Trials};

use super::chart::Chart;
use super::rules::{Action, Battleship, State};
use super::sea::{CELLS, Fleet, Knowledge, SHIPS, SIDE, cells, complete, name, union};
use crate::shared::{histogram, percent, tally};

/// A lead of so many hits usually wins.
const LEAD: f64 = 8.0;
/// The chance of a hit is tried on so many times more fleets than there are games.
const FLEETS_A_GAME: u64 = 1000;

#[derive(Clone, Copy)]
pub enum Gunner {
    Chart,
    Hunter,
}

/// The cells that have not been fired at, in a random order.
fn open(known: &Knowledge, rng: &mut Rng) -> Vec<usize> {
    let mut open: Vec<_> = cells(!known.shots).take_while(|&cell| cell < CELLS).collect();
    rng.shuffle(&mut open);
    open
}

impl Gunner {
    /// Where it fires, and why.
    fn aim(self, known: &Knowledge, rng: &mut Rng) -> (usize, Vec<String>) {
        let mut open = open(known, rng);
        if let Self::Hunter = self {
            let is_beside = |one: usize, other: usize| {
                (one % SIDE).abs_diff(other % SIDE) + (one / SIDE).abs_diff(other / SIDE) == 1
            };
            return match open
                .iter()
                .find(|&&cell| cells(known.wounds).any(|hit| is_beside(cell, hit)))
            {
                Some(&cell) => (cell, vec!["It is beside a hit.".into()]),
                None => (open[0], vec!["It is a shot in the dark.".into()]),
            };
        }
        let chart = Chart::new(known, rng);
        open.sort_by(|&a, &b| chart.chances[b].total_cmp(&chart.chances[a]));
        let fleets = if chart.is_exact {
            format!("Exactly {}", chart.fleets)
        } else {
            format!("About {:.1e}", chart.fleets)
        };
        let best = open
            .iter()
            .take(4)
            .map(|&cell| format!("{:>6}  {}", percent(chart.chances[cell]), name(cell)));
        let heading = format!("{fleets} fleets fit the shots. The chances of a hit:");
        (open[0], [heading].into_iter().chain(best).collect())
    }
}

impl Strategy<Battleship> for Gunner {
    fn think(&mut self, at: &Situation<'_, Battleship>, job: &mut Job<'_>) -> Result<Analysis> {
        let (state, mut rng) = (at.state, Rng::new(job.seed));
        let seat = at.game.turn(state).player().unwrap_or_default().index();
        let (action, reasons) = match state.placing() {
            Some((_, ship)) => {
                let reason = "Every way to place the fleet is equally likely.".to_owned();
                (Action::Place(complete(&state.fleets[seat], &mut rng)[ship]), vec![reason])
            }
            None => {
                let (cell, reasons) = self.aim(&state.knowledge(seat), &mut rng);
                (Action::Fire(cell), reasons)
            }
        };
        let [own, other] =
            [seat, 1 - seat].map(|it| f64::from(state.knowledge(it).hits().count_ones()));
        Ok(at
            .spell_report(
                &Report::of_line(vec![action], libm::tanh((own - other) / LEAD), "payoff")
                    .because(reasons),
            )
            .into())
    }
}

/// How many shots `aim` needs to sink a random fleet.
fn sink(rng: &mut Rng, aim: impl Fn(&Knowledge, &mut Rng) -> usize) -> u32 {
    let (fleet, mut shots) = (complete(&Fleet::default(), rng), 0);
    while union(&fleet) & !shots != 0 {
        shots |= 1 << aim(&Knowledge::of(&fleet, shots), rng);
    }
    shots.count_ones()
}

pub fn odds(_: &Battleship, _: &State, trials: &mut Trials<'_>) -> Result<Study> {
    let (chart, places) = (Chart::exact(&Knowledge::default()), [0, 4, 4 * SIDE + 4]);
    let ([mut hits, mut shots], mut counts) = ([[Sample::default(); 3]; 2], Vec::new());
    trials.run(|rng| {
        for _ in 0..FLEETS_A_GAME {
            let fleet = union(&complete(&Fleet::default(), rng));
            hits.iter_mut().zip(places).for_each(|(hits, cell)| hits.add(fleet >> cell & 1 == 1));
        }
        shots[0].add(sink(rng, |known, rng| open(known, rng)[0]));
        shots[1].add(sink(rng, |known, rng| Gunner::Hunter.aim(known, rng).0));
        let needed = sink(rng, |known, rng| Gunner::Chart.aim(known, rng).0);
        shots[2].add(needed);
        tally(&mut counts, needed as usize);
    })?;
    // The ships' cells cut a random order of the sea into equal parts, on average.
    let targets = SHIPS.iter().map(|(_, length)| length).sum::<usize>() as f64;
    let blind = targets * (CELLS + 1) as f64 / (targets + 1.0);
    let first = hits.iter().zip(places).map(|(hits, cell)| {
        hits.beside(format!("a first shot hits at {}", name(cell)), chart.chances[cell])
    });
    let needed = [
        shots[0].beside("shots by random", blind),
        shots[1].beside("shots by hunter", None),
        shots[2].beside("shots by chart", None),
    ];
    Ok(Study {
        remarks: vec![
            format!(
                "The fleet can lie in {} ways, each as likely as any other here.",
                chart.fleets
            ),
            format!("Firing at random needs {} shots on average to sink it.", figure(blind)),
        ],
        comparisons: first.chain(needed).collect(),
        parts: vec![histogram("The shots that the chart needs", "shots", &counts, &[])],
        findings: vec![("fleets", (chart.fleets as u64).into())],
    })
}
