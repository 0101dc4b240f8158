//! Measuring beside another program.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::product::target_folder;
use crate::{json, number, root, run, verdict};

pub const OPEN_SPIEL: &str = "open-spiel==2.0.2";
const RUNS: usize = 5;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A whole process's seconds, its peak megabytes, and what it printed.
/// GNU time reads the peak from the kernel, however soon the process ends.
pub fn timed(command: &Command) -> Result<(f64, f64, String)> {
    let (mut timed, started) = (Command::new("time"), Instant::now());
    let output = timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let output = output.output().context("cannot start GNU time")?;
    let seconds = started.elapsed().as_secs_f64();
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(output.status.success(), "{command:?} failed: {errors}");
    let kilobytes: f64 = errors.lines().last().unwrap_or_default().parse()?;
    Ok((seconds, kilobytes / 1024.0, out.into()))
}

/// Measures the two in turn, so that a busy moment slows both, and prints the median ratio.
pub fn compare(
    work: &str,
    target: f64,
    ours: impl Fn() -> Result<f64>,
    theirs: impl Fn() -> Result<f64>,
) -> Result<()> {
    let pairs = (0..RUNS).map(|_| Ok((ours()?, theirs()?))).collect::<Result<Vec<_>>>()?;
    let ratio = median(pairs.iter().map(|(ours, theirs)| ours / theirs).collect());
    let (ours, theirs): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let (ours, theirs) = (median(ours) / 1e6, median(theirs) / 1e6);
    println!(
        "| {work} | {ours:.3}M | {theirs:.3}M | {ratio:.2}× | {target}× {} |",
        verdict(ratio >= target)
    );
    Ok(())
}

/// Debian keeps games in a folder that is often not on the path.
pub fn program(name: &str) -> String {
    Some(format!("/usr/games/{name}"))
        .filter(|path| Path::new(path).exists())
        .unwrap_or(name.into())
}

/// The Python of a virtual environment in `folder`, which is made if it is not there.
pub fn environment(folder: &Path) -> Result<PathBuf> {
    if !folder.exists() {
        run(Command::new("python3").args(["-m", "venv"]).arg(folder))?;
    }
    Ok(folder.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" }))
}

/// `pip install`, without what to install.
pub fn pip(python: &Path) -> Command {
    let mut command = Command::new(python);
    command.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    command
}

/// A Python with a package in it, kept with the build.
pub fn python(package: &str) -> Result<PathBuf> {
    let python = environment(&target_folder().join("peers"))?;
    run(pip(&python).arg(package)).map(|()| python)
}

/// OpenSpiel's rate of `playouts` or `mcts` in one of its games.
pub fn open_spiel(python: &Path, work: &str, game: &str) -> Result<f64> {
    let script = root().join("benches/open_spiel_rates.py");
    number(&json(Command::new(python).arg(script).args([work, game]))?, "rate")
}
