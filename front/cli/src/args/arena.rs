//! The flags of matches, their stores, trainings and reviews.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use kempelen_arena::{Learner, Shard};
use kempelen_core::parse_duration;

use super::Start;

#[derive(Args)]
pub struct Match {
    /// The game, puzzle or model, with any parameters; or a .toml file of these settings
    pub name: String,
    /// The agents; more than the seats play a round robin
    #[arg(value_name = "AGENT")]
    pub agents: Vec<String>,
    /// An agent for each file, named after it: --each 'exec:cmd=python3 {}' bots/*.py
    #[arg(long, num_args = 2.., value_names = ["SPEC", "FILE"])]
    pub each: Vec<String>,
    /// The games in all, or the instances of a puzzle or a model [default: about 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 53))]
    pub games: Option<u64>,
    /// Play until each group of agents has had this many openings, with the seats going round in each
    #[arg(long, value_name = "N", conflicts_with = "games", value_parser = value_parser!(u64).range(1..=1 << 53))]
    pub rounds: Option<u64>,
    /// Only the first agent meets the others
    #[arg(long)]
    pub gauntlet: bool,
    /// Each player's seconds and increment, such as 5+0.05
    #[arg(long, allow_hyphen_values = true)]
    pub clock: Option<String>,
    /// The time for a turn, such as 100ms, for agents that name none
    #[arg(long)]
    pub time: Option<String>,
    /// The nodes for a search, for agents that name none
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    /// The depth of a search, for agents that name none
    #[arg(long, value_name = "N")]
    pub depth: Option<u32>,
    /// Begin from the games, positions or instances in this file; `generated` makes even openings
    #[arg(long, visible_alias = "file", value_name = "FILE", conflicts_with = "difficulty")]
    pub openings: Option<String>,
    /// Open with this many random actions, the same for each seating
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=1000))]
    pub random_opening: Option<u32>,
    /// Give each game an opening and luck of its own, as self-play wants
    #[arg(long)]
    pub unpaired: bool,
    #[command(flatten)]
    pub start: Start,
    /// End games early: win=0.9,draw=0.02,for=4,after=60,actions=400
    #[arg(long, value_name = "RULES")]
    pub adjudicate: Option<String>,
    /// Stop once the first agent's lead is known: elo0=0,elo1=5,alpha=0.05,beta=0.05,model=normalised
    #[arg(long, value_name = "TEST", allow_hyphen_values = true)]
    pub sprt: Option<String>,
    /// Keep the games in this SQLite file; the same command goes on from them
    #[arg(long, value_name = "FILE")]
    pub db: Option<PathBuf>,
    /// Let --games or --rounds be more than the store was begun with
    #[arg(long, requires = "db")]
    pub extend: bool,
    /// Play only the kth of n parts
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Check the settings and begin the store, but play nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Train {
    /// The game, with any parameters; several of one entry, such as two sizes, are learnt together
    #[arg(required = true, value_name = "GAME")]
    pub names: Vec<String>,
    /// Stop after about this long in all, such as 30s [default: 10m, unless --games is given]
    #[arg(long, value_parser = parse_duration)]
    pub time: Option<Duration>,
    /// Stop after this many games of self-play in all
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 53))]
    pub games: Option<u64>,
    /// terms, or network, which learns the terms too; Go's is patterns [default: network]
    #[arg(long, value_name = "NAME")]
    pub learner: Option<Learner>,
    /// The weights to begin from: zero, none (as written by hand), terms, trained or a file [default: none]
    #[arg(long, value_name = "WEIGHTS")]
    pub start: Option<String>,
    /// The agent that plays itself, such as best:nodes=2000 [default: the game's own]
    #[arg(long, value_name = "SPEC")]
    pub agent: Option<String>,
    /// Show its plots in the browser too
    #[arg(long)]
    pub web: bool,
}

#[derive(Args)]
pub struct Report {
    /// The store. --out takes .html, .csv and the game's own format
    pub db: PathBuf,
    /// Give this game alone, in its own format or as a .kempelen record
    #[arg(long, value_name = "N")]
    pub game: Option<u64>,
}

#[derive(Args)]
pub struct Merge {
    /// The stores to take games from
    #[arg(value_name = "STORE", required = true)]
    pub stores: Vec<PathBuf>,
    /// The store to add them to; it is made if it is not there
    #[arg(long, value_name = "FILE")]
    pub db: PathBuf,
}

#[derive(Args)]
pub struct Review {
    /// A record, games such as PGN, or a store; - is standard input. --out writes them with comments
    pub file: PathBuf,
    /// The reviewer, with its limits for each position
    #[arg(long, default_value = kempelen_session::Review::AGENT)]
    pub agent: String,
    /// Review only the game with this number
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub game: Option<u64>,
}
