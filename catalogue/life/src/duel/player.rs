//! The agent that draws its picks from the equilibrium, and says what the odds were.

use kempelen_core::{Game, Result, Rng};
use kempelen_search::{Budget, Report};
use kempelen_session::{Analysis, Job, Situation, Strategy};

use super::field::{cells, turned};
use super::notation::{name, names};
use super::rules::{Duel, State};
use super::search::{Outlook, Search};

/// A mix is cut short after so many sets when it is shown.
const SHOWN: usize = 8;

/// The cells that were drawn for a position, which take three actions in the first generation.
#[derive(Default)]
pub struct Mixer(Option<(State, u32, Report<String>)>);

fn reasons(outlook: &Outlook) -> Vec<String> {
    let mut lines = Vec::new();
    for (heading, mix) in
        ["Draw lots among:", "The other's best mix:"].into_iter().zip(&outlook.mixes)
    {
        let mut mix = mix.clone();
        mix.sort_by(|a, b| b.1.total_cmp(&a.1));
        let line = |&(set, share): &(u32, f64)| format!("{:5.1}%  {}", 100.0 * share, names(set));
        lines.extend([heading.to_owned()].into_iter().chain(mix.iter().take(SHOWN).map(line)));
        lines
            .extend((mix.len() > SHOWN).then(|| format!("        and {} more", mix.len() - SHOWN)));
    }
    lines.extend(outlook.is_symmetric.then(|| "Each is turned or mirrored at random.".to_owned()));
    lines
}

fn decide(
    duel: &Duel,
    state: &State,
    seat: usize,
    job: &mut Job<'_>,
) -> Result<(u32, Report<String>)> {
    let budget = Budget { time: job.turn_time.or(job.budget.time), ..job.budget.clone() };
    let report = |outlook: &Outlook, depth: u32, nodes: u64| {
        let mut rng = Rng::new(job.seed);
        let set = rng.weighted(&outlook.mixes[0], |&(_, share)| share).0;
        let set = if outlook.is_symmetric { turned(set, rng.below(8)) } else { set };
        let actions = cells(set & !state.picked[seat]).map(name).collect();
        let report = Report::of_line(actions, outlook.value, "payoff").because(reasons(outlook));
        (set, Report { depth, nodes, proven: outlook.is_exact, ..report })
    };
    let mut search = Search::new(duel, &budget);
    let (mut outlook, mut depth) = (search.look(state, seat, 1)?, 1);
    while !outlook.is_exact && budget.depth.is_none_or(|most| depth < most) {
        let so_far = report(&outlook, depth, search.meter.nodes()).1;
        (job.progress)(&so_far);
        let Ok(deeper) = search.look(state, seat, depth + 1) else { break };
        (outlook, depth) = (deeper, depth + 1);
    }
    Ok(report(&outlook, depth, search.meter.nodes()))
}

impl Strategy<Duel> for Mixer {
    fn think(&mut self, at: &Situation<'_, Duel>, job: &mut Job<'_>) -> Result<Analysis> {
        let seat = at.game.turn(at.state).player().unwrap_or_default().index();
        let (chosen, bare) = (at.state.picked[seat], State { picked: [0; 2], ..*at.state });
        let goes_on =
            |(state, set, _): &(State, u32, _)| *state == bare && chosen != 0 && chosen & !set == 0;
        let (set, mut report) = match self.0.take().filter(goes_on) {
            Some((_, set, report)) => (set, report),
            None => decide(at.game, at.state, seat, job)?,
        };
        report.lines[0].actions = cells(set & !chosen).map(name).collect();
        self.0 = Some((bare, set, report.clone()));
        Ok(report.into())
    }
}
