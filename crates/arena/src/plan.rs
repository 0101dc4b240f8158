//! What an event is to be, as its user says it.

use std::path::{Path, PathBuf};

use kempelen_core::{Error, Param, Result, Spec, Values};
use kempelen_session::files;
use serde::{Deserialize, Deserializer, Serialize};

/// An event's settings. They are the keys of its TOML file, and the flags of `match`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Plan {
    /// The spec of the game, puzzle or model.
    pub game: String,
    /// The agents' specs.
    pub agents: Vec<String>,
    /// The games in all, or the instances of a puzzle or a model.
    pub games: Option<u64>,
    /// In place of `games`: how many sets each group of agents plays.
    pub rounds: Option<u64>,
    /// Whether only the groups that include the first agent meet.
    pub gauntlet: bool,
    /// Decides everything random.
    pub seed: u64,
    /// Each player's seconds and increment, such as `5+0.05`.
    #[serde(deserialize_with = "text")]
    pub clock: Option<String>,
    /// The time for a turn, for agents that name none.
    #[serde(deserialize_with = "text")]
    pub time: Option<String>,
    /// The same for nodes.
    pub nodes: Option<u64>,
    /// The same for depth.
    pub depth: Option<u32>,
    /// [`GENERATED`](Self::GENERATED), or the file that the event's [`Opening`](crate::Opening)s came from.
    pub openings: Option<String>,
    /// How many random actions open each set.
    pub random_opening: u32,
    /// Whether each game has an opening and luck of its own, and does not share them with its set.
    pub unpaired: bool,
    /// The position to begin from.
    pub from: Option<String>,
    /// Actions to play first, with spaces between.
    pub moves: Option<String>,
    /// How hard a puzzle's instances are, from 1 to 5.
    pub difficulty: Option<u8>,
    /// When to end a game early, such as `win=0.9,draw=0.02`.
    pub adjudicate: Option<String>,
    /// The [`Sprt`](crate::Sprt) that ends the event.
    pub sprt: Option<String>,
    /// The folder that the agents' files are in, and that outside agents run in.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
}

/// Text that people also write as a bare number.
fn text<'de, D: Deserializer<'de>>(from: D) -> std::result::Result<Option<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected text or a number")]
    enum Given {
        Text(String),
        Number(f64),
    }
    Ok(Option::deserialize(from)?.map(|given| match given {
        Given::Text(text) => text,
        Given::Number(number) => number.to_string(),
    }))
}

/// Reads `key=value,key=value`.
pub(crate) fn settings(text: &str, params: &[Param]) -> Result<Values> {
    if !text.contains('=') {
        let keys: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
        return Err(Error::input(format!(
            "write key=value,key=value; the keys are {}",
            keys.join(", ")
        )));
    }
    Values::parse(params, &format!(":{text}").parse::<Spec>()?.settings)
}

impl Plan {
    /// The `openings` that Kempelen makes itself: random ones that leave the game even.
    pub const GENERATED: &str = "generated";

    /// A plan with nothing else set.
    pub fn new(game: &str, agents: &[impl AsRef<str>]) -> Self {
        let agents = agents.iter().map(|agent| agent.as_ref().to_owned()).collect();
        Self { game: game.to_owned(), agents, ..Self::default() }
    }

    /// Reads a TOML file. The paths in it are from its own folder.
    pub fn load(path: &Path) -> Result<Self> {
        let mut plan: Self =
            files::toml(&files::read_text(path)?).map_err(|error| error.at(path.display()))?;
        if plan.game.is_empty() {
            return Err(
                Error::input("it names no game, as game = \"ktor\" would").at(path.display())
            );
        }
        plan.folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).map(Into::into);
        if let Some((folder, file)) = plan.folder.as_ref().zip(plan.opening_file()) {
            plan.openings = Some(folder.join(file).to_string_lossy().into_owned());
        }
        Ok(plan)
    }

    /// The file that `openings` names, if it names one.
    pub fn opening_file(&self) -> Option<&Path> {
        self.openings
            .as_ref()
            .filter(|name| !name.eq_ignore_ascii_case(Self::GENERATED))
            .map(Path::new)
    }
}
