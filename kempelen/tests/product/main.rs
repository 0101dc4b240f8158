//! The product as its users meet it: the command line, its JSON, and its files.

mod arena;
mod boards;
mod cards;
mod chance;
mod chess;
mod commands;
mod files;
mod go;
mod learners;
mod life;
mod makers;
mod manual;
#[cfg(unix)]
mod outside;
mod pictures;
mod play;
mod puzzles;
mod refusals;
mod review;
mod simulations;
mod training;
mod uci;
mod web;

use assert_cmd::Command;
use serde_json::Value;

/// The command with `words`, in which `_` stands for a space inside one argument.
fn kempelen(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kempelen"));
    command
        .args(words.split(' ').map(|word| word.replace('_', " ")))
        .timeout(std::time::Duration::from_secs(120));
    command
}

/// The status, standard output and standard error.
fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// A folder to run commands in.
struct Desk(tempfile::TempDir);

impl Desk {
    /// One with these files, each a name and its text.
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| std::fs::write(desk.path(name), text).unwrap());
        desk
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, words: &str) -> (i32, String, String) {
        outcome(kempelen(words).current_dir(&self.0))
    }

    /// What a command that must succeed prints with `--json`.
    fn ask(&self, words: &str) -> Vec<Value> {
        let (status, out, errors) = self.run(&format!("--json {words}"));
        assert_eq!((status, errors.as_str()), (0, ""), "{words}");
        objects(&out)
    }

    #[track_caller]
    fn refuses(&self, words: &str, reason: &str) {
        let (status, _, errors) = self.run(words);
        assert!(status == 2 && errors.contains(reason), "{words}: {status}, {errors}");
    }

    /// Starts a command, and does not wait for it.
    fn start(&self, words: &str) -> std::process::Child {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_kempelen"));
        command.args(words.split(' ').map(|word| word.replace('_', " "))).current_dir(&self.0);
        command
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap()
    }
}

/// Waits for something that must soon be so.
#[track_caller]
fn eventually(mut is_so: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !is_so() {
        assert!(started.elapsed().as_secs() < 40, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The one object that a command prints with `--json`.
fn json(words: &str) -> Value {
    let (status, out, errors) = outcome(kempelen(words).arg("--json"));
    assert_eq!((status, errors.as_str(), out.lines().count()), (0, "", 1), "{words}");
    objects(&out).remove(0)
}

#[test]
fn every_entry_conforms_with_its_defaults() {
    let registry = kempelen::registry();
    registry
        .entries()
        .iter()
        .for_each(|entry| kempelen_testkit::conform(&registry, entry.name, 1, 20));
}
