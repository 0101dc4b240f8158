//! Short cuts for reading and writing notation.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use kempelen_core::{Error, Game, Notation, Result, mix, quoted};

/// A key for a seat's view, from its text.
pub fn key_of(view: &str, seat: kempelen_core::Player) -> u64 {
    view.bytes().fold(mix(seat.0.into()), |key, byte| mix(key ^ u64::from(byte)))
}

/// The legal action that is written `text`, in a game with few.
pub fn find_action<G: Game + Notation<G::State, G::Action>>(
    game: &G,
    state: &G::State,
    text: &str,
) -> Result<G::Action> {
    let legal = game.legal(state);
    let names: Vec<_> = legal.iter().map(|&action| game.action_text(state, action)).collect();
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    found.map(|index| legal[index]).ok_or_else(|| {
        let names = kempelen_core::brief(&names, 12);
        Error::input(format!("{} is not legal; choose from: {names}", quoted(text)))
    })
}

/// The number that `text` gives, if it is within `range`. `what` names it in the refusal.
pub fn number_in<T: FromStr + PartialOrd + Display>(
    what: &str,
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T> {
    text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let kind = if "0.5".parse::<T>().is_ok() { "a number" } else { "a whole number" };
        let (least, most) = range.into_inner();
        Error::input(format!("{what} must be {kind} from {least} to {most}, not {}", quoted(text)))
    })
}
