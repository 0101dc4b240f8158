//! Puzzles: the kit with which an entry offers one, and the type-erased result.

mod follower;
mod kit;
mod method;
mod numbered;
mod position;
mod standard;

use kempelen_core::{Draw, Error, Heuristic, Notation, Puzzle, Result};
pub use kit::PuzzleKit;
pub use method::{Method, PathRequest, PathSolution, Words};

/// The least that a puzzle needs to be played in a front end.
pub trait Presentable:
    Puzzle
    + Notation<<Self as Puzzle>::State, <Self as Puzzle>::Action>
    + Draw<<Self as Puzzle>::State, <Self as Puzzle>::Action>
{
}

impl<P: Puzzle + Notation<P::State, P::Action> + Draw<P::State, P::Action>> Presentable for P {}

/// What can be asked of a puzzle's position.
pub trait PuzzleVerbs: crate::position::Sealed {
    /// The methods on offer, the default first.
    fn methods(&self) -> Vec<Method>;

    /// The heuristics on offer, the default first.
    fn heuristics(&self) -> &[Heuristic];

    /// The indices of the method and the heuristic with these names, or of the defaults. A heuristic
    /// alone asks for the first method that can use one.
    fn choose(&self, method: Option<&str>, heuristic: Option<&str>) -> Result<(usize, usize)> {
        let find = |what, name: Option<&str>, names: Vec<&str>| {
            let index =
                |name: &str| names.iter().position(|other| other.eq_ignore_ascii_case(name));
            name.map_or(Ok(0), |name| index(name).ok_or_else(|| Error::unknown(what, name, &names)))
        };
        let methods = self.methods();
        let informed: Vec<&str> = methods.iter().filter(|m| m.informed).map(|m| m.name).collect();
        let guide =
            find("heuristic", heuristic, self.heuristics().iter().map(|h| h.name).collect())?;
        let method = method.or(heuristic.and(informed.first().copied()));
        let index = find("method", method, methods.iter().map(|m| m.name).collect())?;
        if heuristic.is_some() && !methods[index].informed {
            let (name, informed) = (methods[index].name, informed.join(", "));
            return Err(Error::input(format!(
                "`{name}` uses no heuristic; these methods do: {informed}"
            )));
        }
        Ok((index, guide))
    }

    /// Makes ready what `method` needs of `heuristic`, as [`solve`](Self::solve) would. `progress` hears
    /// the share that is done, and can stop the work with an error.
    fn prepare(
        &self,
        method: usize,
        heuristic: usize,
        progress: &dyn Fn(f64) -> Result<()>,
    ) -> Result<()>;

    /// The cost of the actions so far.
    fn spent(&self) -> f64;

    /// What the traveller's place is called, in a puzzle in which nothing else moves.
    fn whereabouts(&self) -> Option<String>;

    /// Solves it by the method with index `method`.
    fn solve(&self, method: usize, request: &PathRequest<'_>) -> Result<PathSolution>;

    /// The text of a fresh position, from `difficulty` 1 to 5.
    fn deal(&self, difficulty: u8, seed: u64) -> String;
}
