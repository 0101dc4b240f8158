//! Short cuts for games whose actions and views are cheap to write out.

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
