//! The ways to solve a game.

use kempelen_core::{Game, Result, Solvable};
use kempelen_search::Budget;
use kempelen_search::exact::{Atlas, Census, Solution, census, solve};

use super::{GameKit, GameSolution, Playable, Situation};
use crate::{Study, traced};

type Solve<G> = dyn Fn(&Situation<'_, G>, &Budget, Option<usize>, &dyn Fn(u64)) -> Result<GameSolution>
    + Send
    + Sync;

/// It is given the rules, a position, a budget, and something to tell how many positions are done.
type Method<G> =
    fn(&G, &<G as Game>::State, &Budget, &dyn Fn(u64)) -> Result<Solution<<G as Game>::Action>>;

/// A way to solve a game.
pub(super) struct Solver<G: Game> {
    pub name: &'static str,
    pub help: &'static str,
    /// Whether it is a search that can be recorded.
    pub is_traced: bool,
    pub solve: Box<Solve<G>>,
}

type Reckon<G> = fn(&G, &<G as Game>::State, &Budget, &dyn Fn(u64)) -> Result<Study>;

/// A way to solve a game whose value is an expectation.
pub(super) struct Reckoning<G: Game> {
    pub name: &'static str,
    pub help: &'static str,
    pub reckon: Reckon<G>,
}

impl<G: Playable> GameKit<G> {
    /// Adds a way to solve a game with chance or secrets. Its findings begin with the `value`. The first
    /// that is added is the usual one.
    #[must_use]
    pub fn reckoning(mut self, name: &'static str, help: &'static str, reckon: Reckon<G>) -> Self {
        self.reckonings.push(Reckoning { name, help, reckon });
        self
    }

    /// Adds a way to solve a deal with all its cards face up, at any point from the deal to after the end. It may fail
    /// only for want of budget, since the deals of a file are solved side by side.
    #[must_use]
    pub fn post_mortem(
        mut self,
        name: &'static str,
        help: &'static str,
        reckon: Reckon<G>,
    ) -> Self {
        self.offer.has_post_mortem = true;
        self.reckoning(name, help, reckon)
    }

    fn add_solver(mut self, solver: Solver<G>) -> Self {
        self.solvers.extend(self.is_plain_duel().then_some(solver));
        self
    }

    /// Adds a way to solve the game that makes no search to record. The first that is added is the usual one.
    #[must_use]
    pub fn method(self, name: &'static str, help: &'static str, method: Method<G>) -> Self {
        let solve: Box<Solve<G>> = Box::new(move |at, budget, _, progress| {
            let solution = method(at.game, at.state, budget, progress)?;
            Ok((solution.map(|action| at.game.action_text(at.state, action)), None))
        });
        self.add_solver(Solver { name, help, is_traced: false, solve })
    }

    /// Adds the exact solver, as the method `search`.
    #[must_use]
    pub fn with_solver(self) -> Self
    where
        G: Solvable,
    {
        let solve: Box<Solve<G>> = Box::new(|at, budget, trace, progress| {
            at.must_be_listed()?;
            let (solved, trace) =
                traced!(trace, at, |tracer| solve((at.game, at.state), budget, tracer, progress));
            Ok((solved?.map(|action| at.game.action_text(at.state, action)), trace))
        });
        let help = "null-window searches to the end of the game";
        self.add_solver(Solver { name: "search", help, is_traced: true, solve })
    }

    /// Adds the method `retrograde`, for a game with few enough positions to list.
    #[must_use]
    pub fn with_retrograde(self) -> Self
    where
        G: Solvable,
    {
        let help = "list every position, and work back from the ends; it also finds how long the game lasts";
        self.method("retrograde", help, |game, state, budget, _| {
            Situation { game, state, view_text: None }.must_be_listed()?;
            let atlas = Atlas::new((game, G::hash), [state.clone()], budget)?;
            Ok(Solution {
                nodes: atlas.positions() as u64,
                ..Solution::of_fates(atlas.options(game, state))
            })
        })
    }

    /// Adds the tool that counts all games and positions.
    #[must_use]
    pub fn with_census(self) -> Self
    where
        G: Solvable,
    {
        let help = "count the games, the positions, and the classes of positions up to symmetry";
        self.tool("census", &[], help, |game, state, _, budget| {
            Situation { game, state, view_text: None }.must_be_listed()?;
            let Census { games, positions, classes } = census((game, state), budget)?;
            Ok(vec![
                ("games", games.into()),
                ("positions", positions.into()),
                ("classes", classes.into()),
            ])
        })
    }
}
