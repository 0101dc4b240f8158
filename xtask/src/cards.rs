//! The double-dummy solver beside DDS, the poker evaluator beside rs_poker, and the targets of the card players.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::peers::{self, median};
use crate::product::{Product, target_folder};
use crate::{cargo, json, json_lines, number, root, run, verdict};

const ENDPLAY: &str = "endplay==0.5.12";
const DEALS: usize = 100;
const RUNS: usize = 3;
const FINDLER: [&str; 6] = ["bayesian", "reader", "fair", "index", "aspirer", "images"];

pub fn bench() -> Result<()> {
    let product = Product::build()?;
    evaluator()?;
    let (scratch, dealt) =
        (tempfile::tempdir()?, product.ask(&format!("tool bridge deal {DEALS} 1"))?);
    let file = scratch.path().join("deals.pbn");
    std::fs::write(&file, dealt["pbn"].as_str().context("no deals")?)?;
    solver(&product, &file)?;
    bots(&product, &file)?;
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

fn evaluator() -> Result<()> {
    run(cargo().args(["build", "--release", "--locked", "--package", "rs-poker-peer"]))?;
    let rate = |side| {
        number(&json(&mut Command::new(target_folder().join("release/rs-poker-peer")))?, side)
    };
    peers::compare("Poker hands a second, beside rs_poker", 1.0, || rate("ours"), || rate("theirs"))
}

fn solver(product: &Product, file: &Path) -> Result<()> {
    let (python, mut runs) = (peers::python(ENDPLAY)?, Vec::new());
    let ours = |threads: usize| {
        let (started, mut command) =
            (Instant::now(), product.command(&format!("solve bridge --threads {threads}")));
        json_lines(command.arg("--file").arg(file))
            .map(|lines| (lines, started.elapsed().as_secs_f64()))
    };
    for _ in 0..RUNS {
        let theirs =
            json(Command::new(&python).arg(root().join("benches/dds_tables.py")).arg(file))?;
        let (lines, seconds) = ours(1)?;
        ensure!(
            (0..DEALS).all(|at| lines[at]["tricks"] == theirs["tricks"][at]),
            "a table differs from DDS's"
        );
        runs.push((seconds, number(&theirs, "seconds")?));
    }
    let ratio = median(runs.iter().map(|(ours, theirs)| theirs / ours).collect());
    let (own, other) = (
        median(runs.iter().map(|run| run.0).collect()),
        median(runs.iter().map(|run| run.1).collect()),
    );
    println!(
        "\n{DEALS} tables, all as DDS has them: {own:.1} s, and DDS {other:.1} s: {ratio:.2}×; 1× {}",
        verdict(ratio >= 1.0)
    );
    let cores = std::thread::available_parallelism()?.get();
    println!("On {cores} threads: {:.2} times as fast", own / ours(cores)?.1);
    let megabytes = crate::speed::peak_megabytes(
        product.command("solve bridge --threads 1").arg("--file").arg(file),
    )?;
    println!("Peak memory: {megabytes:.0} MB; 256 MB {}", verdict(megabytes < 256.0));
    Ok(())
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
