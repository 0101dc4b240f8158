//! The rules. A card's number is four times its rank, plus its suit.

use kempelen_core::{Chance, Game, Player, Sampling, Shape, Tensor, Turn};

pub const CARDS: usize = 32;

pub struct War;

#[derive(Clone, Default)]
pub struct State {
    /// The cards that have been turned up, the Player's and the Dealer's by turns.
    pub cards: Vec<u8>,
    /// Whether the next has been asked for.
    pub is_drawing: bool,
}

impl State {
    /// Each battle that has been fought: 1 if the Player won it, −1 if the Dealer did, and 0 for a tie.
    pub fn battles(&self) -> impl Iterator<Item = i32> {
        self.cards.chunks_exact(2).map(|pair| (pair[0] / 4).cmp(&(pair[1] / 4)) as i32)
    }

    /// The battles that the Player has won, and those that the Dealer has.
    pub fn score(&self) -> [usize; 2] {
        [1, -1].map(|won| self.battles().filter(|battle| *battle == won).count())
    }
}

impl Game for War {
    type State = State;
    /// A card, or `None` to draw one.
    type Action = Option<u8>;

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match state.cards.len() {
            CARDS => Turn::Over,
            _ if state.is_drawing => Turn::Chance,
            count => Turn::Player(Player(count as u8 % 2)),
        }
    }

    fn actions(&self, state: &State, out: &mut Vec<Option<u8>>) {
        match self.turn(state) {
            Turn::Chance => {
                out.extend((0..CARDS as u8).filter(|card| !state.cards.contains(card)).map(Some))
            }
            Turn::Player(_) => out.push(None),
            Turn::Over => {}
        }
    }

    fn apply(&self, state: &mut State, action: Option<u8>) {
        state.cards.extend(action);
        state.is_drawing = action.is_none();
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        (state.battles().sum::<i32>().signum() * [1, -1][player.index()]) as f32
    }

    fn shape(&self) -> Shape {
        Shape { chance: true, ..Shape::DUEL }
    }
}

impl Chance for War {}

impl Sampling for War {}

/// The cards that the seat has drawn, those that the other has, and the one that waits for its answer.
impl Tensor for War {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![3, CARDS]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        for (at, &card) in state.cards.iter().enumerate() {
            let plane = if at == state.cards.len() - 1 && at % 2 == 0 {
                2
            } else {
                (at ^ seat.index()) % 2
            };
            out[plane * CARDS + usize::from(card)] = 1.0;
        }
    }

    fn action_numbers(&self) -> usize {
        1
    }

    fn action_number(&self, _: &State, _: Option<u8>) -> usize {
        0
    }
}
