//! Every way of installing, tried outside the checkout. Those from git take the last commit.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::peers::{environment, pip};
use crate::{cargo, python, root, run};

type Way = fn(&Path) -> Result<()>;

const WAYS: [(&str, Way); 5] = [
    ("wheel", wheel),
    ("crate", own_crate),
    ("package", package),
    ("cargo", cargo_git),
    ("pip", pip_git),
];

/// Tries the ways that are named, or else all.
pub fn check(names: &[&str]) -> Result<()> {
    let known = WAYS.map(|(name, _)| name);
    ensure!(names.iter().all(|name| known.contains(name)), "the ways are {}", known.join(", "));
    for (name, way) in WAYS.into_iter().filter(|(name, _)| names.is_empty() || names.contains(name))
    {
        let started = std::time::Instant::now();
        way(tempfile::tempdir()?.path()).with_context(|| format!("the way `{name}` failed"))?;
        println!("{name}: it works, after {:.0} s", started.elapsed().as_secs_f64());
    }
    Ok(())
}

fn url() -> Result<String> {
    Ok(format!("file://{}", root().canonicalize()?.display()))
}

/// A command in `folder`, with nothing of the checkout's settings.
fn outside(program: impl AsRef<std::ffi::OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for name in [
        "CARGO_TARGET_DIR",
        "KEMPELEN_CACHE",
        "PYO3_BUILD_EXTENSION_MODULE",
        "PYO3_NO_PYTHON",
        "PYTHONPATH",
    ] {
        command.env_remove(name);
    }
    command.current_dir(folder);
    command
}

fn plays_and_serves(folder: &Path, program: &Path, game: &str) -> Result<()> {
    run(outside("python3", folder)
        .arg(root().join("python/check_install.py"))
        .arg(program)
        .arg(game))
}

fn with_pip(folder: &Path, package: impl AsRef<std::ffi::OsStr>) -> Result<()> {
    let python = environment(&folder.join("environment"))?;
    run(outside(&python, folder).args(pip(&python).get_args()).arg(package))?;
    plays_and_serves(folder, &python.with_file_name("kempelen"), "tictactoe")?;
    run(outside(&python, folder).arg(root().join("examples/first_agent.py")))
}

fn wheel(folder: &Path) -> Result<()> {
    with_pip(folder, python::wheel()?)
}

fn pip_git(folder: &Path) -> Result<()> {
    with_pip(folder, format!("git+{}", url()?))
}

fn cargo_git(folder: &Path) -> Result<()> {
    run(outside("cargo", folder).args([
        "install",
        "--locked",
        "--root",
        ".",
        "--git",
        &url()?,
        "kempelen",
    ]))?;
    plays_and_serves(folder, &folder.join("bin/kempelen"), "tictactoe")
}

fn own_crate(folder: &Path) -> Result<()> {
    run(outside("cargo", folder).args(["init", "--name", "kayles", "--vcs", "none"]))?;
    run(outside("cargo", folder).args(["add", "kempelen", "--git", &url()?]))?;
    std::fs::copy(root().join("kempelen/examples/own_game.rs"), folder.join("src/main.rs"))?;
    run(outside("cargo", folder).arg("build"))?;
    plays_and_serves(folder, &folder.join("target/debug/kayles"), "kayles")
}

fn package(folder: &Path) -> Result<()> {
    run(cargo().args(["package", "--workspace", "--locked", "--target-dir"]).arg(folder))
}
