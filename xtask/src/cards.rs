//! The double-dummy solver beside DDS, the poker evaluator beside rs_poker, and the targets of the card players.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::peers;
use crate::product::Product;
use crate::ratios::{Ratio, Unit};
use crate::{json, json_lines, number, root, verdict};

const ENDPLAY: &str = "endplay==0.5.12";
const DEALS: usize = 100;
const RUNS: usize = 3;
const FINDLER: [&str; 6] = ["bayesian", "reader", "fair", "index", "aspirer", "images"];

/// A file of random deals.
fn deals(product: &Product) -> Result<tempfile::NamedTempFile> {
    let (file, dealt) =
        (tempfile::NamedTempFile::new()?, product.ask(&format!("tool bridge deal {DEALS} 1"))?);
    std::fs::write(&file, dealt["pbn"].as_str().context("no deals")?)?;
    Ok(file)
}

pub fn bench() -> Result<()> {
    let product = Product::build()?;
    let file = deals(&product)?;
    let megabytes = crate::speed::peak_megabytes(
        product.command("solve bridge --threads 1").arg("--file").arg(file.path()),
    )?;
    println!("The solver's peak memory: {megabytes:.0} MB; 256 MB {}", verdict(megabytes < 256.0));
    bots(&product, file.path())?;
    println!("\n| Against | Chips in 100 hands (95%) | Above zero |\n| --- | --- | --- |");
    for other in FINDLER {
        let best = &product
            .ask(&format!("match draw-poker:hands=100 best {other} --games 2000 --seed 1"))?["agents"]
            [0];
        let [mean, low, high] = [
            number(best, "mean_payoff")?,
            number(best, "payoff_low")?,
            number(best, "payoff_high")?,
        ];
        println!("| `{other}` | {mean:.1} ({low:.1} to {high:.1}) | {} |", verdict(low > 0.0));
    }
    Ok(())
}

pub fn ratios(product: &Product) -> Result<Vec<Ratio>> {
    let (python, file) = (peers::python(ENDPLAY)?, deals(product)?);
    let ours = |threads: usize| {
        let (started, mut command) =
            (Instant::now(), product.command(&format!("solve bridge --threads {threads}")));
        json_lines(command.arg("--file").arg(file.path()))
            .map(|lines| (lines, started.elapsed().as_secs_f64()))
    };
    let pair = |_| {
        let theirs =
            json(Command::new(&python).arg(root().join("benches/dds_tables.py")).arg(file.path()))?;
        let (lines, seconds) = ours(1)?;
        ensure!(
            (0..DEALS).all(|at| lines[at]["tricks"] == theirs["tricks"][at]),
            "a table differs from DDS's"
        );
        Ok([seconds, number(&theirs, "seconds")?])
    };
    let pairs = (0..RUNS).map(pair).collect::<Result<Vec<_>>>()?;
    let (work, threaded) =
        (format!("{DEALS} double-dummy tables"), [ours(2)?.1, pairs[RUNS - 1][0]]);
    let poker = peers::built("rs-poker-peer")?;
    let rate = |side| number(&json(&mut Command::new(&poker))?, side);
    Ok(vec![
        Ratio::of(&work, "DDS", Unit::Seconds, &pairs).target(1.0),
        Ratio::of(format!("{work} on two threads"), "one thread", Unit::Seconds, &[threaded]),
        Ratio::of_rates("Poker hands ranked", "rs_poker", || rate("ours"), || rate("theirs"))?
            .target(1.0),
    ])
}

fn bots(product: &Product, file: &Path) -> Result<()> {
    let counts = product.ask("tool bridge bidding 1000 1")?;
    for (what, part, whole, target) in [
        ("Par games reached", "reached", "par_games", 55.0),
        ("Games bid that make", "made", "games_bid", 60.0),
    ] {
        let (part, whole) = (number(&counts, part)?, number(&counts, whole)?);
        let share = part / whole;
        let (share, margin) = (100.0 * share, 196.0 * (share * (1.0 - share) / whole).sqrt());
        println!(
            "{what}: {part} of {whole}, {share:.1}% ± {margin:.1}; {target}% {}",
            verdict(share >= target)
        );
    }
    // No card takes longer than an opening lead, where the least is known.
    let mut leads = product.command("analyse bridge");
    let leads =
        json_lines(leads.args(["--moves", "1S pass 4S pass pass pass", "--file"]).arg(file))?;
    let slowest = leads
        .iter()
        .map(|lead| number(lead, "seconds"))
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .fold(0.0, f64::max);
    println!(
        "The slowest of {} opening leads: {slowest:.3} s; 1 s {}",
        leads.len(),
        verdict(slowest < 1.0)
    );
    Ok(())
}
