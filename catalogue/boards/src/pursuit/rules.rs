//! The rules, on an endless plane. Seat 0 drives the car.

use std::sync::OnceLock;

use kempelen_core::{
    Chance, Evaluate, Game, Hashing, Pace, Plausible, Player, Sampling, Scale, Solvable, Tensor,
    Term, Turn, mix,
};
use kempelen_search::exact::Atlas;

use crate::shared::{payoff, terms};

pub const CAR: Player = Player(0);

/// Steps east, and steps north; on triangles, north-east.
pub type Place = (i32, i32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plane {
    Streets,
    Triangles,
}

impl Plane {
    /// The steps, anticlockwise from the east.
    pub fn ways(self) -> &'static [Place] {
        match self {
            Self::Streets => &[(1, 0), (0, 1), (-1, 0), (0, -1)],
            Self::Triangles => &[(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)],
        }
    }

    /// How far a place is from the origin. On streets a diagonal counts as one.
    pub fn distance(self, (x, y): Place) -> i32 {
        x.abs().max(y.abs()).max(if self == Self::Streets { 0 } else { (x + y).abs() })
    }

    /// The places within `range` of the origin, in reading order.
    pub fn around(self, range: i32) -> impl Iterator<Item = Place> {
        let square =
            (-range..=range).rev().flat_map(move |y| (-range..=range).map(move |x| (x, y)));
        square.filter(move |&place| self.distance(place) <= range)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub car: Place,
    /// One of the plane's ways.
    pub heading: u8,
    pub runner: Place,
    /// How many moves the car has made.
    pub moves: u8,
    pub mover: Player,
}

impl State {
    pub fn offset(&self) -> Place {
        (self.runner.0 - self.car.0, self.runner.1 - self.car.1)
    }
}

pub struct Pursuit {
    pub plane: Plane,
    runner: Place,
    pub range: i32,
    /// The car's moves, if they are limited.
    pub limit: Option<u8>,
    pub draws_map: bool,
    pub atlas: OnceLock<Atlas<Self>>,
}

impl Pursuit {
    pub fn new(plane: Plane, runner: Place, range: i32, limit: u8, draws_map: bool) -> Self {
        Self { plane, runner, range, limit: Some(limit), draws_map, atlas: OnceLock::new() }
    }

    pub fn unlimited(&self) -> Self {
        Self { limit: None, atlas: OnceLock::new(), ..*self }
    }

    pub fn gap(&self, state: &State) -> i32 {
        self.plane.distance(state.offset())
    }

    /// Where the runner is, to a driver who faces east.
    fn bearing(&self, state: &State) -> Place {
        let turned =
            |(x, y): Place, _| if self.plane == Plane::Streets { (y, -x) } else { (x + y, -x) };
        (0..state.heading).fold(state.offset(), turned)
    }

    /// A key of all that matters but for the moves that are left.
    pub fn view_key(&self, state: &State) -> u64 {
        let (x, y) = self.bearing(state);
        mix(u64::from(x as u16) << 17 | u64::from(y as u16) << 1 | u64::from(state.mover.0))
    }
}

impl Game for Pursuit {
    type State = State;
    /// The way that the mover goes.
    type Action = u8;

    fn start(&self) -> State {
        let heading = u8::from(self.plane == Plane::Streets);
        State { car: (0, 0), heading, runner: self.runner, moves: 0, mover: CAR }
    }

    fn turn(&self, state: &State) -> Turn {
        let is_late = state.mover == CAR && self.limit.is_some_and(|limit| state.moves >= limit);
        if is_late || !(2..=self.range).contains(&self.gap(state)) {
            Turn::Over
        } else {
            Turn::Player(state.mover)
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<u8>) {
        let ways = self.plane.ways().len() as u8;
        match (self.turn(state), self.plane) {
            (Turn::Player(CAR), Plane::Streets) => {
                out.extend([0, 3].map(|turn| (state.heading + turn) % ways))
            }
            (Turn::Player(CAR), _) => {
                out.extend([1, 0, 5].map(|turn| (state.heading + turn) % ways))
            }
            (Turn::Player(_), _) => out.extend(0..ways),
            _ => {}
        }
    }

    fn apply(&self, state: &mut State, way: u8) {
        let (x, y) = self.plane.ways()[usize::from(way)];
        if state.mover == CAR {
            (state.car, state.heading) = ((state.car.0 + 2 * x, state.car.1 + 2 * y), way);
            state.moves = state.moves.saturating_add(1);
        } else {
            state.runner = (state.runner.0 + x, state.runner.1 + y);
        }
        state.mover = state.mover.other();
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        payoff(Some(if self.gap(state) <= 1 { CAR } else { CAR.other() }), player)
    }

    fn pace(&self, state: &State) -> Pace {
        Pace {
            actions: 1,
            turns: self.limit.unwrap_or(u8::MAX).saturating_sub(state.moves).max(1).into(),
        }
    }
}

impl Chance for Pursuit {}

impl Sampling for Pursuit {}

impl Hashing for Pursuit {
    fn hash(&self, state: &State) -> u64 {
        mix(self.class_key(state) ^ u64::from(state.heading))
    }

    fn action_keys(&self) -> usize {
        6
    }

    fn action_key(&self, way: u8) -> usize {
        way.into()
    }
}

impl Evaluate for Pursuit {
    fn evaluate(&self, state: &State, player: Player) -> i32 {
        if player == CAR { 4 - self.gap(state) } else { self.gap(state) - 4 }
    }

    fn terms(&self, state: &State, player: Player) -> Vec<Term> {
        terms(["the gap"], [self.evaluate(state, player)])
    }

    fn scale(&self) -> Scale {
        Scale { unit: "steps", points: 1, lead: 6 }
    }
}

impl Plausible for Pursuit {}

impl Solvable for Pursuit {
    fn class_key(&self, state: &State) -> u64 {
        mix(self.view_key(state) ^ u64::from(state.moves))
    }
}

/// How far the runner is ahead of the car and to its left, the car's moves so far, whether the observer drives,
/// and whether the observer is to move.
impl Tensor for Pursuit {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![5]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let (ahead, left) = self.bearing(state);
        out.copy_from_slice(&[
            ahead as f32,
            left as f32,
            state.moves.into(),
            f32::from(seat == CAR),
            f32::from(seat == state.mover),
        ]);
    }

    fn action_numbers(&self) -> usize {
        self.action_keys()
    }

    fn action_number(&self, _: &State, way: u8) -> usize {
        way.into()
    }
}
