//! A plan that has been checked.

use std::path::Path;

use kempelen_core::{Error, Result, Rng, Spec};
use kempelen_session::{Clock, Kind, Recruit, Registry, Roster, Session};

use crate::referee::Rules;
use crate::schedule::Schedule;
use crate::{Heading, Opening, Plan};

const USUAL_GAMES: u64 = 100;
const USUAL_GAMES_OF_A_TEST: u64 = 1_000_000;
const MOST_GAMES: u64 = 1 << 53;
const MOST_RANDOM_ACTIONS: u32 = 1000;

/// A match or a tournament. Game `i` depends only on the plan and on `i`, unless limits are in time.
pub struct Event {
    heading: Heading,
    pub(crate) start: Session,
    pub(crate) agents: Vec<Recruit>,
    /// In the order of play.
    pub(crate) openings: Vec<Opening>,
    pub(crate) clock: Option<Clock>,
    pub(crate) rules: Rules,
    schedule: Schedule,
}

/// `text` with its paths taken from `folder`.
fn rooted(roster: &Roster, text: &str, folder: &Path) -> Result<String> {
    let (mut spec, params): (Spec, _) = (text.parse()?, &roster.kind(text)?.params);
    for (key, value) in spec.settings.iter_mut().filter(|(key, _)| key != "cmd") {
        let path = folder.join(&value);
        if params.iter().any(|param| param.name == *key && param.is_path(value)) && path.exists() {
            *value = path.to_string_lossy().into_owned();
        }
    }
    Ok(spec.to_string())
}

fn recruit(plan: &Plan, roster: &Roster, text: &str) -> Result<Recruit> {
    let defaults = [
        ("time", plan.time.clone()),
        ("nodes", plan.nodes.map(|nodes| nodes.to_string())),
        ("depth", plan.depth.map(|depth| depth.to_string())),
        ("dir", plan.folder.as_ref().map(|folder| folder.to_string_lossy().into_owned())),
        ("name", Some(text.trim().to_owned())),
    ];
    let defaults: Vec<_> =
        defaults.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    let text =
        plan.folder.as_ref().map_or(Ok(text.to_owned()), |folder| rooted(roster, text, folder))?;
    roster.recruit_with(&text, &defaults)
}

/// Refuses settings that are out of range, or that do not go together.
fn check(plan: &Plan, kind: Kind, seats: usize, rules: &Rules) -> Result<()> {
    let (is_game, has_file) = (kind == Kind::Game, plan.opening_file().is_some());
    let is_given = plan.from.is_some() || plan.moves.is_some() || has_file;
    let faults = [
        (plan.agents.is_empty(), "name the agents".into()),
        (is_game && seats > 1 && plan.agents.len() == 1, "a match needs at least 2 agents".into()),
        (
            plan.agents.len() > Heading::MOST_AGENTS,
            format!("an event may have at most {} agents", Heading::MOST_AGENTS),
        ),
        (plan.games.and(plan.rounds).is_some(), "give games or rounds, and not both".into()),
        (
            plan.random_opening > MOST_RANDOM_ACTIONS,
            format!("random_opening may be at most {MOST_RANDOM_ACTIONS}"),
        ),
        (
            plan.gauntlet && !is_game,
            format!("a gauntlet needs a game; on a {kind} each agent plays alone"),
        ),
        (
            plan.unpaired && !is_game,
            format!("unpaired needs a game; on a {kind} all agents get the same instances"),
        ),
        (plan.from.is_some() && has_file, "give from or a file of openings, and not both".into()),
        (
            plan.difficulty
                .is_some_and(|level| kind != Kind::Puzzle || is_given || !(1..=5).contains(&level)),
            "difficulty, from 1 to 5, deals a puzzle in place of from, moves or openings".into(),
        ),
        (rules.listens() && seats != 2, "adjudicate: win and draw need a game of two".into()),
    ];
    faults
        .into_iter()
        .find(|(is_wrong, _)| *is_wrong)
        .map_or(Ok(()), |(_, fault): (_, String)| Err(Error::input(fault)))
}

impl Event {
    /// Checks `plan`, and finds its agents. `openings` are those of its
    /// [file](Plan::opening_file), with its `moves` played.
    pub fn new(registry: &Registry, mut plan: Plan, mut openings: Vec<Opening>) -> Result<Self> {
        let entry = registry.open(&plan.game, plan.seed)?;
        let (kind, offer) = (registry.entry(&plan.game)?.kind(), entry.position().offer());
        let rules = plan.adjudicate.as_deref().map(str::parse).transpose();
        let rules = rules.map_err(|error: Error| error.at("adjudicate"))?.unwrap_or_default();
        check(&plan, kind, offer.seats.len(), &rules)?;
        let mut start =
            entry.set_up(plan.from.as_deref(), plan.seed).map_err(|error| error.at("from"))?;
        if openings.is_empty() {
            if let Some(file) = plan.opening_file() {
                return Err(Error::input(format!("no openings were read from {}", file.display())));
            }
            let moves = plan.moves.iter().flat_map(|moves| moves.split_whitespace());
            start.play_all(moves).map_err(|error| error.at("moves"))?;
        }
        if let Some(outcome) =
            start.outcome().filter(|_| plan.from.is_some() || plan.moves.is_some())
        {
            return Err(Error::input(format!(
                "the starting position is already over: {}",
                outcome.reason
            )));
        }
        let agents = plan.agents.iter().map(|text| recruit(&plan, &offer.roster, text));
        let agents = agents.collect::<Result<Vec<_>>>()?;
        let schedule = Schedule::new(agents.len(), offer.seats.len(), plan.gauntlet)?;

        let round = if kind == Kind::Game { schedule.round() } else { 1 };
        let usual = match openings.len() as u64 {
            _ if plan.sprt.is_some() => USUAL_GAMES_OF_A_TEST,
            instances @ 1.. if kind != Kind::Game => instances,
            _ => USUAL_GAMES.next_multiple_of(round),
        };
        let games = plan
            .rounds
            .take()
            .map(|rounds| rounds.saturating_mul(round))
            .or(plan.games)
            .unwrap_or(usual);
        if !(1..=MOST_GAMES).contains(&games) {
            return Err(Error::input(format!("an event has from 1 to {MOST_GAMES} games")));
        }
        plan.games = Some(games);
        let clock = plan.clock.as_deref().map(str::parse).transpose()?;
        let heading = Heading {
            spec: start.spec().to_owned(),
            kind,
            seats: offer.seats.clone(),
            stake: (openings.iter().filter_map(|opening| opening.stake).reduce(f64::max))
                .or(start.position().offer().stake),
            names: agents.iter().map(|agent| agent.label().to_owned()).collect(),
            openings: (!openings.is_empty()).then(|| Opening::checksum(&openings)),
            plan,
        };
        if kind == Kind::Game {
            Rng::new(start.seed()).shuffle(&mut openings);
        }
        heading.sprt().map(|_| Self { heading, start, agents, openings, clock, rules, schedule })
    }

    /// What a store would know of it.
    pub fn heading(&self) -> &Heading {
        &self.heading
    }

    /// The agent in each seat of a game.
    pub(crate) fn seating(&self, index: u64) -> Vec<usize> {
        self.schedule.seating(index)
    }
}
