//! Training: rounds of self-play, a fit, and a match between the candidate and the champion.

mod bout;
mod course;
mod folder;
mod library;
mod rounds;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bout::{Bout, verbs};
pub use course::{Course, Gain, Learner, Recipe, Round};
use folder::{Checkpoint, Folder};
use kempelen_core::{Error, Result, Spec, quoted};
use kempelen_learn::{Network, Weights};
use kempelen_search::Cancel;
use kempelen_session::files::write_atomically;
use kempelen_session::{Kind, Registry, Session, Syllabus};
use library::{Kept, Library};

/// What a training is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Activity {
    /// Such as `playing itself`.
    pub name: &'static str,
    /// The share of that which is done.
    pub done: f64,
}

/// How to run a training. Its limits count what earlier runs did.
pub struct Stint<'a> {
    /// It ends after so many games of self-play.
    pub games: Option<u64>,
    /// It ends after about so long.
    pub time: Option<Duration>,
    /// How many cores to use. They do not change the weights.
    pub threads: usize,
    /// Ends it early, keeping the games that are finished.
    pub cancel: Cancel,
    /// Hears of progress a few times a second.
    pub watch: &'a dyn Fn(&Course, Activity),
}

/// A recipe that has been checked, with its checkpoint.
pub struct Training<'a> {
    registry: &'a Registry,
    /// Each of the recipe's games.
    games: Vec<(Session, Syllabus)>,
    agent: Spec,
    out: PathBuf,
    folder: Folder,
    _claim: File,
    checkpoint: Checkpoint,
    library: Library,
}

fn open(registry: &Registry, spec: &str) -> Result<(Session, Syllabus)> {
    let kind = registry.entry(spec)?.kind();
    if kind != Kind::Game {
        return Err(Error::input(format!("it is a {kind}, and only games are trained")).at(spec));
    }
    let start = registry.open(spec, 0)?;
    start.position().pace().must_end()?;
    let syllabus = verbs(&start).syllabus().map_err(|error| error.at(spec))?;
    Ok((start, syllabus))
}

/// The learner that was asked for, if the game has it, or else its usual one.
fn learner(syllabus: &Syllabus, asked: Option<Learner>) -> Result<Learner> {
    let offered: &[_] = match syllabus.subject.layout {
        _ if syllabus.is_policy => &[Learner::Patterns],
        Some(_) => &[Learner::Network, Learner::Terms],
        None => &[Learner::Terms],
    };
    let names = Vec::from_iter(offered.iter().map(|learner| learner.name())).join(" or ");
    match asked {
        Some(it) if !offered.contains(&it) => {
            Err(Error::input(format!("this game's learner is {names}, not {}", it.name())))
        }
        _ => Ok(asked.unwrap_or(offered[0])),
    }
}

fn starting_weights(syllabus: &Syllabus, start: &str) -> Result<Weights> {
    match start.eq_ignore_ascii_case("zero") {
        true => Ok(Weights::of_terms(vec![0.0; syllabus.weights("none")?.terms.len()])),
        false => syllabus.weights(start),
    }
}

/// The folder's checkpoint, if it has this recipe, or a first one if it has none.
fn checkpoint(folder: &Folder, syllabus: &Syllabus, recipe: Recipe) -> Result<Checkpoint> {
    if let Some(checkpoint) = folder.checkpoint()? {
        must_match(&checkpoint.course.recipe, &recipe)
            .map_err(|it| it.at(folder.path.display()))?;
        return Ok(checkpoint);
    }
    let start = starting_weights(syllabus, recipe.start.as_deref().unwrap_or_default());
    let weights = start.map_err(|error| error.at("start"))?;
    let watch = |(name, place): &(String, usize)| Some((name.clone(), *weights.terms.get(*place)?));
    let watched = syllabus.watched.iter().map_while(watch).collect();
    let course =
        Course { recipe, games: 0, positions: 0, seconds: 0.0, watched, rounds: Vec::new() };
    write_atomically(&folder.weights(0), &pack(syllabus, &weights, &course))?;
    Ok(Checkpoint { course, batches: Vec::new(), playing: 0.0, overhead: 1.0 })
}

impl<'a> Training<'a> {
    /// Checks `recipe`. If a training with the same one was writing to `out`, this goes on from it. Any other file there
    /// stays until a candidate has won or a run has reached its limit.
    pub fn new(registry: &'a Registry, mut recipe: Recipe, out: &Path) -> Result<Self> {
        let games = recipe.games.iter().map(|spec| open(registry, spec));
        let games = games.collect::<Result<Vec<_>>>()?;
        let (_, syllabus) = games.first().ok_or_else(|| Error::input("name the game"))?;
        if games.iter().any(|(_, other)| other.subject.game != syllabus.subject.game) {
            return Err(Error::input("these games cannot share weights; train each by itself"));
        }
        recipe.games = games.iter().map(|(start, _)| start.spec().to_owned()).collect();
        recipe.learner = Some(learner(syllabus, recipe.learner)?);
        recipe.start.get_or_insert_with(|| "none".into());
        let agent: Spec = recipe.agent.get_or_insert_with(|| syllabus.agent.into()).parse()?;
        if agent.get("weights").is_some() {
            return Err(Error::input(
                "training gives the agent its weights; say what to start from",
            ));
        }
        let folder = Folder::beside(out);
        let claim = folder.claim()?;
        let checkpoint = checkpoint(&folder, syllabus, recipe);
        let open = |checkpoint| {
            let (out, library, folder) = (out.to_owned(), Library::default(), Folder::beside(out));
            Self { registry, games, agent, out, folder, _claim: claim, checkpoint, library }
                .resumed()
        };
        checkpoint.and_then(open).inspect_err(|_| folder.abandon())
    }

    /// What it has come to.
    pub fn course(&self) -> &Course {
        &self.checkpoint.course
    }

    /// The folder that it resumes from.
    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    fn resumed(mut self) -> Result<Self> {
        self.stages(self.course().champion()).map_err(|error| error.at("agent"))?;
        for &first in &self.checkpoint.batches {
            let kept = self
                .folder
                .batch(first)?
                .iter()
                .map(|bout| self.keep(bout))
                .collect::<Result<Vec<_>>>()?;
            self.library.extend(first, kept);
        }
        if !self.out.is_file() || self.course().champion() > 0 {
            self.publish()?;
        }
        self.folder.commit(&self.checkpoint).map(|()| self)
    }

    fn syllabus(&self) -> &Syllabus {
        &self.games[0].1
    }

    fn keep(&self, bout: &Bout) -> Result<Kept> {
        let (start, syllabus) = (self.games.get(bout.game))
            .ok_or_else(|| Error::input("a stored game is of none of the recipe's"))?;
        let rehearsal = verbs(start).rehearsal(&bout.remarks(syllabus), syllabus.spread)?;
        Ok(Kept { rehearsal, positions: bout.positions() })
    }

    fn weights(&self, round: usize) -> Result<Weights> {
        self.syllabus().weights(&self.folder.weights(round).to_string_lossy())
    }

    /// What the next fit begins from: the last candidate, whether it won or not.
    fn student(&self) -> Result<Weights> {
        let (mut weights, recipe) =
            (self.weights(self.course().rounds.len())?, &self.course().recipe);
        let layout = self.syllabus().subject.layout.clone();
        let layout = layout.filter(|_| recipe.learner == Some(Learner::Network));
        let fresh = |layout| Arc::new(Network::fresh(layout, weights.terms.clone(), recipe.seed));
        weights.network =
            layout.map(|layout| weights.network.clone().unwrap_or_else(|| fresh(layout)));
        Ok(weights)
    }

    /// The spec of the agent that plays by a round's weights.
    fn player(&self, round: usize) -> String {
        let mut spec = self.agent.clone();
        spec.set_default("weights", self.folder.weights(round).display());
        spec.to_string()
    }

    /// Writes the champion where it was asked for.
    fn publish(&self) -> Result<()> {
        let champion = self.folder.weights(self.course().champion());
        write_atomically(&self.out, &kempelen_session::files::read(&champion)?)
    }
}

/// The file of weights that were made from all the games of `course` so far.
fn pack(syllabus: &Syllabus, weights: &Weights, course: &Course) -> Vec<u8> {
    let mut recipe = serde_json::json!(course.recipe);
    (recipe["played"], recipe["positions"]) = (course.games.into(), course.positions.into());
    syllabus.subject.pack(weights, recipe)
}

fn must_match(stored: &Recipe, given: &Recipe) -> Result<()> {
    let [stored, given] = [stored, given].map(|recipe| serde_json::json!(recipe));
    let mut settings = stored.as_object().into_iter().flatten();
    let Some((key, old)) = settings.find(|(key, old)| given[key] != **old) else { return Ok(()) };
    let text = |value: &serde_json::Value| quoted(&value.to_string().replace(['"', '[', ']'], ""));
    Err(Error::input(format!(
        "it holds a training whose {key} is {}, not {}; give the same to go on, or write to another file",
        text(old),
        text(&given[key])
    )))
}
