//! The puzzle solvers, on public test sets and beside the `pathfinding` crate.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::peers;
use crate::product::{Product, target_folder};
use crate::ratios::{Ratio, Unit, in_turn};
use crate::speed::peak_megabytes;
use crate::{json_lines, number, verdict};

/// Manhattan IDA* is timed on this many of Korf's instances, those with the shortest solutions.
const EASY_INSTANCES: usize = 10;

fn total(results: &[Value], key: &str) -> Result<f64> {
    results.iter().map(|result| number(result, key)).sum()
}

/// The results of a command, whose costs must be `lengths` to six digits.
fn checked(command: &mut Command, lengths: &[f64]) -> Result<Vec<Value>> {
    let results = json_lines(command)?;
    ensure!(results.len() == lengths.len(), "{command:?} gave {} results", results.len());
    for (result, length) in results.iter().zip(lengths) {
        ensure!(
            (number(result, "cost")? - length).abs() <= 1e-5 * length,
            "{command:?}: {} is not {length}",
            result["cost"]
        );
    }
    Ok(results)
}

/// Korf's instances and their lengths, the shortest first.
fn instances(data: &Path) -> Result<(Vec<String>, Vec<f64>)> {
    let table = data.join("sliding/korf100.tsv");
    let text = std::fs::read_to_string(&table)
        .with_context(|| format!("cannot read {}", table.display()))?;
    let row = |line: &str| {
        Some((line.split('\t').nth(1)?.to_owned(), line.split('\t').nth(2)?.parse().ok()?))
    };
    let mut instances: Vec<(String, f64)> =
        text.lines().skip(1).map(row).collect::<Option<_>>().context("a bad row")?;
    instances.sort_by(|a, b| a.1.total_cmp(&b.1));
    Ok(instances.into_iter().unzip())
}

/// `data` holds `sliding/korf100.tsv`, and `grids` with maps and their scenarios.
pub fn ratios(product: &Product, data: &Path) -> Result<Vec<Ratio>> {
    let (peer, file) = (peers::built("pathfinding-peer")?, tempfile::NamedTempFile::new()?);
    let (positions, lengths) = instances(data)?;
    std::fs::write(&file, positions[..EASY_INSTANCES].join("\n"))?;
    let rate = |command: &mut Command| {
        let results = checked(command.arg(file.path()), &lengths[..EASY_INSTANCES])?;
        Ok(total(&results, "expanded")? / total(&results, "seconds")?)
    };
    let ours =
        || rate(product.command("solve sliding:goal=first --heuristic manhattan").arg("--file"));
    let theirs = || rate(Command::new(&peer).arg("sliding"));
    let sliding = Ratio::of_rates(
        "Manhattan IDA* on the 15-puzzle, expansions",
        "pathfinding",
        ours,
        theirs,
    )?;
    let [astar, jps] = grids(product, &peer, &data.join("grids"))?;
    Ok(vec![sliding.target(5.0), astar.target(3.0), jps.target(15.0)])
}

pub fn bench(data: &Path) -> Result<()> {
    let (product, scratch) = (Product::build()?, tempfile::tempdir_in(target_folder())?);
    databases(&product, data, scratch.path())?;
    labyrinths(&product, scratch.path())
}

fn databases(product: &Product, data: &Path, scratch: &Path) -> Result<()> {
    let (positions, lengths) = instances(data)?;
    let file = scratch.join("positions");
    let solve = |heuristic: &str| {
        let mut command =
            product.command(&format!("solve sliding:goal=first --heuristic {heuristic}"));
        command.arg("--file").arg(&file).env("KEMPELEN_CACHE", scratch);
        command
    };

    std::fs::write(&file, &positions[0])?;
    let started = Instant::now();
    let building = peak_megabytes(&mut solve("patterns"))?;
    println!(
        "Pattern databases: built in {:.1} s, with a peak of {building:.0} MB",
        started.elapsed().as_secs_f64()
    );
    std::fs::write(&file, positions.join("\n"))?;
    let (solved, peak) =
        (checked(&mut solve("patterns"), &lengths)?, peak_megabytes(&mut solve("patterns"))?);
    let [cost, generated, expanded, seconds] = ["cost", "generated", "expanded", "seconds"]
        .map(|key| total(&solved, key).unwrap_or(f64::NAN));
    println!(
        "Korf's {}: {cost} moves, {:.1}M nodes generated and {:.1}M expanded in {seconds:.1} s, {peak:.0} MB (under 150M and 1 GB: {})",
        solved.len(),
        generated / 1e6,
        expanded / 1e6,
        verdict(generated < 150e6 && peak.max(building) < 1024.0)
    );
    Ok(())
}

/// A* and jump-point search. Times are a problem's, and their geometric mean is taken over the maps.
fn grids(product: &Product, peer: &Path, folder: &Path) -> Result<[Ratio; 2]> {
    let mut maps =
        std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    maps.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    maps.sort();
    let mut by_map = Vec::new();
    for map in &maps {
        let scenario = map.with_extension("map.scen");
        let length = |line: &str| line.rsplit('\t').next()?.parse().ok();
        let lengths: Vec<f64> = std::fs::read_to_string(&scenario)?
            .lines()
            .skip(1)
            .map(length)
            .collect::<Option<_>>()
            .context("a bad problem")?;
        let time = |command: &mut Command| {
            Ok::<_, anyhow::Error>(
                total(&checked(command, &lengths)?, "seconds")? / lengths.len() as f64,
            )
        };
        let ours = |method| {
            time(
                product
                    .command(&format!("solve maze --method {method}"))
                    .arg("--file")
                    .arg(map)
                    .arg("--scen")
                    .arg(&scenario),
            )
        };
        let theirs = || time(Command::new(peer).arg("grid").arg(map).arg(&scenario));
        by_map.push(in_turn(|| Ok([theirs()?, ours("astar")?, ours("jps")?]))?);
    }
    let mean = |run: usize, side: usize| {
        (by_map.iter().map(|runs| runs[run][side].ln()).sum::<f64>() / maps.len() as f64).exp()
    };
    let runs = by_map.first().context("there are no maps")?.len();
    Ok([(1, "A*"), (2, "Jump-point search")].map(|(side, method)| {
        let pairs = Vec::from_iter((0..runs).map(|run| [mean(run, side), mean(run, 0)]));
        Ratio::of(
            format!("{method} on {} maps, a problem", maps.len()),
            "pathfinding's A*",
            Unit::Seconds,
            &pairs,
        )
    }))
}

fn labyrinths(product: &Product, scratch: &Path) -> Result<()> {
    println!(
        "| Labyrinth | Making, ns a cell | Bytes a cell | Solving, ns a cell | Bytes a cell |\n| --- | --- | --- | --- | --- |"
    );
    for side in [1024, 2048, 4096] {
        let (file, cells) = (scratch.join("labyrinth.map"), f64::from(side * side));
        let cost = |words: &str, flag: &str| {
            let started = Instant::now();
            let megabytes = peak_megabytes(product.command(words).arg(flag).arg(&file))?;
            Ok::<_, anyhow::Error>(format!(
                "{:.0} | {:.0}",
                started.elapsed().as_secs_f64() * 1e9 / cells,
                megabytes * 1_048_576.0 / cells
            ))
        };
        let making = cost(&format!("make labyrinth:width={side},height={side}"), "--out")?;
        println!("| {side}×{side} | {making} | {} |", cost("solve maze", "--file")?);
    }
    Ok(())
}
