//! Runs every command that the docs show, page by page, in a folder with the files that they name.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use super::{blocks, pages, prose, root};
use crate::Desk;

/// What a command is given in place of long work, a terminal, and an address on the network.
const BRIEFER: [(&str, &str); 24] = [
    ("--games 200 --clock 1+0.01", "--games 2 --nodes 50"),
    ("--games 500", "--games 2"),
    ("--games 200", "--games 2"),
    ("--games 50", "--games 2"),
    ("--rounds 10", "--rounds 1 --nodes 2"),
    ("--clock 5+0.05", "--games 2 --nodes 20"),
    ("shannon-b:depth=5 shannon-a:depth=3", "shannon-b:depth=1 shannon-a:depth=1 --games 2"),
    ("--time 20ms", "--nodes 50 --games 2"),
    ("--time 1m", ""),
    (" --web", ""),
    (" --watch", " --out making.gif"),
    ("kempelen train ", "kempelen train --games 4 --agent best:depth=1 "),
    ("kempelen playouts ", "kempelen playouts --seconds 0.1 "),
    ("--runs 100000", "--runs 10"),
    ("--runs 10000", "--runs 10"),
    ("--runs 1000", "--runs 10"),
    ("--runs 200", "--runs 2"),
    ("deal 16", "deal 1"),
    ("tables 5", "tables 2"),
    ("time=2s", "time=50ms"),
    ("solve kalah;", "solve kalah:pits=3;"),
    ("--difficulty 5", "--difficulty 1 --heuristic manhattan"),
    ("kempelen web", "exec kempelen web --no-open --port 0 --data ."),
    ("192.168.1.5:1771", "127.0.0.1"),
];
/// Each is a name in the docs, and the file of the project's that stands for it.
const FILES: [(&str, &str); 13] = [
    ("book.pgn", "fuzz/samples/games.pgn"),
    ("games.pgn", "fuzz/samples/games.pgn"),
    ("suite.epd", "fuzz/samples/suite.epd"),
    ("breeder.lif", "fuzz/samples/blocks.lif"),
    ("payoffs.csv", "fuzz/samples/payoffs.csv"),
    ("birthdays.csv", "fuzz/samples/dates.csv"),
    ("sonnets.txt", "catalogue/makers/src/poem/verses.txt"),
    ("aunt.jpg", "docs/life.png"),
    ("rabbit.png", "docs/life.png"),
    ("bots/ada.py", "examples/bot.py"),
    ("examples/bot.py", "examples/bot.py"),
    ("my-lessons/first.toml", "kempelen/tests/fixtures/lesson-v1.toml"),
    ("my-lessons/second.toml", "kempelen/lessons/nim.toml"),
];

/// With our own programs in place of those that a machine may lack.
fn desk() -> Desk {
    let cup = "game = \"kalah\"\nagents = [\"novice\", \"random\"]\ngames = 4\n";
    let desk = Desk::with(&[("cup.toml", cup), ("game.pgn", "1. f3 e5 2. g4 Qh4# 0-1\n")]);
    for (name, source) in FILES {
        std::fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
        std::fs::copy(root().join(source), desk.path(name)).unwrap();
    }
    let built = Path::new(env!("CARGO_BIN_EXE_kempelen"));
    let (engine, bot) =
        (built.with_file_name("kempelen-uci"), built.with_file_name("examples").join("bot"));
    for (name, program) in
        [("stockfish", &engine), ("new", &engine), ("old", &engine), ("python3", &bot)]
    {
        std::fs::write(desk.path(name), format!("#!/bin/sh\nexec '{}'\n", program.display()))
            .unwrap();
        std::fs::set_permissions(desk.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    desk
}

/// Those in blocks, and then those in the text that have no place to fill in, which is written in capitals.
fn commands(page: &str) -> impl Iterator<Item = &str> {
    let is_whole = |text: &&str| {
        let is_blank =
            |word: &str| word.len() > 3 && word.bytes().all(|it| it.is_ascii_uppercase());
        !text.contains('…') && !text.split([' ', '[', ']']).any(is_blank)
    };
    let inline = prose(page).flat_map(|text| text.split('`').skip(1).step_by(2)).filter(is_whole);
    blocks(page, "sh")
        .flat_map(str::lines)
        .chain(inline)
        .filter(|line| line.starts_with("kempelen "))
}

/// What it complained of, if it failed. A server has done its part once it gives its address.
fn fault(desk: &Desk, command: &str) -> Option<String> {
    let line = format!("{};", command.split(" # ").next().unwrap().trim().replace('\n', " "));
    let line = BRIEFER.iter().fold(line, |line, (long, brief)| line.replace(long, brief));
    let built = Path::new(env!("CARGO_BIN_EXE_kempelen")).parent().unwrap();
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &line]).current_dir(&desk.0).env("PATH", format!(".:{}", built.display()));
    let mut child =
        shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut is_serving = false;
    if line.starts_with("exec ") {
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        is_serving = first.is_some_and(|line| line.unwrap().starts_with("http://127.0.0.1:"));
        child.kill().unwrap();
    }
    let output = child.wait_with_output().unwrap();
    (!is_serving && !output.status.success())
        .then(|| format!("{line} {}", String::from_utf8_lossy(&output.stderr)))
}

#[test]
fn the_commands_in_the_docs_run() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for (_, page) in pages().iter().filter(|(_, page)| commands(page).next().is_some()) {
        let desk = desk();
        faults.extend(
            commands(page).inspect(|_| count += 1).filter_map(|command| fault(&desk, command)),
        );
    }
    assert!(faults.is_empty() && count > 100, "of {count}:\n{}", faults.join("\n"));
}
