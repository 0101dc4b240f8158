//! One game in progress: its history, undo and redo, and how it ended.

use std::sync::Arc;

use kempelen_core::scene::View;
use kempelen_core::{Error, Player, Result, Rng, Turn, quoted};

use crate::{Outcome, Position, Verbs, files};

const LONGEST_POSITION: usize = 24 << 20;

/// An end that the rules did not bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This seat gave up.
    Resigned(Player),
    /// This seat's clock ran out.
    OutOfTime(Player),
    /// This seat's program broke down or broke the rules.
    Forfeited(Player),
    /// The players agreed to a draw.
    Agreed,
    /// A referee gave it to this seat, or drew it.
    Adjudicated(Option<Player>),
}

impl Ending {
    /// The seat that it names.
    pub fn seat(self) -> Option<Player> {
        match self {
            Self::Resigned(seat) | Self::OutOfTime(seat) | Self::Forfeited(seat) => Some(seat),
            Self::Adjudicated(winner) => winner,
            Self::Agreed => None,
        }
    }
}

#[derive(Clone)]
struct History {
    /// The position before each action, and the one after the last.
    positions: Vec<Arc<dyn Position>>,
    actions: Vec<String>,
}

impl History {
    fn new(start: Box<dyn Position>) -> Arc<Self> {
        Arc::new(Self { positions: vec![start.into()], actions: Vec::new() })
    }
}

/// A game, puzzle or model being played. Every action passes through text.
#[derive(Clone)]
pub struct Session {
    title: Arc<str>,
    spec: Arc<str>,
    /// Whether it began from a position other than the standard start.
    is_set_up: bool,
    seed: u64,
    /// Clones share it until one of them plays something new.
    history: Arc<History>,
    /// How many of the actions stand. The rest have been undone, and can be redone.
    played: usize,
    ending: Option<Ending>,
}

impl Session {
    /// The most actions that a session holds.
    pub const MOST_ACTIONS: usize = 1 << 20;
    /// What an agent answers in place of an action, to give up.
    pub const RESIGN: &str = "resign";

    pub(crate) fn new(title: String, spec: String, start: Box<dyn Position>, seed: u64) -> Self {
        let (title, spec, history) = (title.into(), spec.into(), History::new(start));
        Self { title, spec, is_set_up: false, seed, history, played: 0, ending: None }
    }

    /// A new session of the same entry, from the position `from` or else the standard start.
    pub fn set_up(&self, from: Option<&str>, seed: u64) -> Result<Self> {
        let first = &self.history.positions[0];
        // An entry with files of its own has limits of its own.
        if from.is_some_and(|text| text.len() > LONGEST_POSITION)
            && first.offer().formats.is_empty()
        {
            return Err(Error::input(format!(
                "a position may have at most {} MB",
                LONGEST_POSITION >> 20
            )));
        }
        let start = first.offer().check(|| first.set_up(from.map(str::trim), seed))?;
        Ok(Self { is_set_up: from.is_some(), seed, ..self.starting_at(start) })
    }

    pub(crate) fn starting_at(&self, start: Box<dyn Position>) -> Self {
        start.offer().roster.inherit(&self.position().offer().roster);
        Self { is_set_up: true, history: History::new(start), played: 0, ..self.reopened() }
    }

    /// A new session from a file of the entry's own. `None` if it has no such files.
    pub fn load(&self, bytes: &[u8]) -> Option<Result<Self>> {
        Some(self.position().load(bytes)?.map(|start| self.starting_at(start)))
    }

    /// A new session from a file of the entry's own, or else from one that holds just a position.
    pub fn read(&self, bytes: &[u8]) -> Result<Self> {
        self.load(bytes).unwrap_or_else(|| {
            let text = files::decode(bytes);
            let lines: String = files::items(&text).flat_map(|(_, line)| [line, "\n"]).collect();
            self.set_up(Some(&lines), self.seed)
        })
    }

    /// A new session for a line of a scenario file, on the present board. `None` for a heading.
    pub fn problem(&self, line: &str) -> Result<Option<Self>> {
        Ok(self.position().problem(line)?.map(|start| self.starting_at(start)))
    }

    /// The session as it stood after `ply` of its actions, or all of them if there are fewer.
    #[must_use]
    pub fn rewound(&self, ply: usize) -> Self {
        if ply < self.played { Self { played: ply, ..self.reopened() } } else { self.clone() }
    }

    /// The same game without its [`Ending`], so that it can go on.
    #[must_use]
    pub fn reopened(&self) -> Self {
        Self { ending: None, ..self.clone() }
    }

    /// How many actions stand.
    pub fn ply(&self) -> usize {
        self.played
    }

    /// How many actions it and `other` have in common, from the first.
    pub fn shared(&self, other: &Self) -> usize {
        self.history().zip(other.history()).take_while(|(own, other)| own.1 == other.1).count()
    }

    /// The same game so far, in which chance goes on from another seed.
    #[must_use]
    pub fn reseeded(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The entry's spec as it was given.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The entry's spec with every default spelled out.
    pub fn spec(&self) -> &str {
        &self.spec
    }

    /// The position that it began from, unless that was the standard start.
    pub fn from(&self) -> Option<String> {
        self.is_set_up.then(|| self.history.positions[0].text(&View::default()))
    }

    /// The seed that decides chance.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The present position.
    pub fn position(&self) -> &dyn Position {
        &*self.history.positions[self.played]
    }

    /// The position after `ply` of the actions that stand.
    pub(crate) fn shared_position(&self, ply: usize) -> Arc<dyn Position> {
        self.history.positions[ply].clone()
    }

    /// The actions that stand, each with the position in which it was played.
    pub fn history(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&dyn Position, &str)> + ExactSizeIterator {
        let positions = self.history.positions.iter().map(|position| &**position);
        positions.zip(self.history.actions[..self.played].iter().map(String::as_str))
    }

    /// Who acts.
    pub fn turn(&self) -> Turn {
        if self.ending.is_some() { Turn::Over } else { self.position().turn() }
    }

    /// What `seat` is called.
    pub fn seat_name(&self, seat: Player) -> &str {
        &self.position().offer().seats[seat.index()]
    }

    /// The seat with this number, if the entry has it.
    pub fn seat(&self, number: usize) -> Result<Player> {
        let seats = &self.position().offer().seats;
        if number < seats.len() {
            return Ok(Player(number as u8));
        }
        let seats: Vec<_> =
            seats.iter().enumerate().map(|(n, name)| format!("{n} ({name})")).collect();
        Err(Error::input(format!("there is no seat {number}; the seats are {}", seats.join(", "))))
    }

    /// Plays an action. A refused one changes nothing.
    pub fn play(&mut self, action: &str) -> Result<()> {
        let action = action.trim();
        let may_go_on = || self.ending.is_none() && self.position().is_claimed();
        if let Some(outcome) = self.outcome().filter(|_| !may_go_on()) {
            return Err(Error::input(format!(
                "{} cannot be played: it is over ({})",
                quoted(action),
                outcome.reason
            )));
        } else if self.played == Self::MOST_ACTIONS {
            return Err(Error::input(format!(
                "a game may have at most {} actions",
                Self::MOST_ACTIONS
            )));
        }
        let (action, position) = self.position().offer().check(|| self.position().play(action))?;
        self.push(action, position);
        Ok(())
    }

    /// Adds an action that has been checked, with the position after it.
    pub(crate) fn push(&mut self, action: String, position: Box<dyn Position>) {
        if self.history.actions.get(self.played) != Some(&action) {
            let History { positions, actions } = Arc::make_mut(&mut self.history);
            actions.truncate(self.played);
            positions.truncate(self.played + 1);
            actions.push(action);
            positions.push(position.into());
        }
        self.played += 1;
    }

    /// Plays actions in order, and names by its number the first that is refused.
    pub fn play_all(&mut self, actions: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let mut actions = (1..).zip(actions);
        actions.try_for_each(|(n, action)| {
            self.play(action.as_ref()).map_err(|e| e.at(format!("move {n}")))
        })
    }

    /// Plays an agent's answer, which may be to [`RESIGN`](Self::RESIGN).
    pub fn obey(&mut self, answer: &str) -> Result<()> {
        match (answer == Self::RESIGN).then(|| self.turn().player()).flatten() {
            Some(mover) => self.end(Ending::Resigned(mover)),
            None => self.play(answer),
        }
    }

    /// Lets chance act until a player is to move. The draws depend only on the seed and on how
    /// many actions came before or the position's [luck](Position::luck), so taking a move back does not roll again.
    pub fn play_chance(&mut self) -> Result<()> {
        while self.turn() == Turn::Chance {
            let luck = self.position().luck().unwrap_or(self.played as u64);
            let Some(action) = self.position().sample(&mut Rng::stream(self.seed, luck)) else {
                break;
            };
            self.play(&action)?;
        }
        Ok(())
    }

    /// Lets chance act, and plays the formalities of the seats for which `is_person` holds.
    pub(crate) fn play_formalities(&mut self, is_person: impl Fn(Player) -> bool) -> Result<()> {
        self.play_chance()?;
        while self.turn().player().is_some_and(&is_person)
            && let Some(action) = self.position().formality()
        {
            self.play(&action)?;
            self.play_chance()?;
        }
        Ok(())
    }

    /// Takes back an [`Ending`], or else the last action. False if there is neither.
    pub fn undo(&mut self) -> bool {
        self.ending.take().is_some()
            || self.played.checked_sub(1).map(|n| self.played = n).is_some()
    }

    /// Plays again the action last taken back. False if there is none.
    pub fn redo(&mut self) -> bool {
        let possible = self.played < self.history.actions.len() && self.ending.is_none();
        self.played += usize::from(possible);
        possible
    }

    /// Ends a game that is not over.
    pub fn end(&mut self, ending: Ending) -> Result<()> {
        if let Some(seat) = ending.seat() {
            self.seat(seat.index())?;
        }
        if self.turn() == Turn::Over {
            return Err(Error::input("it is already over"));
        }
        self.ending = Some(ending);
        Ok(())
    }

    /// What ended it, if the rules did not.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// How it ended, if it has. Whoever breaks off a game loses the most that can be lost.
    pub fn outcome(&self) -> Option<Outcome> {
        let Some(ending) = self.ending else { return self.position().outcome() };
        let offer = self.position().offer();
        let (seats, stake) = (offer.seats.len(), offer.stake.unwrap_or(1.0));
        let drawn =
            |reason: &str| Some(Outcome { payoffs: vec![0.0; seats], reason: reason.into() });
        let (named, gain, reason) = match ending {
            Ending::Agreed => return drawn("the players agreed"),
            Ending::Adjudicated(None) => return drawn("it was adjudicated"),
            Ending::OutOfTime(seat) if seats == 2 && !self.position().can_win(seat.other()) => {
                let [late, other] = [seat, seat.other()].map(|seat| self.seat_name(seat));
                return drawn(&format!("{late} ran out of time, but {other} cannot win"));
            }
            Ending::Adjudicated(Some(seat)) => (seat, stake, "was given the game"),
            Ending::OutOfTime(seat) => (seat, -stake, "ran out of time"),
            Ending::Forfeited(seat) => (seat, -stake, "forfeited"),
            Ending::Resigned(seat) => {
                (seat, -stake, if seats == 1 { "gave up" } else { "resigned" })
            }
        };
        let others = if offer.house { 0.0 } else { -gain / (seats - 1) as f64 };
        let payoff = |seat| if seat == named.index() { gain } else { others };
        let reason = format!("{} {reason}", self.seat_name(named));
        Some(Outcome { payoffs: (0..seats).map(payoff).collect(), reason })
    }

    /// The share of the stake, from −1 to 1, that a `value` in a report's `unit` promises the mover.
    /// `None` where the entry has no scale for it.
    pub fn expectation(&self, value: f64, unit: &str) -> Option<f64> {
        let Verbs::Game(game) = self.position().verbs() else { return None };
        if unit == "payoff" || unit == kempelen_search::Report::<String>::RESULT {
            return Some((value / game.stake()).clamp(-1.0, 1.0));
        }
        let (_, scale) = game.terms(self.position().turn().player()?)?;
        Some(scale.expectation((value * f64::from(scale.points)) as i32).into())
    }

    /// The result and its reason as a sentence, if it has ended.
    pub fn verdict(&self) -> Option<String> {
        let Outcome { payoffs, reason } = self.outcome()?;
        let winners: Vec<_> =
            (0..).map(Player).zip(&payoffs).filter(|(_, payoff)| **payoff > 0.0).collect();
        Some(match winners[..] {
            _ if payoffs.len() == 1 => format!("Finished: {reason}."),
            [] if payoffs.iter().any(|payoff| *payoff < 0.0) => {
                format!("The house wins: {reason}.")
            }
            [] => format!("Drawn: {reason}."),
            [(winner, _)] => format!("{} wins: {reason}.", self.seat_name(winner)),
            [(one, _), (other, _)] => {
                format!("{} and {} win: {reason}.", self.seat_name(one), self.seat_name(other))
            }
            _ if winners.len() + 1 == payoffs.len() => format!("The others win: {reason}."),
            _ => format!("Several win: {reason}."),
        })
    }
}
