//! KTOR against its check values, a plain oracle, and the cases that its rules single out.

mod oracle;
mod players;
mod rules;

use kempelen_core::scene::View;
use kempelen_session::{Registry, Session};

/// The opening that the check values start from.
const M: &str = "a1 end b2 e5 end b1 c1 end f5 e6 end a2 c2 end g7 i9 end";

fn registry() -> Registry {
    let mut registry = Registry::default();
    kempelen_ktor::register(&mut registry);
    registry
}

fn game(settings: &str, from: Option<&str>, moves: &str) -> Session {
    let mut session =
        registry().open(&format!("ktor:{settings}"), 0).unwrap().set_up(from, 0).unwrap();
    session.play_all(moves.split_whitespace()).unwrap();
    session
}

fn text(session: &Session) -> String {
    session.position().text(&View::default())
}

const VARIANTS: [&str; 9] = [
    "size=5",
    "size=6,level=3",
    "size=6,level=5",
    "size=6,cascade=true,holes=2,swallow=true",
    "size=6,level=5,drift=3,swallow=true",
    "size=5,risk=true,threshold=3",
    "size=7,level=5,blind=true",
    "size=6,level=5,blind=true,risk=true,drift=2,threshold=4,swallow=true",
    "size=5,place=8,step=8,flip=8,land=8,migrate=8,pool=32,threshold=1",
];

fn conform(variants: &[&str], playthroughs: u64, stride: usize) {
    for settings in variants {
        kempelen_testkit::conform(&registry(), &format!("ktor:{settings}"), playthroughs, stride);
    }
}

// These are separate tests so that they run side by side.
#[test]
fn it_conforms() {
    conform(&VARIANTS[..6], 3, 6);
}

#[test]
fn it_conforms_when_blind() {
    conform(&VARIANTS[6..8], 1, 6);
}

#[test]
fn it_conforms_with_long_turns() {
    conform(&VARIANTS[8..], 3, 6);
}

#[test]
fn it_conforms_on_a_wide_board() {
    conform(&["size=17,level=2"], 1, 200);
}

#[test]
#[ignore = "long: run by `cargo xtask conformance`"]
fn it_conforms_at_length() {
    conform(&VARIANTS, 6, 3);
}
