//! The rules, and what each side sees.

use kempelen_core::{Chance, Game, Hidden, Pace, Player, Rng, Sampling, Shape, Tensor, Turn};

use super::chart;
use super::sea::{
    BERTHS, CELLS, Cells, Fleet, Knowledge, SHIPS, SIDE, cells, complete, ends, union,
};
use crate::shared::key_of;

pub struct Battleship {
    pub is_charted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The next ship is put on these cells.
    Place(Cells),
    /// Chance is to place the mover's other ships.
    Scatter,
    Fire(usize),
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub fleets: [Fleet; 2],
    /// Where each side has fired.
    pub shots: [Cells; 2],
    pub is_scattering: bool,
}

impl State {
    /// The seat that is placing its fleet, and the ship that is next.
    pub fn placing(&self) -> Option<(usize, usize)> {
        let next = self.fleets.as_flattened().iter().position(|ship| *ship == 0)?;
        Some((next / SHIPS.len(), next % SHIPS.len()))
    }

    /// What `seat` knows of the other's fleet.
    pub fn knowledge(&self, seat: usize) -> Knowledge {
        Knowledge::of(&self.fleets[1 - seat], self.shots[seat])
    }

    pub fn has_won(&self, seat: usize) -> bool {
        self.placing().is_none() && union(&self.fleets[1 - seat]) & !self.shots[seat] == 0
    }

    /// Whether `viewer` sees all of a seat's ships.
    pub fn shows(&self, seat: usize, viewer: Option<Player>) -> bool {
        viewer.is_none_or(|viewer| viewer.index() == seat) || self.has_won(0) || self.has_won(1)
    }
}

impl Game for Battleship {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match state.placing() {
            Some(_) if state.is_scattering => Turn::Chance,
            Some((seat, _)) => Turn::Player(Player(seat as u8)),
            None if state.has_won(0) || state.has_won(1) => Turn::Over,
            None => Turn::Player(Player(
                (state.shots[0].count_ones() - state.shots[1].count_ones()) as u8,
            )),
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        if let Some((seat, ship)) = state.placing() {
            let taken = union(&state.fleets[seat]);
            out.extend((!state.is_scattering).then_some(Action::Scatter));
            out.extend(
                BERTHS[ship].iter().copied().filter(|berth| berth & taken == 0).map(Action::Place),
            );
        } else if let Some(mover) = self.turn(state).player() {
            out.extend(
                cells(!state.shots[mover.index()])
                    .take_while(|&cell| cell < CELLS)
                    .map(Action::Fire),
            );
        }
    }

    fn apply(&self, state: &mut State, action: Action) {
        match (action, state.placing()) {
            (Action::Place(berth), Some((seat, ship))) => {
                state.fleets[seat][ship] = berth;
                state.is_scattering &= ship + 1 < SHIPS.len();
            }
            (Action::Fire(cell), _) => {
                state.shots[self.turn(state).player().unwrap_or_default().index()] |= 1 << cell
            }
            _ => state.is_scattering = true,
        }
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        if state.has_won(player.index()) { 1.0 } else { -1.0 }
    }

    fn shape(&self) -> Shape {
        Shape { hidden: true, chance: true, ..Shape::DUEL }
    }

    fn pace(&self, state: &State) -> Pace {
        Pace {
            actions: state.placing().map_or(1, |(_, ship)| (SHIPS.len() - ship) as u32),
            turns: 40,
        }
    }
}

impl Chance for Battleship {}

impl Sampling for Battleship {}

impl Hidden for Battleship {
    fn view_text(&self, state: &State, seat: Player) -> String {
        state.text(Some(seat))
    }

    fn view_key(&self, state: &State, seat: Player) -> u64 {
        key_of(&state.text(Some(seat)), seat)
    }

    fn imagine(&self, state: &State, seat: Player, rng: &mut Rng) -> State {
        let (mut world, other) = (*state, seat.other().index());
        if !state.shows(other, Some(seat)) {
            let fleet = match state.shots[seat.index()] {
                0 => complete(&Fleet::default(), rng),
                _ => chart::imagine(&state.knowledge(seat.index()), rng),
            };
            let placed = world.fleets[other].iter_mut().zip(fleet).filter(|(ship, _)| **ship != 0);
            placed.for_each(|(ship, berth)| *ship = berth);
        }
        world
    }

    fn sees(&self, state: &State, action: Action, seat: Player) -> bool {
        action == Action::Scatter || state.placing().is_none_or(|(owner, _)| owner == seat.index())
    }
}

/// Planes: its own ships, the shots at them, its own shots, its hits, and the ships that it has sunk.
impl Tensor for Battleship {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![5, SIDE, SIDE]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let (own, known) = (seat.index(), state.knowledge(seat.index()));
        let planes = [
            union(&state.fleets[own]),
            state.shots[1 - own],
            known.shots,
            known.hits(),
            union(&known.sunk),
        ];
        for (plane, out) in planes.into_iter().zip(out.chunks_mut(CELLS)) {
            cells(plane).for_each(|cell| out[cell] = 1.0);
        }
    }

    fn action_numbers(&self) -> usize {
        3 * CELLS + 1
    }

    /// Planes of shots, of ships that lie along a row from a cell and of those down a column; then scattering.
    fn action_number(&self, _: &State, action: Action) -> usize {
        match action {
            Action::Fire(cell) => cell,
            Action::Place(ship) => {
                let [first, last] = ends(ship);
                first + if last - first < SIDE { CELLS } else { 2 * CELLS }
            }
            Action::Scatter => 3 * CELLS,
        }
    }
}
