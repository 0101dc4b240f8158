//! People and agents seated at a session: whose turn it is to act, hints, undo, and rematches.

mod guests;
mod lessons;
mod notes;
mod variations;

use kempelen_core::scene::View;
use kempelen_core::{Error, Player, Result, Rng};

pub use guests::Guests;
use notes::Notes;
pub use variations::Place;

use crate::{Analysis, Ending, Recruit, Request, Session, Thinker};

/// A session with someone in each seat. It plays chance's turns and people's formalities itself.
pub struct Table {
    session: Session,
    variations: Vec<Session>,
    notes: Notes,
    guests: Guests,
    /// `None` seats a person.
    seats: Vec<Option<Recruit>>,
    /// The thinkers that are neither out on an errand nor made stale by an undo.
    thinkers: Vec<Option<Thinker>>,
    /// Counts changes, so that an errand's answer is used only for the position that it was for.
    revision: u64,
    /// Whether the game is over, and the learners know it.
    is_taught: bool,
}

/// A decision that can be worked out on another thread.
pub struct Errand {
    session: Session,
    thinker: Thinker,
    for_hint: bool,
    revision: u64,
}

/// An errand's answer.
pub struct Finished {
    /// What the agent concluded.
    pub analysis: Result<Analysis>,
    errand: Errand,
}

impl Errand {
    /// Does the thinking.
    pub fn run(mut self, request: Request<'_>) -> Finished {
        let think = if self.for_hint { Thinker::analyse } else { Thinker::act };
        Finished { analysis: think(&mut self.thinker, &self.session, request), errand: self }
    }
}

impl Table {
    /// The spec that seats a person.
    pub const HUMAN: &str = "human";

    /// Seats the agents that `specs` name, one for each seat. `human` seats a person.
    pub fn new(session: Session, specs: &[impl AsRef<str>]) -> Result<Self> {
        Self::hosting(session, specs, Guests::default())
    }

    /// The same, where `@NAME` seats one of `guests`. A person takes the seat of one that is not there.
    pub fn hosting(session: Session, specs: &[impl AsRef<str>], guests: Guests) -> Result<Self> {
        let count = session.position().offer().seats.len();
        if specs.len() != count {
            return Err(Error::input(format!(
                "{} seats are filled, and the entry has {count}",
                specs.len()
            )));
        }
        let thinkers = (0..count).map(|_| None).collect();
        let (seats, variations) = (vec![None; count], Vec::new());
        let mut table = Self {
            is_taught: session.outcome().is_some(),
            session,
            variations,
            notes: Notes::default(),
            guests,
            seats,
            thinkers,
            revision: 0,
        };
        for (seat, spec) in (0..).map(Player).zip(specs) {
            table.reseat(seat, spec.as_ref())?;
        }
        table.settle()?;
        Ok(table)
    }

    /// The game so far.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// A number that changes whenever the game or the seating does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Every seat with its agent, or `None` for a person.
    pub fn seats(&self) -> impl Iterator<Item = (Player, Option<&Recruit>)> {
        (0..).map(Player).zip(self.seats.iter().map(Option::as_ref))
    }

    /// Puts another agent, or a person, in a seat.
    pub fn reseat(&mut self, seat: Player, spec: &str) -> Result<()> {
        self.session.seat(seat.index())?;
        let roster = &self.session.position().offer().roster;
        self.seats[seat.index()] = match spec.trim() {
            spec if spec.eq_ignore_ascii_case(Self::HUMAN) => None,
            spec if Guests::is_meant(spec) => self.guests.recruit(roster, spec).transpose()?,
            spec => Some(self.guests.lodge(&self.session, seat, spec)?),
        };
        self.thinkers[seat.index()] = None;
        self.revision += 1;
        Ok(())
    }

    /// The person whose turn it is, if it is a person's.
    pub fn person_to_act(&self) -> Option<Player> {
        self.session.turn().player().filter(|seat| self.seats[seat.index()].is_none())
    }

    /// The person who has the screen: the one to act, or else the last who did, or else the first.
    pub fn person(&self) -> Option<Player> {
        let movers =
            self.session.history().rev().filter_map(|(position, _)| position.turn().player());
        let mut candidates = self
            .person_to_act()
            .into_iter()
            .chain(movers)
            .chain(self.seats().map(|(seat, _)| seat));
        candidates.find(|seat| self.seats[seat.index()].is_none())
    }

    /// What the screen may show: that person's view, or the referee's if only agents play.
    pub fn view(&self) -> View {
        View::of(self.person())
    }

    /// Plays a person's actions: all of them, or none if one is refused. Actions left over when the
    /// turn has passed are refused too, except for a formality that was about to be played anyway.
    pub fn play(&mut self, actions: &[&str]) -> Result<()> {
        // One action needs no way back, and keeping one would make each step copy the history.
        let before = (actions.len() > 1).then(|| self.session.clone());
        let played = self.play_each(actions);
        if let Some(before) = before.filter(|_| played.is_err()) {
            self.session = before;
        }
        played.and_then(|()| self.settle())
    }

    fn play_each(&mut self, actions: &[&str]) -> Result<()> {
        let (session, seats) = (&mut self.session, &self.seats);
        let is_person = |seat: Player| seats[seat.index()].is_none();
        let mut actions = actions.iter();
        while let Some(action) = actions.next() {
            if let Some(mover) = session.turn().player().filter(|&seat| !is_person(seat)) {
                let (action, mover) = (kempelen_core::quoted(action), session.seat_name(mover));
                return Err(Error::input(format!(
                    "{action} cannot be played: it is {mover}'s turn"
                )));
            }
            session.play(action)?;
            session.play_chance()?;
            if let Some(formality) = session
                .position()
                .formality()
                .filter(|_| session.turn().player().is_some_and(is_person))
            {
                session.play(&formality)?;
                session.play_chance()?;
                if actions
                    .as_slice()
                    .first()
                    .is_some_and(|next| next.eq_ignore_ascii_case(&formality))
                {
                    actions.next();
                }
            }
        }
        Ok(())
    }

    fn is_persons_turn(&self, session: &Session) -> bool {
        session.turn().player().is_some_and(|seat| self.seats[seat.index()].is_none())
    }

    fn settle(&mut self) -> Result<()> {
        self.revision += 1;
        self.session.play_formalities(|seat| self.seats[seat.index()].is_none())?;
        self.variations.retain(|line| line.shared(&self.session) < line.ply());
        self.teach()
    }

    /// The decision that an agent must make now, if one must. Hand its answer to [`accept`](Self::accept).
    pub fn errand(&mut self) -> Option<Errand> {
        let seat = self.session.turn().player()?;
        let recruit = self.seats[seat.index()].as_ref()?;
        let thinker = self.thinkers[seat.index()].take();
        let thinker = thinker.unwrap_or_else(|| Thinker::new(recruit, self.session.seed(), seat));
        Some(Errand {
            session: self.session.clone(),
            thinker,
            for_hint: false,
            revision: self.revision,
        })
    }

    /// The analysis by the agent `spec` for the player to move.
    pub fn hint(&self, spec: &str) -> Result<Errand> {
        let recruit = self.session.position().offer().roster.recruit(spec)?;
        let thinker = Thinker::new(
            &recruit,
            self.session.seed(),
            self.session.turn().player().unwrap_or_default(),
        );
        Ok(Errand {
            session: self.session.clone(),
            thinker,
            for_hint: true,
            revision: self.revision,
        })
    }

    /// Returns an errand's analysis, and plays its action unless it was a hint. `None` if the game
    /// has changed since it was sent. An outside agent that broke down forfeits, and the error says why.
    pub fn accept(&mut self, finished: Finished) -> Result<Option<Analysis>> {
        let Finished { analysis, errand: Errand { session, thinker, for_hint, revision } } =
            finished;
        // While a clone of the session lives, playing would copy its history.
        drop(session);
        if revision != self.revision {
            return Ok(None);
        }
        let mover = self.session.turn().player().filter(|_| !for_hint);
        if let (Some(seat), Err(Error::Forfeit(_))) = (mover, &analysis) {
            self.end(Ending::Forfeited(seat))?;
        }
        let analysis = analysis?;
        if let Some(seat) = mover {
            self.thinkers[seat.index()] = Some(thinker);
            self.session.obey(analysis.report.best())?;
            self.settle()?;
        }
        Ok(Some(analysis))
    }

    /// Goes back to the last position in which a person had a choice. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.travel(Session::undo, false)
    }

    /// Goes forward again to the next such position, or as far as was played. False if nothing was undone.
    pub fn redo(&mut self) -> bool {
        self.travel(Session::redo, true)
    }

    fn travel(&mut self, step: fn(&mut Session) -> bool, may_stop_short: bool) -> bool {
        let mut session = self.session.clone();
        let (mut moved, mut arrived) = (false, false);
        while !arrived && step(&mut session) {
            moved = true;
            arrived = self.is_persons_turn(&session) && session.position().formality().is_none();
        }
        let travels = arrived || moved && may_stop_short;
        if travels {
            self.session = session;
            self.rest();
            self.revision += 1;
        }
        travels
    }

    /// Resigns for the person who has the screen.
    pub fn resign(&mut self) -> Result<()> {
        let seat = self.person().ok_or(Error::input("no person is playing"))?;
        self.end(Ending::Resigned(seat))
    }

    /// Ends the game.
    pub fn end(&mut self, ending: Ending) -> Result<()> {
        self.session.end(ending).map(|()| self.revision += 1)?;
        self.teach()
    }

    /// Frees what the agents have kept from their searches.
    pub fn rest(&mut self) {
        self.thinkers.fill_with(|| None);
    }

    /// Starts again from the same position with new luck, everyone moving one seat along unless
    /// someone is learning that seat.
    pub fn rematch(&mut self) -> Result<()> {
        // A seed of 53 bits survives JSON tools that read every number as a double.
        let seed = Rng::new(self.session.seed()).bits() >> 11;
        let session = self.session.set_up(self.session.from().as_deref(), seed)?;
        let by = usize::from(!self.has_learner());
        self.seats.rotate_right(by);
        self.begin(session)
    }

    /// Starts again from the position `text`.
    pub fn start_from(&mut self, text: &str) -> Result<()> {
        self.begin(self.session.set_up(Some(text), self.session.seed())?)
    }

    /// Goes back to the first position, and plays `action` there if one is given.
    pub(crate) fn replay_as(&mut self, action: Option<&str>) -> Result<()> {
        let mut session = self.session.rewound(0);
        action.map_or(Ok(()), |action| session.play(action))?;
        self.begin(session)
    }

    fn begin(&mut self, session: Session) -> Result<()> {
        (self.is_taught, self.session) = (session.outcome().is_some(), session);
        self.variations.clear();
        self.notes = Notes::default();
        self.rest();
        self.settle()
    }
}
