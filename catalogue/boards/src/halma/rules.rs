//! The rules.

use std::sync::Arc;

use kempelen_core::{Chance, Game, Hashing, Pace, Player, Sampling, Shape, Tensor, Turn, mix};

use super::board::{Board, MOST_PLAYERS, Squares};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub men: [Squares; MOST_PLAYERS],
    pub occupied: Squares,
    pub mover: Player,
    /// The rounds that are complete.
    pub round: u16,
    /// A bit for each seat that has won.
    pub winners: u8,
    key: u64,
}

impl State {
    /// Puts a man on an empty square, or takes one off.
    #[inline]
    pub fn flip(&mut self, seat: usize, square: u8) {
        self.men[seat].flip(square);
        self.occupied.flip(square);
        self.key ^= mix((256 * seat) as u64 + u64::from(square));
    }

    pub fn owner(&self, square: u8) -> Option<usize> {
        self.men.iter().position(|men| men.has(square))
    }
}

/// From a square to a square.
pub type Move = (u8, u8);
pub const PASS: Move = (0, 0);

#[derive(Clone)]
pub struct Halma {
    pub board: Arc<Board>,
    pub rounds: u16,
}

impl Halma {
    #[inline]
    pub fn players(&self) -> usize {
        self.board.courses.len()
    }

    /// Visits each square that the man on `from` can reach.
    #[inline]
    pub fn reach(&self, state: &State, from: u8, mut visit: impl FnMut(u8)) {
        let (mut seen, mut waiting, mut count) = (state.occupied, [from; 64], 1);
        while count > 0 {
            count -= 1;
            let at = waiting[count];
            for &(next, beyond) in &self.board.near[usize::from(at)] {
                // A chain of jumps keeps to every second square, so it never meets a step, nor jumps its own start.
                match (state.occupied.has(next), beyond) {
                    (false, _) if at == from => visit(next),
                    (true, Some(beyond)) if !seen.has(beyond) => {
                        seen.flip(beyond);
                        (waiting[count], count) = (beyond, count + 1);
                        visit(beyond);
                    }
                    _ => {}
                }
            }
        }
    }

    /// How far a seat's men have still to go.
    pub fn to_go(&self, state: &State, seat: usize) -> i32 {
        let course = &self.board.courses[seat];
        state.men[seat].iter().map(|square| course.distance(square)).sum::<i32>() - course.least
    }

    /// Whether a seat has filled its goal. In time, the men of others who squat there count as its own.
    #[inline]
    pub fn has_arrived(&self, state: &State, seat: usize) -> bool {
        let (goal, men) = (&self.board.courses[seat].goal, self.board.men);
        let needed = if usize::from(state.round) >= 2 * men { 1 } else { men };
        state.occupied.common(goal) == men && state.men[seat].common(goal) >= needed
    }

    /// Finds the winners, at the end of a round.
    #[inline]
    pub fn judge(&self, state: &mut State) {
        let seats = |holds: &dyn Fn(usize) -> bool| {
            (0..self.players()).map(|seat| u8::from(holds(seat)) << seat).sum()
        };
        let mut winners = seats(&|seat| self.has_arrived(state, seat));
        if winners == 0 && state.round >= self.rounds {
            let least = (0..self.players()).map(|seat| self.to_go(state, seat)).min();
            winners = seats(&|seat| Some(self.to_go(state, seat)) == least);
        }
        state.winners = winners;
    }
}

impl Game for Halma {
    type State = State;
    type Action = Move;

    fn start(&self) -> State {
        let mut state = State::default();
        for (seat, course) in self.board.courses.iter().enumerate() {
            course.home.iter().for_each(|square| state.flip(seat, square));
        }
        state
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if state.winners == 0 { Turn::Player(state.mover) } else { Turn::Over }
    }

    fn actions(&self, state: &State, out: &mut Vec<Move>) {
        let before = out.len();
        for from in state.men[state.mover.index()].iter().filter(|_| state.winners == 0) {
            self.reach(state, from, |to| out.push((from, to)));
        }
        out.extend((out.len() == before && state.winners == 0).then_some(PASS));
    }

    #[inline]
    fn apply(&self, state: &mut State, (from, to): Move) {
        [from, to].into_iter().for_each(|square| state.flip(state.mover.index(), square));
        state.mover.0 += 1;
        if state.mover.index() == self.players() {
            (state.mover, state.round) = (Player(0), state.round + 1);
            self.judge(state);
        }
    }

    /// Those who have not won each lose the same, and the winners share that.
    fn payoff(&self, state: &State, player: Player) -> f32 {
        let (players, winners) = (self.players() as f32, state.winners.count_ones() as f32);
        let share =
            if state.winners >> player.0 & 1 == 1 { (players - winners) / winners } else { -1.0 };
        share / (players - 1.0)
    }

    fn shape(&self) -> Shape {
        Shape { players: self.players(), ..Shape::DUEL }
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 6 + self.to_go(state, state.mover.index()) as u32 / 3 }
    }
}

impl Chance for Halma {}

impl Sampling for Halma {}

impl Hashing for Halma {
    #[inline]
    fn hash(&self, state: &State) -> u64 {
        state.key ^ mix(!(u64::from(state.round) << 2 | u64::from(state.mover.0)))
    }

    fn action_keys(&self) -> usize {
        (self.board.size.pow(4)).min(65_535)
    }

    #[inline]
    fn action_key(&self, (from, to): Move) -> usize {
        usize::from(from) * self.board.size * self.board.size + usize::from(to)
    }
}

/// A plane for each player's men, starting with the observer's; then the observer's goal, whether the observer is
/// to move, and the share of the rounds that has gone.
impl Tensor for Halma {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![self.players() + 3, self.board.size, self.board.size]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let mut planes = out.chunks_exact_mut(self.board.size * self.board.size);
        let men =
            (0..self.players()).map(|offset| state.men[(seat.index() + offset) % self.players()]);
        for (set, plane) in men.chain([self.board.courses[seat.index()].goal]).zip(&mut planes) {
            set.iter().for_each(|square| plane[usize::from(square)] = 1.0);
        }
        let levels =
            [f32::from(seat == state.mover), f32::from(state.round) / f32::from(self.rounds)];
        planes.zip(levels).for_each(|(plane, level)| plane.fill(level));
    }

    fn action_numbers(&self) -> usize {
        self.board.size.pow(4)
    }

    /// The square that is left by the one that is reached. A pass is 0.
    fn action_number(&self, _: &State, action: Move) -> usize {
        self.action_key(action)
    }
}
