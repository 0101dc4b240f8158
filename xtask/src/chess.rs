//! Chess beside its peers: perft, a test suite, and matches.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use crate::peers;
use crate::product::{Product, target_folder};
use crate::ratios::Ratio;
use crate::{json, json_lines, number, root, strength, verdict};

const PERFTS: [(&str, &str, u32, f64); 2] = [
    ("the start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6, 119_060_324.0),
    (
        "Kiwipete",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        5,
        193_690_690.0,
    ),
];

/// Stockfish's nodes a second, timed from when it is ready.
fn stockfish_perft(fen: &str, depth: u32) -> Result<f64> {
    let program = peers::program("stockfish", "stockfish")?;
    let started = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = started.context("cannot start stockfish")?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    writeln!(input, "position fen {fen}\nisready")?;
    lines.find(|line| line == "readyok");
    let started = Instant::now();
    writeln!(input, "go perft {depth}")?;
    let nodes = lines.find_map(|line| line.strip_prefix("Nodes searched: ")?.parse::<f64>().ok());
    let seconds = started.elapsed().as_secs_f64();
    writeln!(input, "quit")?;
    child.wait()?;
    Ok(nodes.context("Stockfish gave no count")? / seconds)
}

pub fn perft(product: &Product) -> Result<Vec<Ratio>> {
    let (cozy, mut rows) = (peers::built("cozy-chess-peer")?, Vec::new());
    for (name, fen, depth, count) in PERFTS {
        let rate = |command: &mut Command| {
            let result = json(command)?;
            ensure!(number(&result, "nodes")? == count, "{command:?} counted wrongly");
            Ok(count / number(&result, "seconds")?)
        };
        let ours = || {
            rate(product.command(&format!("perft chess {depth} --threads 1")).args(["--from", fen]))
        };
        let by_cozy = || rate(Command::new(&cozy).args([fen, &depth.to_string()]));
        let work = format!("Perft {depth} from {name}");
        rows.push(Ratio::of_rates(&work, "cozy-chess", ours, by_cozy)?.target(1.0));
        rows.push(
            Ratio::of_rates(&work, "Stockfish", ours, || stockfish_perft(fen, depth))?.target(1.5),
        );
    }
    Ok(rows)
}

fn suite(product: &Product, folder: &Path) -> Result<()> {
    let mut command = product.command("analyse chess --agent best:time=1s");
    let results = json_lines(command.arg("--file").arg(folder.join("chess/wacnew.epd")))?;
    let missed = results.iter().filter(|result| result["solved"] != true);
    let missed: Vec<_> = missed.map(|result| result["id"].as_str().unwrap_or("?")).collect();
    let (solved, all) = (results.len() - missed.len(), results.len());
    println!(
        "Win At Chess: {solved} of {all}; 290 {}. Missed: {}",
        verdict(solved >= 290),
        missed.join(" ")
    );
    Ok(())
}

/// `part` is `suite`, `ladder`, `bullet`, or an opponent's name.
pub fn bench(part: &str, folder: &Path, games: u32) -> Result<()> {
    let product = Product::build()?;
    let result = |agents: [&str; 2], clock: &[&str]| {
        let mut command = product.command(&format!("match chess --games {games}"));
        command.arg("--openings").arg(folder.join("chess/openings-8moves-500.pgn"));
        json(command.args(agents).args(clock))
    };
    let play = |agents: [&str; 2], clock: &[&str], target| {
        strength::report(&result(agents, clock)?, "chess", target)
    };
    let engine = |name, options, flags, target| {
        let peer = format!(
            "uci:name={name},{options}cmd='{}' {flags}",
            peers::program(name, name)?.display()
        );
        println!("{}", strength::HEADING);
        play(["best:book=none", &peer], &["--clock", "5+0.05"], target)
    };
    match part {
        "suite" => suite(&product, folder),
        "gnuchess" => engine("gnuchess", "option.OwnBook=false,", "--uci", Some(0.5)),
        "toga" => engine("toga2", "option.OwnBook=false,", "", Some(0.5)),
        "ethereal" => engine("ethereal-chess", "", "", None),
        "stockfish" => engine("stockfish", "", "", None),
        "bullet" => {
            let served = format!("uci:cmd={} engine uci", product.path().display());
            let result = result([&served, "best:book=none"], &["--clock", "1+0.01"])?;
            let forfeits = |agent: usize| number(&result["agents"][agent], "forfeits");
            let forfeits = forfeits(0)? + forfeits(1)?;
            println!("{forfeits} forfeits in {games} games; none {}", verdict(forfeits == 0.0));
            Ok(())
        }
        "ladder" => {
            println!("{}", strength::HEADING);
            let rungs = ["random", "novice", "casual", "club", "expert", "master:time=100ms"];
            rungs.windows(2).try_for_each(|pair| play([pair[1], pair[0]], &[], Some(0.5)))
        }
        _ => bail!(
            "unknown part `{part}`; choose suite, gnuchess, toga, ethereal, stockfish, bullet or ladder"
        ),
    }
}

/// Checks that every PGN in the folder reads as python-chess reads it, and that python-chess finds
/// nothing lost in what `convert` writes.
pub fn check_games(folder: &Path) -> Result<()> {
    let (product, python) = (Product::build_for_tests()?, peers::python("chess==2.0.0")?);
    let theirs = |file: &Path| {
        json_lines(
            Command::new(&python).arg(root().join("benches/python_chess_games.py")).arg(file),
        )
    };
    let (listed, copy) =
        (folder.join("chess/pgn").read_dir()?, target_folder().join("converted.pgn"));
    let files =
        listed.map(|entry| entry.map(|entry| entry.path())).collect::<Result<Vec<_>, _>>()?;
    let mut games = 0;
    for file in files.into_iter().chain([folder.join("chess/openings-8moves-500.pgn")]) {
        let (ours, expected) = (
            json_lines(product.command("convert").arg("--out").args([&copy, &file]))?,
            theirs(&file)?,
        );
        let essence = |games: &[serde_json::Value]| -> Vec<_> {
            games.iter().map(|game| [game["moves"].clone(), game["position"].clone()]).collect()
        };
        ensure!(essence(&ours) == essence(&expected), "{} reads differently", file.display());
        ensure!(theirs(&copy)? == expected, "converting {} changes it", file.display());
        games += ours.len();
    }
    println!("{games} games read as python-chess reads them");
    Ok(())
}
