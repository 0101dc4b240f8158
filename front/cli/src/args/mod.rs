//! The commands and their flags.

mod arena;

use std::path::PathBuf;
use std::time::Duration;

pub use arena::{Match, Merge, Report, Review, Train};
use clap::{Args, Parser, Subcommand, value_parser};
use kempelen_core::parse_duration;
use kempelen_search::Budget;

const EXAMPLES: &str = "\
An entry or an agent is `name` or `name:key=value,key=value`.
`kempelen list` names the entries, and `kempelen rules NAME` gives one's parameters and agents.";

/// Game-playing machines with the doors open: play, analyse, solve and watch the search.
#[derive(Parser)]
#[command(name = "kempelen", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Print one JSON object a line, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Decides everything random [default: 0, and in `play` a fresh one]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Threads to use [default: all cores; an agent uses one unless told]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Also write the result to a file: .json, .txt, or one of the command's own formats
    #[arg(long, global = true, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the browser app
    Web(Web),
    /// List the games, puzzles, models and makers
    List,
    /// Show an entry's rules, parameters, agents and methods
    Rules {
        /// The entry
        name: String,
    },
    /// Play: full-screen on a terminal, and line by line otherwise
    Play(Play),
    /// Show a position and its legal actions
    Show(Show),
    /// Ask an agent for the best action, and why
    #[command(alias = "analyze")]
    Analyse(Analyse),
    /// Solve a game or a puzzle exactly, or find a model's best controls
    Solve(Solve),
    /// Set the exact odds of an entry with chance beside simulated ones
    Odds(Odds),
    /// Count the sequences of actions of a given length
    Perft(Perft),
    /// Time uniformly random games
    Playouts(Playouts),
    /// Rate agents: against each other in a game, or on the same instances of a puzzle or a model
    Match(Box<Match>),
    /// Show or export a stored match
    Report(Report),
    /// Join the stores of a match's shards
    Merge(Merge),
    /// Train a stronger player by self-play, into the file of --out; the same command goes on from a stop
    Train(Train),
    /// Find the inaccuracies, mistakes and blunders in a game
    Review(Review),
    /// Read a file of games, check it, and write it in any format
    Convert(Convert),
    /// Run a model
    Run(Run),
    /// Make a text, a picture or a sound
    Make(Make),
    /// List or run an entry's own tools
    Tool(Tool),
    /// Be an engine for another program, on standard input and output
    Engine {
        /// The protocol, such as uci
        protocol: String,
        /// What it plays by: trained, terms, none, or a file from `train`
        #[arg(long, default_value = kempelen_session::Stock::NAMES[0])]
        weights: String,
    },
    /// Print a script that completes commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Where to begin.
#[derive(Args, Default)]
pub struct Start {
    /// A position in the entry's own notation
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// Deal a fresh puzzle, from 1 (easy) to 5 (hard)
    #[arg(long, value_name = "N", conflicts_with = "from", value_parser = value_parser!(u8).range(1..=5))]
    pub difficulty: Option<u8>,
    /// Play one of the entry's example games first; `kempelen rules NAME` lists them
    #[arg(long, value_name = "NAME", conflicts_with_all = ["from", "difficulty"])]
    pub example: Option<String>,
    /// Actions to play first, with spaces between
    #[arg(long, value_name = "ACTIONS", allow_hyphen_values = true)]
    pub moves: Option<String>,
}

/// An entry and one or many positions of it.
#[derive(Args)]
pub struct Positions {
    /// The entry, with any parameters
    pub name: String,
    #[command(flatten)]
    pub start: Start,
    /// A record, games, a file of the entry's own, or one with a position on each line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "difficulty"])]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Tracing {
    /// Write the search to an .html, .json, .dot (Graphviz) or .txt file; - prints it as an outline
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// The most nodes to keep in the trace; the deepest are left out first
    #[arg(long, value_name = "N", default_value_t = crate::output::TRACE_NODES as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=2_000_000))]
    pub trace_nodes: u32,
}

#[derive(Args)]
pub struct Limits {
    /// Give up after this long, such as 30s
    #[arg(long, value_parser = parse_duration)]
    pub time: Option<Duration>,
    /// Give up after this many nodes; for CFR+, stop after this many iterations
    #[arg(long, visible_alias = "iterations", value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// The memory to use, in megabytes
    #[arg(long, value_name = "MB", default_value_t = Budget::MEGABYTES as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub memory: u32,
}

#[derive(Args)]
pub struct Play {
    /// The entry, with any parameters
    #[arg(required_unless_present = "resume")]
    pub name: Option<String>,
    /// The agent in the other seats, or `human` [default: best]
    #[arg(long, value_name = "AGENT")]
    pub vs: Option<String>,
    /// Your seat [default: 0]
    #[arg(long, value_name = "N")]
    pub seat: Option<usize>,
    /// Keep the game in this file as it goes
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "difficulty"])]
    pub resume: Option<PathBuf>,
    /// Begin from a file of the entry's own, or from the end of a file's one game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "difficulty", "resume"])]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub start: Start,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub positions: Positions,
    /// Show only what this seat sees
    #[arg(long, value_name = "N")]
    pub seat: Option<usize>,
    /// Light a set of places; `kempelen rules NAME` lists an entry's overlays
    #[arg(long, value_name = "NAME")]
    pub overlay: Option<String>,
}

#[derive(Args)]
pub struct Analyse {
    #[command(flatten)]
    pub positions: Positions,
    /// The agent, with any limits, such as alphabeta:depth=6,lines=3
    #[arg(long, default_value = "best")]
    pub agent: String,
    #[command(flatten)]
    pub tracing: Tracing,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub positions: Positions,
    /// The method; `kempelen rules NAME` lists them
    #[arg(long)]
    pub method: Option<String>,
    /// For a puzzle: the heuristic
    #[arg(long)]
    pub heuristic: Option<String>,
    /// For astar: how many times the heuristic counts; above 1 it is sooner and may not be optimal
    #[arg(long, value_name = "W")]
    pub weight: Option<f64>,
    /// For a maze: solve each problem of this Moving AI scenario on the map of --file
    #[arg(long, value_name = "FILE", requires = "file", conflicts_with_all = ["trace", "moves"])]
    pub scen: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub tracing: Tracing,
}

#[derive(Args)]
pub struct Odds {
    #[command(flatten)]
    pub positions: Positions,
    /// How many games, spins or races to simulate [default: the entry's own number]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub trials: Option<u64>,
}

#[derive(Args)]
pub struct Perft {
    #[command(flatten)]
    pub positions: Positions,
    /// The number of actions
    #[arg(value_parser = value_parser!(u32).range(0..=i64::from(kempelen_search::exact::LONGEST_LINE)))]
    pub depth: u32,
    /// Give up after this long, such as 30s
    #[arg(long, value_parser = parse_duration)]
    pub time: Option<Duration>,
}

#[derive(Args)]
pub struct Playouts {
    #[command(flatten)]
    pub positions: Positions,
    /// How long to play [default: 1, unless --games is given]
    #[arg(long, value_name = "S", value_parser = parse_duration, allow_hyphen_values = true)]
    pub seconds: Option<Duration>,
    /// Stop after this many playouts
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub games: Option<u64>,
}

#[derive(Args)]
pub struct Convert {
    /// Games in their own format such as PGN, JSON lines, or a record; - is standard input
    pub file: PathBuf,
    /// pgn, json, kempelen (a record) or fen (the last positions) [default: by --out, or the game's own]
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<String>,
    /// The file's encoding, such as windows-1251 [default: UTF-8, UTF-16 or Latin-1, as it seems]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<String>,
}

/// Reads a whole number, or one to a power.
fn parse_steps(text: &str) -> Result<u64, &'static str> {
    let (base, power) = text.split_once('^').unwrap_or((text, "1"));
    let steps = base.parse::<u64>().ok().and_then(|base| base.checked_pow(power.parse().ok()?));
    steps.filter(|&steps| steps <= 1 << 63).ok_or("give a whole number from 0 to 2^63")
}

#[derive(Args)]
pub struct Run {
    /// The model, with any parameters
    pub name: String,
    /// Start from a position in the model's own notation
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// Start from a file of the model's own, or from the end of a record; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    pub file: Option<PathBuf>,
    /// The most steps, such as 1000 or 2^30 [default: the model's standard run]
    #[arg(long, value_name = "N", value_parser = parse_steps, allow_hyphen_values = true)]
    pub steps: Option<u64>,
    /// A group for each step, with commas inside a group; the last holds, unless an agent takes over
    #[arg(long, value_name = "GROUPS", allow_hyphen_values = true)]
    pub controls: Option<String>,
    /// The agent that sets the controls
    #[arg(long)]
    pub agent: Option<String>,
    /// Make this many runs with different noise, for their means and histograms
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub runs: u64,
    /// With --json, also give the values and the controls of every step
    #[arg(long, conflicts_with = "runs")]
    pub history: bool,
}

#[derive(Args)]
pub struct Tool {
    /// The entry, with any parameters
    pub name: String,
    /// The tool; without one, they are listed
    pub tool: Option<String>,
    /// The tool's arguments
    pub arguments: Vec<String>,
    /// Begin from a file of the entry's own, or from the end of a file's one game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "difficulty"])]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub start: Start,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Make {
    /// The maker, with any parameters
    pub name: String,
    /// Short for its parameter file=FILE; - is standard input
    #[arg(long, value_name = "FILE")]
    pub file: Option<String>,
    /// Show it being made, on a terminal
    #[arg(long, conflicts_with = "json")]
    pub watch: bool,
}

#[derive(Args)]
pub struct Web {
    /// The port on this machine; 0 takes a free one [default: 1770, or a free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Also serve seats' links, and nothing else, at this address of the machine, such as 192.168.1.5:1771
    #[arg(long, value_name = "ADDRESS")]
    pub listen: Option<String>,
    /// Do not open the browser
    #[arg(long)]
    pub no_open: bool,
    /// Keep games in this folder [default: kempelen in your data folder]
    #[arg(long, value_name = "FOLDER")]
    pub data: Option<PathBuf>,
    /// Let people play this agent, which may be an outside program; it can be given many times
    #[arg(long, value_name = "NAME=SPEC")]
    pub agent: Vec<String>,
    /// Show this store of a match in the arena; it can be given many times
    #[arg(long, value_name = "FILE")]
    pub db: Vec<PathBuf>,
    /// Follow the training that writes this file of weights; it can be given many times
    #[arg(long, value_name = "FILE")]
    pub training: Vec<PathBuf>,
    /// Add this lesson, or this folder of lessons, to the tour; it can be given many times
    #[arg(long, value_name = "PATH")]
    pub lessons: Vec<PathBuf>,
}
