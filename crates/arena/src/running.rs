//! Playing an event on many threads. Games are counted in their own order, whichever ends first, so
//! that results and an SPRT's end are the same on any number of threads and after any interruption.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use kempelen_core::scene::Scene;
use kempelen_core::{Error, Result};
use kempelen_search::Cancel;
use kempelen_session::{Recruit, Session};

use crate::ledger::Ledger;
use crate::starts::Starts;
use crate::{Event, Played, Results, Shard, Store};

/// How often finished games are stored, and the least time between two reports of progress.
const TICK: Duration = Duration::from_millis(20);
const BETWEEN_REPORTS: Duration = Duration::from_millis(200);
/// Play pauses while so many games wait to be stored, or for an earlier one to end.
const MOST_WAITING: usize = 4096;

/// A game that is being played.
#[derive(Clone)]
#[non_exhaustive]
pub struct Glimpse {
    /// Its place in the event, from 0.
    pub index: u64,
    /// The agent in each seat.
    pub agents: Vec<usize>,
    /// The game so far.
    pub session: Session,
}

type Watch<'a> = &'a dyn Fn(Results, Option<Glimpse>);

/// How to run an event. None of it changes the games.
#[derive(Default)]
pub struct Run<'a> {
    /// How many cores to use. Each game takes as many as its most threaded agent.
    pub threads: usize,
    /// Ends the event early, with the games that are finished.
    pub cancel: Cancel,
    /// Keeps the games. Those that it has already are counted, and not played again.
    pub store: Option<&'a Store>,
    /// The part to play.
    pub shard: Shard,
    /// Hears the results a few times a second, with a game in play if that has moved on.
    pub watch: Option<Watch<'a>>,
}

struct Queue {
    ledger: Ledger,
    /// How many games have been handed out.
    issued: u64,
    /// The last of those, from the first that has not been counted.
    waiting: VecDeque<Option<Arc<Played>>>,
    unsaved: Vec<Arc<Played>>,
    /// The next games that the store has. `None` once it has no more.
    stored: Option<VecDeque<Played>>,
    failure: Option<Error>,
}

struct Shared<'a> {
    event: &'a Event,
    store: Option<&'a Store>,
    shard: Shard,
    length: u64,
    starts: Starts<'a>,
    halt: &'a Cancel,
    queue: Mutex<Queue>,
    wants_glimpse: AtomicBool,
    glimpse: Mutex<Option<Glimpse>>,
}

/// Held by each thread. The channel closes when the last has ended, and a panic ends the others.
struct Presence<'a>(#[expect(dead_code, reason = "it is only dropped")] Sender<()>, &'a Cancel);

impl Drop for Presence<'_> {
    fn drop(&mut self) {
        std::thread::panicking().then(|| self.1.cancel());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while it is held")
}

impl Shared<'_> {
    /// The stored game `index`, if there is one. Indices are asked for in order.
    fn recall(&self, queue: &mut Queue, index: u64) -> Result<Option<Played>> {
        while let Some((store, page)) = self.store.zip(queue.stored.as_mut()) {
            match page.front().map(|game| game.index) {
                None => {
                    queue.stored = Some(store.games(index, 256)?.into())
                        .filter(|page: &VecDeque<_>| !page.is_empty())
                }
                Some(first) if first < index => drop(page.pop_front()),
                Some(first) => return Ok((first == index).then(|| page.pop_front()).flatten()),
            }
        }
        Ok(None)
    }

    fn play(&self, index: u64, is_watched: bool) -> Result<Played> {
        let watch = |session: &Session| {
            if is_watched && self.wants_glimpse.load(Relaxed) {
                self.wants_glimpse.store(false, Relaxed);
                *lock(&self.glimpse) = Some(Glimpse {
                    index,
                    agents: self.event.seating(index),
                    session: session.clone(),
                });
            }
        };
        let heading = self.event.heading();
        let start =
            self.starts.of(if heading.plan.unpaired { index } else { index / heading.set_size() });
        let played = start.and_then(|start| self.event.play(index, start, self.halt, &watch));
        played.map_err(|error| error.at(format!("game {}", index + 1)))
    }

    fn work(&self, is_watched: bool) -> Result<()> {
        let mut queue = lock(&self.queue);
        while queue.issued < self.length && !self.halt.is_cancelled() {
            if queue.waiting.len().max(queue.unsaved.len()) >= MOST_WAITING {
                drop(queue);
                std::thread::sleep(Duration::from_millis(1));
                queue = lock(&self.queue);
                continue;
            }
            let (ticket, index) =
                (queue.issued, self.shard.index(queue.issued, self.event.heading().set_size()));
            let stored = self.recall(&mut queue, index)?;
            queue.issued += 1;
            queue.waiting.push_back(None);
            drop(queue);
            let is_unsaved = stored.is_none() && self.store.is_some();
            let played = Arc::new(stored.map_or_else(|| self.play(index, is_watched), Ok)?);
            queue = lock(&self.queue);
            queue.unsaved.extend(is_unsaved.then(|| played.clone()));
            let place = queue.waiting.len() - (queue.issued - ticket) as usize;
            queue.waiting[place] = Some(played);
            while let Some(next) = queue.waiting.front_mut().and_then(Option::take) {
                queue.waiting.pop_front();
                queue.ledger.add(&next);
            }
            if queue.ledger.is_decided() {
                self.halt.cancel();
            }
        }
        Ok(())
    }

    /// Keeps the first failure, and ends the event. After a halt, a failure is only the halt's doing.
    fn note(&self, outcome: Result<()>) {
        if let Some(error) = outcome.err().filter(|_| !self.halt.is_cancelled()) {
            lock(&self.queue).failure.get_or_insert(error);
            self.halt.cancel();
        }
    }

    fn save(&self) -> Result<()> {
        let games = std::mem::take(&mut lock(&self.queue).unsaved);
        self.store
            .filter(|_| !games.is_empty())
            .map_or(Ok(0), |store| store.add(games.iter().map(|game| &**game)))
            .map(drop)
    }
}

impl Event {
    /// What each agent that learns knows by now, under its label.
    pub fn exhibits(&self) -> Vec<(&str, Scene)> {
        self.agents
            .iter()
            .filter_map(|agent| Some((agent.label(), agent.exhibit(&self.start)?)))
            .collect()
    }

    fn learns(&self) -> bool {
        self.agents.iter().any(|agent| agent.kind().learns)
    }

    /// Fails if `shard` is only a part, and the games must be played in order.
    pub fn check_shard(&self, shard: Shard) -> Result<()> {
        if shard == Shard::default() {
            Ok(())
        } else if self.heading().plan.sprt.is_some() {
            Err(Error::input("an SPRT needs its games in order, so it cannot be sharded"))
        } else if self.learns() {
            Err(Error::input("a learner needs its games in order, so they cannot be sharded"))
        } else {
            Ok(())
        }
    }

    /// Plays it, or what a store lacks of it. With a learner in it, games are played one at a time.
    pub fn run(&self, run: &Run<'_>) -> Result<Results> {
        let (heading, halt) = (self.heading(), Cancel::default());
        run.store.map_or(Ok(()), |store| store.must_be_for(heading))?;
        self.check_shard(run.shard)?;
        let length = run.shard.length(heading.length(), heading.set_size());
        let (ledger, stored) = (Ledger::new(heading, length)?, Some(VecDeque::new()));
        let shared = &Shared {
            event: self,
            store: run.store,
            shard: run.shard,
            length,
            starts: Starts::new(self, &halt)?,
            halt: &halt,
            queue: Mutex::new(Queue {
                ledger,
                issued: 0,
                waiting: VecDeque::new(),
                unsaved: Vec::new(),
                stored,
                failure: None,
            }),
            wants_glimpse: run.watch.is_some().into(),
            glimpse: Mutex::default(),
        };
        let widest = self.agents.iter().map(Recruit::threads).fold(1, usize::max);
        let threads = if self.learns() { 1 } else { (run.threads / widest).max(1) };
        let (remember, mut remember_at) =
            (|| self.agents.iter().try_for_each(Recruit::save), Instant::now());
        std::thread::scope(|scope| {
            let ((present, left), mut report_at) = (channel(), Instant::now() + BETWEEN_REPORTS);
            for (thread, sender) in std::iter::repeat_n(present, threads).enumerate() {
                scope.spawn(move || {
                    let _present = Presence(sender, shared.halt);
                    shared.note(shared.work(thread == 0));
                });
            }
            while left.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                run.cancel.is_cancelled().then(|| halt.cancel());
                shared.save().inspect_err(|_| halt.cancel())?;
                let started = Instant::now();
                if started > remember_at {
                    remember().inspect_err(|_| halt.cancel())?;
                    remember_at = started + BETWEEN_REPORTS.max(20 * started.elapsed());
                }
                if let Some((watch, started)) = run
                    .watch
                    .map(|watch| (watch, Instant::now()))
                    .filter(|(_, now)| *now > report_at)
                {
                    let (tally, glimpse) =
                        (lock(&shared.queue).ledger.tally(), lock(&shared.glimpse).take());
                    shared.wants_glimpse.store(true, Relaxed);
                    watch(tally.results(), glimpse);
                    report_at = started + BETWEEN_REPORTS.max(20 * started.elapsed());
                }
            }
            shared.save().and(remember())
        })?;
        let Queue { ledger, waiting, failure, .. } = &mut *lock(&shared.queue);
        waiting.iter().flatten().for_each(|game| ledger.add(game));
        let mut results = ledger.tally().results();
        let stubborn = self.agents.iter().filter(|agent| !agent.dismiss());
        results.faults.extend(
            stubborn.map(|agent| {
                format!("{} ignored the order to quit, and was killed", agent.label())
            }),
        );
        failure.take().map_or(Ok(results), Err)
    }
}
