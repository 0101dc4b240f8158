//! The hooks by which a game of captures and checks makes the search selective.

use kempelen_core::{Evaluate, Game, Player, Scale};

use crate::Report;

/// The parts of a selective search that can be turned off, to see what each is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switches {
    /// Play out captures before evaluating.
    pub quiescence: bool,
    /// Try captures before quiet actions, the richest first.
    pub captures_first: bool,
    /// Try early the actions that caused a cut-off at the same ply.
    pub killers: bool,
    /// Order actions by how they have done all over the tree.
    pub history: bool,
    /// Remember positions in the transposition table.
    pub table: bool,
    /// Cut off where even passing is good enough.
    pub null_move: bool,
    /// Search late actions less deeply.
    pub reductions: bool,
    /// Near the leaves, leave out what is too far from the window to matter.
    pub futility: bool,
    /// Search checks and only moves more deeply.
    pub extensions: bool,
    /// Begin each iteration with a narrow window round the last value.
    pub aspiration: bool,
    /// Shift evaluations by how far off they have been with the same structure.
    pub corrections: bool,
}

impl Switches {
    /// Every switch on, or every switch off.
    pub const fn all(on: bool) -> Self {
        Self {
            quiescence: on,
            captures_first: on,
            killers: on,
            history: on,
            table: on,
            null_move: on,
            reductions: on,
            futility: on,
            extensions: on,
            aspiration: on,
            corrections: on,
        }
    }

    /// Whether a node's value may depend on more than its position and its depth.
    pub(super) fn are_inexact(self) -> bool {
        self.null_move || self.reductions || self.futility || self.extensions || self.corrections
    }
}

/// A value that needs no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Settled {
    /// So many points of the evaluation.
    Worth(i32),
    /// A loss after so many more actions.
    LostIn(u32),
    /// A win after so many more actions.
    WonIn(u32),
}

/// What a selective search asks of a game in which two players alternate.
///
/// Beneath the root the search does not ask whose turn it is, because finding that a game is over
/// may cost a listing of its actions. It asks for the payoff when it finds no action. Its margins
/// suit an evaluation that counts about 100 for the least piece.
pub trait Tactics<G: Evaluate>: Sync {
    /// False for [`Plain`] alone, so that the selective code compiles away.
    #[doc(hidden)]
    const ON: bool = true;

    /// For [`Plain`] alone, whose players need not alternate.
    #[doc(hidden)]
    fn judge(&self) -> Option<Judge<'_, G>> {
        None
    }

    /// One more than the largest [`gesture`](Self::gesture).
    const GESTURES: usize = 1;

    /// What each thread keeps for [`evaluate`](Self::evaluate), from search to search.
    type Memory: Default + Send;

    /// See [`Switches`].
    fn switches(&self) -> Switches;

    /// The evaluation for the player to move.
    fn evaluate(&self, game: &G, state: &G::State, _memory: &mut Self::Memory) -> i32 {
        game.evaluate(state, game.turn(state).player().unwrap_or_default())
    }

    /// What the position at `ply` is worth to its mover, if that is known without a search.
    fn settled(&self, _state: &G::State, _ply: u32) -> Option<Settled> {
        None
    }

    /// The keys of the positions before the root, oldest first.
    fn past(&self) -> &[u64] {
        &[]
    }

    /// How many actions back the position could have occurred before. A repetition is a draw.
    fn reversible(&self, _state: &G::State) -> usize {
        0
    }

    /// Whether the mover must answer a threat, and so cannot rest on the evaluation.
    fn in_check(&self, _state: &G::State) -> bool {
        false
    }

    /// Whether `action` puts the other player [in check](Self::in_check). It may miss rare ways.
    fn gives_check(&self, _state: &G::State, _action: G::Action) -> bool {
        false
    }

    /// Appends the quiet actions that [give check](Self::gives_check).
    fn checks(&self, _state: &G::State, _out: &mut Vec<G::Action>) {}

    /// Appends the noisy actions: those with [`spoils`](Self::spoils).
    fn noisy(&self, _state: &G::State, _out: &mut Vec<G::Action>) {}

    /// Appends the other actions.
    fn quiet(&self, game: &G, state: &G::State, out: &mut Vec<G::Action>) {
        game.actions(state, out);
    }

    /// The legal action whose key this is, if there is one. Any key may be asked for.
    fn recall(&self, _state: &G::State, _key: u16) -> Option<G::Action> {
        None
    }

    /// The points that `action` wins at once.
    fn spoils(&self, _state: &G::State, _action: G::Action) -> i32 {
        0
    }

    /// Whether `action` wins at least `least` once the exchange that it begins is over.
    fn exchange_wins(&self, state: &G::State, action: G::Action, least: i32) -> bool {
        self.spoils(state, action) >= least
    }

    /// What a quiet action's looks add to its rank, in which history counts up to some thousands.
    fn promise(&self, _state: &G::State, _action: G::Action) -> i32 {
        0
    }

    /// A number for what an action looks like, such as its piece and where that goes. The search
    /// learns which gestures answer which.
    fn gesture(&self, _state: &G::State, _action: G::Action) -> usize {
        0
    }

    /// A key of the part of the position that changes slowly.
    fn structure(&self, _state: &G::State) -> u64 {
        0
    }

    /// An action that only hands over the turn, unless having to move may well be a burden here.
    fn pass(&self, _state: &G::State) -> Option<G::Action> {
        None
    }

    /// Whether [`overlooks`](Self::overlooks) ever holds beneath the root.
    fn is_fallible(&self) -> bool {
        false
    }

    /// Whether to leave out `action` at `ply`. One action is searched in any case.
    fn overlooks(&self, _state: &G::State, _action: G::Action, _ply: u32) -> bool {
        false
    }

    /// Whether to stop after the iteration that gave `report`. `focus` is the share of the nodes
    /// that went to its best action.
    fn is_enough(&self, _report: &Report<G::Action>, _focus: f64) -> bool {
        false
    }
}

/// No tactics: every line is searched to the same depth.
pub(super) struct Plain<'a, G: Game>(pub Option<Judge<'a, G>>);

/// What stands in for a game's [`Evaluate::evaluate`] and [`Evaluate::scale`].
pub type Judge<'a, G> = (&'a (dyn Fn(&<G as Game>::State, Player) -> i32 + Sync), Scale);

impl<G: Evaluate> Tactics<G> for Plain<'_, G> {
    const ON: bool = false;
    type Memory = ();

    #[inline]
    fn judge(&self) -> Option<Judge<'_, G>> {
        self.0
    }

    fn switches(&self) -> Switches {
        Switches { table: true, ..Switches::all(false) }
    }
}
