//! Who is ahead in KTOR: its `best` against itself, by size, level, holes and threshold.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::product::{Product, fresh_folder};
use crate::{json, number};

/// The noise keeps a sample from resting on a few favourite openings.
const PLAYER: &str = "best:nodes=40,noise=0.2";
const DEEPER: &str = "best:nodes=400,noise=0.2";

/// For each game: Black's lead in stones, the flips made, and whether the board was filled.
struct Sample(Vec<(f64, usize, bool)>);

impl Sample {
    fn play(
        product: &Product,
        (game, agent): (&str, &str),
        games: u32,
        folder: &Path,
    ) -> Result<Self> {
        let words =
            format!("match {game} {agent},name=one {agent},name=other --games {games} --unpaired");
        let result =
            json(product.command(&words).args(["--out", "games.csv"]).current_dir(folder))?;
        ensure!(result["faults"][0].is_null(), "{game}: {}", result["faults"]);
        let read = |row: &str| {
            let (winner, loser) =
                row.split_once("stones ")?.1.split_once(',')?.0.split_once('–')?;
            let payoff: f64 = row.split(',').nth(3)?.parse().ok()?;
            let lead = payoff * (winner.parse::<f64>().ok()? - loser.parse::<f64>().ok()?);
            Some((lead, row.matches(" x").count(), row.contains("is full")))
        };
        let text = std::fs::read_to_string(folder.join("games.csv"))?;
        let rows =
            text.lines().skip(1).map(|row| read(row).with_context(|| format!("no count in {row}")));
        rows.collect::<Result<_>>().map(Self)
    }

    fn mean(&self, measure: impl Fn(&(f64, usize, bool)) -> f64) -> f64 {
        self.0.iter().map(measure).sum::<f64>() / self.0.len() as f64
    }

    /// Black's score, and its mean lead.
    fn advantage(&self) -> String {
        let score = self.mean(|&(lead, ..)| 50.0 + 100.0 * lead.clamp(-0.5, 0.5));
        format!("{score:.0}% ({:+.1})", self.mean(|&(lead, ..)| lead))
    }
}

fn heading(titles: &str) {
    println!("\n| {titles} |\n|{}", " --- |".repeat(titles.split('|').count()));
}

/// Fewer games are played where they are long.
fn games(size: u32) -> u32 {
    match size {
        ..=8 => 400,
        9..=12 => 200,
        _ => 60,
    }
}

/// The shipped weights know only the usual threshold, so a player is first trained for each other one.
fn thresholds(product: &Product, folder: &Path) -> Result<()> {
    heading("Threshold | Size | Games | Black | Margin | Flips | Board filled");
    let mut gains = Vec::new();
    for threshold in 4..=6 {
        let (spec, mut agent) =
            (|size| format!("ktor:size={size},threshold={threshold}"), PLAYER.to_owned());
        if threshold != 5 {
            let words = format!(
                "train {} {} --start trained --games 3000 --out {threshold}",
                spec(9),
                spec(12)
            );
            gains.push((threshold, json(product.command(&words).current_dir(folder))?));
            agent += &format!(",weights={threshold}");
        }
        for size in [8, 9, 12, 15] {
            let sample = Sample::play(product, (&spec(size), &agent), games(size), folder)?;
            println!(
                "| {threshold} | {size} | {} | {} | {:.1} | {:.1} | {:.0}% |",
                games(size),
                sample.advantage(),
                sample.mean(|&(lead, ..)| lead.abs()),
                sample.mean(|&(_, flips, _)| flips as f64),
                sample.mean(|&(.., is_full)| 100.0 * f64::from(is_full))
            );
        }
    }
    gains.iter().try_for_each(|(threshold, training)| {
        let (gain, games) = (number(training, "gain")?, &training["gain_games"]);
        let (low, high) = (number(training, "gain_low")?, number(training, "gain_high")?);
        println!(
            "Training for {threshold} gained {gain:+.0} Elo ({low:+.0} to {high:+.0}) in {games} games"
        );
        Ok(())
    })
}

/// `part` is `sizes`, `holes`, `deeper` or `thresholds`.
pub fn bench(part: &str) -> Result<()> {
    let (product, folder) = (Product::build()?, fresh_folder(&format!("ktor-{part}"))?);
    let cell = |game: String, agent, games| {
        Sample::play(&product, (&game, agent), games, &folder).map(|sample| sample.advantage())
    };
    match part {
        "sizes" => {
            heading("Size | Games | Level 1 | 2 | 3 | 4 | 5");
            for size in 5..=19 {
                let level =
                    |level| cell(format!("ktor:size={size},level={level}"), PLAYER, games(size));
                let cells = (1..=5).map(level).collect::<Result<Vec<_>>>()?;
                println!("| {size} | {} | {} |", games(size), cells.join(" | "));
            }
        }
        "holes" => {
            heading("Size | Level | Games | No holes | 1 pair | 2 | 3 | 4");
            for (size, level) in [(7, 1), (9, 1), (6, 5), (7, 5), (9, 5), (12, 5)] {
                let spec = |pairs| format!("ktor:size={size},level={level},holes={pairs}");
                let cells = (0..=size / 3).map(|pairs| cell(spec(pairs), PLAYER, games(size)));
                let mut cells = cells.collect::<Result<Vec<_>>>()?;
                cells.resize(5, String::new());
                println!("| {size} | {level} | {} | {} |", games(size), cells.join(" | "));
            }
        }
        "deeper" => {
            heading("Size | Games | Level 1");
            for size in 5..=9 {
                println!("| {size} | 200 | {} |", cell(format!("ktor:size={size}"), DEEPER, 200)?);
            }
        }
        "thresholds" => thresholds(&product, &folder)?,
        _ => bail!("unknown part `{part}`; choose sizes, holes, deeper or thresholds"),
    }
    Ok(())
}
