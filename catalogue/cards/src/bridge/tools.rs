//! The tools.

use kempelen_common::number_in;
use kempelen_core::{Error, Result, Rng};
use kempelen_search::{Budget, Meter};
use kempelen_session::Findings;
use serde_json::Value;

use super::calls::Contract;
use super::deal::card_name;
use super::player::{bid_out, solve_cards};
use super::post_mortem::tricks;
use super::rules::{Bridge, State};
use super::score::Par;
use super::solver::Solver;
use super::system::Reading;

/// How many deals a tool is to make, and from what seed. Without one, they are new each time.
fn order(arguments: &[String]) -> Result<(u64, u64)> {
    let seed = arguments
        .get(1)
        .map(|text| text.parse().map_err(|_| Error::input("SEED must be a whole number")))
        .transpose()?;
    Ok((number_in("DEALS", &arguments[0], 1..=100_000_u64)?, seed.unwrap_or_else(Rng::fresh_seed)))
}

/// The tool that writes new deals as PBN.
pub fn deal(game: &Bridge, _: &State, arguments: &[String], budget: &Budget) -> Result<Findings> {
    let ((deals, seed), mut text) = (order(arguments)?, String::new());
    for number in 1..=deals {
        budget.cancel.check()?;
        text += &super::pbn::of_board(game.deal(&mut Rng::stream(seed, number)), number)?;
    }
    Ok(vec![("pbn", text.into())])
}

/// The tool that lets four bots bid new deals, and sets their contracts beside the double-dummy results.
pub fn audit(game: &Bridge, _: &State, arguments: &[String], budget: &Budget) -> Result<Findings> {
    let ((deals, seed), mut counts) = (order(arguments)?, [0_u32; 4]);
    for number in 1..=deals {
        let board = game.deal(&mut Rng::stream(seed, number));
        let (tricks, _) = tricks(board.hands, budget)?;
        let is_made = |it: &Contract| tricks[it.bid.strain().0][it.declarer] >= it.needs();
        let par = Par::of(&tricks, board.dealer, board.vulnerable);
        let owed = par.contracts.iter().find(|it| it.bid.is_game() && is_made(it));
        let start = super::calls::Auction { dealer: board.dealer, calls: Vec::new() };
        let bid = bid_out(Reading::of(&start, board.vulnerable), board.hands)
            .filter(|it| it.bid.is_game());
        let is_reached =
            owed.zip(bid).is_some_and(|(owed, bid)| owed.declarer % 2 == bid.declarer % 2);
        let facts = [owed.is_some(), is_reached, bid.is_some(), bid.as_ref().is_some_and(is_made)];
        counts.iter_mut().zip(facts).for_each(|(count, fact)| *count += u32::from(fact));
    }
    let names = ["par_games", "reached", "games_bid", "made"];
    Ok([("deals", deals.into())]
        .into_iter()
        .chain(names.into_iter().zip(counts.map(Value::from)))
        .collect())
}

/// The tool that values the cards alone, which late in a deal is far quicker than its whole table.
pub fn cards(_: &Bridge, state: &State, _: &[String], budget: &Budget) -> Result<Findings> {
    let contract = state
        .contract
        .filter(|_| !state.is_over())
        .ok_or(Error::input("no card is to be played"))?;
    let mut solver = Solver::new(Meter::new(budget), budget.megabytes);
    let values = solve_cards(&mut solver, state, (contract, state.board.hands), None)?;
    let values = values.into_iter().rev().map(|(card, tricks)| (card_name(card), tricks.into()));
    Ok(vec![("cards", serde_json::Map::from_iter(values).into())])
}
