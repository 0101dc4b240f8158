//! What training has gained: each engine's shipped weights beside its hand-written ones, at equal time.

use anyhow::{Result, ensure};

use crate::product::{Product, fresh_folder};
use crate::{number, strength, verdict};

/// A game, its agents' settings, how its games open, and the target in Elo over `weights=none`.
const GAMES: [(&str, &str, &str, Option<f64>); 9] = [
    ("ktor:size=9", "time=10ms", "--random-opening 12", Some(200.0)),
    ("ktor:size=15", "time=10ms", "--random-opening 12", Some(200.0)),
    ("ktor:level=2", "time=10ms", "--random-opening 12", None),
    ("ktor:level=5", "time=10ms", "--random-opening 12", None),
    ("ktor:cascade=true", "time=10ms", "--random-opening 12", None),
    ("chess", "time=10ms,book=none", CHESS, Some(150.0)),
    ("gomoku", "time=10ms", "--openings generated --random-opening 4", Some(150.0)),
    ("checkers", "time=10ms", "--openings generated --random-opening 4", Some(40.0)),
    ("go:size=9", "time=20ms", "--random-opening 0", Some(100.0)),
];
const CHESS: &str = "--openings generated --adjudicate win=0.9,draw=0.02";

/// Plays the games that `part` names, by entry or by spec, against the weights that are called `rival`.
pub fn gains(part: &str, rival: &str, games: u32) -> Result<()> {
    let chosen: Vec<_> = GAMES
        .iter()
        .filter(|it| [it.0, it.0.split(':').next().unwrap_or(""), "all"].contains(&part))
        .collect();
    ensure!(
        !chosen.is_empty(),
        "unknown game `{part}`; choose ktor, chess, gomoku, checkers, go or all"
    );
    let product = Product::build()?;
    println!(
        "| Game | Both | Against | Won-drawn-lost | Elo (95%) | Target |\n| --- | --- | --- | --- | --- | --- |"
    );
    for &(game, settings, opening, target) in chosen {
        let agents = format!("best:{settings} best:{settings},weights={rival}");
        let result = product.ask(&format!("match {game} {agents} --games {games} {opening}"))?;
        let ours = &result["agents"][0];
        let (elo, low, high) =
            (number(ours, "elo")?, number(ours, "elo_low")?, number(ours, "elo_high")?);
        let target = target.filter(|_| rival == "none");
        let target = target.map_or(String::new(), |it| format!("{it:+} {}", verdict(elo >= it)));
        println!(
            "| `{game}` | `{settings}` | `{rival}` | {}-{}-{} | {elo:+.0} ({low:+.0} to {high:+.0}) | {target} |",
            ours["wins"], ours["draws"], ours["losses"]
        );
    }
    Ok(())
}

/// Ten minutes of training from weights that are all zero, and then a match against `greedy`.
pub fn from_nothing() -> Result<()> {
    let (product, folder) = (Product::build()?, fresh_folder("from-nothing")?);
    let ask = |words| crate::json(product.command(words).current_dir(&folder));
    let training = ask("train ktor:size=9 --start zero --out weights")?;
    println!(
        "{} games in {:.0} s\n{}",
        training["games"],
        number(&training, "seconds")?,
        strength::HEADING
    );
    let result = ask(
        "match ktor:size=9 best:time=10ms,weights=weights greedy --games 400 --random-opening 12",
    )?;
    strength::report(&result, "ktor:size=9", Some(0.9))
}
