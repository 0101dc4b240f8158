//! A game or a puzzle that is played by numbers, for programs that take millions of steps.

use std::sync::Arc;

use kempelen_core::scene::View;
use kempelen_core::{Error, Player, Result, Rng, Turn, brief, prefetch};

use crate::numbered::Numbered;
use crate::showing::UNSEEN;
use crate::{Position, Session};

/// Stands in the history for an action that has no number.
const SPELLED: u32 = u32::MAX;

/// An action that has no number: its standard form, and the position after it.
type Unnumbered = (String, Box<dyn Position>);

/// Where `number` is in a list. Blocks are compared whole, which vector instructions do at once.
#[inline]
fn place(numbers: &[u32], number: u32) -> Option<usize> {
    const BLOCK: usize = 16;
    let lacks =
        |block: &&[u32; BLOCK]| block.iter().fold(true, |lacks, &it| lacks & (it != number));
    let skipped = BLOCK * numbers.as_chunks().0.iter().take_while(lacks).count();
    numbers[skipped..].iter().position(|&it| it == number).map(|index| skipped + index)
}

struct Origin {
    session: Session,
    /// Where an agent is given an imagined world: its seat, and what that saw on the way there.
    recalled: Option<(Player, Vec<String>)>,
}

/// A position that changes in place, with the actions that led to it. Unlike a [`Session`] it keeps
/// no earlier positions and needs no text, so a step allocates nothing.
///
/// A player's action has the number that its game's [`Tensor`](kempelen_core::Tensor) gives it. Chance's
/// actions, and those of a puzzle or of a game with no tensor, are numbered in the order listed.
pub struct Playthrough {
    origin: Arc<Origin>,
    now: Box<dyn Numbered>,
    numbers: Vec<u32>,
    spelled: Vec<String>,
    is_fallible: bool,
}

impl Clone for Playthrough {
    fn clone(&self) -> Self {
        let (numbers, spelled) = (self.numbers.clone(), self.spelled.clone());
        Self { origin: self.origin.clone(), now: self.now.copy(), numbers, spelled, ..*self }
    }
}

impl Playthrough {
    /// The game of `session` so far. A model has no numbered actions, and is refused.
    pub fn of(session: &Session) -> Result<Self> {
        let mut game = Self::begin(Origin { session: session.rewound(0), recalled: None })?;
        session.history().try_for_each(|(_, action)| game.play(action)).map(|()| game)
    }

    /// A game that begins in `session`'s position, before which `seat` saw these actions.
    pub(crate) fn recalling(session: Session, seat: Player, seen: Vec<String>) -> Result<Self> {
        Self::begin(Origin { session, recalled: Some((seat, seen)) })
    }

    fn begin(origin: Origin) -> Result<Self> {
        let (position, title) = (origin.session.position(), origin.session.title());
        let refusal =
            || Error::input(format!("{title} is a model, and its controls are not numbered"));
        let now = position.offer().check(|| position.numbered().ok_or_else(refusal))?;
        let (is_fallible, numbers, spelled) =
            (position.offer().faults.is_some(), Vec::new(), Vec::new());
        Ok(Self { origin: Arc::new(origin), now, numbers, spelled, is_fallible })
    }

    /// The session, with no actions, that it began from.
    pub fn origin(&self) -> &Session {
        &self.origin.session
    }

    /// Goes back to there.
    pub fn restart(&mut self) {
        self.now.assume(self.origin.session.position());
        self.numbers.clear();
        self.spelled.clear();
    }

    /// The present position.
    pub fn position(&self) -> &dyn Position {
        self.now.position()
    }

    /// Who acts.
    #[inline]
    pub fn turn(&self) -> Turn {
        self.now.turn()
    }

    /// How many actions have been played.
    pub fn ply(&self) -> usize {
        self.numbers.len()
    }

    /// Their numbers. One that had to be given as text has none.
    pub fn history(&self) -> impl Iterator<Item = Option<u32>> {
        self.numbers.iter().map(|&number| (number != SPELLED).then_some(number))
    }

    /// The numbers of the legal actions, in no order. It fails where there are too many to number.
    #[inline]
    pub fn legal(&self) -> Result<&[u32]> {
        self.now.numbers().ok_or_else(|| {
            Error::input("there are more actions here than the game's parameters give numbers to; play them as text")
        })
    }

    #[inline]
    fn index(&self, number: u32) -> Result<usize> {
        let legal = self.legal()?;
        place(legal, number).ok_or_else(|| self.refusal(number, legal))
    }

    #[cold]
    fn refusal(&self, number: u32, legal: &[u32]) -> Error {
        let mut legal = legal.to_vec();
        legal.sort_unstable();
        let cause = match Vec::from_iter(legal.iter().map(u32::to_string)) {
            legal if legal.is_empty() => "it is over".to_owned(),
            legal => format!("the legal ones are {}", brief(&legal, 20)),
        };
        Error::input(format!("action {number} is not legal: {cause}"))
    }

    /// Fails if the rules do, in the course of `work`.
    #[inline]
    fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        if self.is_fallible { self.position().offer().check(|| Ok(work())) } else { Ok(work()) }
    }

    /// The text of a legal action.
    pub fn name(&self, number: u32) -> Result<String> {
        Ok(self.now.name(self.index(number)?))
    }

    /// The number of a legal action that is given as text.
    pub fn number(&self, action: &str) -> Result<u32> {
        let legal = self.legal()?;
        let found = self.find(action)?.map(|index| legal[index]);
        found.map_err(|_| Error::input("that action is legal, but has no number"))
    }

    /// An action's index, if it has a number.
    fn find(&self, action: &str) -> Result<std::result::Result<usize, Unnumbered>> {
        if self.turn() == Turn::Over && !self.position().is_claimed() {
            return Err(Error::input("it is over"));
        }
        self.position().offer().check(|| {
            let (name, after) = self.position().play(action.trim())?;
            let mut indices = 0..self.now.numbers().map_or(0, <[u32]>::len);
            Ok(indices.find(|&index| self.now.name(index) == name).ok_or((name, after)))
        })
    }

    /// Chance's actions with their probabilities. It is empty unless chance is to act.
    pub fn outcomes(&self) -> Result<Vec<(u32, f64)>> {
        let legal = if self.turn() == Turn::Chance { self.legal()? } else { &[] };
        let weighed =
            legal.iter().enumerate().map(|(index, &it)| (it, self.now.probability(index)));
        self.checked(|| weighed.collect())
    }

    /// Plays an action. A refused one changes nothing.
    #[inline]
    pub fn apply(&mut self, number: u32) -> Result<()> {
        let index = self.index(number)?;
        if self.is_fallible {
            let mut next = self.now.copy();
            self.checked(|| next.apply(index))?;
            self.now = next;
        } else {
            self.now.apply(index);
        }
        self.numbers.push(number);
        Ok(())
    }

    /// The same for an action that is given as text, which need not have a number.
    pub fn play(&mut self, action: &str) -> Result<()> {
        match self.find(action)? {
            Ok(index) => self.apply(self.legal()?[index]),
            Err((name, after)) => {
                self.now.assume(&*after);
                self.numbers.push(SPELLED);
                self.spelled.push(name);
                Ok(())
            }
        }
    }

    /// Lets chance take one action, if it is to act.
    pub fn draw(&mut self, rng: &mut Rng) -> Result<()> {
        match self.now.numbers() {
            _ if self.turn() != Turn::Chance => Ok(()),
            Some(_) => {
                let index = self.now.draw(rng);
                self.apply(index as u32)
            }
            None => self.position().sample(rng).map_or(Ok(()), |action| self.play(&action)),
        }
    }

    /// What `seat` has got: 0 until it is over.
    pub fn payoff(&self, seat: Player) -> f64 {
        if self.turn() == Turn::Over { self.now.payoff(seat) } else { 0.0 }
    }

    /// Writes what `seat` sees into `out`, which is all zeros and has the [`Offer`](crate::Offer)'s shape.
    pub fn observe(&self, seat: Player, out: &mut [f32]) -> Result<()> {
        self.checked(|| self.now.observe(seat, out))
    }

    /// For a batch: begins to fetch what `next` points to, and the position of the game `after` it.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch(next: Option<&Self>, after: Option<&Self>) {
        next.inspect(|game| game.now.prefetch());
        after.inspect(|game| prefetch(&*game.now));
        after.and_then(|game| game.numbers.last()).map(prefetch);
    }

    /// The same game as a session, which has every position and every action's text.
    pub fn session(&self) -> Result<Session> {
        let (mut session, mut spelled) = (self.origin().clone(), self.spelled.iter());
        let mut replay = self.clone();
        replay.restart();
        for number in self.history() {
            let name = match number {
                Some(number) => {
                    replay.name(number).and_then(|name| replay.apply(number).map(|()| name))?
                }
                None => spelled.next().cloned().unwrap_or_default(),
            };
            number.map_or_else(|| replay.play(&name), |_| Ok(()))?;
            session.push(name, replay.now.snapshot());
        }
        Ok(session)
    }

    /// All that `seat` knows: its number, the actions with `?` for each that it did not see, and its view.
    pub fn knowledge(&self, seat: Player) -> Result<String> {
        let (session, recalled) = (self.session()?, self.origin.recalled.as_ref());
        let earlier = recalled.into_iter().flat_map(|(own, seen)| {
            seen.iter().map(move |action| if *own == seat { action } else { UNSEEN })
        });
        let later = session
            .history()
            .map(|(at, action)| if at.sees(action, seat) { action } else { UNSEEN });
        let seen = earlier.chain(later).collect::<Vec<_>>().join(" ");
        Ok(format!("{} | {seen} | {}", seat.0, self.position().text(&View::of(Some(seat)))))
    }
}
