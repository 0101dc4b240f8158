//! Five-card draw poker, with limit betting.

mod abstraction;
mod blueprint;
mod deal;
mod findler;
mod memory;
mod notation;
mod odds;
mod ranges;
mod rules;
mod scene;
mod training;

use blueprint::{Blueprint, Follower};
use findler::Character;
use kempelen_core::ParamKind::{Integer, Path};
use kempelen_core::{Error, Param, Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position};
use rules::Poker;

const NAME: &str = "draw-poker";
const MOST_CHIPS: u32 = 10_000_000;

pub fn entry() -> Entry {
    Entry {
        name: NAME,
        family: crate::FAMILY,
        summary: "Five-card draw against Findler's six characters, or a player trained by CFR",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("players", Integer(2, deal::MOST_SEATS as i64), "the players").or(2),
            Param::new("hands", Integer(1, 10_000), "the hands in a game").or(20),
            Param::new("stack", Integer(1, MOST_CHIPS.into()), "the chips that each begins with")
                .or(200),
            Param::new(
                "ante",
                Integer(1, 1000),
                "the ante; a bet is twice that before the draw, and four times after",
            )
            .or(1),
        ],
        build: Build::Game(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let poker = Poker {
        players: values.get("players"),
        hands: values.get("hands"),
        stack: values.get("stack"),
        ante: values.get("ante"),
    };
    if poker.stack < poker.ante {
        return Err(Error::input(format!("a stack of {} is less than the ante", poker.stack)));
    }
    let trained = AgentKind::new(
        "mccfr",
        "follows a mixed strategy that Monte Carlo CFR found for a simpler game",
    )
    .param(
        Param::new("weights", Path, "a strategy from the tool `train`, or none to play as `fair`")
            .or(blueprint::BUILT_IN),
    );
    let kit = GameKit::new(poker).with_hidden().with_tensor().enlisted(
        trained.without_search().with_lines(),
        |values| {
            let blueprint = Blueprint::named(&values.get::<String>("weights"))?;
            Ok(move || Follower(blueprint.clone()))
        },
    );
    let kit = Character::ALL.into_iter().fold(kit, |kit, it| {
        kit.agent(AgentKind::new(it.name(), it.help()).without_search(), move |_| it)
    });
    Ok(kit
        .alias("best", "mccfr")
        .strengths(["fair:blunder=0.3", "aspirer", "index", "bayesian", "best"])
        .odds(10_000, odds::long_session)
        .tool(
            "train",
            &["HANDS", "FILE"],
            "train the strategy of `mccfr` on so many hands",
            training::tool,
        )
        .start())
}
