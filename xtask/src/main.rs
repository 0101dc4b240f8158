//! Development tasks: tests, benchmarks, and checks against public files and of installing.

mod arena;
mod cards;
mod chance;
mod chess;
mod go;
mod installs;
mod ktor;
mod learning;
mod life;
mod makers;
mod paths;
mod peers;
mod product;
mod python;
mod server;
mod simulations;
mod speed;
mod strength;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

const USAGE: &str = "\
usage: cargo xtask test [ARGS]          every test; ARGS go to `cargo test`
       cargo xtask python [ARGS]        the Python package's tests; ARGS go to pytest (needs python3)
       cargo xtask installs [WAY…]      install it by wheel, crate, package, cargo and pip, and try each (needs python3)
       cargo xtask conformance DIR      the long suites, and the checks against the public files in DIR (needs python3)
       cargo xtask bench                the next nine
       cargo xtask bench speed          speed beside OpenSpiel, threads, start-up and memory (needs python3)
       cargo xtask bench web            the server's latency under load, and its memory (Linux)
       cargo xtask bench arena          the arena's games a second, its memory, and its cost for an outside agent
       cargo xtask bench chance         CFR+ beside OpenSpiel, and tables of payoffs beside nashpy (needs python3)
       cargo xtask bench cards          bridge beside DDS, poker hands beside rs_poker, and the card players (needs python3)
       cargo xtask bench simulations    each autopilot beside a naive policy, and World3 beside pyworld3 (needs python3)
       cargo xtask bench makers         time and memory at two sizes of square, report and tune (needs Debian's time)
       cargo xtask bench python         steps from Python beside OpenSpiel's, one at a time and batched (needs python3)
       cargo xtask bench cluster        two Dask workers beside two threads, and what a shard costs (needs python3)
       cargo xtask bench paths DIR      the puzzle solvers beside the pathfinding crate, on the public files in DIR
       cargo xtask bench life DIR       Life beside bgolly, on the public files in DIR (needs Debian's golly and time)
       cargo xtask bench SET [GAMES]    matches: KTOR's greedy, mcts, time or ladder; or checkers, gomoku, halma, skirmish or life-duel
       cargo xtask bench gains GAME [RIVAL GAMES]
                                        shipped weights beside none or terms; GAME is ktor, chess, gomoku, checkers, go or all
       cargo xtask bench from-nothing   ten minutes of training on KTOR from zero, and a match against greedy
       cargo xtask bench ktor PART      the first player's advantage; PART is sizes, holes, deeper or thresholds
       cargo xtask bench go speed       Go's playouts beside OpenSpiel's (needs python3)
       cargo xtask bench go SIZE GAMES  a match against Debian's GNU Go
       cargo xtask bench katago DIR VISITS GAMES
                                        a match on 9×9 against the small network of conda-forge's katago, installed in DIR
       cargo xtask bench chess PART DIR [GAMES]
                                        PART is speed, suite, gnuchess, toga, ethereal, stockfish, bullet or ladder (needs Debian's engines)";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["test", ref rest @ ..] => {
            run(cargo().args(["test", "--workspace", "--locked"]).args(rest))
        }
        ["python", ref rest @ ..] => python::test(rest),
        ["installs", ref ways @ ..] => installs::check(ways),
        ["conformance", folder] => {
            let folder = Path::new(folder)
                .canonicalize()
                .with_context(|| format!("cannot open {folder}"))?;
            let long_tests = ["test", "--workspace", "--locked", "--tests", "--", "--ignored"];
            run(cargo().args(long_tests).env("KEMPELEN_DATA", &folder))?;
            chess::check_games(&folder).and_then(|()| makers::check_midi())
        }
        ["bench"] => speed::bench()
            .and_then(|()| server::bench())
            .and_then(|()| arena::bench())
            .and_then(|()| chance::bench())
            .and_then(|()| cards::bench())
            .and_then(|()| simulations::bench())
            .and_then(|()| makers::bench())
            .and_then(|()| python::bench_steps())
            .and_then(|()| python::bench_cluster()),
        ["bench", "python"] => python::bench_steps(),
        ["bench", "cluster"] => python::bench_cluster(),
        ["bench", "makers"] => makers::bench(),
        ["bench", "simulations"] => simulations::bench(),
        ["bench", "cards"] => cards::bench(),
        ["bench", "chance"] => chance::bench(),
        ["bench", "arena"] => arena::bench(),
        ["echo"] => arena::echo(),
        ["bench", "speed"] => speed::bench(),
        ["bench", "life", folder] => life::bench(Path::new(folder)),
        ["bench", "paths", folder] => paths::bench(Path::new(folder)),
        ["bench", "chess", part, folder] => chess::bench(part, Path::new(folder), 200),
        ["bench", "chess", part, folder, games] => {
            chess::bench(part, Path::new(folder), whole("GAMES", games)?)
        }
        ["bench", "go", "speed"] => go::speed(),
        ["bench", "go", size, games] => {
            go::against_gnu_go(whole("SIZE", size)?, whole("GAMES", games)?)
        }
        ["bench", "gains", game] => learning::gains(game, "none", 400),
        ["bench", "gains", game, rival, games] => {
            learning::gains(game, rival, whole("GAMES", games)?)
        }
        ["bench", "katago", folder, visits, games] => {
            go::against_katago(Path::new(folder), whole("VISITS", visits)?, whole("GAMES", games)?)
        }
        ["bench", "ktor", part] => ktor::bench(part),
        ["bench", "from-nothing"] => learning::from_nothing(),
        ["bench", "web"] => server::bench(),
        ["bench", set] => strength::bench(set, 100),
        ["bench", set, games] => strength::bench(set, whole("GAMES", games)?),
        _ => bail!("{USAGE}"),
    }
}

fn whole(name: &str, text: &str) -> Result<u32> {
    text.parse().with_context(|| format!("{name} must be a whole number"))
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root());
    command
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// The JSON that a command prints.
fn json(command: &mut Command) -> Result<serde_json::Value> {
    json_lines(command)?.pop().with_context(|| format!("{command:?} printed nothing"))
}

/// The JSON that a command prints, a value a line.
fn json_lines(command: &mut Command) -> Result<Vec<serde_json::Value>> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<Result<_, _>>()?)
}

fn number(object: &serde_json::Value, key: &str) -> Result<f64> {
    object[key].as_f64().with_context(|| format!("no number `{key}` in {object}"))
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
