//! The event that the flags of `match`, and any file, describe.

use std::path::Path;

use kempelen_arena::Plan;
use kempelen_core::{Error, Result, Spec, quoted};

use crate::args::Match;

/// A label for each file: its stem, or its path if the stems would not tell them apart.
fn labels(files: &[String]) -> Vec<String> {
    let stem = |file: &String| {
        Path::new(file).file_stem().map_or(file.clone(), |stem| stem.to_string_lossy().into())
    };
    let stems: Vec<_> = files.iter().map(stem).collect();
    let are_distinct = stems.iter().collect::<std::collections::HashSet<_>>().len() == stems.len();
    (if are_distinct { &stems } else { files })
        .iter()
        .map(|label| label.replace([',', '='], "_"))
        .collect()
}

/// `pattern` with `file` for each `{}`. In a command, the file stays one word whatever its name.
fn filled(pattern: &Spec, file: &str, label: &str) -> Result<String> {
    let (mut spec, odd) =
        (pattern.clone(), || Error::input(format!("{} cannot be named in a spec", quoted(file))));
    std::fs::metadata(file)
        .map_err(|error| Error::input(format!("cannot read {file}: {error}")))?;
    let path = if Path::new(file).is_relative() { format!("./{file}") } else { file.to_owned() };
    let word = shlex::try_quote(&path).map_err(|_| odd())?;
    for (key, value) in &mut spec.settings {
        *value = value.replace("{}", if key == "cmd" { &word } else { &path });
    }
    spec.set_default("name", label);
    Some(spec.to_string()).filter(|text| text.parse().as_ref() == Ok(&spec)).ok_or_else(odd)
}

fn each(words: &[String]) -> Result<Vec<String>> {
    let Some((pattern, files)) = words.split_first() else { return Ok(Vec::new()) };
    if !pattern.contains("{}") {
        return Err(Error::input(
            "the spec needs {} where the file goes, as in 'exec:cmd=python3 {}'",
        ));
    }
    let pattern = pattern.parse()?;
    files.iter().zip(labels(files)).map(|(file, label)| filled(&pattern, file, &label)).collect()
}

impl Match {
    /// The file of settings that it names in place of an entry.
    pub fn file(&self) -> Option<&Path> {
        Some(Path::new(&self.name))
            .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")))
    }

    /// Flags take the place of a file's settings, and agents come after its own.
    pub fn plan(&self, seed: Option<u64>) -> Result<Plan> {
        let mut plan = self.file().map_or(Ok(Plan::new(&self.name, &[""; 0])), Plan::load)?;
        plan.agents.extend(
            self.agents
                .iter()
                .cloned()
                .chain(each(&self.each).map_err(|error| error.at("--each"))?),
        );
        if self.games.or(self.rounds).is_some() {
            (plan.games, plan.rounds) = (self.games, self.rounds);
        }
        for (own, flag) in [
            (&mut plan.clock, &self.clock),
            (&mut plan.time, &self.time),
            (&mut plan.openings, &self.openings),
            (&mut plan.from, &self.start.from),
            (&mut plan.moves, &self.start.moves),
            (&mut plan.adjudicate, &self.adjudicate),
            (&mut plan.sprt, &self.sprt),
        ] {
            *own = flag.clone().or(own.take());
        }
        (plan.nodes, plan.depth) = (self.nodes.or(plan.nodes), self.depth.or(plan.depth));
        (plan.seed, plan.difficulty) =
            (seed.unwrap_or(plan.seed), self.start.difficulty.or(plan.difficulty));
        plan.random_opening = self.random_opening.unwrap_or(plan.random_opening);
        plan.gauntlet |= self.gauntlet;
        plan.unpaired |= self.unpaired;
        Ok(plan)
    }
}
