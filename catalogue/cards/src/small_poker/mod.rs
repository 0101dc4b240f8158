//! The pokers that are small enough to solve: Kuhn's, and Leduc hold'em.

mod present;
mod rules;

use kempelen_core::Result;
use kempelen_session::{Build, Entry, GameKit, Position};
use rules::Poker;

pub fn kuhn() -> Entry {
    Entry {
        name: "kuhn",
        family: crate::FAMILY,
        summary: "The smallest poker in which bluffing pays: three cards, one bet",
        rules: include_str!("kuhn.md"),
        params: Vec::new(),
        build: Build::Game(|_| build(Poker::KUHN)),
    }
}

pub fn leduc() -> Entry {
    Entry {
        name: "leduc",
        family: crate::FAMILY,
        summary: "Hold'em in miniature: six cards, two rounds of bets, and a solved opponent",
        rules: include_str!("leduc.md"),
        params: Vec::new(),
        build: Build::Game(|_| build(Poker::LEDUC)),
    }
}

fn build(poker: Poker) -> Result<Box<dyn Position>> {
    Ok(GameKit::new(poker)
        .with_hidden()
        .with_tensor()
        .with_cfr()
        .alias("best", "cfr")
        .strengths(["random", "cfr:blunder=0.5", "cfr:blunder=0.25", "cfr:blunder=0.1", "best"])
        .start())
}
