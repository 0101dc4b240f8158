//! Measuring beside another program.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::product::target_folder;
use crate::{cargo, json, number, output, root, run};

pub const OPEN_SPIEL: &str = "open-spiel==2.0.2";

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A whole process's seconds, its peak megabytes, and what it printed.
/// GNU time reads the peak from the kernel, however soon the process ends.
pub fn timed(command: &Command) -> Result<(f64, f64, String)> {
    let (mut timed, started) = (Command::new(program("time", "time")?), Instant::now());
    let output = timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let output = output.output().context("cannot start GNU time")?;
    let seconds = started.elapsed().as_secs_f64();
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(output.status.success(), "{command:?} failed: {errors}");
    let kilobytes: f64 = errors.lines().last().unwrap_or_default().parse()?;
    Ok((seconds, kilobytes / 1024.0, out.into()))
}

/// A program of a Debian `package`. If it is not installed, the package is unpacked beside the build, which needs no root.
pub fn program(name: &str, package: &str) -> Result<PathBuf> {
    let folder = target_folder().join("debian").join(package);
    let find = || {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let more = ["/usr/games".into(), folder.join("usr/games"), folder.join("usr/bin")];
        std::env::split_paths(&path).chain(more).map(|it| it.join(name)).find(|it| it.is_file())
    };
    let unpack = || {
        let scratch = tempfile::tempdir()?;
        output(Command::new("apt-get").args(["download", package]).current_dir(&scratch))?;
        let file = scratch.path().read_dir()?.next().context("nothing came")??.path();
        std::fs::create_dir_all(&folder)?;
        output(Command::new("dpkg-deb").arg("--extract").args([&file, &folder]))?;
        find().with_context(|| format!("it has no {name}"))
    };
    find()
        .map_or_else(unpack, Ok)
        .with_context(|| format!("cannot get {package}; put {name} on the path"))
}

/// Builds one of the programs in `benches`.
pub fn built(package: &str) -> Result<PathBuf> {
    run(cargo().args(["build", "--release", "--locked", "--package", package]))?;
    Ok(target_folder().join("release").join(package))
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
