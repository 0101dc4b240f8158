//! The learnt odds of moves, in the manner of Rémi Coulom's: a move's odds are the product of those of its features.
//! One set guides the tree, and a quicker one answers the last two moves in playouts.

use std::sync::{Arc, LazyLock};

use kempelen_core::{Player, mix};
use kempelen_learn::Weights;

use super::cues::{self, Cue};
use crate::board::{Board, EDGE, EMPTY};
use crate::patterns::turned;
use crate::points::{AROUND, PASS, around, place};
use crate::rules::{Flow, State};

// Where each run of weights begins. The cues' come first.
/// Throwing away one stone, and more.
pub const RECKLESS: usize = Cue::NAMES.len();
/// By the liberties that the move leaves its chain, to four.
const LIBERTIES: usize = RECKLESS + 2;
/// From the last move and the one before, by how far across and down, to seven.
const DISTANCE: usize = LIBERTIES + 5;
/// By how full the board is, in sixteenths to a half, and by the move's two lines, to the fifth.
const LINES: usize = DISTANCE + 2 * 64;
/// By the class of the eight points around; and the same among those around the last move.
const SHAPE: usize = LINES + 8 * 25;
const ANSWER: usize = SHAPE + CLASSES;
/// By a hash of that class and the four points two steps away.
const DIAMOND: usize = ANSWER + CLASSES;
const DIAMONDS: usize = 1 << 15;
/// In playouts: by class; by which of the last two moves it is beside, or diagonal to; and for playing elsewhere.
const REPLY: usize = DIAMOND + DIAMONDS;
const CONTACT: usize = REPLY + CLASSES;
pub const ELSEWHERE: usize = CONTACT + 4;
pub const WEIGHTS: usize = ELSEWHERE + 1;

/// The shapes that no turn or reflection makes alike, those that cannot occur included.
const CLASSES: usize = 8740;
/// No feature multiplies odds by more than e to this, so that a product stays finite.
const STRONGEST: f32 = 5.0;

/// Where each of the eight points around a move goes under each symmetry.
static TURNS: LazyLock<[[usize; 8]; 8]> = LazyLock::new(|| {
    let offsets = [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    let find = |offset| offsets.iter().position(|&other| other == offset).expect("they are a ring");
    std::array::from_fn(|symmetry| offsets.map(|offset| find(turned(offset, symmetry))))
});

/// For each shape: its class, and a bit for each symmetry that turns it into the first of that class.
static CLASS: LazyLock<Box<[(u16, u8)]>> = LazyLock::new(|| {
    let (mut table, mut classes) = (vec![(0, 0); 1 << 16], 0);
    for shape in 0..table.len() {
        let images =
            TURNS.map(|turn| (0..8).map(|way| (shape >> (2 * way) & 3) << (2 * turn[way])).sum());
        let first: usize = images.into_iter().min().unwrap_or(shape);
        let class = if first == shape { classes } else { table[first].0 };
        table[shape] = (class, (0..8).map(|it| u8::from(images[it] == first) << it).sum());
        classes += u16::from(first == shape);
    }
    table.into()
});

/// The shape around a point, as if the mover were Black.
#[inline]
fn shape(board: &Board, point: usize, mover: Player) -> usize {
    let shape = board.shape(point);
    (shape ^ !(shape >> 1) & (0x5555 * u16::from(mover.0))).into()
}

#[inline]
fn diamond(board: &Board, point: usize, mover: Player, (class, symmetries): (u16, u8)) -> usize {
    let far: [u8; 4] = std::array::from_fn(|way| {
        let next = point.wrapping_add_signed(AROUND[way]);
        match board.colour(next) {
            EDGE => EDGE,
            _ => board.colour(next.wrapping_add_signed(AROUND[way])),
        }
    });
    let far = far.map(|colour| u64::from(colour ^ mover.0 & u8::from(colour < EMPTY)));
    let image =
        |it: u8| (0..4).map(|way| far[way] << (2 * TURNS[usize::from(it)][way])).sum::<u64>();
    let first = kempelen_core::ones(symmetries.into()).map(image).min().unwrap_or(0);
    mix(u64::from(class) << 8 | first) as usize % DIAMONDS
}

/// Tells of each feature of the tree's, with its point. Points that are not among `moves` may be told of too.
#[inline]
pub fn features(
    State { board, flow, .. }: &State,
    moves: &[(usize, bool)],
    mut tell: impl FnMut(usize, usize),
) {
    cues::find(board, flow, |point, cue| tell(point, cue as usize));
    let (size, classes) = (board.size, &**CLASS);
    let stage = (16 * board.stone_count() / (size * size)).min(7);
    for &(point, is_reckless) in moves {
        let (column, row) = place(point);
        let class = classes[shape(board, point, flow.mover)];
        tell(point, SHAPE + usize::from(class.0));
        tell(point, DIAMOND + diamond(board, point, flow.mover, class));
        let [one, other] = [column, row].map(|at| at.min(size - 1 - at).min(4));
        tell(point, LINES + 25 * stage + 5 * one.min(other) + one.max(other));
        tell(point, LIBERTIES + board.liberties_after::<4>(point, flow.mover).len().min(4));
        if is_reckless {
            tell(point, RECKLESS + usize::from(board.borders(point, flow.mover.0)));
        }
        for (age, last) in flow.last.into_iter().enumerate().filter(|&(_, last)| last != PASS) {
            let (across, down) = (place(last).0.abs_diff(column), place(last).1.abs_diff(row));
            let (less, more) = (across.min(down).min(7), across.max(down).min(7));
            tell(point, DISTANCE + 64 * age + 8 * less + more);
            if age == 0 && more == 1 {
                tell(point, ANSWER + usize::from(class.0));
            }
        }
    }
}

/// The feature for playouts of a point's shape.
#[inline]
pub fn reply(board: &Board, point: usize, mover: Player) -> usize {
    REPLY + usize::from(CLASS[shape(board, point, mover)].0)
}

/// Visits the empty points around the last two moves, with each one's two features for playouts.
#[inline]
pub fn replies(board: &Board, flow: &Flow, mut visit: impl FnMut(usize, [usize; 2])) {
    let first = around(flow.last[0].max(AROUND[7] as usize));
    for (age, last) in flow.last.into_iter().enumerate().take_while(|&(_, last)| last != PASS) {
        for (way, point) in around(last).into_iter().enumerate() {
            if board.colour(point) == EMPTY && (age == 0 || !first.contains(&point)) {
                visit(point, [reply(board, point, flow.mover), CONTACT + 2 * age + way / 4]);
            }
        }
    }
}

/// The odds that each feature gives.
pub struct Policy(Vec<f32>);

impl Policy {
    /// `None` for weights that are all zero, which stand for the priors and patterns that were written by hand.
    pub fn new(Weights { terms, .. }: &Weights) -> Option<Arc<Self>> {
        let odds = terms.iter().map(|weight| libm::expf(weight.clamp(-STRONGEST, STRONGEST)));
        terms.iter().any(|&weight| weight != 0.0).then(|| Arc::new(Self(odds.collect())))
    }

    #[inline]
    pub fn odds(&self, feature: usize) -> f32 {
        self.0[feature]
    }
}
