//! This family's rules, exact figures and players.

mod codes;
mod gambling;
mod hunts;
mod matrix;
mod numbers;
mod pennies;
mod races;

use kempelen_core::scene::View;
use kempelen_core::{FromValue, Result, Turn, Work};
use kempelen_session::{Bulk, Registry, Request, RunPlan, Session, Thinker, Verbs, run_many};
use kempelen_testkit::recruit;

fn registry() -> Registry {
    let mut registry = Registry::default();
    kempelen_chance::register(&mut registry);
    registry
}

fn open(spec: &str, moves: &str) -> Session {
    let mut session = registry().open(spec, 0).unwrap();
    session.play_all(moves.split_whitespace()).unwrap();
    session
}

fn from(spec: &str, position: &str) -> Session {
    open(spec, "").set_up(Some(position), 0).unwrap()
}

fn text(session: &Session) -> String {
    session.position().text(&View::default())
}

/// Why the entry, or one of the moves, is refused.
fn refusal(spec: &str, moves: &str) -> String {
    let played = registry().open(spec, 0).and_then(|mut it| it.play_all(moves.split_whitespace()));
    played.expect_err("it was accepted").to_string()
}

/// Plays to the end with an agent in each seat.
fn play_out(start: &Session, agents: &[&str], seed: u64) -> Session {
    let mut session = start.reseeded(seed);
    let seats = (0..).map(kempelen_core::Player).zip(agents);
    let mut thinkers: Vec<_> =
        seats.map(|(seat, it)| Thinker::new(&recruit(start, it), seed, seat)).collect();
    while let Turn::Player(mover) = session.play_chance().map(|()| session.turn()).unwrap() {
        let analysis = thinkers[mover.index()].act(&session, Request::default()).unwrap();
        session.play(analysis.report.best()).unwrap();
    }
    session
}

/// Seat 0's mean payoff.
fn mean_payoff(start: &Session, agents: &[&str], games: u64) -> f64 {
    let payoffs =
        (0..games).map(|seed| play_out(start, agents, seed).outcome().unwrap().payoffs[0]);
    payoffs.sum::<f64>() / games as f64
}

fn quantity(session: &Session, name: &str) -> f64 {
    let Verbs::Model(model) = session.position().verbs() else { panic!("it is no model") };
    model.measure()[model.quantities().iter().position(|own| own == name).unwrap()]
}

/// Many runs of a model with its autopilot.
struct Runs(Vec<String>, Bulk, u64);

impl Runs {
    fn of(spec: &str, count: u64) -> Self {
        let session = open(spec, "");
        let Verbs::Model(model) = session.position().verbs() else { panic!("it is no model") };
        let bulk = run_many(&session, &RunPlan::usual(&session).unwrap(), count, &|_| {}).unwrap();
        Self(model.quantities(), bulk, count)
    }

    /// A quantity's mean, and the standard error of that.
    fn mean(&self, name: &str) -> (f64, f64) {
        let index = self.0.iter().position(|own| own == name).unwrap();
        (self.1.means[index], (self.1.variances[index] / self.2 as f64).sqrt())
    }
}

fn make(spec: &str, seed: u64) -> Result<Box<dyn Work>> {
    registry().make(spec, seed, &|_| Ok(()))
}

fn value<T: FromValue>(work: &dyn Work, name: &str) -> T {
    let found = work.values().into_iter().find(|(key, _)| key == name);
    found.and_then(|(_, value)| T::from_value(&value)).unwrap_or_else(|| panic!("no `{name}`"))
}

#[test]
fn every_entry_conforms() {
    for (spec, playthroughs, stride) in [
        ("matrix", 10, 1),
        ("matrix:table=0.5,-2,1,0,0,0,0,0,0,0,0,0,7/1,3,-1,0,0,0,0,0,0,0,0,0,0", 3, 1),
        ("pennies", 3, 10),
        ("pennies:rounds=3", 5, 1),
        ("mastermind:pegs=2,colours=3", 20, 1),
        ("word-radar:list=körte+almák+szőlő+málna+eper+dinnye,guesses=4", 10, 1),
        ("ship-hunt", 2, 10),
        ("battleship", 2, 25),
        ("sindbad", 10, 3),
        ("sindbad:candidates=1", 1, 1),
        ("drunken-golf", 3, 5),
        ("drunken-golf:holes=12,thrown=3", 2, 10),
        ("bug", 5, 10),
        ("wander", 2, 25),
        ("wander:players=2,men=1", 5, 3),
        ("wander:players=3,men=2", 2, 10),
        ("roulette", 5, 10),
        ("roulette:wheel=american,wear=0.5,bankroll=30", 5, 10),
        ("staking:players=50,spins=50", 2, 1),
        ("horse-race", 5, 2),
        ("dice-test:count=3000", 2, 1),
        ("dice-test:numbers=1+2", 1, 1),
    ] {
        kempelen_testkit::conform(&registry(), spec, playthroughs, stride);
    }
}
