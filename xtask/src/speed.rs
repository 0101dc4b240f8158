//! Speed beside OpenSpiel, the gain from a second thread, start-up and memory.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::peers::{self, median};
use crate::product::Product;
use crate::ratios::Ratio;
use crate::{number, run, verdict};

/// Our game, OpenSpiel's, and the target.
const PLAYOUTS: [(&str, &str, f64); 8] = [
    ("tictactoe", "tic_tac_toe", 10.0),
    ("kalah", "mancala", 7.0),
    ("ktor", "gomoku", 15.0),
    ("checkers", "checkers", 25.0),
    ("gomoku", "gomoku", 25.0),
    ("chess", "chess", 25.0),
    ("go:size=9,ko=simple", "go(board_size=9)", 10.0),
    ("go:size=19,ko=simple", "go(board_size=19)", 10.0),
];

pub fn beside_open_spiel(product: &Product) -> Result<Vec<Ratio>> {
    let python = peers::python(peers::OPEN_SPIEL)?;
    let playouts = PLAYOUTS.map(|(ours, theirs, target)| {
        let rate = || product.rate(&format!("playouts {ours} --seconds 1 --threads 1"), "actions");
        let peer = || peers::open_spiel(&python, "playouts", theirs);
        Ok(Ratio::of_rates(format!("Random actions, `{ours}`"), "OpenSpiel", rate, peer)?
            .target(target))
    });
    let rate = || product.rate("analyse kalah --agent mcts:sims=10000,c=2,proofs=false", "nodes");
    let peer = || peers::open_spiel(&python, "mcts", "mancala");
    let mcts = Ratio::of_rates("MCTS simulations, `kalah`", "OpenSpiel", rate, peer)?.target(5.0);
    playouts.into_iter().chain([Ok(mcts)]).collect()
}

pub fn threads(product: &Product) -> Result<Vec<Ratio>> {
    let gain = |(game, agent)| {
        let nodes = |threads| {
            number(
                &product
                    .ask(&format!("analyse {game} --agent {agent}:time=1s,threads={threads}"))?,
                "nodes",
            )
        };
        let work = format!("Nodes on two threads, `{agent}` on `{game}`");
        Ok(Ratio::of_rates(work, "one thread", || nodes(2), || nodes(1))?.target(1.5))
    };
    [("kalah", "alphabeta"), ("kalah", "mcts"), ("ktor", "best")].into_iter().map(gain).collect()
}

pub fn footprint() -> Result<()> {
    let product = Product::build()?;
    println!("| Command | Measured | Limit |\n| --- | --- | --- |");
    for arguments in ["list", "show ktor:size=19,level=5"] {
        let time = |_| {
            let started = Instant::now();
            run(product.command(arguments).stdout(Stdio::null()))
                .map(|()| started.elapsed().as_secs_f64() * 1e3)
        };
        let milliseconds = median((0..21).map(time).collect::<Result<_>>()?);
        println!(
            "| `{arguments}` | {milliseconds:.1} ms | 20 ms {} |",
            verdict(milliseconds < 20.0)
        );
    }
    for (arguments, limit) in [
        ("analyse kalah --agent alphabeta:time=10s,threads=2", 256.0),
        ("analyse kalah --agent mcts:time=10s,threads=2", 256.0),
        ("analyse kalah --agent mcts:time=3s,memory=32", 32.0),
        ("analyse ktor:level=5 --agent best:time=3s,memory=32", 32.0),
        ("analyse ktor:size=5,blind=true --agent ismcts:time=3s,memory=32", 32.0),
        ("solve kalah:seeds=3 --memory 32", 32.0),
    ] {
        if cfg!(target_os = "linux") {
            let peak = peak_megabytes(&mut product.command(arguments))?;
            println!("| `{arguments}` | {peak:.0} MB | {limit} MB {} |", verdict(peak <= limit));
        }
    }
    Ok(())
}

/// The most memory that the whole process held, as last read from Linux before it ended.
pub fn peak_megabytes(command: &mut Command) -> Result<f64> {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn()?, None);
    while child.try_wait()?.is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
        });
        peak = kilobytes.or(peak);
        std::thread::sleep(Duration::from_millis(2));
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok(peak.context("the process ended before it could be measured")? / 1024.0)
}
