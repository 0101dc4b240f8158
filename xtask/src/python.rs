//! The Python package: its tests on the development build, and its speed as a wheel.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::peers::{self, environment, pip};
use crate::product::target_folder;
use crate::ratios::{Ratio, Unit};
use crate::{cargo, json, number, root, run};

const MATURIN: &str = "maturin==1.17.1";
/// Ours and OpenSpiel's.
const GAMES: [(&str, &str); 5] = [
    ("chess", "chess"),
    ("checkers", "checkers"),
    ("go:size=9", "go(board_size=9)"),
    ("go:size=19", "go(board_size=19)"),
    ("kalah", "mancala"),
];

/// A Python with the tools and the optional packages.
fn with_tools() -> Result<PathBuf> {
    let python = environment(&target_folder().join("python"))?;
    run(pip(&python).arg("--requirement").arg(root().join("python/requirements-dev.txt")))?;
    Ok(python)
}

fn module(python: &Path, name: &str) -> Command {
    let mut command = Command::new(python);
    command.current_dir(root()).env("PYTHONPATH", root().join("python")).args(["-m", name]);
    command
}

/// Runs pytest on the module that the Rust tests' build makes, since a wheel would need a build of its own.
pub fn test(arguments: &[&str]) -> Result<()> {
    let python = with_tools()?;
    run(cargo().args(["build", "--workspace", "--lib", "--tests", "--locked"]))?;
    let built = target_folder().join(format!("debug/{DLL_PREFIX}kempelen_native{DLL_SUFFIX}"));
    let name = if cfg!(windows) { "_native.pyd" } else { "_native.abi3.so" };
    // A Python that has the old one loaded would crash if it were written over.
    let place = root().join("python/kempelen").join(name);
    std::fs::remove_file(&place).ok();
    std::fs::copy(&built, place).with_context(|| format!("cannot copy {}", built.display()))?;
    run(module(&python, "pytest").args(arguments))
}

/// Builds the release wheel.
pub fn wheel() -> Result<PathBuf> {
    let (python, folder) = (peers::python(MATURIN)?, target_folder().join("wheel"));
    std::fs::remove_dir_all(&folder).ok();
    run(module(&python, "maturin")
        .args(["build", "--release", "--out"])
        .arg(&folder)
        .stdout(std::io::stderr()))?;
    Ok(std::fs::read_dir(&folder)?.next().context("maturin made no wheel")??.path())
}

/// A Python with the wheel in it, beside `peer`.
fn with_wheel(peer: &str) -> Result<PathBuf> {
    let (wheel, python) = (wheel()?, peers::python(peer)?);
    run(pip(&python).args(["--force-reinstall", "--no-deps"]).arg(wheel))?;
    Ok(python)
}

pub fn steps() -> Result<Vec<Ratio>> {
    let (python, script) = (with_wheel(peers::OPEN_SPIEL)?, root().join("benches/python_steps.py"));
    let mut rows = Vec::new();
    for (way, target) in [("single", 2.0), ("batched", 20.0)] {
        let rate = |library, game| {
            number(&json(Command::new(&python).arg(&script).args([way, library, game]))?, "rate")
        };
        for (ours, theirs) in GAMES {
            let work = format!("Steps from Python, {way}, `{ours}`");
            let ratio = Ratio::of_rates(
                work,
                "OpenSpiel",
                || rate("kempelen", ours),
                || rate("open_spiel", theirs),
            )?;
            rows.push(ratio.target(target));
        }
    }
    Ok(rows)
}

/// It also tells, on standard error, what a shard and a game cost.
pub fn cluster() -> Result<Vec<Ratio>> {
    let python = with_wheel("distributed==2026.11.0")?;
    let found = json(Command::new(python).arg(root().join("benches/dask_event.py")))?;
    eprintln!(
        "| Processor time of | Client | Scheduler | Worker | Store |\n| --- | --- | --- | --- | --- |"
    );
    for (what, scale, unit) in [("shard", 1e3, "ms"), ("game", 1e6, "µs")] {
        let cost = |who| number(&found[what], who).map(|it| format!("{:.2} {unit}", it * scale));
        let bytes = number(&found[what], "bytes")?;
        eprintln!(
            "| a {what} | {} | {} | {} | {bytes:.0} bytes |",
            cost("client")?,
            cost("scheduler")?,
            cost("workers")?
        );
    }
    let work = format!("{} games of `kalah` on two Dask workers", found["games"]);
    let pair = [number(&found, "workers")?, number(&found, "threads")?];
    Ok(vec![Ratio::of(work, "two threads", Unit::Seconds, &[pair]).target(0.9)])
}
