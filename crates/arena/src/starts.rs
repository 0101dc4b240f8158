//! Where each set of games begins: an opening, a deal, or an instance of a puzzle or a model.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use kempelen_core::{Error, Result, Rng, Turn};
use kempelen_search::{Budget, Cancel};
use kempelen_session::{Kind, PathRequest, Recruit, Request, Session, Thinker, Verbs};

use crate::Event;
use crate::played::lines;

/// A generated opening is the first of so many that this agent finds this even, or else the most even.
const CANDIDATES: usize = 12;
const JUDGE: &str = "best:nodes=500";
const EVEN: f64 = 0.3;
/// The search for a puzzle's optimum gives up after this many nodes.
const NODES_FOR_AN_OPTIMUM: u64 = 50_000_000;
const USUAL_DIFFICULTY: u8 = 3;
/// So many sets' starts are kept for their other games, where they take work.
const KEPT: usize = 512;

/// Where a set of games begins. It is kept as text, because a book may have a great many.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    from: Option<Box<str>>,
    actions: Box<str>,
    /// The largest payoff, which a position that spells out its own rules decides.
    pub(crate) stake: Option<f64>,
}

impl Opening {
    /// The game so far, which must not be over.
    pub fn of(session: &Session) -> Result<Self> {
        if let Some(outcome) = session.outcome() {
            return Err(Error::input(format!("the opening is already over: {}", outcome.reason)));
        }
        let stake = session.position().offer().stake;
        Ok(Self { from: session.from().map(Into::into), actions: lines(session).into(), stake })
    }

    pub(crate) fn checksum(openings: &[Self]) -> String {
        let mut sum = crc32fast::Hasher::new();
        for Self { from, actions, .. } in openings {
            [from.as_deref().unwrap_or_default(), "\0", actions, "\0"]
                .iter()
                .for_each(|text| sum.update(text.as_bytes()));
        }
        format!("{} with checksum {:08x}", openings.len(), sum.finalize())
    }
}

#[derive(Clone)]
pub(crate) struct Start {
    pub session: Session,
    /// A puzzle's least cost, and the actions in that solution.
    pub optimum: Option<(f64, usize)>,
}

type Slot = Arc<OnceLock<Result<Start>>>;

pub(crate) struct Starts<'a> {
    event: &'a Event,
    cancel: &'a Cancel,
    /// How many random actions to play, and who judges them.
    random: u32,
    judge: Option<Recruit>,
    kept: Mutex<VecDeque<(u64, Slot)>>,
}

/// Plays up to `actions` random actions that do not end the game.
fn wander(mut session: Session, actions: u32, rng: &mut Rng) -> Result<Session> {
    for _ in 0..actions {
        session.play_chance()?;
        let Some(action) = session.position().sample(rng) else { break };
        session.play(&action)?;
        if session.turn() == Turn::Over {
            session.undo();
            break;
        }
    }
    Ok(session)
}

impl<'a> Starts<'a> {
    pub fn new(event: &'a Event, cancel: &'a Cancel) -> Result<Self> {
        let (plan, start) = (&event.heading().plan, &event.start);
        let generates = plan.openings.is_some()
            && plan.opening_file().is_none()
            && !event.heading().is_homework();
        let mut random = plan.random_opening;
        if generates && random == 0 {
            // A quarter of a random game, within limits.
            let length = |seed| {
                wander(start.clone(), 32, &mut Rng::new(seed)).map(|game| game.ply() - start.ply())
            };
            random = ((0..8).map(length).sum::<Result<usize>>()? as u32).div_ceil(32).clamp(1, 8);
        }
        let judge =
            generates.then(|| start.position().offer().roster.recruit(JUDGE).ok()).flatten();
        Ok(Self { event, cancel, random, judge, kept: Mutex::default() })
    }

    pub fn of(&self, set: u64) -> Result<Start> {
        if self.judge.is_none() && self.event.heading().kind != Kind::Puzzle {
            return self.make(set);
        }
        let mut kept = self.kept.lock().expect("nothing panics while it is held");
        let found = kept.iter().rfind(|(other, _)| *other == set).map(|(_, slot)| slot.clone());
        let slot = found.unwrap_or_else(|| {
            let (excess, slot) = (kept.len().saturating_sub(KEPT), Slot::default());
            kept.drain(..excess);
            kept.push_back((set, slot.clone()));
            slot
        });
        drop(kept);
        slot.get_or_init(|| self.make(set)).clone()
    }

    fn make(&self, set: u64) -> Result<Start> {
        let (Event { start, openings, .. }, plan) = (self.event, &self.event.heading().plan);
        let mut rng = Rng::stream(start.seed(), set);
        // A seed of 53 bits survives JSON tools that read every number as a double.
        let seed = rng.bits() >> 11;
        let from = |from: Option<&str>, actions: &str| {
            let mut session = start.set_up(from, seed)?;
            session.play_all(actions.lines()).map(|()| session)
        };
        let session =
            match (openings.get(set as usize % openings.len().max(1)), start.position().verbs()) {
                (Some(opening), _) => from(opening.from.as_deref(), &opening.actions)?,
                (None, Verbs::Model(_)) => from(None, &lines(start))?,
                (None, Verbs::Puzzle(puzzle)) if plan.from.is_none() && plan.moves.is_none() => {
                    from(Some(&puzzle.deal(plan.difficulty.unwrap_or(USUAL_DIFFICULTY), seed)), "")?
                }
                _ => start.reseeded(seed),
            };
        let session = match &self.judge {
            Some(judge) => self.even(&session, judge, &mut rng)?,
            None => wander(session, self.random, &mut rng)?,
        };
        let optimum = self.optimum(&session);
        self.cancel.check().map(|()| Start { session, optimum })
    }

    fn even(&self, start: &Session, judge: &Recruit, rng: &mut Rng) -> Result<Session> {
        let mut best = (f64::INFINITY, start.clone());
        for _ in 0..CANDIDATES {
            let mut session = wander(start.clone(), self.random, rng)?;
            session.play_chance()?;
            let Some(mover) = session.turn().player() else { continue };
            let request = Request { cancel: self.cancel.clone(), ..Request::default() };
            let report = Thinker::new(judge, rng.bits(), mover).analyse(&session, request)?.report;
            let lead = session.expectation(report.value(), report.unit).map_or(0.0, f64::abs);
            if lead < best.0 {
                best = (lead, session);
            }
            if lead <= EVEN {
                break;
            }
        }
        Ok(best.1)
    }

    fn optimum(&self, session: &Session) -> Option<(f64, usize)> {
        let Verbs::Puzzle(puzzle) = session.position().verbs() else { return None };
        let budget = Budget { cancel: self.cancel.clone(), ..Budget::nodes(NODES_FOR_AN_OPTIMUM) };
        let solution =
            puzzle.solve(0, &PathRequest::new(&budget)).ok().filter(|solution| solution.optimal)?;
        Some((puzzle.spent() + solution.cost?.value(), solution.actions.len()))
    }
}
