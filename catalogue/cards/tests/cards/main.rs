//! The card games, through the registry.

mod bidding;
mod blackjack;
mod bridge;
mod double_dummy;
mod draw_poker;
mod makers;
mod pbn;
mod small_poker;
mod war;

use kempelen_core::scene::View;
use kempelen_core::{Player, Turn};
use kempelen_search::Budget;
use kempelen_session::{Registry, Request, Session, Study, Thinker};
use kempelen_testkit::{conform, recruit};
use serde_json::Value;

fn registry() -> Registry {
    let mut registry = Registry::default();
    kempelen_cards::register(&mut registry);
    registry
}

fn at(spec: &str, position: &str) -> Session {
    registry().open(spec, 0).unwrap().set_up(Some(position), 0).unwrap()
}

/// Why a spec, or a position of it, is refused.
fn refusal(spec: &str, position: &str) -> String {
    registry().open(spec, 0).and_then(|it| it.set_up(Some(position), 0)).err().unwrap().to_string()
}

fn text(session: &Session, seat: Option<u8>) -> String {
    session.position().text(&View::of(seat.map(Player)))
}

fn solve(session: &Session) -> Study {
    kempelen_testkit::reckon(session, None, &Budget::default())
}

fn finding(study: &Study, name: &str) -> Value {
    study.findings.iter().find(|(key, _)| *key == name).unwrap().1.clone()
}

/// Plays with these agents in the seats, for as long as `goes_on`.
fn play_while(
    mut session: Session,
    agents: &[&str],
    goes_on: impl Fn(&Session) -> bool,
) -> Session {
    let thinker = |(seat, agent): (u8, &&str)| {
        Thinker::new(&recruit(&session, agent), session.seed(), Player(seat))
    };
    let mut thinkers: Vec<_> = (0..).zip(agents).map(thinker).collect();
    session.play_chance().unwrap();
    while let (Turn::Player(seat), true) = (session.turn(), goes_on(&session)) {
        let analysis = thinkers[seat.index()].act(&session, Request::default()).unwrap();
        session.play(analysis.report.best()).unwrap();
        session.play_chance().unwrap();
    }
    session
}

fn play(spec: &str, seed: u64, agents: &[&str]) -> Session {
    play_while(registry().open(spec, seed).unwrap(), agents, |_| true)
}

#[test]
fn every_entry_conforms() {
    for (spec, playthroughs, stride) in [
        ("bridge", 4, 4),
        ("bridge:dealer=any,vulnerable=any,player=south,north=15-17+balanced", 2, 4),
        ("draw-poker:hands=3", 4, 3),
        ("draw-poker:players=6,hands=4,stack=14", 5, 4),
        ("blackjack:rounds=4,decks=infinite", 6, 2),
        ("blackjack:rounds=6,decks=1,players=3,surrender=true,resplit_aces=true,peek=false", 2, 8),
        ("war", 3, 4),
        ("shuffles:cards=5,trials=100", 1, 1),
        ("poker-odds:deals=100", 1, 1),
        ("poker-odds:hand=KsKh9d5c2s,deals=100", 1, 1),
    ] {
        conform(&registry(), spec, playthroughs, stride);
    }
}
