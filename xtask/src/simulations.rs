//! Each simulation's autopilot beside its naive policy, and World3 beside pyworld3.

use std::process::Command;

use anyhow::{Context, Result};

use crate::product::{Product, target_folder};
use crate::{json, number, peers, root, verdict};

const PYWORLD3: &str = "pyworld3==1.1";
/// Each spec, and its number of runs. One is enough where nothing is left to chance.
const RUNS: [(&str, u32); 24] = [
    ("lander", 1),
    ("orbit", 1),
    ("orbit:dimensions=3", 1),
    ("race", 1),
    ("pursuit", 200),
    ("pursuit:role=car", 200),
    ("ricochet", 200),
    ("slingshot", 200),
    ("rider", 200),
    ("cattle", 1),
    ("world3", 1),
    ("economy", 1000),
    ("treasury", 200),
    ("company", 200),
    ("stocks", 1000),
    ("hamurabi", 200),
    ("king", 200),
    ("civil-war", 200),
    ("star-trek", 1000),
    ("star-trek:cloaked=6", 1000),
    ("star-trek:packs=true", 1000),
    ("diploma", 1000),
    ("football", 1000),
    ("small-talk", 1),
];
/// Quantities that are 1 after a success.
const SUCCESSES: [&str; 4] = ["won", "finished", "graduated", "caught"];
/// These seeds were not used in tuning.
const SEED: u32 = 1770;

pub fn bench() -> Result<()> {
    let product = Product::build()?;
    println!("| Entry | Runs | `best` | `naive` |\n| --- | --- | --- | --- |");
    for (spec, runs) in RUNS {
        let [best, naive] = ["best", "naive"].map(|agent| score(&product, spec, agent, runs));
        println!("| `{spec}` | {runs} | {} | {} |", best?, naive?);
    }
    world3(&product)
}

/// The mean score with its 95% interval, and the share of successes.
fn score(product: &Product, spec: &str, agent: &str, runs: u32) -> Result<String> {
    let result = product.ask(&format!("run {spec} --agent {agent} --runs {runs} --seed {SEED}"))?;
    let score = number(&result["values"], "score")?;
    let decimals = [10.0, 10_000.0].iter().filter(|&&limit| score.abs() < limit).count();
    let error = number(&result["variances"], "score")
        .ok()
        .map(|it| 1.96 * (it / f64::from(runs - 1)).sqrt());
    let error = error.map(|error| format!(" ± {error:.decimals$}")).unwrap_or_default();
    let success = |name| Some(format!("; {:.1}% {name}", 100.0 * result["values"][name].as_f64()?));
    Ok(format!(
        "{score:.decimals$}{error}{}",
        SUCCESSES.into_iter().find_map(success).unwrap_or_default()
    ))
}

fn world3(product: &Product) -> Result<()> {
    let theirs =
        json(Command::new(peers::python(PYWORLD3)?).arg(root().join("benches/pyworld3_run.py")))?;
    let file = target_folder().join("world3.csv");
    let ours = json(product.command("run world3").arg("--out").arg(&file))?;
    let table = std::fs::read_to_string(&file)?;
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    let mut worst = 0f64;
    for (name, years) in theirs["years"].as_object().context("no years")? {
        let column = rows[0]
            .iter()
            .position(|it| it == name)
            .with_context(|| format!("no column {name}"))?;
        for (year, expected) in years.as_array().context("no values")?.iter().enumerate() {
            let value: f64 = rows[year + 1][column].parse()?;
            worst = worst.max((value / expected.as_f64().context("no number")? - 1.0).abs());
        }
    }
    let (ours, theirs) = (number(&ours, "seconds")?, number(&theirs, "seconds")?);
    println!(
        "\nWorld3 differs from pyworld3 by at most {worst:.0e} of a value; 2% {}.",
        verdict(worst < 0.02)
    );
    println!("The run takes {ours:.4} s, and pyworld3's {theirs:.2} s.");
    Ok(())
}
