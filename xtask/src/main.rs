//! Development tasks: tests, benchmarks, and checks against public files and of installing.

mod arena;
mod cards;
mod chance;
mod chess;
mod fuzz;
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
mod ratios;
mod readers;
mod server;
mod simulations;
mod speed;
mod strength;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

const USAGE: &str = "\
usage: cargo xtask test [FAMILY] [ARGS] every test, or those of a folder of the catalogue; ARGS go to `cargo test`
       cargo xtask python [ARGS]        the Python package's tests; ARGS go to pytest (needs python3)
       cargo xtask docs                 write docs/entries.md anew
       cargo xtask installs [WAY…]      install it by wheel, crate, package, cargo and pip, and try each (needs python3)
       cargo xtask conformance DIR      the long suites, and the checks against the public files in DIR (needs python3)
       cargo xtask fuzz SECONDS [TARGET…]
                                        fuzz every reader, or some (needs a C++ compiler)
       cargo xtask bench [ratios AREA…] install the peers, and print one table of every ratio (needs python3)
       cargo xtask bench footprint      start-up and memory (Linux)
       cargo xtask bench readers [NAME] their cost at ten times the input, and their refusal of too much (Linux)
       cargo xtask bench web            the server's latency under load, and its memory (Linux)
       cargo xtask bench arena          the arena's games a second, its memory, and its cost for an outside agent
       cargo xtask bench chance         tables of payoffs beside nashpy, and Mastermind (needs python3)
       cargo xtask bench cards          the bridge and poker players
       cargo xtask bench simulations    each autopilot beside a naive policy, and World3 beside pyworld3 (needs python3)
       cargo xtask bench makers         time and memory at two sizes of square, report and tune
       cargo xtask bench paths          pattern databases on Korf's instances, and large labyrinths
       cargo xtask bench SET [GAMES]    matches: KTOR's greedy, mcts, time or ladder; or checkers, gomoku, halma, skirmish or life-duel
       cargo xtask bench gains GAME [RIVAL GAMES]
                                        shipped weights beside none or terms; GAME is ktor, chess, gomoku, checkers, go or all
       cargo xtask bench from-nothing   ten minutes of training on KTOR from zero, and a match against greedy
       cargo xtask bench ktor PART      the first player's advantage; PART is sizes, holes, deeper or thresholds
       cargo xtask bench go SIZE GAMES  a match against Debian's GNU Go
       cargo xtask bench katago DIR VISITS GAMES
                                        a match on 9×9 against the small network of conda-forge's katago, installed in DIR
       cargo xtask bench chess PART [GAMES]
                                        PART is suite, gnuchess, toga, ethereal, stockfish, bullet or ladder
Benchmarks find public files in the folder that KEMPELEN_DATA names, and measure the binary that KEMPELEN does, if any.";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        // Choosing the package instead would change its dependencies' features, and build them again.
        ["test", family, ref rest @ ..]
            if root().join("catalogue").join(family).join("tests").is_dir() =>
        {
            run(cargo().args(["test", "--workspace", "--locked", "--test", family]).args(rest))
        }
        ["test", ref rest @ ..] => {
            run(cargo().args(["test", "--workspace", "--locked"]).args(rest))
        }
        ["docs"] => {
            let test =
                ["test", "--workspace", "--locked", "--test", "product", "the_table_of_entries"];
            run(cargo().args(test).env("KEMPELEN_WRITE_DOCS", "1"))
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
        ["fuzz", seconds, ref targets @ ..] => fuzz::fuzz(whole("SECONDS", seconds)?, targets),
        ["bench"] => ratios::bench(&[], &data()),
        ["bench", "ratios", ref areas @ ..] => ratios::bench(areas, &data()),
        ["bench", "makers"] => makers::bench(),
        ["bench", "simulations"] => simulations::bench(),
        ["bench", "cards"] => cards::bench(),
        ["bench", "chance"] => chance::bench(),
        ["bench", "arena"] => arena::bench(),
        ["echo"] => arena::echo(),
        ["bench", "readers"] => readers::bench(None),
        ["bench", "readers", name] => readers::bench(Some(name)),
        ["bench", "footprint"] => speed::footprint(),
        ["bench", "paths"] => paths::bench(&data()),
        ["bench", "chess", part] => chess::bench(part, &data(), 200),
        ["bench", "chess", part, games] => chess::bench(part, &data(), whole("GAMES", games)?),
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

/// The folder of public files, which is where `.ci/run` looks unless another is named.
fn data() -> PathBuf {
    std::env::var_os("KEMPELEN_DATA").map_or_else(|| root().join("../shared/data"), PathBuf::from)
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

/// What a command prints.
fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The JSON that a command prints, a value a line.
fn json_lines(command: &mut Command) -> Result<Vec<serde_json::Value>> {
    Ok(serde_json::Deserializer::from_str(&output(command)?)
        .into_iter()
        .collect::<Result<_, _>>()?)
}

fn number(object: &serde_json::Value, key: &str) -> Result<f64> {
    object[key].as_f64().with_context(|| format!("no number `{key}` in {object}"))
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
