//! The rules, and what each seat sees. Seat 0 picks first, and seat 1 does not learn what.

use kempelen_core::{Chance, Game, Hidden, Pace, Player, Rng, Sampling, Shape, Tensor, Turn};

use super::field::{self, ALL, Field, SIDE, bit, cells};

pub struct Duel {
    pub generations: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub field: Field,
    pub generation: u32,
    /// What has been picked in secret.
    pub picked: Field,
    /// The field and the picks that the last generation came from, to be shown.
    pub before: [Field; 2],
}

impl State {
    /// How many cells each seat places in this generation.
    pub fn quota(&self) -> u32 {
        if self.generation == 0 { 3 } else { 1 }
    }

    pub fn free(&self) -> u32 {
        ALL & !(self.field[0] | self.field[1])
    }

    /// The picks that `viewer` knows. The referee, `None`, knows all.
    pub fn known(&self, viewer: Option<Player>) -> Field {
        [0, 1].map(
            |seat| if viewer.is_none_or(|it| it.index() == seat) { self.picked[seat] } else { 0 },
        )
    }
}

impl Duel {
    /// What seat 0 gets, if the game ends with this field.
    #[inline]
    pub fn result(&self, field: Field, generation: u32) -> Option<f32> {
        let [first, second] = field.map(|own| own != 0);
        let is_over = generation >= self.generations || generation > 0 && !(first && second);
        is_over.then(|| f32::from(first) - f32::from(second))
    }

    /// The field and the generation in which the players next pick, or in which the game ends.
    #[inline]
    pub fn onward(&self, field: Field, picked: Field, generation: u32) -> (Field, u32) {
        let (field, generation) = (field::next(field::placed(field, picked)), generation + 1);
        match field[0] | field[1] == ALL && self.result(field, generation).is_none() {
            true => (field::next(field), generation + 1),
            false => (field, generation),
        }
    }
}

impl Game for Duel {
    type State = State;
    /// A cell's number in reading order.
    type Action = u8;

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match self.result(state.field, state.generation) {
            Some(_) => Turn::Over,
            None => Turn::Player(Player(u8::from(state.picked[0].count_ones() == state.quota()))),
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<u8>) {
        if let Turn::Player(mover) = self.turn(state) {
            out.extend(cells(state.free() & !state.picked[mover.index()]).map(|cell| cell as u8));
        }
    }

    fn apply(&self, state: &mut State, cell: u8) {
        let mover = usize::from(state.picked[0].count_ones() == state.quota());
        state.picked[mover] |= bit(cell.into());
        if state.picked[1].count_ones() == state.quota() {
            let (field, generation) = self.onward(state.field, state.picked, state.generation);
            *state =
                State { field, generation, picked: [0; 2], before: [state.field, state.picked] };
        }
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        let [first, second] = state.field;
        let seen = if player.0 == 0 { [first, second] } else { [second, first] };
        self.result(seen, state.generation).unwrap_or(0.0)
    }

    fn shape(&self) -> Shape {
        Shape { hidden: true, ..Shape::DUEL }
    }

    fn pace(&self, state: &State) -> Pace {
        let own = state.picked[self.turn(state).player().unwrap_or_default().index()];
        let turns = self.generations.saturating_sub(state.generation).clamp(1, 15);
        Pace { actions: state.quota() - own.count_ones(), turns }
    }
}

impl Chance for Duel {}

impl Sampling for Duel {}

impl Hidden for Duel {
    fn view_text(&self, state: &State, seat: Player) -> String {
        state.text(Some(seat))
    }

    fn view_key(&self, state: &State, seat: Player) -> u64 {
        let unseen = state.picked[seat.other().index()].count_ones();
        let parts =
            [state.field[0], state.field[1], state.picked[seat.index()], state.generation, unseen];
        parts.into_iter().fold(u64::from(seat.0), |key, part| {
            let key = (key ^ u64::from(part) << 8).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            key ^ key >> 29
        })
    }

    fn imagine(&self, state: &State, seat: Player, rng: &mut Rng) -> State {
        let (mut world, mut free) = (*state, state.free());
        let other = &mut world.picked[seat.other().index()];
        for _ in 0..std::mem::take(other).count_ones() {
            *other |= cells(free).nth(rng.below(free.count_ones() as usize)).map_or(0, bit);
            free &= !*other;
        }
        world
    }

    fn sees(&self, state: &State, _: u8, seat: Player) -> bool {
        self.turn(state) == Turn::Player(seat)
    }
}

/// Four planes: the seat's cells, the other's, its own picks, and the share of the generations that is gone.
impl Tensor for Duel {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![4, SIDE, SIDE]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let (own, other) = (seat.index(), seat.other().index());
        let age = state.generation as f32 / self.generations as f32;
        let planes = [
            (state.field[own], 1.0),
            (state.field[other], 1.0),
            (state.picked[own], 1.0),
            (ALL, age),
        ];
        for (plane, (set, value)) in out.chunks_exact_mut(SIDE * SIDE).zip(planes) {
            cells(set).for_each(|cell| plane[cell] = value);
        }
    }

    fn action_numbers(&self) -> usize {
        SIDE * SIDE
    }

    fn action_number(&self, _: &State, cell: u8) -> usize {
        usize::from(cell)
    }
}
