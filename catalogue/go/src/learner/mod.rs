//! The learning player of the book's figure 2.22: a store of successful moves, then a heuristic, then chance.

mod features;
mod lore;

use std::path::{Path, PathBuf};

use features::{FACTORS, factors};
use kempelen_core::{Error, Game, Notation, Param, ParamKind, Player, Result, Rng};
use kempelen_search::{Cancel, Report};
use kempelen_session::files::TextStream;
use kempelen_session::{AgentKind, Analysis, GameKit, Job, Memory, Situation, Strategy};
use lore::Experience;

use crate::rules::{Go, Move, State};

/// The moves that its search follows in each position.
const WIDTH: usize = 4;
/// What the opponent's best reply counts for.
const DISCOUNT: f32 = 0.5;
/// The heuristic has an opinion once it tells the best move from the worst by this much.
const CONVICTION: f32 = 2.0;

type Weights = [f32; FACTORS.len()];

struct Learner {
    memory: Memory<Experience>,
    study: Option<String>,
    plies: u32,
    played: Vec<(State, Move)>,
}

/// The legal moves that fill no eye, with their worth, best first.
fn ranked(game: &Go, state: &State, weights: &Weights) -> Vec<(f32, usize)> {
    let points = state.board.empties().iter().map(|&point| usize::from(point));
    let sensible = points
        .filter(|&point| game.allows(state, point) && !state.board.is_eye(point, state.flow.mover));
    let worth = |point| {
        factors(state, point).iter().zip(weights).map(|(factor, weight)| factor * weight).sum()
    };
    let mut moves: Vec<(f32, usize)> = sensible.map(|point| (worth(point), point)).collect();
    moves.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    moves
}

/// Minimax over the first few of `moves`.
fn search(
    game: &Go,
    state: &State,
    moves: &[(f32, usize)],
    (weights, plies): (&Weights, u32),
) -> Option<(f32, usize)> {
    let value = |&(worth, point): &(f32, usize)| {
        let child = (plies > 1).then(|| game.child(state, Move::Play(point as u16)));
        let reply = child.and_then(|child| {
            search(game, &child, &ranked(game, &child, weights), (weights, plies - 1))
        });
        (worth - DISCOUNT * reply.map_or(0.0, |(worth, _)| worth), point)
    };
    moves.iter().take(WIDTH).map(value).max_by(|a, b| a.0.total_cmp(&b.0))
}

/// The file, or the SGF files in the folder.
fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(folder) = path.read_dir() else { return vec![path.into()] };
    let mut files: Vec<_> = folder.flatten().map(|file| file.path()).collect();
    files.retain(|file| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"))
    });
    files.sort();
    files
}

fn study(lore: &mut Experience, file: &Path, cancel: &Cancel) -> Result<()> {
    for transcript in (crate::sgf::FORMAT.read)(TextStream::open(file, None)?) {
        cancel.check()?;
        let transcript = transcript.map_err(|error| error.at(file.display()))?;
        let game = crate::from_spec(&transcript.game)?;
        let mut state =
            transcript.from.map_or_else(|| Ok(game.start()), |from| game.parse_position(&from))?;
        let mut played = Vec::new();
        for text in &transcript.moves {
            let action = game.parse_action(&state, text)?;
            played.push((state.clone(), action));
            game.apply(&mut state, action);
        }
        lore.learn(&game, &played, &state, true);
    }
    Ok(())
}

impl Strategy<Go> for Learner {
    fn prepare(&mut self, _: &Go, _: Player, cancel: &Cancel) -> Result<()> {
        self.memory.with(|lore| {
            let Some(path) = self.study.as_ref().filter(|&path| !lore.opened.contains(path)) else {
                return Ok(());
            };
            let files = files(Path::new(path));
            if files.is_empty() {
                return Err(Error::input("it holds no SGF files").at(path));
            }
            files.iter().try_for_each(|file| study(lore, file, cancel))?;
            lore.opened.insert(path.clone());
            Ok(())
        })
    }

    fn think(&mut self, at: &Situation<'_, Go>, job: &mut Job<'_>) -> Result<Analysis> {
        let (game, state) = (at.game, at.state);
        let weights = self.memory.with(|lore| lore.weights());
        let (all, recall) = (ranked(game, state, &weights), |point| {
            self.memory.with(|lore| lore.recall(state, point))
        });
        let stored: Vec<_> =
            all.iter().copied().filter(|&(_, point)| recall(point).is_some()).collect();
        let is_convinced =
            all.first().zip(all.last()).is_some_and(|(best, worst)| best.0 - worst.0 >= CONVICTION);
        let searched = |moves| search(game, state, moves, (&weights, self.plies));
        let (choice, reason) = match searched(&stored)
            .or_else(|| searched(&all).filter(|_| is_convinced))
        {
            Some((worth, point)) => {
                let source = |[successes, trials]: [u32; 2]| {
                    format!("From the store: it has succeeded {successes} times in {trials}.")
                };
                (Some((worth, point)), recall(point).map_or("By the heuristic.".to_owned(), source))
            }
            None if all.is_empty() => (None, "Only its own eyes are left.".to_owned()),
            None => (
                Some(all[Rng::new(job.seed).below(all.len())]),
                "By chance: it knows no better.".to_owned(),
            ),
        };
        let (worth, action) =
            choice.map_or((0.0, Move::Pass), |(worth, point)| (worth, Move::Play(point as u16)));
        Ok(Report::of_line(at.spell(&[action]), worth.into(), "weight").because([reason]).into())
    }

    fn observe(&mut self, _: &Go, before: Option<&State>, action: Move) {
        self.played.extend(before.map(|state| (state.clone(), action)));
    }

    fn conclude(&mut self, game: &Go, last: &State, _: Player, _: f64) {
        self.memory.with(|lore| lore.learn(game, &self.played, last, false));
    }
}

pub fn with_agent(kit: GameKit<Go>) -> GameKit<Go> {
    let kind = AgentKind::new(
        "book",
        "the book's learner: a store of successful moves, then a heuristic, then chance",
    )
    .param(Param::new(
        "study",
        ParamKind::Path,
        "an SGF file, or a folder of them, to learn from first",
    ))
    .param(Param::new("plies", ParamKind::Integer(1, 6), "how far it looks ahead").or(2));
    kit.learner(kind, |values, memory| Learner {
        memory,
        study: values.optional("study"),
        plies: values.get("plies"),
        played: Vec::new(),
    })
}
