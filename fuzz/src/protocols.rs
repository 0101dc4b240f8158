//! The engine protocols: what a manager says to our engines, and what outside programs answer.

use std::io::Cursor;

use kempelen::core::Result;

use crate::{REGISTRY, Reader, command, own_file};

/// Each is a protocol, what makes its engine answer at once, and the words of commands that rightly take long or open files, which are left out.
const ENGINES: [(&str, [&str; 2], &[&str]); 3] = [
    ("uci", ["setoption name Hash value 1\n", "\nquit\n"], &["bench", "perft", "bookfile"]),
    ("gtp", ["", ""], &["loadsgf", "genmove", "final_", "place_free"]),
    ("gomocup", ["INFO timeout_turn 1\nINFO max_memory 1\n", ""], &[]),
];
/// Each is a protocol, a game, and what a program says in it.
const REPLIES: [(&str, &str, &str); 4] = [
    ("exec", "tictactoe", "{\"note\": 1}\n{\"action\": \"5\", \"value\": 0.5}\n"),
    (
        "uci",
        "chess",
        "id name It\noption name Hash type spin default 1 min 1 max 9\nuciok\nreadyok\nreadyok\n\
         info depth 2 multipv 1 score cp 20 nodes 9 pv e2e4 e7e5\ninfo score mate 3 pv e2e4\nbestmove e2e4 ponder e7e5\n",
    ),
    (
        "gtp",
        "go:size=9",
        "= E5\n\n= E5\n\n= E5\n\n= E5\n\n= E5\n\n= E5\n\n= E5\n\n= E5\n\n= E5\n\n",
    ),
    ("gomocup", "gomoku", "OK\nMESSAGE thinking\n7,7\n"),
];

pub(crate) fn readers() -> Vec<Reader> {
    let engines = ENGINES.map(|(name, [before, after], barred)| {
        Reader::new((name, name), [own_file(&format!("samples/commands.{name}"))], move |bytes| {
            let is_allowed = |line: &&[u8]| {
                let text =
                    String::from_utf8_lossy(line).to_lowercase().replace(char::is_control, "");
                !barred.iter().any(|word| text.contains(word))
            };
            let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(is_allowed);
            serve(
                name,
                [before.as_bytes()]
                    .into_iter()
                    .chain(lines)
                    .chain([after.as_bytes()])
                    .collect::<Vec<_>>()
                    .concat(),
            )
        })
    });
    let replies = REPLIES.into_iter().filter(|_| cfg!(unix)).map(|(name, game, sample)| {
        // The program says its lines whatever it is asked, and then closes its output and listens.
        let words =
            format!("analyse {game} --agent {name}:cmd=sh~-c~'cat~{{}};exec~cat>/dev/null'");
        Reader::new(("replies", name), [sample], move |bytes| command(&words, bytes))
    });
    engines.into_iter().chain(replies).collect()
}

fn serve(protocol: &str, commands: Vec<u8>) -> Result<String> {
    let serve = REGISTRY.protocol(protocol)?.serve;
    serve(Box::new(Cursor::new(commands)), Box::new(std::io::sink()), "none")
        .map(|()| String::new())
}
