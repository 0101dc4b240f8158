//! The whole game: a board with the history that draws depend on.

use kempelen_core::{
    Chance, Evaluate, Game, Hashing, Pace, Plausible, Player, Rng, Sampling, Scale, Tensor, Term,
    Turn,
};

use crate::board::bits::squares;
use crate::board::{Board, Move, Role, STANDARD_START, Setup, Side};
use crate::book::Names;
use crate::movement::Movement;
use crate::numbering;

/// Half-moves without a capture or a pawn's move after which a draw may be claimed, and is forced.
pub const FIFTY_MOVES: u16 = 100;
const SEVENTY_FIVE_MOVES: u16 = 150;

pub struct Chess {
    pub movement: Movement,
    /// `None` leaves the start to chance.
    pub first: Option<Board>,
    /// Whether castling is always written as the king taking its rook.
    pub is_960: bool,
    /// Whether a draw is claimed as soon as a player could claim it.
    pub claims: bool,
    pub names: Names,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Playing,
    /// Chance has yet to choose a start.
    Undealt,
    /// It is being edited, and `board` means nothing.
    Draft(Box<Setup>),
}

#[derive(Clone)]
pub struct State {
    pub board: Board,
    pub stage: Stage,
    /// The keys of the positions since the last capture or pawn's move, before this one.
    past: [u64; SEVENTY_FIVE_MOVES as usize],
    length: u8,
    /// How often this position has stood, this time included.
    pub occurrences: u8,
}

impl State {
    pub fn new(board: Board) -> Self {
        Self { board, stage: Stage::Playing, past: [0; _], length: 0, occurrences: 1 }
    }

    pub fn undealt() -> Self {
        Self { stage: Stage::Undealt, ..Self::new(Board::start(STANDARD_START)) }
    }

    #[inline]
    pub fn past(&self) -> &[u64] {
        &self.past[..self.length.into()]
    }

    #[inline]
    pub fn play(&mut self, action: Move) {
        // Only a program that plays on past the end of the game fills the list.
        if self.past().len() == self.past.len() {
            self.past.rotate_left(1);
            self.length -= 1;
        }
        self.past[usize::from(self.length)] = self.board.key();
        self.board.play(action);
        self.length = if self.board.clock == 0 { 0 } else { self.length + 1 };
        let same_side = self.past().rchunks_exact(2).map(|pair| pair[0]);
        self.occurrences = 1 + same_side.filter(|&key| key == self.board.key()).count() as u8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Checkmate,
    Stalemate,
    Material,
    Fivefold,
    SeventyFiveMoves,
    Threefold,
    FiftyMoves,
}

impl Chess {
    #[inline]
    pub fn end(&self, state: &State) -> Option<End> {
        match (state.board.can_move(), state.board.in_check()) {
            (false, true) => Some(End::Checkmate),
            (false, false) => Some(End::Stalemate),
            (true, _) => self.draw_by_rule(state),
        }
    }

    #[inline]
    fn draw_by_rule(&self, state: &State) -> Option<End> {
        let board = &state.board;
        Some(match () {
            () if board.is_dead() => End::Material,
            () if state.occurrences >= 5 => End::Fivefold,
            () if board.clock >= SEVENTY_FIVE_MOVES => End::SeventyFiveMoves,
            () if self.claims && state.occurrences >= 3 => End::Threefold,
            () if self.claims && board.clock >= FIFTY_MOVES => End::FiftyMoves,
            () => return None,
        })
    }
}

impl Game for Chess {
    type State = State;
    type Action = Move;

    fn start(&self) -> State {
        self.first.map_or_else(State::undealt, State::new)
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.stage {
            Stage::Undealt => Turn::Chance,
            _ if self.end(state).is_some() => Turn::Over,
            _ => Turn::Player(state.board.side.player()),
        }
    }

    #[inline]
    fn actions(&self, state: &State, out: &mut Vec<Move>) {
        match self.turn(state) {
            Turn::Player(_) => self.movement.actions(&state.board, out),
            Turn::Chance => out.extend((0..960).map(Move::deal)),
            Turn::Over => {}
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Move) {
        match action.dealt() {
            Some(number) => *state = State::new(Board::start(number)),
            None => state.play(action),
        }
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        if state.board.can_move() { 0.0 } else { self.movement.payoff(&state.board, player) }
    }

    fn pace(&self, _: &State) -> Pace {
        Pace { actions: 1, turns: 20 }
    }

    fn can_win(&self, state: &State, player: Player) -> bool {
        state.board.can_mate(Side::of(player))
    }

    fn is_claimed(&self, state: &State) -> bool {
        matches!(self.end(state), Some(End::Threefold | End::FiftyMoves))
    }
}

impl Chance for Chess {}

impl Sampling for Chess {
    #[inline]
    fn sample(&self, state: &State, rng: &mut Rng, scratch: &mut Vec<Move>) -> Option<Move> {
        match state.stage {
            Stage::Undealt => Some(self.draw(state, rng, scratch)),
            _ if self.draw_by_rule(state).is_some() => None,
            _ => state.board.random_move(rng, scratch),
        }
    }
}

impl Hashing for Chess {
    fn hash(&self, state: &State) -> u64 {
        state.board.key()
    }

    fn action_keys(&self) -> usize {
        Move::CODES
    }

    fn action_key(&self, action: Move) -> usize {
        action.0.into()
    }
}

impl Evaluate for Chess {
    fn evaluate(&self, state: &State, player: Player) -> i32 {
        self.movement.evaluate(&state.board, player)
    }

    fn terms(&self, state: &State, player: Player) -> Vec<Term> {
        self.movement.terms(&state.board, player)
    }

    fn scale(&self) -> Scale {
        self.movement.scale()
    }
}

impl Plausible for Chess {
    fn priority(&self, state: &State, action: Move) -> i32 {
        if action.dealt().is_some() { 0 } else { self.movement.priority(&state.board, action) }
    }
}

/// Planes of ranks by files, from the seat's end of the board: its six roles, the other side's six,
/// the rooks that may castle, the en passant square, whether it is to move, the half-move clock over
/// 100, and the repetitions over 2.
impl Tensor for Chess {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![17, 8, 8]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let (board, us) = (&state.board, Side::of(seat));
        let men = [us, us.other()]
            .into_iter()
            .flat_map(|side| Role::ALL.map(|role| (board.set(side, role), 1.0)));
        let rest = [
            (board.castling(), 1.0),
            (board.en_passant().map_or(0, |square| square.bit()), 1.0),
            (!0, f32::from(board.side == us)),
            (!0, f32::from(board.clock) / 100.0),
            (!0, f32::from(state.occurrences - 1) / 2.0),
        ];
        let planes = out.chunks_mut(64).zip(men.chain(rest));
        for (plane, (set, value)) in planes.filter(|_| state.stage == Stage::Playing) {
            match set {
                u64::MAX => plane.fill(value),
                _ => squares(set).for_each(|square| plane[square.seen_by(us).index()] = value),
            }
        }
    }

    fn action_numbers(&self) -> usize {
        numbering::COUNT
    }

    #[inline]
    fn action_number(&self, state: &State, action: Move) -> usize {
        numbering::of(action, state.board.side)
    }
}
