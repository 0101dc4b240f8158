//! The release binary, driven as a user drives it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

pub fn target_folder() -> PathBuf {
    crate::root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// An empty folder among the build's, which stays so that what is put in it can be looked at.
pub fn fresh_folder(name: &str) -> Result<PathBuf> {
    let folder = target_folder().join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

pub struct Product(PathBuf);

impl Product {
    /// Builds it, unless `KEMPELEN` names a binary to measure instead.
    pub fn build() -> Result<Self> {
        if let Some(path) = std::env::var_os("KEMPELEN") {
            return Ok(Self(path.into()));
        }
        crate::run(crate::cargo().args(["build", "--release", "--locked"]))?;
        Ok(Self(target_folder().join(format!("release/kempelen{}", std::env::consts::EXE_SUFFIX))))
    }

    /// The binary that the tests have built.
    pub fn build_for_tests() -> Result<Self> {
        crate::run(crate::cargo().args([
            "test",
            "--workspace",
            "--locked",
            "--tests",
            "--no-run",
            "--quiet",
        ]))?;
        Ok(Self(target_folder().join(format!("debug/kempelen{}", std::env::consts::EXE_SUFFIX))))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// How many of `key` a command does in a second.
    pub fn rate(&self, arguments: &str, key: &str) -> Result<f64> {
        let result = self.ask(arguments)?;
        Ok(crate::number(&result, key)? / crate::number(&result, "seconds")?)
    }

    /// `kempelen ARGUMENTS --json`.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.0);
        command.args(arguments.split(' ')).arg("--json");
        command
    }

    pub fn ask(&self, arguments: &str) -> Result<serde_json::Value> {
        crate::json(&mut self.command(arguments))
    }
}
