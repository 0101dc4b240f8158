//! One game of self-play, and the targets that temporal differences make of it.

use kempelen_core::{Player, Result, Rng};
use kempelen_search::{Cancel, DECISIVE, Report};
use kempelen_session::{GameVerbs, Recruit, Remark, Request, Session, Syllabus, Thinker, Verbs};
use serde::{Deserialize, Serialize};

/// A game is cut short at so many actions; or after so many, once this many searches in a row have found it level.
const MOST_ACTIONS: usize = 4000;
const LEVEL: (usize, usize, f32) = (70, 12, 0.03);
/// The points of a game that is won, in spreads.
const WON: f32 = 5.0;

/// Values are in points, for the first seat.
#[derive(Default, Serialize, Deserialize)]
pub struct Bout {
    /// Which of the recipe's games it is of.
    pub game: usize,
    actions: Vec<String>,
    /// How many of those were its random opening.
    opening: usize,
    /// For each action after that, the value that a search gave the position before it.
    values: Vec<Option<i32>>,
    /// How many more searches there were, whose values said nothing.
    unvalued: usize,
    /// The places in `values` at which a random action was played in place of the search's.
    explored: Vec<usize>,
    /// Beside `values`, for a policy.
    shares: Vec<Vec<(String, f32)>>,
    /// The value where it stopped.
    end: i32,
}

/// A game that is being learnt, and who plays it.
pub struct Stage<'a> {
    pub start: &'a Session,
    pub syllabus: &'a Syllabus,
    pub agent: Recruit,
    /// The same agent, asked for several lines.
    pub opener: Recruit,
    /// Whether its evaluation is always zero, so that only the ends that it sees are worth keeping.
    pub is_blank: bool,
}

pub fn verbs(session: &Session) -> &dyn GameVerbs {
    let Verbs::Game(verbs) = session.position().verbs() else {
        unreachable!("only games are trained")
    };
    verbs
}

/// Each line's first action, with its share of the visits.
fn shares(report: &Report<String>) -> Vec<(String, f32)> {
    let visits = report.lines.iter().filter_map(|line| Some((&line.actions[0], line.visits?)));
    let all: u64 = visits.clone().map(|(_, visits)| visits).sum();
    let share = |(action, visits): (&String, u64)| (action.clone(), (100 * visits / all) as f32);
    visits.filter(|&(_, visits)| 100 * visits >= all.max(1)).map(share).collect()
}

impl Stage<'_> {
    /// Half of the games open with any actions, and half with any of the agent's best.
    fn open(&self, session: &mut Session, rng: &mut Rng, cancel: &Cancel) -> Result<()> {
        let mut opener =
            (rng.below(2) == 0).then(|| Thinker::new(&self.opener, rng.bits(), Player(0)));
        let most = self.syllabus.opening;
        for _ in 0..most - rng.below(most) {
            session.play_chance()?;
            let Some(mut action) = session.position().sample(rng) else { break };
            if let Some(opener) = &mut opener {
                let request = Request { cancel: cancel.clone(), ..Request::default() };
                let mut lines = opener.analyse(session, request)?.report.lines;
                action = lines.swap_remove(rng.below(lines.len())).actions.swap_remove(0);
            }
            session.play(&action)?;
        }
        Ok(())
    }

    /// The points that a search gave its mover, and whether it saw the end.
    fn points(&self, session: &Session, report: &Report<String>) -> (f32, bool) {
        let (value, Syllabus { points, spread, .. }) = (report.value(), self.syllabus);
        let is_result = report.unit == Report::<String>::RESULT;
        let expectation = match value.abs() >= DECISIVE {
            true => Some(value.signum()),
            false if is_result || report.unit == "payoff" => {
                session.expectation(value, report.unit)
            }
            false => None,
        };
        let points = expectation.map_or(value as f32 * points, |it| self.spreads(it) * spread);
        (points, is_result || value.abs() >= DECISIVE)
    }

    fn spreads(&self, expectation: f64) -> f32 {
        libm::atanhf(expectation as f32).clamp(-WON, WON)
    }

    /// The first seat's points in a game that is over.
    fn result(&self, session: &Session) -> i32 {
        let payoff = session.outcome().map_or(0.0, |outcome| outcome.payoffs[0]);
        let spreads = session.expectation(payoff, "payoff").map_or(0.0, |it| self.spreads(it));
        verbs(session).margin().unwrap_or((spreads * self.syllabus.spread) as i32)
    }

    /// Plays the game that `rng` decides. It ends once no more would be learnt from it.
    pub fn play(&self, mut rng: Rng, cancel: &Cancel) -> Result<Bout> {
        let (mut session, syllabus) = (self.start.set_up(None, rng.bits() >> 11)?, self.syllabus);
        self.open(&mut session, &mut rng, cancel)?;
        let mut bout = Bout { opening: session.ply(), ..Bout::default() };
        let mut thinker = Thinker::new(&self.agent, rng.bits(), Player(0));
        let (has_margin, mut sure, mut level) = (verbs(&session).margin().is_some(), 0, 0);
        loop {
            session.play_chance()?;
            let Some(mover) = session.turn().player() else {
                bout.end = self.result(&session);
                break;
            };
            if sure >= 2 || level >= LEVEL.1 || session.ply() >= MOST_ACTIONS {
                break;
            }
            let request = Request { cancel: cancel.clone(), ..Request::default() };
            let report = thinker.act(&session, request)?.report;
            cancel.check()?;
            let (points, is_known) = self.points(&session, &report);
            let mut action = report.best().clone();
            // That a game with a margin is won does not say by how much.
            let is_telling =
                if is_known { !has_margin } else { report.nodes > 0 && !self.is_blank };
            if is_telling {
                let place = session.ply() - bout.opening;
                let shares = syllabus.is_policy.then(|| shares(&report));
                bout.note(place, if mover.0 == 0 { points } else { -points }, shares);
                let lead = libm::tanhf(points / syllabus.spread).abs();
                sure = if lead > syllabus.sure || is_known { sure + 1 } else { 0 };
                level =
                    if lead < LEVEL.2 && place > LEVEL.0 && !has_margin { level + 1 } else { 0 };
                if rng.unit() < syllabus.exploration {
                    bout.explored.push(place);
                    action = session.position().sample(&mut rng).unwrap_or(action);
                }
            } else {
                bout.unvalued += usize::from(report.nodes > 0);
            }
            session.play(&action)?;
        }
        bout.actions = session.history().map(|(_, action)| action.to_owned()).collect();
        Ok(bout)
    }
}

impl Bout {
    /// Keeps what a search found at a place after the opening.
    fn note(&mut self, place: usize, points: f32, shares: Option<Vec<(String, f32)>>) {
        self.end = points.round() as i32;
        self.values.resize(place, None);
        self.values.push(Some(self.end));
        if let Some(shares) = shares {
            self.shares.resize(place, Vec::new());
            self.shares.push(shares);
        }
    }

    /// How many of its positions were searched, or 1 if every action was forced.
    pub fn positions(&self) -> usize {
        (self.values.iter().flatten().count() + self.unvalued).max(1)
    }

    /// Its actions, each with the λ-return of Sutton's TD(λ): a blend of its own search's value and all the later ones.
    /// What followed a random action says nothing of the position before it.
    pub fn remarks(&self, Syllabus { spread, lambda, .. }: &Syllabus) -> Vec<Remark<'_>> {
        let expect = |points: i32| libm::tanhf(points as f32 / spread);
        let (mut later, mut remarks) = (expect(self.end), Vec::with_capacity(self.actions.len()));
        for (index, action) in self.actions.iter().enumerate().rev() {
            let place = index.checked_sub(self.opening);
            if let Some((place, &Some(value))) =
                place.and_then(|it| Some((it, self.values.get(it)?)))
            {
                let trust = if self.explored.contains(&place) { 0.0 } else { *lambda };
                later = trust * later + (1.0 - trust) * expect(value);
            }
            let shares =
                place.and_then(|place| self.shares.get(place)).map_or(&[][..], Vec::as_slice);
            remarks.push(Remark { action, expectation: place.map(|_| later), shares });
        }
        remarks.reverse();
        remarks
    }
}
