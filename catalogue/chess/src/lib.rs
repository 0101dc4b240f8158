//! Chess and Chess960: the rules, their formats, and an engine on Kempelen's shared alpha-beta.

mod board;
mod book;
mod endings;
mod engine;
mod eval;
mod movement;
mod notation;
mod numbering;
mod overlay;
mod pgn;
mod rules;
mod scene;
mod tools;
mod uci;

use board::Board;
use book::Names;
use kempelen_core::{Error, Param, ParamKind, Result, Values};
use kempelen_search::exact::perft;
use kempelen_session::{Build, Entry, GameKit, Position, Protocol, Registry};
use movement::{Evaluation, Movement};
use notation::{READY, fen};
use rules::Chess;

/// Adds chess, with PGN and UCI.
pub fn register(registry: &mut Registry) {
    const STARTS: [&str; READY.len()] = {
        let (mut names, mut index) = ([""; _], 0);
        while index < READY.len() {
            (names[index], index) = (READY[index].0, index + 1);
        }
        names
    };
    let choice = |name, words: &'static [&str], help| {
        Param::new(name, ParamKind::Choice(words), help).or(words[0])
    };
    registry.add(Entry {
        name: "chess",
        family: "chess",
        summary: "The game that the Turk played, and Chess960, against a real engine",
        rules: include_str!("rules.md"),
        params: vec![
            choice("variant", &["standard", "960"], "960 shuffles the back rank"),
            Param::new(
                "number",
                ParamKind::Integer(0, 959),
                "which start of Chess960; by chance without it",
            ),
            choice("start", &STARTS, "a ready position"),
            Param::new(
                "claims",
                ParamKind::Flag,
                "claim draws by threefold repetition and 50 moves at once",
            )
            .or(true),
            choice("evaluation", Evaluation::NAMES, "how agents judge a position"),
            choice("generator", &["bitboards", "mailbox"], "what lists the moves"),
            Param::new("names", ParamKind::Path, "a .tsv file of openings, or a folder of them"),
        ],
        build: Build::Game(build),
    });
    registry.add_format(pgn::FORMAT);
    registry.add_protocol(Protocol { name: "uci", serve: uci::serve });
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let word = |name| values.get::<String>(name);
    let (is_960, ready) =
        (word("variant") == "960", READY.iter().position(|(name, _)| *name == word("start")));
    let first = match (values.optional::<u32>("number"), ready.unwrap_or(0)) {
        (None, 0) if is_960 => None,
        (None, ready) => Some(fen::read(READY[ready].1)?.check()?),
        (Some(number), 0) if is_960 => Some(Board::start(number as u16)),
        (Some(_), _) => return Err(Error::input("number needs variant=960, and the usual start")),
    };
    let path = values
        .optional::<String>("names")
        .map(Into::into)
        .or(std::env::var_os("KEMPELEN_CHESS_NAMES"));
    let names = path.map_or_else(|| Ok(Names::default()), |path| Names::load(path.as_ref()))?;
    let movement = Movement {
        evaluation: Evaluation::named(&word("evaluation")),
        by_mailbox: word("generator") == "mailbox",
    };
    let chess =
        Chess { movement: movement.clone(), first, is_960, claims: values.get("claims"), names };
    let kit = GameKit::new(chess)
        .with_search()
        .with_mcts()
        .with_tensor()
        .with_editor()
        .with_worths()
        .with_perft(|chess, state, depth, budget, progress| match state.stage {
            rules::Stage::Undealt => Ok(perft((chess, state), depth, budget, progress)?),
            _ => Ok(perft((&chess.movement, &state.board), depth, budget, progress)?),
        });
    Ok(uci::with_agent(tools::with_tools(engine::with_agents(kit, &movement))).start())
}
