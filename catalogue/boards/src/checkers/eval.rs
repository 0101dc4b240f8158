//! The evaluation: Samuel's terms, the kings' squares, and patterns of men, which are like his signature
//! tables of 1967. Each is counted for one side less the other, with weights that shade from the opening's
//! to the ending's.

use std::sync::{Arc, LazyLock};

use kempelen_core::{Evaluate, Plausible, Player, Scale, Term};
use kempelen_learn::{Eye, Network};
use kempelen_session::Stock;

use super::board::{BACK_ROWS, Board, Move};
use super::learning::{Seen, look, sight, subject};
use super::rules::{Checkers, State};
use super::terms::{KING, MAN, TERMS, counts};
use crate::shared::{ones, terms};

/// The groups of features that follow the terms.
const GROUPS: [&str; 3] = ["having the turn", "kings' squares", "patterns of men"];
const PARTS: usize = TERMS.len() + GROUPS.len();
const KING_SQUARES: usize = TERMS.len() + 1;
const PATTERNS: usize = KING_SQUARES + 35;
/// Where five blocks of four by four begin. With their images in a half turn they cover the board, overlapping.
const WINDOWS: [u8; 5] = [0, 1, 2, 9, 10];
const FILLINGS: usize = 3usize.pow(8);
pub const FEATURES: usize = PATTERNS + WINDOWS.len() * FILLINGS;
/// A weight is in eighths of a point.
const FINE: i32 = 8;
/// The stages from the ending to the opening.
pub const STAGES: i32 = 16;

pub static SHIPPED: LazyLock<kempelen_learn::Weights> =
    LazyLock::new(|| subject().built_in(include_bytes!("trained.weights")));
/// The trained terms alone, by which a position is explained.
pub static TRAINED: LazyLock<Weights> =
    LazyLock::new(|| Weights::new(Stock::Terms.of(&SHIPPED, guesses)));

/// The men in a window, as a number in base three.
#[inline]
fn filling(men: [u64; 2], window: u8) -> usize {
    const TERNARY: [u16; 256] = {
        let (mut table, mut bits) = ([0; 256], 1);
        while bits < 256 {
            table[bits] = 3 * table[bits / 2] + bits as u16 % 2;
            bits += 1;
        }
        table
    };
    let [own, other] = men.map(|set| {
        let pairs = set >> window & (0x33 | 0x33 << 9);
        let fours = (pairs | pairs >> 2) & (0xf | 0xf << 9);
        usize::from(TERNARY[usize::from((fours | fours >> 5) as u8)])
    });
    own + 2 * other
}

/// Visits each feature's part, its number, and Black's count of it less White's.
#[inline(always)]
pub fn features(board: &Board, mut visit: impl FnMut(usize, usize, i32)) {
    let turned = board.turned();
    let (black, white) = (counts(board), counts(&turned));
    (0..TERMS.len()).for_each(|term| visit(term, term, black[term] - white[term]));
    visit(TERMS.len(), TERMS.len(), 1 - 2 * i32::from(board.mover.0));
    for (Board { pieces, kings, .. }, sign) in [(*board, 1), (turned, -1)] {
        ones(pieces[0] & kings)
            .for_each(|king| visit(PARTS - 2, KING_SQUARES + usize::from(king), sign));
        for (index, window) in WINDOWS.into_iter().enumerate() {
            let filling = filling(pieces.map(|set| set & !kings), window);
            visit(PARTS - 1, PATTERNS + index * FILLINGS + filling, sign);
        }
    }
}

/// How much the opening's weights count, and the ending's, out of [`STAGES`].
#[inline]
pub fn shares(board: &Board) -> [i32; 2] {
    let stage = (board.occupied().count_ones() as i32 - 6).clamp(0, STAGES);
    [stage, STAGES - stage]
}

/// The weights that were written by hand.
pub fn guesses() -> Vec<f32> {
    let guess = |feature| TERMS.get(feature).map_or(0.0, |&(_, worth)| worth as f32);
    (0..FEATURES).flat_map(|feature| [guess(feature); 2]).collect()
}

pub struct Weights {
    /// For each feature, its worth in the opening and in the ending.
    terms: Vec<[i16; 2]>,
    network: Option<Arc<Network>>,
}

impl Weights {
    /// Those that an engine plays by.
    pub fn new(weights: kempelen_learn::Weights) -> Self {
        let fine = |pair: &[f32; 2]| pair.map(|weight| (FINE as f32 * weight).round() as i16);
        Self {
            terms: weights.in_play().as_chunks().0.iter().map(fine).collect(),
            network: weights.network,
        }
    }

    /// The sum for `player` of the features in the parts that are `wanted`.
    #[inline]
    fn sum(&self, board: &Board, player: Player, wanted: impl Fn(usize) -> bool) -> i32 {
        let (mut sums, shares, weights) = ([0; 2], shares(board), &self.terms[..FEATURES]);
        features(board, |part, feature, count| {
            let count = count * i32::from(wanted(part));
            (0..2).for_each(|stage| sums[stage] += i32::from(weights[feature][stage]) * count);
        });
        let sign = 1 - 2 * i32::from(player.0);
        sign * (sums[0] * shares[0] + sums[1] * shares[1]) / (FINE * STAGES)
    }

    /// Each is a difference of running sums, so that rounding loses nothing from their total.
    fn parts(&self, board: &Board, player: Player) -> [i32; PARTS] {
        let below = |end| self.sum(board, player, |part| part < end);
        std::array::from_fn(|part| below(part + 1) - below(part))
    }

    /// The terms and the network, for the mover.
    #[inline]
    pub fn judge(&self, board: &Board, eye: &mut Eye<Seen>) -> i32 {
        let learnt = self.network.as_ref().map(|network| {
            network.evaluate(eye, (board.mover.index(), sight(board)), |seen, to| {
                look(board, seen, to)
            })
        });
        self.evaluate(board, board.mover) + learnt.unwrap_or(0)
    }

    /// The terms alone.
    #[inline]
    pub fn evaluate(&self, board: &Board, player: Player) -> i32 {
        self.sum(board, player, |_| true).clamp(-50 * MAN, 50 * MAN)
    }
}

/// What a move takes, and gains by crowning.
#[inline]
pub fn spoils(board: &Board, action: Move) -> i32 {
    let crowns = (1 << action.to & BACK_ROWS[board.mover.other().index() & 1] != 0)
        && board.kings >> action.from & 1 == 0;
    MAN * action.taken.count_ones() as i32
        + (KING - MAN) * ((action.taken & board.kings).count_ones() as i32 + i32::from(crowns))
}

impl Evaluate for Checkers {
    #[inline]
    fn evaluate(&self, state: &State, player: Player) -> i32 {
        TRAINED.evaluate(&state.board, player)
    }

    fn terms(&self, state: &State, player: Player) -> Vec<Term> {
        let name =
            |part: usize| TERMS.get(part).map_or_else(|| GROUPS[part - TERMS.len()], |term| term.0);
        terms(std::array::from_fn(name), TRAINED.parts(&state.board, player))
    }

    fn scale(&self) -> Scale {
        Scale { unit: "men", points: MAN, lead: 3 * MAN / 2 }
    }
}

impl Plausible for Checkers {
    #[inline]
    fn priority(&self, state: &State, action: Move) -> i32 {
        spoils(&state.board, action)
    }
}
