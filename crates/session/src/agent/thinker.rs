//! An agent in a seat: what it is told, and how its time is divided.

use std::str::FromStr;
use std::time::{Duration, Instant};

use kempelen_core::{Error, Player, Result, Rng, parse_duration, quoted};
use kempelen_search::{Cancel, Progress, Report};

use super::{Agent, Analysis, Briefing, Job, Recruit};
use crate::{Outcome, Position, Session};

/// A player's time: what is left, and what each turn adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub left: Duration,
    /// The time added after each turn.
    pub increment: Duration,
}

impl FromStr for Clock {
    type Err = Error;

    /// Reads seconds and an optional increment, as in `5+0.05`.
    fn from_str(text: &str) -> Result<Self> {
        let (left, increment) = text.split_once('+').unwrap_or((text, "0"));
        let increment = match increment.trim().parse() {
            Ok(0.0) => Ok(Duration::ZERO),
            _ => parse_duration(increment),
        };
        let clock = parse_duration(left).and_then(|left| Ok(Self { left, increment: increment? }));
        clock.map_err(|_| {
            Error::input(format!(
                "{} is not a clock such as 5+0.05 (seconds + increment)",
                quoted(text)
            ))
        })
    }
}

impl Clock {
    /// The time for one of `turns` turns still to come. A reserve covers pauses of the machine.
    fn allot(self, turns: u32) -> Duration {
        let usable = self.left.saturating_sub(Duration::from_millis(30));
        (usable / (turns + 1) + self.increment.mul_f64(0.9)).min(usable / 2)
    }
}

/// What the caller adds to an agent's own settings for one decision.
#[derive(Default)]
pub struct Request<'a> {
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// Its opponent's, where that is known.
    pub rival_clock: Option<Clock>,
    /// How many nodes of the search to record, if any.
    pub trace: Option<usize>,
    /// Ends the search early, with the best found so far.
    pub cancel: Cancel,
    /// Hears of progress.
    pub progress: Option<Progress<'a, String>>,
}

/// One agent playing one seat through one game. After an undo, make a new one.
pub struct Thinker {
    recruit: Recruit,
    agent: Box<dyn Agent>,
    seat: Player,
    rng: Rng,
    is_prepared: bool,
    /// How many of the session's actions it has been told of.
    heard: usize,
    /// The time left for the turn under way, if one is under way and is timed.
    turn_time: Option<Duration>,
}

impl Thinker {
    /// A thinker for `seat`. Its random choices follow from `seed`, apart from chance's and the other seats'.
    pub fn new(recruit: &Recruit, seed: u64, seat: Player) -> Self {
        let rng = Rng::stream(seed, u64::MAX - u64::from(seat.0));
        let (agent, recruit) = (recruit.make(), recruit.clone());
        Self { recruit, agent, seat, rng, is_prepared: false, heard: 0, turn_time: None }
    }

    /// Lets the agent get ready, which for an outside program is to start. It need not be called,
    /// but keeps that time off the clock.
    pub fn prepare(&mut self, session: &Session, cancel: &Cancel) -> Result<()> {
        if !self.is_prepared {
            let first = session.history().next().map_or(session.position(), |(first, _)| first);
            self.agent.prepare(&Briefing { session, seat: self.seat, first }, cancel)?;
            self.is_prepared = true;
        }
        Ok(())
    }

    /// Chooses an action in play: at once if it is forced, and within its share of the turn's time.
    pub fn act(&mut self, session: &Session, request: Request<'_>) -> Result<Analysis> {
        self.face(session, &request.cancel)?;
        self.act_in(session.position(), request)
    }

    /// Tells the agent the rest of a game that is over.
    pub fn conclude(&mut self, session: &Session, outcome: &Outcome) {
        if self.recruit.kind().is_outside || self.recruit.kind().learns {
            self.catch_up(session);
            self.agent.conclude(session.position(), self.seat, outcome);
        }
        if let Some(memory) = &self.recruit.0.memory {
            memory.count(outcome.payoffs[self.seat.index()]);
        }
    }

    /// Brings the agent to the mover's decision.
    fn face(&mut self, session: &Session, cancel: &Cancel) -> Result<()> {
        self.seat = mover(session)?;
        self.prepare(session, cancel).map(|()| self.catch_up(session))
    }

    /// Tells the agent what its seat has seen since it last thought.
    fn catch_up(&mut self, session: &Session) {
        let is_alone = session.position().offer().seats.len() == 1;
        for (before, action) in session.history().skip(self.heard) {
            if is_alone || before.turn().player().is_some_and(|other| other != self.seat) {
                self.turn_time = None;
            }
            if before.sees(action, self.seat) {
                self.agent.observe(before, action);
            } else {
                self.agent.miss();
            }
        }
        self.heard = session.history().len();
    }

    /// As [`act`](Self::act), with no history to hear.
    pub(crate) fn act_in(
        &mut self,
        position: &dyn Position,
        request: Request<'_>,
    ) -> Result<Analysis> {
        let blunders = self.rng.unit() < self.recruit.values().get("blunder");
        let at_once = if blunders { position.sample(&mut self.rng) } else { position.forced() };
        match at_once {
            Some(action) => Ok(Report::of_line(vec![action], 0.0, "payoff").into()),
            None => self.think(position, request, true),
        }
    }

    /// Tells the agent of a step of a model that is run with no session.
    pub(crate) fn hear(&mut self, before: &dyn Position, action: &str) {
        self.agent.observe(before, action);
        self.turn_time = None;
    }

    /// Searches the present position with the whole of its limits.
    pub fn analyse(&mut self, session: &Session, request: Request<'_>) -> Result<Analysis> {
        self.face(session, &request.cancel)?;
        self.turn_time = None;
        self.think(session.position(), request, false)
    }

    fn think(
        &mut self,
        position: &dyn Position,
        request: Request<'_>,
        is_play: bool,
    ) -> Result<Analysis> {
        let (started, actions) =
            (Instant::now(), if is_play { position.pace().actions } else { 1 });
        let mut budget =
            self.recruit.budget(request.clock.map(|clock| clock.allot(position.pace().turns)));
        // Stopping a search takes a moment, which is kept back.
        let reserve = Duration::from_millis(if self.recruit.kind().is_outside { 0 } else { 5 });
        let whole = budget.time.map(|time| time - (time / 25).min(reserve));
        let turn_time = self.turn_time.or(whole);
        budget.time = turn_time.map(|time| time / actions.max(1));
        let lines = self.recruit.values().optional("lines").unwrap_or(1);
        let mut listener = request.progress;
        let mut progress =
            |report: &Report<String>| listener.iter_mut().for_each(|hear| hear(report));
        let mut job = Job {
            budget,
            turn_time,
            clocks: request.clock.map(|own| [own, request.rival_clock.unwrap_or(own)]),
            is_play,
            seed: self.rng.bits(),
            lines,
            trace: request.trace,
            progress: &mut progress,
        };
        let analysis = position.offer().guard(&request.cancel, |cancel| {
            job.budget.cancel = cancel.clone();
            self.agent.think(position, &mut job)
        });
        self.turn_time = turn_time.map(|time| time.saturating_sub(started.elapsed()));
        analysis
    }
}

fn mover(session: &Session) -> Result<Player> {
    session.turn().player().ok_or_else(|| match session.outcome() {
        Some(outcome) => {
            Error::input(format!("there is nothing to decide: it is over ({})", outcome.reason))
        }
        None => Error::input("there is nothing to decide: chance is to act"),
    })
}
