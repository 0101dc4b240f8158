//! The game: whose turn it is, what ko forbids, and when it ends.

use std::sync::{Arc, OnceLock};

use kempelen_core::{Chance, Game, Hashing, Pace, Player, Rng, Sampling, Tensor, Turn, mix};

use crate::board::{Board, EMPTY, Taken};
use crate::history::History;
use crate::points::{PASS, POINTS, STRIDE, Set, at, every, handicap};
use crate::survey;

/// Under simple ko a game could go on for ever, so it ends after so many moves for each point.
const MOVES_A_POINT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    Area,
    Territory,
    /// Territory, where a pass hands over a prisoner.
    Book,
}

#[derive(Clone, Copy)]
pub struct Go {
    pub size: usize,
    pub komi: f64,
    pub handicap: usize,
    pub has_superko: bool,
    pub scoring: Scoring,
    /// Whether the machine proposes dead stones at the end.
    pub proposes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Play(u16),
    /// A pass in a search, after which the board is counted as it stands, for speed.
    Pass,
    /// A pass in play, after which dead stones are proposed.
    Settle,
    /// After the end: the chain on this point is dead, or it is not.
    Declare(u16, bool),
}

/// What a board does not show, and a playout needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flow {
    pub mover: Player,
    pub ko: usize,
    pub passes: u8,
    /// The last move, and the one before.
    pub last: [usize; 2],
    pub taken: Taken,
}

impl Flow {
    #[inline]
    pub fn pass(&mut self) {
        let (passes, last) = ((self.passes + 1).min(2), [PASS, self.last[0]]);
        *self = Self { mover: self.mover.other(), passes, last, ..Self::default() };
    }

    #[inline]
    pub fn play(&mut self, board: &mut Board, point: usize) {
        let (taken, last) = (board.play(point, self.mover), [point, self.last[0]]);
        *self =
            Self { mover: self.mover.other(), ko: board.ko(point, taken), passes: 0, last, taken };
    }

    /// Whether simple ko lets the mover play on an empty point.
    #[inline]
    pub fn allows(&self, board: &Board, point: usize) -> bool {
        point != self.ko && board.breathes(point, self.mover)
    }
}

#[derive(Clone)]
pub struct State {
    pub board: Arc<Board>,
    pub flow: Flow,
    /// How many each seat holds.
    pub prisoners: [u32; 2],
    pub moves: usize,
    history: History,
    /// What superko forbids the mover because of boards before a set-up position.
    pub banned: Vec<usize>,
    /// The dead stones of a finished game, which are proposed when first asked for.
    pub dead: Option<Arc<OnceLock<Vec<usize>>>>,
}

impl State {
    pub fn new(board: Board, mover: Player) -> Self {
        let history = History::new(&board);
        let (flow, banned) = (Flow { mover, ..Flow::default() }, Vec::new());
        Self { board: board.into(), flow, prisoners: [0; 2], moves: 0, history, banned, dead: None }
    }

    pub fn dead(&self) -> &[usize] {
        self.dead.as_ref().map_or(&[], |dead| dead.get_or_init(|| survey::proposal(&self.board)))
    }

    pub fn set_dead(&mut self, mut stones: Vec<usize>) {
        stones.sort_unstable();
        stones.dedup();
        self.dead = Some(Arc::new(stones.into()));
    }
}

impl Go {
    /// Whether a ko rule forbids a move that is otherwise legal.
    #[inline]
    pub fn is_ko(&self, state: &State, point: usize) -> bool {
        point == state.flow.ko
            || self.has_superko
                && (state.banned.contains(&point)
                    || state.history.is_repeated_by(&state.board, point, state.flow.mover))
    }

    /// The points that nothing but a ko rule forbids. A board can come again only by a stone where its side lost one.
    #[inline]
    pub fn kos(&self, state: &State) -> Set {
        let (board, mut kos) = (&*state.board, Set::default());
        let mut suspects = board.vacated[state.flow.mover.index() & 1];
        suspects.insert(state.flow.ko);
        state.banned.iter().for_each(|&point| suspects.insert(point));
        suspects.and(board.vacant).for_each(|point| {
            if self.is_ko(state, point) && board.breathes(point, state.flow.mover) {
                kos.insert(point);
            }
        });
        kos
    }

    /// Whether the mover may play on an empty point.
    #[inline]
    pub fn allows(&self, state: &State, point: usize) -> bool {
        state.board.breathes(point, state.flow.mover) && !self.is_ko(state, point)
    }

    fn most_moves(&self) -> usize {
        MOVES_A_POINT * self.size * self.size
    }

    #[inline]
    pub fn is_over(&self, state: &State) -> bool {
        state.flow.passes == 2 || state.moves >= self.most_moves()
    }
}

/// Draws among the empty points and a pass until one is legal, so that all legal actions are equally likely.
#[inline]
fn draw(board: &Board, rng: &mut Rng, allows: impl Fn(usize) -> bool) -> Option<usize> {
    loop {
        let point = usize::from(*board.empties().get(rng.below(board.empties().len() + 1))?);
        if allows(point) {
            return Some(point);
        }
    }
}

impl Game for Go {
    type State = State;
    type Action = Move;

    fn start(&self) -> State {
        let stones = handicap(self.size, self.handicap).unwrap_or_default();
        let board = Board::with(self.size, |point| if stones.contains(&point) { 0 } else { EMPTY });
        State::new(board, Player((!stones.is_empty()).into()))
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if self.is_over(state) { Turn::Over } else { Turn::Player(state.flow.mover) }
    }

    fn actions(&self, state: &State, out: &mut Vec<Move>) {
        if !self.is_over(state) {
            let (board, mut legal) = (&*state.board, state.board.vacant);
            legal.lonely().for_each(|point| {
                if !board.joins_or_takes(point, state.flow.mover) {
                    legal.remove(point);
                }
            });
            self.kos(state).for_each(|point| legal.remove(point));
            out.reserve(legal.count() + 1);
            legal.list(out, |point| Move::Play(point as u16));
            out.push(Move::Pass);
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Move) {
        let mover = state.flow.mover;
        match action {
            Move::Declare(stone, is_dead) => {
                let (board, stone) = (state.board.clone(), usize::from(stone));
                let others =
                    state.dead().iter().copied().filter(|&it| board.head(it) != board.head(stone));
                return state
                    .set_dead(others.chain(board.stones(stone).filter(|_| is_dead)).collect());
            }
            Move::Play(point) => {
                state.flow.play(Arc::make_mut(&mut state.board), point.into());
                state.prisoners[mover.index()] += u32::from(state.flow.taken.stones);
                state.dead = None;
                if self.has_superko {
                    state.history.push(&state.board);
                }
            }
            Move::Pass | Move::Settle => {
                state.flow.pass();
                state.prisoners[mover.other().index()] += u32::from(self.scoring == Scoring::Book);
                if action == Move::Settle && self.proposes && state.flow.passes == 2 {
                    state.dead.get_or_insert_default();
                }
            }
        }
        state.banned.clear();
        state.moves += 1;
    }

    fn payoff(&self, state: &State, player: Player) -> f32 {
        let margin = self.count(state, state.dead()).margin();
        let sign = i8::from(margin > 0.0) - i8::from(margin < 0.0);
        f32::from(if player.0 == 0 { sign } else { -sign })
    }

    fn pace(&self, state: &State) -> Pace {
        Pace { actions: 1, turns: 8 + state.board.empties().len() as u32 / 4 }
    }

    /// Players who do not agree on the dead stones play on.
    fn is_claimed(&self, state: &State) -> bool {
        self.is_over(state)
    }

    fn amendments(&self, state: &State, out: &mut Vec<Move>) {
        let stones = every(self.size)
            .filter(|&point| self.is_over(state) && state.board.colour(point) < EMPTY);
        out.extend(stones.map(|stone| Move::Declare(stone as u16, !state.dead().contains(&stone))));
    }
}

impl Chance for Go {}

impl Sampling for Go {
    #[inline]
    fn random_action(&self, state: &State, rng: &mut Rng, _: &mut Vec<Move>) -> Move {
        let drawn = draw(&state.board, rng, |point| self.allows(state, point));
        drawn.map_or(Move::Pass, |point| Move::Play(point as u16))
    }

    fn playout(&self, state: &mut State, rng: &mut Rng, scratch: &mut Vec<Move>) -> u64 {
        let first = state.moves;
        while self.has_superko && !self.is_over(state) {
            let action = self.random_action(state, rng, scratch);
            self.apply(state, action);
        }
        // Simple ko needs no history, so the board is borrowed just once.
        let (board, mut flow) = (Arc::make_mut(&mut state.board), state.flow);
        while flow.passes < 2 && state.moves < self.most_moves() {
            match draw(board, rng, |point| flow.allows(board, point)) {
                Some(point) => {
                    flow.play(board, point);
                    state.prisoners[flow.mover.other().index() & 1] += u32::from(flow.taken.stones);
                }
                None => {
                    flow.pass();
                    state.prisoners[flow.mover.index()] += u32::from(self.scoring == Scoring::Book);
                }
            }
            state.moves += 1;
        }
        state.flow = flow;
        (state.moves - first) as u64
    }
}

impl Hashing for Go {
    /// Under superko it leaves out the history, as chess programs leave out repetitions.
    fn hash(&self, state: &State) -> u64 {
        let ko = if self.has_superko { 0 } else { state.flow.ko as u64 };
        let lead = state.prisoners[0].wrapping_sub(state.prisoners[1]);
        let lead = if self.scoring == Scoring::Area { 0 } else { u64::from(lead) };
        let turn = u64::from(2 * state.flow.passes + state.flow.mover.0);
        state.board.key() ^ mix(!(lead << 16 | ko << 4 | turn))
    }

    fn action_keys(&self) -> usize {
        POINTS
    }

    #[inline]
    fn action_key(&self, action: Move) -> usize {
        if let Move::Play(point) = action { point.into() } else { PASS }
    }
}

/// The planes are the seat's stones, the other's, what ko forbids, and three that are full if the seat is to move,
/// is White, and has just heard a pass.
impl Tensor for Go {
    fn tensor_shape(&self) -> Vec<usize> {
        vec![6, self.size, self.size]
    }

    fn observe(&self, state: &State, seat: Player, out: &mut [f32]) {
        let (board, Flow { mover, passes, .. }, area) =
            (&*state.board, state.flow, self.size * self.size);
        let (marks, levels) = out.split_at_mut(3 * area);
        let colours = board.packed();
        for (plane, colour) in marks.chunks_exact_mut(area).zip([seat.0, seat.other().0]) {
            plane.iter_mut().zip(&colours).for_each(|(cell, &it)| *cell = f32::from(it == colour));
        }
        self.kos(state).for_each(|point| {
            marks[2 * area + self.action_number(state, Move::Play(point as u16))] = 1.0;
        });
        let levels = levels.chunks_exact_mut(area).zip([mover == seat, seat.0 == 1, passes > 0]);
        levels.filter(|&(_, is_set)| is_set).for_each(|(plane, _)| plane.fill(1.0));
    }

    fn action_numbers(&self) -> usize {
        self.size * self.size + 1
    }

    /// The points in reading order, and then the pass.
    #[inline]
    fn action_number(&self, _: &State, action: Move) -> usize {
        let Move::Play(point) = action else { return self.size * self.size };
        let from_corner = point.wrapping_sub(at(0, 0) as u16);
        let skipped = from_corner / STRIDE as u16 * (STRIDE - self.size) as u16;
        usize::from(from_corner - skipped)
    }

    #[inline]
    fn prefetch(&self, state: &State) {
        state.board.prefetch(self.size);
    }
}
