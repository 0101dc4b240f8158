//! The rules.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use kempelen_core::{Chance, Game, Pace, Player, Rng, Sampling, Shape, Tensor, Turn, Values};

use super::solver::Chances;
use crate::shared::stats::normal;

/// The strokes that a drink adds to each seat's mean.
const FUDDLE: [f64; 2] = [1.5, 1.0];
/// No score is further from the mean than so many standard deviations.
const REACH: f64 = 4.0;

pub struct Golf {
    pub holes: u8,
    sober: [f64; 2],
    spread: f64,
    pub thrown: u8,
    pub chances: OnceLock<Chances>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play,
    Throw,
    Strokes([u8; 2]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    pub won: [u8; 2],
    pub drinks: [u8; 2],
}

impl Score {
    /// The score once `seat` has won a hole, and had so many drinks for it.
    pub fn after(mut self, seat: usize, drinks: u8) -> Self {
        self.won[seat] += 1;
        self.drinks[seat] += drinks;
        self
    }
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub score: Score,
    /// How many of the two have said that they will play this hole.
    pub ready: u8,
    /// How the last hole went: its strokes, or who threw it.
    pub last: Option<Result<[u8; 2], usize>>,
}

impl Golf {
    pub fn new(values: &Values) -> Self {
        let (sober, chances) = (["better", "other"].map(|name| values.get(name)), OnceLock::new());
        Self {
            holes: values.get("holes"),
            sober,
            spread: values.get("spread"),
            thrown: values.get("thrown"),
            chances,
        }
    }

    pub fn mean(&self, score: Score, seat: usize) -> f64 {
        self.sober[seat] + FUDDLE[seat] * f64::from(score.drinks[seat])
    }

    pub fn strokes(&self, score: Score, seat: usize) -> RangeInclusive<u8> {
        let mean = self.mean(score, seat);
        ((mean - REACH * self.spread).round() as u8).max(1)
            ..=(mean + REACH * self.spread).round() as u8
    }

    /// The chance of so many strokes: a normal variable, rounded, with its tails in the first and the last.
    pub fn chance_of(&self, score: Score, seat: usize, strokes: u8) -> f64 {
        let (range, mean) = (self.strokes(score, seat), self.mean(score, seat));
        let at_most = |strokes: u8| match strokes {
            _ if strokes < *range.start() => 0.0,
            _ if strokes >= *range.end() => 1.0,
            _ => normal((f64::from(strokes) + 0.5 - mean) / self.spread),
        };
        at_most(strokes) - at_most(strokes - 1)
    }

    pub fn winner(&self, score: Score) -> Option<usize> {
        score.won.iter().position(|&won| won == self.holes)
    }
}

impl Game for Golf {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match state.ready {
            _ if self.winner(state.score).is_some() => Turn::Over,
            2 => Turn::Chance,
            seat => Turn::Player(Player(seat)),
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        let all = |first| {
            self.strokes(state.score, 1).map(move |second| Action::Strokes([first, second]))
        };
        match self.turn(state) {
            Turn::Player(_) => out.extend([Action::Play, Action::Throw]),
            Turn::Chance => out.extend(self.strokes(state.score, 0).flat_map(all)),
            Turn::Over => {}
        }
    }

    fn apply(&self, state: &mut State, action: Action) {
        let (score, mover) = (state.score, usize::from(state.ready));
        let (score, last) = match action {
            Action::Play => return state.ready += 1,
            Action::Throw => (score.after(1 - mover, self.thrown), Err(mover)),
            Action::Strokes(strokes) if strokes[0] == strokes[1] => (score, Ok(strokes)),
            Action::Strokes(strokes) => {
                (score.after(usize::from(strokes[1] < strokes[0]), 1), Ok(strokes))
            }
        };
        *state = State { score, ready: 0, last: Some(last) };
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        if self.winner(state.score) == Some(player.index()) { 1.0 } else { -1.0 }
    }

    fn shape(&self) -> Shape {
        Shape { chance: true, ..Shape::DUEL }
    }

    fn pace(&self, _: &State) -> Pace {
        Pace { actions: 1, turns: 2 * u32::from(self.holes) }
    }
}

impl Chance for Golf {
    fn probability(&self, state: &State, action: Action, _: usize) -> f64 {
        let Action::Strokes(strokes) = action else { return 0.0 };
        (0..2).map(|seat| self.chance_of(state.score, seat, strokes[seat])).product()
    }

    fn draw(&self, state: &State, rng: &mut Rng, _: &mut Vec<Action>) -> Action {
        Action::Strokes([0, 1].map(|seat| {
            // Box and Muller's method, which owes nothing to the probabilities above.
            let radius = (-2.0 * libm::log(1.0 - rng.unit())).sqrt();
            let luck = self.spread * radius * libm::cos(std::f64::consts::TAU * rng.unit());
            let (least, most) = self.strokes(state.score, seat).into_inner();
            ((self.mean(state.score, seat) + luck).round() as u8).clamp(least, most)
        }))
    }
}

impl Sampling for Golf {}

/// For the seat and then for the other: the share of the holes won, and the mean strokes. Then the seat's number.
impl Tensor for Golf {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![5]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        for (seat, out) in
            [seat, seat.other()].into_iter().map(Player::index).zip(out.chunks_mut(2))
        {
            out[0] = f32::from(state.score.won[seat]) / f32::from(self.holes);
            out[1] = self.mean(state.score, seat) as f32;
        }
        out[4] = seat.0.into();
    }

    fn action_numbers(&self) -> usize {
        2
    }

    /// Playing, and then throwing.
    fn action_number(&self, _: &State, action: Action) -> usize {
        usize::from(action == Action::Throw)
    }
}
