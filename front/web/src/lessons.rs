//! Lessons: words beside a live view, which `docs/lessons.md` describes.

use std::path::{Path, PathBuf};

use kempelen_core::{Error, Result, Spec, quoted};
use kempelen_search::textbook::LeafTree;
use kempelen_session::{Session, Verbs, files};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::{App, guard, markdown};

const VERSION: u32 = 1;
const MOST_STEPS: usize = 100;
const TABS: [&str; 4] = ["play", "analyse", "review", "doors"];
const TREE_SEARCHES: [&str; 2] = ["minimax", "alpha-beta"];

/// A lesson's name, and the lesson or what is wrong with it.
pub type Named = (String, Result<Lesson>);

/// It is read with its words in Markdown, and is sent with them in HTML.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(default, rename = "version", skip_serializing)]
    _version: IgnoredAny,
    title: String,
    #[serde(default)]
    summary: String,
    #[serde(rename(deserialize = "step"))]
    steps: Vec<Step>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Step {
    text: String,
    #[serde(rename = "try")]
    task: Option<String>,
    answer: Option<String>,
    tree: Option<String>,
    entry: Option<String>,
    from: Option<String>,
    moves: Option<String>,
    seats: Option<Vec<String>>,
    seed: Option<u32>,
    tab: Option<String>,
    search: Option<String>,
    rival: Option<String>,
}

fn one_of(what: &str, word: &mut str, known: &[&str]) -> Result<()> {
    word.make_ascii_lowercase();
    known.contains(&&*word).then_some(()).ok_or_else(|| Error::unknown(what, word, known))
}

/// Checks a search, and gives it in the one spelling that the page reads.
fn search(session: &Session, text: &str) -> Result<String> {
    let spec: Spec = text.parse()?;
    match session.position().verbs() {
        Verbs::Puzzle(puzzle) => match spec.settings.iter().find(|(key, _)| key != "heuristic") {
            Some((key, _)) => return Err(Error::unknown("setting", key, &["heuristic"])),
            None => _ = puzzle.choose(Some(&spec.name), spec.get("heuristic"))?,
        },
        Verbs::Game(game) if spec.name == "solve" && game.has_traced_solver() => {}
        _ => {
            let recruit = guard::agent(session, text)?;
            if !recruit.kind().searches || recruit.kind().name != spec.name {
                return Err(Error::input(format!(
                    "{} is not a search that can be watched",
                    quoted(text)
                )));
            }
        }
    }
    Ok(spec.to_string())
}

impl Step {
    fn check_tree(&mut self, tree: &str) -> Result<()> {
        let is_mixed = [&self.from, &self.moves, &self.tab].iter().any(|it| it.is_some());
        if is_mixed || self.seats.is_some() || self.seed.is_some() {
            return Err(Error::input("a tree takes only `search` and `rival`"));
        }
        tree.parse::<LeafTree>().map_err(|error| error.at("tree"))?;
        self.search
            .iter_mut()
            .chain(&mut self.rival)
            .try_for_each(|it| one_of("search", it, &TREE_SEARCHES))
    }

    fn check_entry(&mut self, app: &App, entry: &str) -> Result<()> {
        guard::entry(&app.registry, entry)?;
        let seed = self.seed.map_or(0, u64::from);
        let start = app.registry.open(entry, seed)?.set_up(self.from.as_deref(), seed);
        let mut session = start.map_err(|error| error.at("from"))?;
        session.play_all(self.moves.iter().flat_map(|moves| moves.split_whitespace()))?;
        if let Some(seats) = &self.seats {
            crate::games::seated(session.clone(), seats, &app.guests)?;
        }
        if self.search.is_some() || self.rival.is_some() {
            self.tab.get_or_insert_with(|| "doors".into());
        }
        self.tab.iter_mut().try_for_each(|tab| one_of("tab", tab, &TABS))?;
        for text in self.search.iter_mut().chain(&mut self.rival) {
            *text = search(&session, text)?;
        }
        Ok(())
    }

    fn prepare(&mut self, app: &App) -> Result<()> {
        match (self.tree.clone(), self.entry.clone()) {
            (Some(tree), None) => self.check_tree(&tree)?,
            (None, Some(entry)) => self.check_entry(app, &entry)?,
            _ => return Err(Error::input("it needs either an `entry` or a `tree`")),
        }
        let words = [&mut self.text].into_iter().chain(&mut self.task).chain(&mut self.answer);
        words.for_each(|words| *words = markdown::html(words));
        Ok(())
    }
}

fn parse(app: &App, text: &str) -> Result<Lesson> {
    let mut lesson: Lesson = files::versioned_toml(text, VERSION)?;
    if !(1..=MOST_STEPS).contains(&lesson.steps.len()) {
        return Err(Error::input(format!("a lesson has from 1 to {MOST_STEPS} steps")));
    }
    for (number, step) in (1..).zip(&mut lesson.steps) {
        step.prepare(app).map_err(|error| error.at(format!("step {number}")))?;
    }
    Ok(lesson)
}

/// The file itself, or a folder's TOML files in the order of their names.
fn listed(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let unreadable = |error| Error::input(format!("cannot read {}: {error}", path.display()));
    let mut paths: Vec<_> =
        path.read_dir().map_err(unreadable)?.flatten().map(|it| it.path()).collect();
    // Editors and macOS leave hidden files beside the real ones.
    paths.retain(|path| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
            && !name(path).starts_with('.')
    });
    paths.sort();
    Ok(paths)
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn of_files(app: &App) -> Result<Vec<Named>> {
    let paths = app.lessons.iter().map(|path| listed(path)).collect::<Result<Vec<_>>>()?;
    let read = |path: &PathBuf| {
        let lesson = |text: String| parse(app, &text).map_err(|error| error.at(path.display()));
        (name(path), files::read_text(path).and_then(lesson))
    };
    Ok(paths.iter().flatten().map(read).collect())
}

/// Fails if a file that the host named is no lesson.
pub fn check_files(app: &App) -> Result<()> {
    of_files(app)?.into_iter().try_for_each(|(_, lesson)| lesson.map(drop))
}

/// The whole tour. A lesson takes the place of an earlier one with its name.
pub fn all(app: &App) -> Result<Vec<Named>> {
    let own =
        app.registry.lessons().iter().map(|&(name, text)| (name.to_owned(), parse(app, text)));
    let mut tour = Vec::<Named>::new();
    for lesson in own.chain(of_files(app)?) {
        match tour.iter_mut().find(|(name, _)| *name == lesson.0) {
            Some(earlier) => *earlier = lesson,
            None => tour.push(lesson),
        }
    }
    Ok(tour)
}
