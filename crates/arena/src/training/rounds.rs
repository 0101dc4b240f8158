//! The loop of a training.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use kempelen_core::{Result, Rng};
use kempelen_learn::{Fit, Weights, fit, losses};
use kempelen_search::Cancel;
use kempelen_session::files::write_atomically;

use super::bout::{Bout, Stage};
use super::library::Kept;
use super::{Activity, Gain, Round, Stint, Training, pack};
use crate::{Event, Plan, Run};

/// A round has a third as many games as all before it, from the first round's to so many times that.
const MOST_GROWTH: u64 = 100;
/// A match has one game for so many of its round's, within limits, and never more than twice as many.
const MATCH: (u64, u64, u64) = (5, 20, 400);
const ADJUDICATION: &str = "win=0.97,draw=0.02,actions=4000";
/// How many lines an opening chooses among.
const OPENING_LINES: u32 = 6;
/// The share of its time by which a training may overrun to finish its last round.
const GRACE: f64 = 0.15;
/// A fit has at least so many examples, unless that is more than so many for each position.
const LEAST_EXAMPLES: (usize, usize) = (50_000, 100);
const BETWEEN_REPORTS: Duration = Duration::from_millis(200);

/// Does `work` with a switch that `cancel` throws, and so does the end of so many `seconds`.
fn within<T>(seconds: f64, cancel: &Cancel, work: impl FnOnce(&Cancel) -> T) -> T {
    let (halt, (finish, finished)) = (&cancel.branch(), channel::<()>());
    let time = Duration::from_secs_f64(seconds.clamp(0.0, 1e9));
    std::thread::scope(|scope| {
        scope.spawn(move || {
            (finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout)).then(|| halt.cancel())
        });
        let _finish = finish;
        work(halt)
    })
}

impl Training<'_> {
    /// Trains until a limit is reached, or until it is cancelled.
    pub fn run(&mut self, stint: &Stint<'_>) -> Result<()> {
        let most_seconds = stint.time.map_or(f64::INFINITY, |time| time.as_secs_f64());
        let (most_games, first) = (stint.games.unwrap_or(u64::MAX), self.syllabus().first_round);
        loop {
            let (learnt, mut is_last) = (self.course().learnt(), false);
            let goal = most_games.min(learnt + (learnt / 3).clamp(first, MOST_GROWTH * first));
            while self.course().games < goal && !is_last {
                // Time is kept for the fit and the matches.
                let (left, ratio) =
                    (most_seconds - self.course().seconds, self.checkpoint.overhead);
                let seconds = (left - ratio * self.checkpoint.playing) / (1.0 + ratio);
                let games = first.min(goal - self.course().games);
                is_last = seconds <= 0.0
                    || within(seconds, &stint.cancel, |halt| {
                        self.play(games, goal, (stint, halt))
                    })? < games;
            }
            let left = (1.0 + GRACE) * most_seconds - self.course().seconds;
            if self.course().games == learnt
                || !within(left, &stint.cancel, |halt| self.improve((stint, halt)))?
                || is_last
            {
                return if stint.cancel.is_cancelled() { Ok(()) } else { self.publish() };
            }
        }
    }

    /// The games, as the weights of a round play them.
    pub(super) fn stages(&self, round: usize) -> Result<Vec<Stage<'_>>> {
        let Weights { terms, network } = self.weights(round)?;
        let is_blank =
            network.is_none() && terms.iter().all(|&it| it == 0.0) && !self.syllabus().is_policy;
        let stages = self.games.iter().map(|(start, syllabus)| {
            let (roster, player) = (&start.position().offer().roster, self.player(round));
            let opener = roster.recruit_with(&player, &[("lines", OPENING_LINES.to_string())])?;
            Ok(Stage { start, syllabus, agent: roster.recruit(&player)?, opener, is_blank })
        });
        stages.collect()
    }

    /// Plays and saves up to so many more games of a round that ends at `goal`, and says how many.
    fn play(&mut self, games: u64, goal: u64, (stint, halt): (&Stint<'_>, &Cancel)) -> Result<u64> {
        let (started, course) = (Instant::now(), self.course());
        // A candidate that lost plays too, since only its own games show what it gets wrong.
        let mut rounds = vec![course.champion(), course.rounds.len()];
        rounds.dedup();
        let stages = rounds.iter().map(|&round| self.stages(round)).collect::<Result<Vec<_>>>()?;
        let (next, count) = (AtomicU64::new(course.games), self.games.len() as u64);
        let (first, this, (sender, receiver)) = (course.games, &*self, channel());
        let one = |number: u64| -> Result<(Bout, Kept)> {
            let (player, game) =
                ((number / count) as usize % stages.len(), (number % count) as usize);
            let mut bout =
                stages[player][game].play(Rng::stream(course.recipe.seed, number), halt)?;
            bout.game = game;
            this.keep(&bout).map(|kept| (bout, kept))
        };
        let mut played = Vec::new();
        std::thread::scope(|scope| {
            for sender in vec![sender; stint.threads.max(1)] {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let numbers = numbers.take_while(|&it| it < first + games && !halt.is_cancelled());
                scope.spawn(move || {
                    numbers.for_each(|number| _ = sender.send((number, one(number))))
                });
            }
            let mut reported = None::<Instant>;
            loop {
                if reported.is_none_or(|at| at.elapsed() >= BETWEEN_REPORTS) {
                    let done = first + played.len() as u64 - course.learnt();
                    let done = done as f64 / (goal - course.learnt()) as f64;
                    (stint.watch)(course, Activity { name: "playing itself", done });
                    reported = Some(Instant::now());
                }
                match receiver.recv_timeout(BETWEEN_REPORTS) {
                    Ok((number, Ok(game))) => played.push((number, game)),
                    Ok((_, Err(error))) if !halt.is_cancelled() => {
                        halt.cancel();
                        return Err(error);
                    }
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    _ => {}
                }
            }
        })?;
        played.sort_by_key(|&(number, _)| number);
        let unbroken = (first..).zip(played).take_while(|(due, (number, _))| due == number);
        let (bouts, kept): (Vec<_>, Vec<_>) = unbroken.map(|(_, (_, game))| game).unzip();
        if !bouts.is_empty() {
            self.folder.save_batch(first, &bouts)?;
            self.checkpoint.batches.push(first);
            self.library.extend(first, kept);
        }
        let (course, seconds) = (&mut self.checkpoint.course, started.elapsed().as_secs_f64());
        course.games += bouts.len() as u64;
        course.positions += self.library.positions(first) as u64;
        course.seconds += seconds;
        self.checkpoint.playing += seconds;
        self.folder.commit(&self.checkpoint).map(|()| bouts.len() as u64)
    }

    /// Fits a candidate, and tries it. False if there was no time to.
    fn improve(&mut self, (stint, halt): (&Stint<'_>, &Cancel)) -> Result<bool> {
        let (started, games) = (Instant::now(), self.course().games);
        let oldest = (games as f64 * (1.0 - self.syllabus().window)) as u64;
        let oldest = oldest.min(self.course().learnt());
        self.library.forget(&mut self.checkpoint.batches, oldest);
        let round = self.candidate((stint, halt))?;
        let (checkpoint, seconds) = (&mut self.checkpoint, started.elapsed().as_secs_f64());
        checkpoint.course.seconds += seconds;
        let is_finished = round.is_some();
        if let Some(round) = round {
            checkpoint.overhead = (seconds / std::mem::take(&mut checkpoint.playing)).min(10.0);
            checkpoint.course.rounds.push(round);
        }
        self.folder.commit(&self.checkpoint)?;
        let has_won = is_finished && self.course().champion() == self.course().rounds.len();
        has_won.then(|| self.publish()).transpose().map(|_| is_finished)
    }

    fn candidate(&self, (stint, halt): (&Stint<'_>, &Cancel)) -> Result<Option<Round>> {
        let (course, syllabus, library) = (self.course(), self.syllabus(), &self.library);
        let (number, mut reported) = (course.rounds.len() + 1, Instant::now());
        let mut rng = Rng::stream(!course.recipe.seed, number as u64);
        let examples = (syllabus.reuse * library.positions(course.learnt()) as f64) as usize;
        let positions = library.positions(0);
        let examples = examples.max(LEAST_EXAMPLES.0.min(LEAST_EXAMPLES.1 * positions));
        let mut goes_on = |done: f32| {
            if reported.elapsed() >= BETWEEN_REPORTS {
                (stint.watch)(course, Activity { name: "fitting", done: done.into() });
                reported = Instant::now();
            }
            !halt.is_cancelled()
        };
        let start = self.weights(0)?;
        let settings = Fit {
            source: &|rng, lesson| library.teach(rng, lesson),
            positions,
            examples,
            regime: syllabus.regime,
            origin: start.network.as_deref(),
            seed: rng.bits(),
            threads: stint.threads,
        };
        let weights = fit(&self.student()?, &settings, &mut goes_on);
        if halt.is_cancelled() {
            return Ok(None);
        }
        write_atomically(&self.folder.weights(number), &pack(syllabus, &weights, course))?;
        let losses = losses((&weights, syllabus.regime), &mut |lesson| library.examine(lesson));
        let mut against =
            |other, name| self.contest([number, other], (name, rng.bits() >> 11), (stint, halt));
        let Some(trial) = against(course.champion(), "trying the candidate")? else {
            return Ok(None);
        };
        let gain = match trial.score >= 0.5 {
            true => against(0, "measuring the gain")?.filter(|gain| gain.score >= 0.5),
            false => None,
        };
        // A match that the clock cut short still counts.
        Ok((!stint.cancel.is_cancelled()).then(|| Round {
            games: course.games,
            loss: losses.map(|losses| losses.whole),
            terms_loss: losses.map(|losses| losses.terms),
            trial,
            gain,
            weights: syllabus
                .watched
                .iter()
                .map_while(|&(_, it)| weights.terms.get(it).copied())
                .collect(),
        }))
    }

    /// Plays a match between the weights of two rounds.
    fn contest(
        &self,
        rounds: [usize; 2],
        (name, seed): (&'static str, u64),
        (stint, halt): (&Stint<'_>, &Cancel),
    ) -> Result<Option<Gain>> {
        let (course, (share, least, most)) = (self.course(), MATCH);
        let played = course.games - course.learnt();
        let plan = Plan {
            games: Some((played / share).clamp(least, most).min(2 * played) / 2 * 2),
            seed,
            random_opening: self.syllabus().opening.div_ceil(2) as u32,
            adjudicate: Some(ADJUDICATION.into()),
            ..Plan::new(&course.recipe.games[0], &rounds.map(|round| self.player(round)))
        };
        let watch = |results: crate::Results, _| {
            let done = results.played as f64 / results.planned as f64;
            (stint.watch)(course, Activity { name, done });
        };
        let run = Run {
            threads: stint.threads,
            cancel: halt.clone(),
            watch: Some(&watch),
            ..Run::default()
        };
        Event::new(self.registry, plan, Vec::new())?.run(&run).map(|results| Gain::of(&results))
    }
}
