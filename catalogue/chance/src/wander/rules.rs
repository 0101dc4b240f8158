//! The rules.

use kempelen_core::{Chance, Game, Hashing, Pace, Player, Sampling, Shape, Tensor, Turn, mix};

use super::board::{Bearing, CELLS, Men, ROLLS, SIDE, turned};

pub struct Wander {
    pub players: usize,
    pub men: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The index of one of the [`ROLLS`].
    Roll(u8),
    /// From and to, as numbered from the mover's corner.
    Move(u8, u8),
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub men: [Men; 4],
    pub mover: usize,
    /// The roll that the mover has yet to play.
    pub roll: Option<u8>,
    /// Each seat's last roll. They are only shown.
    pub dice: [Option<u8>; 4],
}

impl Wander {
    /// Seats go clockwise from the bottom left, and two sit opposite each other.
    pub fn bearing(&self, seat: usize) -> Bearing {
        [(1, -1), (1, 1), (-1, 1), (-1, -1)][if self.players == 2 { 2 * seat } else { seat }]
    }

    /// One seat's number for another's cell.
    pub fn translate(&self, cell: u8, from: usize, to: usize) -> u8 {
        turned(turned(cell, self.bearing(from)), self.bearing(to))
    }

    /// The cells of a seat's men, as they are drawn.
    pub fn places(&self, state: &State, seat: usize) -> impl Iterator<Item = u8> + use<> {
        let bearing = self.bearing(seat);
        state.men[seat].cells().map(move |cell| turned(cell, bearing))
    }

    pub fn winner(&self, state: &State) -> Option<usize> {
        state.men[..self.players].iter().position(|men| men.left() == 0)
    }

    pub fn first_men(&self) -> Men {
        Men { out: 1, yard: self.men - 1 }
    }
}

impl Game for Wander {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        let men = std::array::from_fn(|seat| {
            if seat < self.players { self.first_men() } else { Men::default() }
        });
        State { men, ..State::default() }
    }

    fn turn(&self, state: &State) -> Turn {
        match state.roll {
            _ if self.winner(state).is_some() => Turn::Over,
            Some(_) => Turn::Player(Player(state.mover as u8)),
            None => Turn::Chance,
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        match state.roll {
            _ if self.winner(state).is_some() => {}
            Some(roll) => out.extend(
                state.men[state.mover]
                    .moves(ROLLS[usize::from(roll)].0)
                    .map(|(from, to)| Action::Move(from, to)),
            ),
            None => out.extend((0..ROLLS.len() as u8).map(Action::Roll)),
        }
    }

    fn apply(&self, state: &mut State, action: Action) {
        let mover = state.mover;
        match action {
            Action::Roll(roll) => {
                state.dice[mover] = Some(roll);
                if state.men[mover].moves(ROLLS[usize::from(roll)].0).next().is_some() {
                    return state.roll = Some(roll);
                }
            }
            Action::Move(from, to) => {
                for (seat, men) in state.men[..self.players].iter_mut().enumerate() {
                    let cell = self.translate(to, mover, seat);
                    if seat == mover {
                        *men = men.after((from, to));
                    } else if men.has(cell) {
                        *men = Men { out: men.out ^ 1 << cell, yard: men.yard + 1 };
                    }
                }
            }
        }
        (state.mover, state.roll) = ((mover + 1) % self.players, None);
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        if self.winner(state) == Some(player.index()) {
            1.0
        } else {
            -1.0 / (self.players - 1) as f32
        }
    }

    fn shape(&self) -> Shape {
        Shape { players: self.players, chance: true, ..Shape::DUEL }
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 12 * u32::from(state.men[state.mover].left()) }
    }
}

impl Chance for Wander {
    fn probability(&self, _: &State, action: Action, _: usize) -> f64 {
        if let Action::Roll(roll) = action {
            f64::from(ROLLS[usize::from(roll)].1) / 16.0
        } else {
            0.0
        }
    }
}

impl Sampling for Wander {}

impl Hashing for Wander {
    fn hash(&self, state: &State) -> u64 {
        let turn = 8 * state.mover as u64 + state.roll.map_or(7, u64::from);
        state
            .men
            .iter()
            .fold(mix(turn), |key, men| mix(key ^ (u64::from(men.out) << 8 | u64::from(men.yard))))
    }

    fn action_keys(&self) -> usize {
        usize::from(CELLS + 2) * usize::from(CELLS)
    }

    fn action_key(&self, action: Action) -> usize {
        let (from, to) = match action {
            Action::Roll(roll) => (CELLS + 1, roll),
            Action::Move(from, to) => (from, to),
        };
        usize::from(from) * usize::from(CELLS) + usize::from(to)
    }
}

/// As seen from the seat's corner, for it and each that follows: a plane of its men, and one filled with the
/// number in its yard. The last plane marks the roll to be played.
impl Tensor for Wander {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![2 * self.players + 1, SIDE.into(), SIDE.into()]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let (size, own) = (usize::from(CELLS), seat.index());
        for (other, planes) in
            (own..).map(|it| it % self.players).zip(out.chunks_exact_mut(2 * size))
        {
            state.men[other]
                .cells()
                .for_each(|cell| planes[usize::from(self.translate(cell, other, own))] = 1.0);
            planes[size..].fill(state.men[other].yard.into());
        }
        state
            .roll
            .into_iter()
            .for_each(|roll| out[2 * self.players * size + usize::from(roll)] = 1.0);
    }

    fn action_numbers(&self) -> usize {
        usize::from(CELLS + 1) * usize::from(CELLS)
    }

    /// The cell that is left, with the yard last, by the cell that is reached.
    fn action_number(&self, _: &State, action: Action) -> usize {
        self.action_key(action)
    }
}
