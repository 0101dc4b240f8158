//! The [`Game`] trait, and the capabilities that concern its rules.

use std::fmt::Debug;

use serde::Serialize;

use crate::Rng;

/// A seat, numbered from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Player(pub u8);

impl Player {
    /// The most seats that a game may have.
    pub const MOST: usize = 8;

    /// The opponent, in a game of two.
    #[inline]
    #[must_use]
    pub fn other(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The seat's number, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A player chooses. The same player may choose many times in a row.
    Player(Player),
    /// Chance chooses.
    Chance,
    /// The game has ended.
    Over,
}

impl Turn {
    /// The player who chooses, if one does.
    #[inline]
    pub fn player(self) -> Option<Player> {
        match self {
            Self::Player(player) => Some(player),
            Self::Chance | Self::Over => None,
        }
    }
}

/// The facts that decide which algorithms suit a game. Payoffs sum to zero, unless they are won from a house.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// The number of seats, at most [`Player::MOST`].
    pub players: usize,
    /// Whether chance acts once the players have begun. A deal before play does not count.
    pub chance: bool,
    /// Whether some of the state is hidden from some seat.
    pub hidden: bool,
    /// Whether the seats play against a house, which has no seat and no choices.
    pub house: bool,
    /// The largest payoff that a player can get.
    pub stake: f32,
}

impl Shape {
    /// Two players, no chance, nothing hidden, and payoffs from −1 to 1.
    pub const DUEL: Self =
        Self { players: 2, chance: false, hidden: false, house: false, stake: 1.0 };
}

/// How many decisions the mover's time must still cover. Estimates are enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    /// Actions left in this turn, the next one included.
    pub actions: u32,
    /// The mover's turns left in the game, this one included.
    pub turns: u32,
}

impl Pace {
    /// Fails if the game is so far from its end that playing it out would seem to hang.
    pub fn must_end(self) -> crate::Result<()> {
        let fault = "the game has millions of moves to go, too many to play out";
        if self.turns < 1_000_000 { Ok(()) } else { Err(crate::Error::input(fault)) }
    }
}

/// The rules of a game with their parameters and tables. A value never changes during play.
pub trait Game: Send + Sync + 'static {
    /// A position: small, with no history beyond what the rules need.
    type State: Clone + Send + Sync;
    /// One choice by a player or by chance.
    type Action: Copy + Eq + Debug + Send + Sync;

    /// The position before any action, chance's included.
    fn start(&self) -> Self::State;

    /// Who acts in `state`.
    fn turn(&self, state: &Self::State) -> Turn;

    /// Appends the legal actions to `out`: at least one, unless the game is over.
    fn actions(&self, state: &Self::State, out: &mut Vec<Self::Action>);

    /// False where there are too many legal actions to list, so that [`actions`](Self::actions) gives
    /// only some. Where it is true, it must stay true for the rest of the game.
    fn lists_all(&self, _state: &Self::State) -> bool {
        true
    }

    /// Plays `action`, which is trusted to be legal.
    fn apply(&self, state: &mut Self::State, action: Self::Action);

    /// What `player` gets from a finished game.
    fn payoff(&self, state: &Self::State, player: Player) -> f32;

    /// See [`Shape`].
    fn shape(&self) -> Shape {
        Shape::DUEL
    }

    /// See [`Pace`].
    fn pace(&self, _state: &Self::State) -> Pace {
        Pace { actions: 1, turns: 25 }
    }

    /// The payoff by which a mistake here is measured, in a game of many hands where that is far below the [`Shape`]'s stake.
    fn stake(&self, _state: &Self::State) -> f32 {
        self.shape().stake
    }

    /// Whether `player` could still win by any series of actions. If not, its opponent's running
    /// out of time is a draw.
    fn can_win(&self, _state: &Self::State, _player: Player) -> bool {
        true
    }

    /// Whether the game is over only by a draw or a count that was claimed on the players' behalf. An
    /// action given there shows that they did not claim it, and is played.
    fn is_claimed(&self, _state: &Self::State) -> bool {
        false
    }

    /// Appends the actions by which people may correct the result of such a game, which stays over.
    fn amendments(&self, _state: &Self::State, _out: &mut Vec<Self::Action>) {}

    /// The position after `action`.
    #[inline]
    fn child(&self, state: &Self::State, action: Self::Action) -> Self::State {
        let mut child = state.clone();
        self.apply(&mut child, action);
        child
    }

    /// The legal actions in a list of their own, for code that is not hot.
    fn legal(&self, state: &Self::State) -> Vec<Self::Action> {
        let mut actions = Vec::new();
        self.actions(state, &mut actions);
        actions
    }
}

/// The odds of chance's actions. An empty `impl` makes them equally likely.
pub trait Chance: Game {
    /// The probability of `action`, one of the `outcomes` legal at this chance turn.
    fn probability(&self, _state: &Self::State, _action: Self::Action, outcomes: usize) -> f64 {
        1.0 / outcomes as f64
    }

    /// What decides this chance turn together with the seed, if not the number of actions before it. A number that
    /// the players' choices do not change gives two games with one seed the same deals.
    fn luck(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// Draws chance's action. `scratch` is working space.
    fn draw(
        &self,
        state: &Self::State,
        rng: &mut Rng,
        scratch: &mut Vec<Self::Action>,
    ) -> Self::Action {
        scratch.clear();
        self.actions(state, scratch);
        *rng.weighted(scratch, |&action| self.probability(state, action, scratch.len()))
    }
}

/// Counting and drawing actions. An empty `impl` lists them; override whatever can be quicker.
/// `scratch` is working space.
pub trait Sampling: Chance {
    /// The number of legal actions.
    fn count_actions(&self, state: &Self::State, scratch: &mut Vec<Self::Action>) -> usize {
        scratch.clear();
        self.actions(state, scratch);
        scratch.len()
    }

    /// A uniformly random legal action for the player to move.
    fn random_action(
        &self,
        state: &Self::State,
        rng: &mut Rng,
        scratch: &mut Vec<Self::Action>,
    ) -> Self::Action {
        scratch.clear();
        self.actions(state, scratch);
        scratch[rng.below(scratch.len())]
    }

    /// A random action for a player or for chance, or `None` once the game is over.
    #[inline]
    fn sample(
        &self,
        state: &Self::State,
        rng: &mut Rng,
        scratch: &mut Vec<Self::Action>,
    ) -> Option<Self::Action> {
        match self.turn(state) {
            Turn::Player(_) => Some(self.random_action(state, rng, scratch)),
            Turn::Chance => Some(self.draw(state, rng, scratch)),
            Turn::Over => None,
        }
    }

    /// Plays uniformly at random to the end, and returns the number of actions played.
    fn playout(
        &self,
        state: &mut Self::State,
        rng: &mut Rng,
        scratch: &mut Vec<Self::Action>,
    ) -> u64 {
        let mut played = 0;
        while let Some(action) = self.sample(state, rng, scratch) {
            self.apply(state, action);
            played += 1;
        }
        played
    }
}

/// Numbers for positions and actions, by which searches remember them.
pub trait Hashing: Game {
    /// A well-mixed key of everything that decides how the game goes on.
    fn hash(&self, state: &Self::State) -> u64;

    /// One more than the largest [`action_key`](Self::action_key), at most 65,535.
    fn action_keys(&self) -> usize;

    /// A small number for `action`. Two actions that share one cost speed, never correctness.
    fn action_key(&self, action: Self::Action) -> usize;
}

/// What each seat can see, in a game that hides something.
pub trait Hidden: Game {
    /// The position as `seat` knows it.
    fn view_text(&self, state: &Self::State, seat: Player) -> String;

    /// A key that is equal for two states just when `seat` cannot tell them apart.
    fn view_key(&self, state: &Self::State, seat: Player) -> u64;

    /// A random state that `seat` cannot tell from `state`. It must depend only on what `seat`
    /// sees and on `rng`, because agents are handed this state in place of the true one.
    fn imagine(&self, state: &Self::State, seat: Player, rng: &mut Rng) -> Self::State;

    /// Whether `seat` learns which action is played in `state`.
    fn sees(&self, state: &Self::State, action: Self::Action, seat: Player) -> bool;
}

/// A seat's observation and its actions as numbers, for learners. People's trained networks depend on both, so neither may change.
pub trait Tensor: Game {
    /// The tensor's dimensions, slowest first.
    fn tensor_shape(&self) -> Vec<usize>;

    /// Writes what `seat` sees into `out`, which has that shape and is all zeros.
    fn observe(&self, state: &Self::State, seat: Player, out: &mut [f32]);

    /// One more than the largest [`action_number`](Self::action_number).
    fn action_numbers(&self) -> usize;

    /// The number of a player's legal action, which no other legal action in `state` shares. A board
    /// is seen from the same end as in the mover's observation.
    fn action_number(&self, state: &Self::State, action: Self::Action) -> usize;

    /// Begins to fetch what `state` keeps on the heap, for a batch that will come to it next.
    #[doc(hidden)]
    fn prefetch(&self, _state: &Self::State) {}
}
