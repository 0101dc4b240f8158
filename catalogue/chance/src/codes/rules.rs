//! The rules, and what the Breaker sees.

use std::borrow::Cow;
use std::sync::Arc;

use kempelen_core::{Chance, Game, Hidden, Pace, Player, Rng, Sampling, Shape, Tensor, Turn};

use super::space::{ANSWERS, Answer, Space};
use crate::shared::key_of;

pub const BREAKER: Player = Player(0);
pub const MAKER: Player = Player(1);
/// No more codes than this are listed as actions.
const MOST_LISTED: u32 = 10_000;

pub struct Codes {
    pub space: Arc<Space>,
    pub guesses: usize,
    pub shows_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The Maker hides this code, or the Breaker guesses it.
    Code(u32),
    /// The Maker only thinks of a code, and will answer each guess itself.
    InMind,
    Answer(Answer),
}

#[derive(Clone, Default)]
pub struct State {
    /// The Maker's first action.
    pub secret: Option<Action>,
    pub rows: Vec<(u32, Answer)>,
    /// A guess that waits for its answer.
    pub asked: Option<u32>,
    /// The codes that agree with every answer, once there has been one.
    left: Option<Arc<[u32]>>,
}

impl Codes {
    /// The codes that agree with every answer.
    pub fn left<'a>(&self, state: &'a State) -> Cow<'a, [u32]> {
        state.left.as_deref().map_or_else(|| (0..self.space.size).collect(), Cow::Borrowed)
    }

    /// How many there are, and the one with an `index`.
    pub fn count_left(&self, state: &State) -> usize {
        state.left.as_ref().map_or(self.space.size as usize, |left| left.len())
    }

    pub fn nth_left(state: &State, index: usize) -> u32 {
        state.left.as_ref().map_or(index as u32, |left| left[index])
    }

    pub fn is_broken(&self, state: &State) -> bool {
        state.rows.last().is_some_and(|(_, answer)| *answer == self.space.winning())
    }

    /// The Breaker's payoff if it needs so many guesses.
    pub fn prize(&self, guesses: f64) -> f64 {
        if guesses > self.guesses as f64 { -1.0 } else { self.guesses as f64 + 1.0 - guesses }
    }

    /// The hidden code, if `viewer` may see it.
    pub fn shown(&self, state: &State, viewer: Option<Player>) -> Option<u32> {
        let Some(Action::Code(code)) = state.secret else { return None };
        (viewer != Some(BREAKER) || self.turn(state) == Turn::Over).then_some(code)
    }

    fn record(&self, state: &mut State, guess: u32, answer: Answer) {
        let probe = self.space.probe(guess);
        let all = (0..self.count_left(state)).map(|index| Self::nth_left(state, index));
        state.left = Some(all.filter(|&code| probe.answer(code) == answer).collect());
        state.rows.push((guess, answer));
    }
}

impl Game for Codes {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        if self.is_broken(state) || state.rows.len() == self.guesses {
            Turn::Over
        } else {
            Turn::Player(if state.secret.is_none() || state.asked.is_some() {
                MAKER
            } else {
                BREAKER
            })
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        if let Some(guess) = state.asked {
            let counts = self.space.probe(guess).counts(&self.left(state));
            out.extend(
                (0..).zip(counts).filter(|(_, count)| *count > 0).map(|(it, _)| Action::Answer(it)),
            );
        } else if self.turn(state) != Turn::Over {
            out.extend(state.secret.is_none().then_some(Action::InMind));
            out.extend((0..self.space.size.min(MOST_LISTED)).map(Action::Code));
        }
    }

    fn lists_all(&self, _: &State) -> bool {
        self.space.size <= MOST_LISTED
    }

    fn apply(&self, state: &mut State, action: Action) {
        match (state.secret, action, state.asked.take()) {
            (None, ..) => state.secret = Some(action),
            (_, Action::Answer(answer), Some(guess)) => self.record(state, guess, answer),
            (Some(Action::Code(secret)), Action::Code(guess), _) => {
                self.record(state, guess, self.space.probe(guess).answer(secret));
            }
            (_, Action::Code(guess), _) => state.asked = Some(guess),
            _ => {}
        }
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        let prize =
            self.prize((state.rows.len() + usize::from(!self.is_broken(state))) as f64) as f32;
        if player == BREAKER { prize } else { -prize }
    }

    fn shape(&self) -> Shape {
        Shape { hidden: true, stake: self.guesses as f32, ..Shape::DUEL }
    }

    fn pace(&self, _: &State) -> Pace {
        Pace { actions: 1, turns: 5 }
    }
}

impl Chance for Codes {}

impl Sampling for Codes {
    fn count_actions(&self, state: &State, _: &mut Vec<Action>) -> usize {
        match self.turn(state) == Turn::Over || state.asked.is_some() {
            true => self.legal(state).len(),
            false => self.space.size as usize + usize::from(state.secret.is_none()),
        }
    }

    fn random_action(&self, state: &State, rng: &mut Rng, scratch: &mut Vec<Action>) -> Action {
        match rng.below(self.count_actions(state, scratch)) {
            index if state.asked.is_some() => self.legal(state)[index],
            index if index == self.space.size as usize => Action::InMind,
            index => Action::Code(index as u32),
        }
    }
}

impl Hidden for Codes {
    fn view_text(&self, state: &State, seat: Player) -> String {
        self.text(state, Some(seat))
    }

    fn view_key(&self, state: &State, seat: Player) -> u64 {
        key_of(&self.view_text(state, seat), seat)
    }

    fn imagine(&self, state: &State, seat: Player, rng: &mut Rng) -> State {
        let mut world = state.clone();
        if matches!(state.secret, Some(Action::Code(_))) && self.shown(state, Some(seat)).is_none()
        {
            world.secret =
                Some(Action::Code(Self::nth_left(state, rng.below(self.count_left(state)))));
        }
        world
    }

    fn sees(&self, state: &State, action: Action, seat: Player) -> bool {
        seat == MAKER || state.secret.is_some() || action == Action::InMind
    }
}

/// A row for each guess and a last one for the code, where that is seen: each peg one-hot, then the
/// numbers of exact and of misplaced pegs.
impl Tensor for Codes {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![self.guesses + 1, self.space.length * self.space.symbols.len() + 2]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let (colours, width) = (self.space.symbols.len(), self.tensor_shape()[1]);
        let rows =
            state.rows.iter().copied().chain(state.asked.map(|guess| (guess, 0))).enumerate();
        for (row, (code, answer)) in
            rows.chain(self.shown(state, Some(seat)).map(|it| (self.guesses, (it, 0))))
        {
            let out = &mut out[row * width..][..width];
            self.space
                .pegs(code)
                .enumerate()
                .for_each(|(at, symbol)| out[at * colours + symbol] = 1.0);
            out[width - 2..].copy_from_slice(&[answer / 10, answer % 10].map(f32::from));
        }
    }

    fn action_numbers(&self) -> usize {
        self.space.size as usize + 1 + ANSWERS
    }

    /// The codes, the one that is only thought of, and the answers by exact and misplaced pegs.
    fn action_number(&self, _: &State, action: Action) -> usize {
        match action {
            Action::Code(code) => code as usize,
            Action::InMind => self.space.size as usize,
            Action::Answer(answer) => self.space.size as usize + 1 + usize::from(answer),
        }
    }
}
