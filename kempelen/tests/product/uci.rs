//! The engine as a chess program meets it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::{kempelen, outcome};

struct Engine(Child, Receiver<String>);

impl Engine {
    fn start() -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_kempelen-uci"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, (heard, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| heard.send(line))
        });
        Self(child, lines)
    }

    /// Sends commands, and returns the lines up to the first that begins with `awaited`.
    fn ask(&mut self, commands: &str, awaited: &str) -> Vec<String> {
        writeln!(self.0.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.starts_with(awaited)) {
            lines.push(
                self.1
                    .recv_timeout(Duration::from_secs(60))
                    .unwrap_or_else(|_| panic!("{commands}: {lines:?}")),
            );
        }
        lines
    }

    fn best(&mut self, commands: &str) -> String {
        self.ask(commands, "bestmove").last().unwrap().split(' ').nth(1).unwrap().to_owned()
    }

    /// Shows that no `bestmove` has been given.
    fn is_still_searching(&mut self) -> bool {
        std::thread::sleep(Duration::from_millis(100));
        self.ask("isready", "readyok").iter().all(|line| !line.starts_with("bestmove"))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

const MATE_IN_2: &str = "position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1";

#[test]
fn it_declares_its_options_and_takes_every_form_of_go() {
    let mut engine = Engine::start();
    let greeting = engine.ask("uci", "uciok").join("\n");
    for name in ["Hash", "Threads", "MultiPV", "Ponder", "UCI_Chess960", "UCI_Elo"] {
        assert!(greeting.contains(&format!("option name {name} type")), "{name}");
    }
    for limit in [
        "depth 6",
        "nodes 20000",
        "movetime 200",
        "mate 2",
        "wtime 9000 btime 1 winc 10 binc 0 movestogo 5",
    ] {
        let lines = engine.ask(&format!("ucinewgame\n{MATE_IN_2}\ngo {limit}"), "bestmove");
        assert!(lines[lines.len() - 2].contains("score mate 2"), "{limit}: {lines:?}");
    }
    assert_eq!(engine.best("position startpos moves f2f3 e7e5 g2g4\ngo wtime -5 btime -5"), "d8h4");
    assert_eq!(engine.best("go searchmoves a7a6 depth 3"), "a7a6");
    assert_eq!(engine.best("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 3"), "0000");
    assert_eq!(
        engine.ask("position startpos\ngo perft 3", "Nodes").last().unwrap(),
        "Nodes searched: 8902"
    );
}

#[test]
fn an_infinite_search_answers_isready_and_waits_for_stop() {
    let mut engine = Engine::start();
    for position in ["setoption name Threads value 2\nposition startpos", MATE_IN_2] {
        engine.ask(&format!("{position}\ngo infinite"), "info depth");
        assert!(engine.is_still_searching());
        assert_ne!(engine.best("stop"), "0000");
    }
    engine.ask("stop\ngo infinite\nquit", "bestmove");
    assert!(engine.0.wait().unwrap().success());
}

#[test]
fn pondering_waits_for_its_hit() {
    let mut engine = Engine::start();
    for end in ["ponderhit", "stop"] {
        engine.ask(
            "position startpos moves e2e4 e7e5\ngo ponder wtime 100 btime 100",
            "info depth 6",
        );
        assert!(engine.is_still_searching());
        assert!(engine.ask(end, "bestmove").last().unwrap().contains(" ponder "));
    }
}

#[test]
fn options_change_what_it_does() {
    let mut engine = Engine::start();
    let lines =
        engine.ask("setoption name multipv value 3\nposition startpos\ngo depth 2", "bestmove");
    assert!(lines.iter().any(|line| line.starts_with("info depth 2 multipv 3 ")));
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves e1h1";
    assert_eq!(engine.best(castle), "e1g1");
    assert_eq!(engine.best(&format!("setoption name UCI_Chess960 value true\n{castle}")), "e1h1");
    // With its strength limited, even a search with no limit ends.
    engine.best("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 1000\nposition startpos\ngo");
    assert_eq!(
        engine
            .ask("setoption name OwnBook value true\nposition startpos\ngo depth 9", "bestmove")
            .len(),
        1
    );
}

#[test]
fn bad_commands_are_reported_and_change_nothing_else() {
    let mut engine = Engine::start();
    for (command, cause) in [
        ("nonsense", "unknown command"),
        ("setoption name Hash value lots", "Hash must be"),
        ("position fen 8/8/8/8/8/8/8/8 w - - 0 1", "no king"),
        ("position startpos moves e2e5", "`e2e5` is not legal"),
    ] {
        assert!(engine.ask(command, "info string")[0].contains(cause), "{command}");
    }
    assert_eq!(engine.best("go depth 1"), "0000", "it must not answer for an older position");
    assert_eq!(engine.best("joho position startpos moves f2f3 e7e5 g2g4\r\n go\tdepth 2"), "d8h4");
}

#[test]
fn piped_commands_are_obeyed_in_order() {
    let (status, out, _) = outcome(
        kempelen("engine uci")
            .write_stdin(format!("go depth 7\n{MATE_IN_2}\ngo depth 5\ngo infinite\n")),
    );
    assert_eq!((status, out.matches("bestmove").count()), (0, 3));
    assert!(out.contains("info depth 7 ") && out.contains("score mate 2"));
}

#[test]
fn node_count_signature() {
    let output =
        Command::new(env!("CARGO_BIN_EXE_kempelen-uci")).args(["bench", "8"]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(text.lines().last().unwrap().split(' ').next(), Some("256890"), "{text}");
}
