//! The conformance suite, which every entry must pass. It sees an entry only as a front end does.
//!
//! Each function panics, naming the entry and the position, at the first thing that is wrong.

mod agents;
mod asking;
mod editor;
mod hidden;
mod maker;
mod numbers;
mod position;

pub use asking::{analyse, found, odds, reckon, recruit};
use kempelen_core::scene::View;
use kempelen_core::{Player, Rng, Turn};
use kempelen_search::Budget;
use kempelen_session::{Kind, PathRequest, Record, Registry, Request, Session, Thinker, Verbs};

/// A playthrough that is longer than this is taken never to end.
const LONGEST_PLAYTHROUGH: usize = 50_000;
/// A puzzle is wandered in for this long, and then solved.
const PUZZLE_WANDERING: usize = 30;

/// Checks `playthroughs` random playthroughs of `spec`, looking closely at one position in `stride`,
/// and then every agent that it offers.
pub fn conform(registry: &Registry, spec: &str, playthroughs: u64, stride: usize) {
    let entry = registry.entry(spec).unwrap();
    assert!(
        entry.rules.starts_with("# ") && !entry.summary.is_empty(),
        "{spec} needs a rules page and a summary"
    );
    if entry.kind() == Kind::Maker {
        return (0..playthroughs).for_each(|seed| maker::check(registry, spec, seed));
    }
    for seed in 0..playthroughs {
        let mut session = registry.open(spec, seed).unwrap();
        let kind = match session.position().verbs() {
            Verbs::Game(_) => Kind::Game,
            Verbs::Puzzle(puzzle) => {
                let dealt = puzzle.deal(1 + (seed % 5) as u8, seed);
                session = session.set_up(Some(&dealt), seed).unwrap();
                assert_ne!(session.turn(), Turn::Over, "{spec} dealt a solved position");
                assert!(!is_lost(&session), "{spec} dealt `{dealt}`, which cannot be solved");
                Kind::Puzzle
            }
            _ => Kind::Model,
        };
        assert_eq!(kind, entry.kind(), "{spec} is built with the wrong kit");
        play_through(&mut session, kind, stride);

        numbers::check_replay(&session);
        let record = Record::of(&session, Vec::new());
        let replayed = Record::parse(&record.to_json()).unwrap().replay(registry).unwrap();
        assert_eq!(
            text(&replayed),
            text(&session),
            "{spec}: the record replays to another position"
        );
        assert_eq!(
            replayed.outcome(),
            session.outcome(),
            "{spec}: the record replays to another result"
        );
    }
    agents::check(&registry.open(spec, 0).unwrap());
}

fn text(session: &Session) -> String {
    session.position().text(&View::default())
}

fn place(session: &Session) -> String {
    format!("{} at `{}`", session.title(), text(session))
}

/// Whether wandering has left a puzzle with no way to its goal.
fn is_lost(session: &Session) -> bool {
    let Verbs::Puzzle(puzzle) = session.position().verbs() else { return false };
    puzzle.solve(0, &PathRequest::new(&Budget::nodes(100_000))).is_ok_and(|found| !found.solvable)
}

fn play_through(session: &mut Session, kind: Kind, stride: usize) {
    let mut rng = Rng::new(session.seed());
    for played in 0..LONGEST_PLAYTHROUGH {
        let over = session.turn() == Turn::Over;
        if over || played < 8 || rng.below(stride) == 0 {
            position::check(session);
            hidden::check(session, rng.bits());
            editor::check(session, rng.bits());
        }
        let action = match kind {
            _ if over => return,
            Kind::Puzzle if played == PUZZLE_WANDERING && is_lost(session) => return,
            Kind::Puzzle if played >= PUZZLE_WANDERING => {
                decide(session, "best", 0).report.best().clone()
            }
            _ => session
                .position()
                .sample(&mut rng)
                .unwrap_or_else(|| panic!("{}: no action", place(session))),
        };
        session.play(&action).unwrap_or_else(|error| panic!("{}: {error}", place(session)));
    }
    panic!("{}: the playthrough does not end", place(session));
}

/// What the agent `spec` makes of the session's position, with its search traced.
fn decide(session: &Session, spec: &str, seed: u64) -> kempelen_session::Analysis {
    let recruit = session.position().offer().roster.recruit(spec).unwrap();
    let mut thinker = Thinker::new(&recruit, seed, session.turn().player().unwrap_or(Player(0)));
    let analysis = thinker.analyse(session, Request { trace: Some(60), ..Request::default() });
    analysis.unwrap_or_else(|error| panic!("{}: {spec}: {error}", place(session)))
}
