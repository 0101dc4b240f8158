//! CFR+ beside OpenSpiel's, tables of payoffs beside nashpy, and the time that Mastermind takes to solve.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::peers::{self, median};
use crate::product::{Product, target_folder};
use crate::ratios::{Ratio, Unit, in_turn};
use crate::{json, json_lines, number, root, verdict};

const NASHPY: &str = "nashpy==0.0.43";
const ITERATIONS: usize = 1000;
/// nashpy's solver is content with this.
const TOLERANCE: f64 = 1e-6;

pub fn bench() -> Result<()> {
    let product = Product::build()?;
    tables(&product)?;
    let solved = product.ask("solve mastermind")?;
    println!(
        "\nMastermind: {} guesses in all, in {:.2} s",
        solved["total"],
        number(&solved, "seconds")?
    );
    Ok(())
}

pub fn cfr(product: &Product) -> Result<Vec<Ratio>> {
    let (python, script) =
        (peers::python(peers::OPEN_SPIEL)?, root().join("benches/open_spiel_cfr.py"));
    let pairs = in_turn(|| {
        let theirs = json(Command::new(&python).arg(&script).arg(ITERATIONS.to_string()))?;
        // Ours goes on for as many more iterations as it needs to be no more exploitable.
        let mut tries = (ITERATIONS..2 * ITERATIONS)
            .step_by(10)
            .map(|it| product.ask(&format!("solve leduc --iterations {it}")));
        let is_as_good =
            |ours: &Value| ours["exploitability"].as_f64() <= theirs["exploitability"].as_f64();
        let ours = tries
            .find(|ours| ours.as_ref().map_or(true, is_as_good))
            .context("it converges more slowly")??;
        Ok([number(&ours, "seconds")?, number(&theirs, "seconds")?])
    })?;
    let work = "CFR+ on `leduc`, to equal exploitability";
    Ok(vec![Ratio::of(work, "OpenSpiel", Unit::Seconds, &pairs).target(50.0)])
}

fn tables(product: &Product) -> Result<()> {
    let (python, script) = (peers::python(NASHPY)?, root().join("benches/nashpy_tables.py"));
    let all = json_lines(Command::new(python).arg(script).arg(target_folder().join("tables")))?;
    let (mut worst, mut times) = (0f64, [Vec::new(), Vec::new()]);
    for theirs in &all {
        let file = theirs["file"].as_str().context("no file")?;
        let ours = json(product.command("solve matrix").args(["--file", file]))?;
        let numbers = |found: &Value| -> Result<Vec<f64>> {
            let shares: Option<[Vec<f64>; 2]> =
                serde_json::from_value(found["strategies"].clone())?;
            Ok([vec![number(found, "value")?], shares.unwrap_or_default().concat()].concat())
        };
        worst = numbers(&ours)?
            .iter()
            .zip(numbers(theirs)?)
            .fold(worst, |worst, (a, b)| worst.max((a - b).abs()));
        ensure!(worst < TOLERANCE, "{file}: the solution differs from nashpy's by {worst}");
        if theirs["rows"] == 200 {
            times[0].push(number(&ours, "seconds")?);
            times[1].push(number(theirs, "seconds")?);
        }
    }
    let [ours, theirs] = times.map(median);
    println!("{} tables agree with nashpy within {worst:.0e}.", all.len());
    println!("200×200: {ours:.3} s, and nashpy {theirs:.3} s; 1 s {}", verdict(ours < 1.0));
    Ok(())
}
