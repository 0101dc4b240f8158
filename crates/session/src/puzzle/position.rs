//! A puzzle's position behind the [`Position`] trait.

use std::sync::Arc;

use kempelen_core::scene::{Choice, Gauge, Pick, Scene, View};
use kempelen_core::{Cost, Error, Files, Heuristic, Player, Puzzle, Result, Rng, Turn};
use kempelen_search::Budget;

use super::numbered::Listed;
use super::{Method, PathRequest, PathSolution, Presentable, PuzzleKit, PuzzleVerbs};
use crate::editor::no_editor;
use crate::numbered::Numbered;
use crate::position::Sealed;
use crate::{Offer, Outcome, Position, Sketch, Stroke, Verbs};

pub(super) struct PuzzlePosition<P: Puzzle> {
    pub kit: Arc<PuzzleKit<P>>,
    pub state: P::State,
    /// The cost of the actions so far.
    pub spent: u64,
}

impl<P: Presentable> PuzzlePosition<P> {
    fn with(&self, state: P::State) -> Box<dyn Position> {
        Box::new(Self { kit: self.kit.clone(), state, spent: 0 })
    }

    fn files(&self) -> Option<&dyn Files<P::State>> {
        self.kit.files.map(|files| files(&self.kit.puzzle))
    }

    fn cost(&self) -> Cost {
        Cost { points: self.spent, unit: self.kit.puzzle.unit() }
    }

    pub fn legal(&self) -> Vec<P::Action> {
        let mut actions = Vec::new();
        if !self.kit.puzzle.is_goal(&self.state) {
            self.kit.puzzle.actions(&self.state, &mut actions);
        }
        actions
    }
}

impl<P: Puzzle> Clone for PuzzlePosition<P> {
    fn clone(&self) -> Self {
        Self { kit: self.kit.clone(), state: self.state.clone(), spent: self.spent }
    }
}

impl<P: Presentable> Sealed for PuzzlePosition<P> {
    fn numbered(&self) -> Option<Box<dyn Numbered>> {
        Some(Box::new(Listed::new(self.clone())))
    }
}

impl<P: Presentable> Position for PuzzlePosition<P> {
    fn offer(&self) -> &Offer {
        &self.kit.offer
    }

    fn verbs(&self) -> Verbs<'_> {
        Verbs::Puzzle(self)
    }

    fn set_up(&self, text: Option<&str>, seed: u64) -> Result<Box<dyn Position>> {
        let puzzle = &self.kit.puzzle;
        if let Some(other) = self.kit.refit.map(|refit| refit(puzzle, text)).transpose()?.flatten()
        {
            return other.set_up(text, seed);
        }
        Ok(self.with(text.map_or_else(|| Ok(puzzle.start()), |text| puzzle.parse_position(text))?))
    }

    fn turn(&self) -> Turn {
        if self.legal().is_empty() { Turn::Over } else { Turn::Player(Player(0)) }
    }

    fn text(&self, _: &View) -> String {
        self.kit.puzzle.position_text(&self.state)
    }

    fn choices(&self) -> (Vec<Choice>, bool) {
        let (puzzle, state) = (&self.kit.puzzle, &self.state);
        let choice = |action| Choice {
            action: puzzle.action_text(state, action),
            picks: puzzle.picks(state, action),
        };
        (self.legal().into_iter().map(choice).collect(), true)
    }

    fn play(&self, action: &str) -> Result<(String, Box<dyn Position>)> {
        let (puzzle, mut state) = (&self.kit.puzzle, self.state.clone());
        let action = puzzle.parse_action(&state, action)?;
        let spent = self.spent.saturating_add(puzzle.apply(&mut state, action));
        Ok((
            puzzle.action_text(&self.state, action),
            Box::new(Self { kit: self.kit.clone(), state, spent }),
        ))
    }

    fn sample(&self, rng: &mut Rng) -> Option<String> {
        let actions = self.legal();
        actions
            .get(rng.below(actions.len()))
            .map(|&action| self.kit.puzzle.action_text(&self.state, action))
    }

    fn outcome(&self) -> Option<Outcome> {
        let puzzle = &self.kit.puzzle;
        (self.turn() == Turn::Over).then(|| match puzzle.is_goal(&self.state) {
            true => Outcome {
                payoffs: vec![1.0],
                reason: format!("{}, at a cost of {}", puzzle.reason(&self.state), self.cost()),
            },
            false => Outcome { payoffs: vec![0.0], reason: "there is no way on".into() },
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let mut scene = self.kit.puzzle.scene(&self.state, view);
        scene.gauges.insert(0, Gauge::figure("cost so far", self.cost().value()));
        scene
    }

    fn sketch(&self, strokes: &[Stroke]) -> Result<Sketch> {
        self.kit.editor.ok_or_else(no_editor)?(&self.kit.puzzle, &self.state, strokes)
    }

    fn load(&self, bytes: &[u8]) -> Option<Result<Box<dyn Position>>> {
        Some(self.files()?.read(bytes).map(|state| self.with(state)))
    }

    fn problem(&self, line: &str) -> Result<Option<Box<dyn Position>>> {
        let files = self.files().ok_or(Error::input("this entry has no scenario files"))?;
        Ok(files.problem(&self.state, line)?.map(|state| self.with(state)))
    }

    fn file(&self, format: &str) -> Option<Result<Vec<u8>>> {
        Some(
            self.files()
                .filter(|files| files.formats().contains(&format))?
                .write(&self.state, format),
        )
    }

    fn picks(&self, action: &str) -> Vec<Pick> {
        let (puzzle, state) = (&self.kit.puzzle, &self.state);
        puzzle
            .parse_action(state, action)
            .map(|action| puzzle.picks(state, action))
            .unwrap_or_default()
    }
}

impl<P: Presentable> PuzzleVerbs for PuzzlePosition<P> {
    fn methods(&self) -> Vec<Method> {
        self.kit.methods.iter().map(|(method, _)| *method).collect()
    }

    fn heuristics(&self) -> &[Heuristic] {
        self.kit.puzzle.heuristics()
    }

    fn solve(&self, method: usize, request: &PathRequest<'_>) -> Result<PathSolution> {
        let (puzzle, (Method { name, weighs, .. }, solver)) =
            (&self.kit.puzzle, self.kit.methods[method]);
        if request.weight.is_some() && !weighs {
            return Err(Error::input(format!("`{name}` takes no weight; astar does")));
        } else if request.weight.is_some_and(|weight| !(1.0..=1000.0).contains(&weight)) {
            return Err(Error::input("a weight must be from 1 to 1000"));
        } else if let Some(obstacle) = puzzle.obstacle(&self.state) {
            let nothing = PathSolution::of_actions(puzzle, &self.state, None, request);
            return Ok(PathSolution { remark: Some(obstacle), ..nothing });
        }
        self.prepare(method, request.heuristic, &|_| request.budget.cancel.check())?;
        self.kit.offer.guard(&request.budget.cancel, |cancel| {
            let budget = &Budget { cancel: cancel.clone(), ..request.budget.clone() };
            solver(puzzle, &self.state, &PathRequest { budget, ..*request })
        })
    }

    fn prepare(
        &self,
        method: usize,
        heuristic: usize,
        progress: &dyn Fn(f64) -> Result<()>,
    ) -> Result<()> {
        let puzzle = &self.kit.puzzle;
        let is_needed =
            self.kit.methods[method].0.informed && puzzle.obstacle(&self.state).is_none();
        if is_needed { puzzle.prepare(heuristic, progress) } else { Ok(()) }
    }

    fn spent(&self) -> f64 {
        self.cost().value()
    }

    fn whereabouts(&self) -> Option<String> {
        self.kit.puzzle.whereabouts(&self.state).map(|(_, name)| name)
    }

    fn deal(&self, difficulty: u8, seed: u64) -> String {
        let puzzle = &self.kit.puzzle;
        puzzle.position_text(&puzzle.deal(difficulty.clamp(1, 5), &mut Rng::new(seed)))
    }
}
