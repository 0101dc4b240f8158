//! The matches that the players are held to.

use anyhow::{Result, bail};

use crate::product::Product;
use crate::{number, verdict};

pub const HEADING: &str = "\
| Game | Agent | Against | Won-drawn-lost | Forfeits | Score (95%) | Target |
| --- | --- | --- | --- | --- | --- | --- |";
const BEST: &str = "best:time=100ms";

pub fn bench(set: &str, games: u32) -> Result<()> {
    let boards = [9, 15]
        .into_iter()
        .flat_map(|size| [1, 2, 5].map(|level| format!("ktor:size={size},level={level}")));
    let small = || "ktor:size=9".to_owned();
    let matches: Vec<(String, &str, &str, Option<f64>)> = match set {
        "greedy" => boards.map(|board| (board, BEST, "greedy", Some(0.95))).collect(),
        "mcts" => boards.map(|board| (board, BEST, "mcts:time=100ms", Some(0.9))).collect(),
        "time" => vec![
            (small(), "best:time=1s", BEST, Some(0.7)),
            ("ktor".to_owned(), BEST, "best:time=10ms", Some(0.7)),
        ],
        "ladder" => {
            let rungs = ["novice", "casual", "club", "expert", "master"];
            rungs.windows(2).map(|pair| (small(), pair[1], pair[0], Some(0.5))).collect()
        }
        "life-duel" => {
            let rivals = ["random", "ismcts:time=100ms", "club"];
            rivals.map(|rival| (set.to_owned(), BEST, rival, None)).into()
        }
        "checkers" | "gomoku" | "halma" => vec![(set.to_owned(), BEST, "mcts:time=1s", Some(0.9))],
        "skirmish" => {
            (1..=3).map(|map| (format!("skirmish:map={map}"), BEST, "march", Some(0.9))).collect()
        }
        _ => bail!("unknown set `{set}`; `cargo xtask` lists them"),
    };
    let product = Product::build()?;
    println!("{HEADING}");
    for (game, agent, opponent, target) in matches {
        // Four random moves often decide the first three games, and on a torus make almost one opening.
        let opening = match set {
            "gomoku" | "life-duel" => 0,
            "checkers" => 2,
            "halma" | "skirmish" => 4,
            _ => 12,
        };
        let arguments =
            format!("match {game} {agent} {opponent} --games {games} --random-opening {opening}");
        report(&product.ask(&arguments)?, &game, target)?;
    }
    Ok(())
}

/// Prints a match's row, for its first agent.
pub fn report(result: &serde_json::Value, game: &str, target: Option<f64>) -> Result<()> {
    let (ours, theirs) = (&result["agents"][0], &result["agents"][1]);
    let [score, low, high] =
        [number(ours, "score")?, number(ours, "score_low")?, number(ours, "score_high")?]
            .map(|share| 100.0 * share);
    let [agent, opponent] = [ours, theirs].map(|agent| agent["name"].as_str().unwrap_or_default());
    let target = target.map_or_else(String::new, |target| {
        format!("{:.0}% {}", 100.0 * target, verdict(score >= 100.0 * target))
    });
    println!(
        "| `{game}` | `{agent}` | `{opponent}` | {}-{}-{} | {}-{} | {score:.1}% ({low:.1}–{high:.1}) | {target} |",
        ours["wins"], ours["draws"], ours["losses"], ours["forfeits"], theirs["forfeits"],
    );
    Ok(())
}
