//! Short ways for an entry's own tests to ask its agents.

use kempelen_core::Player;
use kempelen_search::{Budget, Report};
use kempelen_session::{Odds, Recruit, Request, Session, Study, Thinker, Verbs};

/// The agent with this spec.
pub fn recruit(session: &Session, agent: &str) -> Recruit {
    session.position().offer().roster.recruit(agent).unwrap()
}

/// What the agent makes of the present position, with seed 0.
pub fn analyse(session: &Session, agent: &str) -> Report<String> {
    let mut thinker = Thinker::new(&recruit(session, agent), 0, Player(0));
    thinker.analyse(session, Request::default()).unwrap().report
}

/// The solution of a game with chance or secrets, by this method or the usual one.
pub fn reckon(session: &Session, method: Option<&str>, budget: &Budget) -> Study {
    let Verbs::Game(game) = session.position().verbs() else { panic!("only a game is reckoned") };
    game.reckon(method, budget, &|_| {}).unwrap().unwrap()
}

/// The entry's odds over so many trials, with seed 0. Every simulated value must lie within 4.5 standard
/// errors of its exact one, which a sound one misses once in 150,000 times.
pub fn odds(session: &Session, trials: u64) -> Study {
    let (position, budget) = (session.position(), Budget::default());
    let study = Odds::of(position).unwrap().study(position, (Some(trials), 0), &budget, &|_| {});
    let study = study.unwrap();
    assert!(study.comparisons.iter().any(|it| it.exact.is_some()), "nothing is known exactly");
    for it in &study.comparisons {
        let gap = it.exact.map_or(0.0, |exact| (exact - it.simulated).abs());
        assert!(gap <= 4.5 * it.error + 1e-9, "{}: {it:?}", session.title());
    }
    study
}

/// One of a study's findings, as a number.
pub fn found(study: &Study, name: &str) -> f64 {
    let finding = study.findings.iter().find(|(key, _)| *key == name);
    finding.and_then(|(_, value)| value.as_f64()).unwrap_or_else(|| panic!("no number `{name}`"))
}
