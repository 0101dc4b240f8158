//! What a game shows a learner of its positions.

use std::sync::Arc;

use kempelen_core::scene::{Mark, Spot};
use kempelen_core::{Game, Player, Result, Rng};
use kempelen_learn::{Aim, Lesson};

use super::position::GamePosition;
use super::pupil::Reader;
use super::{GameKit, Playable, Syllabus, Worths, worths};

/// A position of self-play, and what came of it.
#[non_exhaustive]
pub struct Moment<'a, G: Game> {
    /// The position.
    pub state: &'a G::State,
    /// Who is to move.
    pub mover: Player,
    /// What was played.
    pub action: G::Action,
    /// What it was worth to the mover.
    pub aim: Aim,
    /// For a [policy](Syllabus::is_policy): the actions that the search favoured, with their shares of it.
    pub shares: &'a [(G::Action, f32)],
}

/// A game's own features. One without them learns from its named terms and its [tensor](kempelen_core::Tensor).
pub trait Features: Game + Sized {
    /// See [`Syllabus`].
    fn syllabus(&self) -> Syllabus;

    /// Gives `lesson` the examples in a position, which may be none if it is not quiet.
    fn describe(&self, moment: &Moment<'_, Self>, lesson: &mut Lesson<'_>);

    /// The first seat's lead in points, in a game whose evaluation foretells the final one.
    fn margin(&self, _state: &Self::State) -> Option<i32> {
        None
    }
}

type Marker<G> = fn(&G, &<G as Game>::State) -> Result<Vec<(Spot, Mark)>>;

/// The methods of [`Features`], kept as data so that only games that have them need the trait.
pub(super) struct School<G: Game> {
    pub syllabus: fn(&G) -> Syllabus,
    describe: fn(&G, &Moment<'_, G>, &mut Lesson<'_>),
    pub margin: fn(&G, &G::State) -> Option<i32>,
    pub worths: Option<Marker<G>>,
}

impl<G: Playable + Features> GameKit<G> {
    /// Has `train` use the game's own features. Its `best` must then take [`weights`](super::Stock::param).
    #[must_use]
    pub fn with_features(mut self) -> Self {
        self.school = Some(School {
            syllabus: G::syllabus,
            describe: G::describe,
            margin: G::margin,
            worths: None,
        });
        self
    }

    /// The same, with the overlay and the tool `worth`.
    #[must_use]
    pub fn with_worths(self) -> Self
    where
        G: Worths,
    {
        let mut kit = self.with_features();
        kit.school.iter_mut().for_each(|school| school.worths = Some(worths::marks));
        kit.offer.overlays.push(worths::OVERLAY);
        let help = "list what each player's pieces contribute to the engine's evaluation";
        kit.tool(worths::NAME, &["[WEIGHTS]"], help, worths::tool)
    }
}

/// An action of self-play, with what is to be learnt from the position before it.
pub struct Remark<'a> {
    /// The action.
    pub action: &'a str,
    /// What the first seat could expect. `None` if nothing is to be learnt there.
    pub expectation: Option<f32>,
    /// See [`Moment::shares`].
    pub shares: &'a [(String, f32)],
}

/// A game that is kept to be learnt from. Only its actions are stored, and it is played through each time.
pub trait Rehearsal: Send + Sync {
    /// Describes about one in `stride` of its positions.
    fn teach(&self, stride: usize, rng: &mut Rng, lesson: &mut Lesson<'_>);
}

struct Kept<G: Game> {
    kit: Arc<GameKit<G>>,
    spread: f32,
    /// Each action with its remark's expectation, or NaN.
    actions: Vec<(G::Action, f32)>,
    /// By action, for a policy.
    shares: Vec<Vec<(G::Action, f32)>>,
}

impl<G: Playable> GamePosition<G> {
    pub(super) fn keep(&self, remarks: &[Remark<'_>], spread: f32) -> Result<Box<dyn Rehearsal>> {
        let (game, kit) = (&self.kit.game, self.kit.clone());
        let (mut state, mut shares) = (game.start(), Vec::new());
        let mut actions = Vec::with_capacity(remarks.len());
        for remark in remarks {
            let read = |text: &str| game.parse_action(&state, text);
            if !remark.shares.is_empty() {
                let favoured = remark.shares.iter().map(|(text, share)| Ok((read(text)?, *share)));
                shares.resize(actions.len(), Vec::new());
                shares.push(favoured.collect::<Result<_>>()?);
            }
            let action = read(remark.action)?;
            actions.push((action, remark.expectation.unwrap_or(f32::NAN)));
            game.apply(&mut state, action);
        }
        Ok(Box::new(Kept { kit, spread, actions, shares }))
    }
}

impl<G: Playable> Rehearsal for Kept<G> {
    fn teach(&self, stride: usize, rng: &mut Rng, lesson: &mut Lesson<'_>) {
        let (game, mut state) = (&self.kit.game, self.kit.game.start());
        for (index, &(action, expectation)) in self.actions.iter().enumerate() {
            if !expectation.is_nan()
                && rng.below(stride) == 0
                && let Some(mover) = game.turn(&state).player()
            {
                let expectation = if mover.0 == 0 { expectation } else { -expectation };
                let aim = Aim { expectation, spread: self.spread };
                let shares = self.shares.get(index).map_or(&[][..], Vec::as_slice);
                let moment = Moment { state: &state, mover, action, aim, shares };
                match &self.kit.school {
                    Some(school) => (school.describe)(game, &moment, lesson),
                    None => Reader::of(&self.kit).describe(game, &moment, lesson),
                }
            }
            game.apply(&mut state, action);
        }
    }
}
