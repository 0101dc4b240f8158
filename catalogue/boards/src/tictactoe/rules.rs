//! The rules, on bitboards of `WORDS` words.

use kempelen_core::{
    Chance, Game, Hashing, Pace, Player, Rng, Sampling, Shape, Solvable, Tensor, Turn, mix,
};

use super::Geometry;

pub const MOST_PLAYERS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State<const WORDS: usize> {
    pub signs: [[u64; WORDS]; MOST_PLAYERS],
    pub filled: u16,
    pub mover: Player,
    pub winner: Option<Player>,
}

impl<const WORDS: usize> State<WORDS> {
    #[inline]
    pub fn has(&self, player: Player, cell: u16) -> bool {
        self.signs[player.index()][usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn put(&mut self, player: Player, cell: u16) {
        self.signs[player.index()][usize::from(cell / 64)] |= 1 << (cell % 64);
        self.filled += 1;
    }

    pub fn owner(&self, cell: u16) -> Option<Player> {
        (0..MOST_PLAYERS as u8).map(Player).find(|&player| self.has(player, cell))
    }
}

pub struct TicTacToe<const WORDS: usize> {
    pub geometry: Geometry,
    pub players: u8,
    /// On a board of one word, each line's bits.
    masks: Vec<u64>,
    /// On a board of one word, the masks through each cell, repeated to make all rows `row` long.
    masks_through: Vec<u64>,
    row: usize,
}

impl<const WORDS: usize> TicTacToe<WORDS> {
    pub fn new(geometry: Geometry, players: u8) -> Self {
        let mask = |line: &Vec<u16>| line.iter().fold(0, |mask, cell| mask | 1u64 << cell);
        let masks: Vec<u64> = geometry.lines.iter().filter(|_| WORDS == 1).map(mask).collect();
        let row =
            if WORDS == 1 { geometry.through.iter().map(Vec::len).fold(0, usize::max) } else { 0 };
        let masks_through = geometry
            .through
            .iter()
            .flat_map(|lines| lines.iter().cycle().take(row))
            .map(|&line| masks[line])
            .collect();
        Self { geometry, players, masks, masks_through, row }
    }

    pub fn seats(&self) -> impl Iterator<Item = Player> + use<WORDS> {
        (0..self.players).map(Player)
    }

    /// How many cells of a line the player has.
    #[inline]
    pub fn held(&self, state: &State<WORDS>, player: Player, line: usize) -> usize {
        if WORDS == 1 {
            return (state.signs[player.index()][0] & self.masks[line]).count_ones() as usize;
        }
        self.geometry.lines[line].iter().filter(|&&cell| state.has(player, cell)).count()
    }

    #[inline]
    fn completes_a_line(&self, signs: u64, cell: usize) -> bool {
        self.masks_through[cell * self.row..][..self.row]
            .iter()
            .fold(false, |won, &mask| won | (signs & mask == mask))
    }

    #[inline]
    fn for_each_empty(&self, state: &State<WORDS>, mut visit: impl FnMut(u16)) {
        for word in 0..self.geometry.cells.div_ceil(64) {
            let on_board = u64::MAX >> (64 * (word + 1)).saturating_sub(self.geometry.cells);
            let mut empty = state.signs.iter().fold(on_board, |empty, signs| empty & !signs[word]);
            while empty != 0 {
                visit((64 * word) as u16 + empty.trailing_zeros() as u16);
                empty &= empty - 1;
            }
        }
    }
}

impl<const WORDS: usize> Game for TicTacToe<WORDS> {
    type State = State<WORDS>;
    type Action = u16;

    fn start(&self) -> Self::State {
        State { signs: [[0; WORDS]; MOST_PLAYERS], filled: 0, mover: Player(0), winner: None }
    }

    #[inline]
    fn turn(&self, state: &Self::State) -> Turn {
        let over = state.winner.is_some() || usize::from(state.filled) == self.geometry.cells;
        if over { Turn::Over } else { Turn::Player(state.mover) }
    }

    #[inline]
    fn actions(&self, state: &Self::State, out: &mut Vec<u16>) {
        if state.winner.is_none() {
            self.for_each_empty(state, |cell| out.push(cell));
        }
    }

    #[inline]
    fn apply(&self, state: &mut Self::State, cell: u16) {
        let mover = state.mover;
        state.put(mover, cell);
        let won = if WORDS == 1 {
            self.completes_a_line(state.signs[mover.index()][0], cell.into())
        } else {
            let whole = |&line: &usize| {
                self.geometry.lines[line].iter().all(|&cell| state.has(mover, cell))
            };
            self.geometry.through[usize::from(cell)].iter().any(whole)
        };
        state.winner = won.then_some(mover);
        state.mover = Player(if mover.0 + 1 == self.players { 0 } else { mover.0 + 1 });
    }

    fn payoff(&self, state: &Self::State, player: Player) -> f32 {
        state.winner.map_or(0.0, |winner| {
            if winner == player { 1.0 } else { -1.0 / f32::from(self.players - 1) }
        })
    }

    fn shape(&self) -> Shape {
        Shape { players: self.players.into(), ..Shape::DUEL }
    }

    fn pace(&self, state: &Self::State) -> Pace {
        Pace {
            actions: 1,
            turns: (self.geometry.cells as u32 - u32::from(state.filled))
                .div_ceil(self.players.into()),
        }
    }
}

impl<const WORDS: usize> Chance for TicTacToe<WORDS> {}

impl<const WORDS: usize> Sampling for TicTacToe<WORDS> {
    /// Lists the empty cells once, and draws from what is left of the list.
    #[inline]
    fn playout(&self, state: &mut Self::State, rng: &mut Rng, empty: &mut Vec<u16>) -> u64 {
        empty.clear();
        self.actions(state, empty);
        let (before, mut left) = (state.filled, empty.len());
        // Working on a copy lets a small board stay in registers.
        let mut board = state.clone();
        while left > 0 && board.winner.is_none() {
            let index = rng.below(left);
            left -= 1;
            let last = empty[left];
            self.apply(&mut board, std::mem::replace(&mut empty[index], last));
        }
        *state = board;
        u64::from(state.filled - before)
    }
}

impl<const WORDS: usize> Hashing for TicTacToe<WORDS> {
    #[inline]
    fn hash(&self, state: &Self::State) -> u64 {
        let words = state.signs[..self.players.into()]
            .iter()
            .flat_map(|signs| &signs[..self.geometry.cells.div_ceil(64)]);
        words.fold(0, |key, word| mix(key ^ word))
    }

    fn action_keys(&self) -> usize {
        self.geometry.cells
    }

    fn action_key(&self, cell: u16) -> usize {
        cell.into()
    }
}

impl<const WORDS: usize> Solvable for TicTacToe<WORDS> {
    /// The least key among the board's rotations and reflections.
    fn class_key(&self, state: &Self::State) -> u64 {
        let image = |symmetry: &Vec<u16>| {
            let mut image = self.start();
            for (player, word) in
                self.seats().flat_map(|player| (0..WORDS).map(move |word| (player, word)))
            {
                let mut signs = state.signs[player.index()][word];
                while signs != 0 {
                    image.put(player, symmetry[64 * word + signs.trailing_zeros() as usize]);
                    signs &= signs - 1;
                }
            }
            self.hash(&image)
        };
        self.geometry.symmetries().iter().map(image).fold(u64::MAX, u64::min)
    }
}

/// A plane for each player's signs, starting with the observer's.
impl<const WORDS: usize> Tensor for TicTacToe<WORDS> {
    fn tensor_shape(&self) -> Vec<usize> {
        [vec![self.players.into()], vec![self.geometry.size; self.geometry.dimensions as usize]]
            .concat()
    }

    fn observe(&self, state: &Self::State, seat: Player, out: &mut [f32]) {
        for (offset, plane) in (0..).zip(out.chunks_exact_mut(self.geometry.cells)) {
            let player = Player((seat.0 + offset) % self.players);
            (0..).zip(plane).for_each(|(cell, value)| *value = f32::from(state.has(player, cell)));
        }
    }

    fn action_numbers(&self) -> usize {
        self.geometry.cells
    }

    fn action_number(&self, _: &Self::State, cell: u16) -> usize {
        cell.into()
    }
}
