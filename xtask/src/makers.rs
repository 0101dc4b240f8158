//! The makers' time and memory at two sizes, and their MIDI files in mido.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::peers::{self, median};
use crate::product::{Product, target_folder};
use crate::{json, number, root, verdict};

const MIDO: &str = "mido==1.3.3";
const RUNS: usize = 5;
/// Each work at a size, at a quarter of that, and its format.
const WORKS: [(&str, &str, &str); 7] = [
    ("magic-square:order=2000", "magic-square:order=1000", "txt"),
    ("magic-square:order=2002", "magic-square:order=1002", "txt"),
    ("report:pages=10000", "report:pages=2500", "txt"),
    ("report:pages=10000", "report:pages=2500", "html"),
    ("music:length=1h", "music:length=15m", "mid"),
    ("music:length=1h", "music:length=15m", "svg"),
    ("music:length=1h", "music:length=15m", "wav"),
];
/// How much faster than the output a cost may grow, and still be called linear.
const SLACK: f64 = 1.25;

/// The file's megabytes, and the whole process's seconds and peak megabytes.
fn cost(product: &Product, spec: &str, format: &str) -> Result<[f64; 3]> {
    let file = target_folder().join(format!("made.{format}"));
    let mut command = product.command(&format!("make {spec}"));
    command.arg("--out").arg(&file);
    let runs = (0..RUNS).map(|_| peers::timed(&command)).collect::<Result<Vec<_>>>()?;
    let (seconds, megabytes) = runs.into_iter().map(|it| (it.0, it.1)).unzip();
    let size = file.metadata()?.len() as f64 / f64::from(1 << 20);
    std::fs::remove_file(file)?;
    Ok([size, median(seconds), median(megabytes)])
}

pub fn bench() -> Result<()> {
    let product = Product::build()?;
    println!("| Work | File | Time | Memory | Over a quarter of it: file, time, memory |");
    println!("| --- | --- | --- | --- | --- |");
    for (large, small, format) in WORKS {
        let (whole, part) = (cost(&product, large, format)?, cost(&product, small, format)?);
        let ([size, seconds, megabytes], [more, slower, larger]) =
            (whole, [0, 1, 2].map(|at| whole[at] / part[at]));
        println!(
            "| `{large}` | {size:.2} MB of `{format}` | {seconds:.3} s | {megabytes:.0} MB | {more:.1}×, {slower:.1}×, {larger:.1}×: {} |",
            verdict(slower.max(larger) <= SLACK * more)
        );
    }
    Ok(())
}

/// mido must find each tune's notes and its length.
pub fn check_midi() -> Result<()> {
    let (product, python) = (Product::build_for_tests()?, peers::python(MIDO)?);
    let file = target_folder().join("made.mid");
    let tunes =
        ["length=1h", "noise=white,key=db,scale=blues,beats=3,tempo=75", "notes=R/2+C0+B#8/32+R/1"];
    for tune in tunes {
        let ours = &json(product.command(&format!("make music:{tune}")).arg("--out").arg(&file))?["values"];
        let theirs =
            json(Command::new(&python).arg(root().join("benches/mido_read.py")).arg(&file))?;
        let gap = number(ours, "duration")? - number(&theirs, "duration")?;
        ensure!(
            ours["notes"] == theirs["notes"] && gap.abs() < 1e-3,
            "mido reads {tune} as {theirs}, not {ours}"
        );
    }
    println!("{} MIDI files open in mido", tunes.len());
    Ok(())
}
