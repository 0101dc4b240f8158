//! What a player sees, which is everything unless the game is blind.

use kempelen_core::{Hashing, Hidden, Player, Rng, Tensor, mix};

use super::holes::TO_OPEN;
use super::migration::SHAPES;
use super::{Action, Ktor, Phase, Power, State};
use crate::board::{Cell, Cells, Lanes, with_lanes};

/// What one seat knows of a position.
pub struct Sight {
    /// The position without what is unseen.
    pub state: State,
    /// The cells whose contents are unknown.
    pub fog: Cells,
    /// How many enemy stones lie in the fog. The totals are announced.
    pub unseen: u16,
}

impl Ktor {
    /// The cells that `seat` sees in a blind game.
    #[inline(always)]
    pub(super) fn seen<L: Lanes>(&self, state: &State, seat: Player) -> L {
        let near = L::load(&state.stones[seat.index()]).grown(&self.torus);
        if seat == state.mover() {
            near.or(L::load(&state.shown().iter().copied().collect()))
        } else {
            near
        }
    }

    /// What `seat` knows; the referee, `None`, knows all. So does everyone once the game is over.
    pub fn sight(&self, state: &State, seat: Option<Player>) -> Sight {
        let mut sight = Sight { state: state.clone(), fog: Cells::default(), unseen: 0 };
        let Some(seat) = seat.filter(|_| self.settings.blind && state.phase != Phase::Over) else {
            return sight;
        };
        sight.fog = with_lanes!(self.torus, |L| L::load(&self.torus.all)
            .minus(self.seen(state, seat))
            .store());
        for cell in state.stones[seat.other().index()].iter().filter(|&cell| sight.fog.has(cell)) {
            sight.state.take(cell, seat.other());
            sight.unseen += 1;
        }
        for pair in sight.state.pairs_mut() {
            pair.sink =
                pair.sink.filter(|_| pair.ends().is_some_and(|(_, sink)| !sight.fog.has(sink)));
        }
        if seat != state.mover() {
            sight.state.forget_shown();
            if let Phase::Risking(_) = state.phase {
                sight.state.phase = Phase::Playing;
            }
        }
        sight
    }
}

impl Hidden for Ktor {
    fn view_text(&self, state: &State, seat: Player) -> String {
        self.write_position(&self.sight(state, Some(seat)))
    }

    fn view_key(&self, state: &State, seat: Player) -> u64 {
        let sight = self.sight(state, Some(seat));
        self.hash(&sight.state) ^ mix(u64::from(sight.unseen) << 8 | u64::from(seat.0))
    }

    fn imagine(&self, state: &State, seat: Player, rng: &mut Rng) -> State {
        let Sight { state: mut world, fog, unseen } = self.sight(state, Some(seat));
        let enemy = seat.other();
        // A cell on which the seat is about to put a stone is known to be empty.
        let mut cells: Vec<Cell> =
            fog.iter().filter(|&cell| world.phase != Phase::Risking(cell)).collect();
        rng.shuffle(&mut cells);
        let mut left = usize::from(unseen);
        // A sink that is seen proves that its source is surrounded, so those stones come first.
        let seen_pairs = world.pairs().iter().filter_map(|pair| pair.ends());
        let sources: Vec<_> =
            seen_pairs.filter(|&(_, sink)| world.owner(sink) == Some(enemy)).collect();
        for (source, _) in sources {
            while left > 0
                && self.torus.around(source, &world.stones[enemy.index()]) < TO_OPEN
                && let Some(index) =
                    cells.iter().position(|cell| self.torus.neighbours(source).contains(cell))
            {
                world.put(cells.swap_remove(index), enemy);
                left -= 1;
            }
        }
        cells[..left].iter().for_each(|&cell| world.put(cell, enemy));
        world
    }

    fn sees(&self, state: &State, action: Action, seat: Player) -> bool {
        match action {
            _ if !self.settings.blind || seat == state.mover() => true,
            Action::End | Action::Flip(_) | Action::Mark(_) | Action::Redraw(_) => true,
            Action::Place(cell) | Action::Drop(cell) => {
                !self.sight(state, Some(seat)).fog.has(cell)
            }
            _ => false,
        }
    }
}

/// Planes of own stones, enemy stones, fog, sinks and marked cells; then a constant plane for each
/// power left, the pool, lifted stones, idle turns, and whether it is the seat's turn.
impl Tensor for Ktor {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![5 + Power::ALL.len() + 4, self.torus.size, self.torus.size]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let Sight { state, fog, .. } = self.sight(state, Some(seat));
        let (own, enemy) = (state.stones[seat.index()], state.stones[seat.other().index()]);
        let mut planes = out.chunks_exact_mut(self.torus.area());
        for (cells, plane) in [own, enemy, fog, state.sinks().collect(), state.marked().collect()]
            .into_iter()
            .zip(&mut planes)
        {
            for (column, row) in cells.iter().map(|cell| self.torus.place(cell)) {
                plane[row * self.torus.size + column] = 1.0;
            }
        }
        let others =
            [self.pool_left(&state), state.lifted, state.idle, u8::from(state.mover() == seat)];
        let constants = Power::ALL.map(|power| self.left(&state, power)).into_iter().chain(others);
        constants.zip(planes).for_each(|(value, plane)| plane.fill(value.into()));
    }

    fn action_numbers(&self) -> usize {
        let shapes = if self.settings.limits[Power::Migrate as usize] > 0 { SHAPES } else { 0 };
        (8 + 4 * shapes) * self.torus.area() + 1
    }

    /// Planes of placements, flips, lifts, drops, steps in each direction and, where they are allowed,
    /// migrations of each shape in each direction. The end of the turn comes last.
    fn action_number(&self, _: &State, action: Action) -> usize {
        let (plane, cell) = match action {
            Action::Place(cell) => (0, cell),
            Action::Flip(cell) => (1, cell),
            Action::Lift(cell) => (2, cell),
            Action::Drop(cell) => (3, cell),
            Action::Step(cell, direction) => (4 + direction as usize, cell),
            Action::Migrate(it) => {
                (8 + 4 * usize::from(it.group) + it.direction as usize, it.corner)
            }
            _ => return self.action_numbers() - 1,
        };
        let (column, row) = self.torus.place(cell);
        plane * self.torus.area() + row * self.torus.size + column
    }
}
