//! Runs the fuzz targets, each from its samples and from what earlier runs found.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::product::target_folder;
use crate::{cargo, output, root, run};

const CARGO_FUZZ: &str = "cargo-fuzz@0.13.2";
/// It goes on after a fault, so that one run finds several. An input may take 1 GB and ten seconds.
const FLAGS: [&str; 7] = [
    "-fork=1",
    "-ignore_crashes=1",
    "-ignore_timeouts=1",
    "-ignore_ooms=1",
    "-timeout=10",
    "-malloc_limit_mb=1024",
    "-rss_limit_mb=1024",
];

/// `cargo fuzz`, which is installed beside the build.
fn fuzzer(verb: &str) -> Result<Command> {
    let folder = target_folder().join("fuzz");
    if !folder.join("bin").is_dir() {
        run(cargo().args(["install", "--locked", "--debug", CARGO_FUZZ, "--root"]).arg(&folder))?;
    }
    let mut command = Command::new(folder.join("bin/cargo-fuzz"));
    // A panic names its place, and debug information slows the build.
    command.env("RUSTFLAGS", "-Cdebuginfo=0").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "2");
    command.current_dir(root()).arg(verb);
    // With no sanitizer it needs no nightly compiler. Overflows and debug assertions are faults.
    let build = [
        "--sanitizer",
        "none",
        "--codegen-units",
        "16",
        "-O",
        "-a",
        "--features",
        "libfuzzer",
        "--target-dir",
    ];
    if verb != "list" {
        command.args(build).arg(folder);
    }
    Ok(command)
}

/// Fuzzes the targets that are named, or all, for so many `seconds` each.
pub fn fuzz(seconds: u32, named: &[&str]) -> Result<()> {
    let listed = output(&mut fuzzer("list")?)?;
    let targets = if named.is_empty() { listed.lines().collect() } else { named.to_vec() };
    let mut total = 0;
    println!("| Target | Inputs | Faults |\n| --- | --- | --- |");
    for target in targets {
        let [corpus, faults] =
            ["corpus", "faults"].map(|it| target_folder().join("fuzz").join(it).join(target));
        let _ = std::fs::remove_dir_all(&faults);
        [&corpus, &faults].into_iter().try_for_each(std::fs::create_dir_all)?;
        let mut command = fuzzer("run")?;
        command.arg(target).arg(&corpus).env("KEMPELEN_CORPUS", &corpus).arg("--").args(FLAGS);
        command.args([
            format!("-max_total_time={seconds}"),
            format!("-artifact_prefix={}/", faults.display()),
        ]);
        let log = String::from_utf8_lossy(&command.output()?.stderr).into_owned();
        let inputs =
            log.lines().rev().find_map(|line| line.strip_prefix('#')?.split_once(": cov:"));
        let (inputs, _) = inputs.with_context(|| format!("{target} did not run:\n{log}"))?;
        let names = faults.read_dir()?.flatten().map(|file| file.file_name());
        let found = names.filter(|name| !name.to_string_lossy().starts_with("slow-unit")).count();
        println!("| `{target}` | {inputs} | {found} |");
        total += found;
    }
    ensure!(
        total == 0,
        "the inputs that failed are in {}",
        target_folder().join("fuzz/faults").display()
    );
    Ok(())
}
