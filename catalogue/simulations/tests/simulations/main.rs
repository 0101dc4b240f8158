//! The simulations, as a front end sees them.

mod autopilots;
mod classics;
mod company;
mod economies;
mod motion;
mod pong;
mod populations;
mod situations;
mod star_trek;

use kempelen_core::scene::{Part, View};
use kempelen_session::{Registry, Run, RunPlan, Session, Verbs, run};

fn registry() -> Registry {
    let mut registry = Registry::default();
    kempelen_simulations::register(&mut registry);
    registry
}

fn open(spec: &str, seed: u64) -> Session {
    registry().open(spec, seed).unwrap()
}

/// A session after these actions.
fn after(spec: &str, seed: u64, actions: &str) -> Session {
    let mut session = open(spec, seed);
    actions.split_whitespace().for_each(|action| session.play(action).unwrap());
    session
}

/// The present value of a quantity.
fn value(session: &Session, name: &str) -> f64 {
    let Verbs::Model(model) = session.position().verbs() else { panic!("it is a model") };
    model.measure()[model.quantities().iter().position(|it| it == name).unwrap()]
}

/// Why an action is refused. The session must be none the worse.
fn refusal(session: &Session, action: &str) -> String {
    let mut copy = session.clone();
    let message = copy.play(action).unwrap_err().to_string();
    assert_eq!(copy.position().text(&View::default()), session.position().text(&View::default()));
    message
}

/// The controls that keys and the pointer ask for.
fn steer(session: &Session, keys: &[&str], pointer: Option<(f64, f64)>) -> String {
    let Verbs::Model(model) = session.position().verbs() else { panic!("it is a model") };
    let mut input = kempelen_core::Input::default();
    (input.keys, input.pointer) = (keys.iter().map(|key| key.to_string()).collect(), pointer);
    model.steer(&input)
}

/// The words under the picture.
fn report(session: &Session) -> String {
    let parts = session.position().scene(&View::default()).parts.into_iter();
    let tiles =
        parts.flat_map(|part| if let Part::Mosaic(it) = part { it.tiles } else { Vec::new() });
    tiles.map(|tile| tile.text).collect::<Vec<_>>().join(" ")
}

/// A whole run.
struct Flown {
    names: Vec<String>,
    run: Run,
}

impl Flown {
    /// `pilot` is an agent, or else controls of which the last hold.
    fn new(session: &Session, pilot: &str, seed: u64) -> Self {
        let Verbs::Model(model) = session.position().verbs() else { panic!("it is a model") };
        let agent = session.position().offer().roster.recruit(pilot).ok();
        let controls = pilot.split(' ').filter(|_| agent.is_none()).map(String::from).collect();
        let plan = RunPlan { agent, controls, seed, keep_history: true, ..RunPlan::default() };
        Self { names: model.quantities(), run: run(session, &plan, &|_| {}).unwrap() }
    }

    fn column(&self, name: &str) -> Vec<f64> {
        let at = self.names.iter().position(|it| it == name).unwrap();
        self.run.rows.iter().map(|row| row[at]).collect()
    }

    fn end(&self, name: &str) -> f64 {
        self.column(name).pop().unwrap()
    }
}

fn fly(spec: &str, pilot: &str) -> Flown {
    Flown::new(&open(spec, 0), pilot, 0)
}

/// A quantity at the end of a run with each of so many seeds.
fn ends(session: &Session, pilot: &str, name: &str, seeds: u64) -> Vec<f64> {
    (0..seeds).map(|seed| Flown::new(session, pilot, seed).end(name)).collect()
}

/// The mean, and its standard error.
fn mean(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (mean, (squares / count / (count - 1.0).max(1.0)).sqrt())
}

#[track_caller]
fn assert_near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not {expected} ± {within}");
}
