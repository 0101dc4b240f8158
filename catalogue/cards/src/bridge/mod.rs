//! Contract bridge.

mod calls;
mod deal;
mod dealer;
mod notation;
mod pbn;
mod player;
mod points;
mod post_mortem;
mod rules;
mod scene;
mod score;
mod solver;
mod system;
mod tools;
mod worlds;

use calls::seat_of;
use dealer::{Condition, Dealer};
use kempelen_core::ParamKind::{Choice, Integer, Text};
use kempelen_core::{Param, Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position};
pub use pbn::PBN;
use rules::Bridge;

const NAME: &str = "bridge";
const HANDS: [&str; 4] = ["north", "east", "south", "west"];

pub fn entry() -> Entry {
    let seat = |name, words, help, usual| Param::new(name, Choice(words), help).or(usual);
    let mut params = vec![
        seat("dealer", &["north", "east", "south", "west", "any"], "who calls first", "north"),
        seat("vulnerable", &["none", "ns", "ew", "all", "any"], "who is vulnerable", "none"),
        seat(
            "player",
            &["none", "north", "east", "south", "west"],
            "a seat that plays both hands when it is the dummy",
            "none",
        ),
    ];
    params.extend(HANDS.map(|name| {
        Param::new(name, Text, "conditions on this hand, such as 15-17+balanced or 5-H+SA")
    }));
    Entry {
        name: NAME,
        family: crate::FAMILY,
        summary: "Bid and play with bots that explain their calls, over a double-dummy solver",
        rules: include_str!("rules.md"),
        params,
        build: Build::Game(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let word = |name| values.get::<String>(name);
    let mut conditions = <[Condition; 4]>::default();
    for (condition, name) in conditions.iter_mut().zip(HANDS) {
        if let Some(text) = values.optional::<String>(name) {
            *condition = Condition::parse(&text).map_err(|error| error.at(name))?;
        }
    }
    let bridge = Bridge {
        cards: Dealer::new(conditions)?,
        dealer: seat_of(&word("dealer")).ok(),
        vulnerable: deal::parse_vulnerability(&word("vulnerable")).ok(),
        player: seat_of(&word("player")).ok(),
    };
    let bot = AgentKind::new(
        "sampler",
        "bids a natural system, and solves deals that fit the calls and the cards so far",
    )
    .param(Param::new("deals", Integer(0, 100_000), "the most deals to solve for a card").or(200));
    Ok(GameKit::new(bridge)
        .with_hidden()
        .with_tensor()
        .agent(bot.without_search().with_lines(), |values| player::Bot {
            deals: values.get("deals"),
        })
        .alias("best", "sampler")
        .strengths([
            "sampler:deals=0",
            "sampler:deals=2",
            "sampler:deals=8",
            "sampler:deals=30",
            "best",
        ])
        .post_mortem(
            "double-dummy",
            "the tricks in each strain for each declarer, the par, and the value of each card",
            post_mortem::solve,
        )
        .odds(200_000, points::odds)
        .tool(
            "cards",
            &[],
            "give the declarer's tricks, double-dummy, after each card that may be played",
            tools::cards,
        )
        .tool("deal", &["DEALS", "[SEED]"], "write new deals as PBN", tools::deal)
        .tool(
            "bidding",
            &["DEALS", "[SEED]"],
            "count the games that the bots reach, and those that make",
            tools::audit,
        )
        .start())
}
