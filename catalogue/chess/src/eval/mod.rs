//! The tapered evaluation, in hundredths of a pawn for White.
//!
//! One walk over the board counts the features. A [`Tally`] either weighs them as it goes, for the
//! search, or keeps the counts, for the named terms and for training. The engine adds a network.

pub mod features;
mod learning;
mod network;
pub mod pawns;
mod pieces;
pub mod simple;
mod weights;

use features::{COUNT, FEATURES, Group, TO_MOVE};
use kempelen_core::Term;
use kempelen_learn::Eye;
pub use learning::syllabus;
use network::Seen;
pub use weights::{Pair, Weights};

use crate::board::bits::count;
use crate::board::{Board, Role, Side};
use crate::endings::{self, FULL_SCALE};

/// The phase with all the officers on the board. With none it is 0.
pub const OPENING: i32 = 24;
/// An attack is worth its sum squared, over this.
pub const ATTACK_DIVISOR: i32 = 512;

pub trait Tally {
    fn add(&mut self, side: Side, feature: usize, count: i32);
    /// Adds to `side`'s attack on the other's king.
    fn attack(&mut self, side: Side, feature: usize, count: i32);
}

struct Sum<'a> {
    weights: &'a [Pair; COUNT],
    total: Pair,
    attacks: [Pair; 2],
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, side: Side, feature: usize, count: i32) {
        self.total.0 += self.weights[feature].0 * i64::from(side.sign() * count);
    }

    #[inline(always)]
    fn attack(&mut self, side: Side, feature: usize, count: i32) {
        self.attacks[side.index()].0 += self.weights[feature].0 * i64::from(count);
    }
}

/// How often each side has each feature.
struct Counts([[i32; 2]; COUNT]);

impl Tally for Counts {
    fn add(&mut self, side: Side, feature: usize, count: i32) {
        self.0[feature][side.index()] += count;
    }

    fn attack(&mut self, side: Side, feature: usize, count: i32) {
        self.add(side, feature, count);
    }
}

fn survey(board: &Board, tally: &mut impl Tally) {
    let passers = survey_pawns(board, tally);
    survey_rest(board, passers, tally);
}

#[inline(always)]
fn survey_pawns(board: &Board, tally: &mut impl Tally) -> u64 {
    pawns::survey(board, Side::White, tally) | pawns::survey(board, Side::Black, tally)
}

#[inline(always)]
fn survey_rest(board: &Board, passers: u64, tally: &mut impl Tally) {
    let white = pieces::officers(board, Side::White, tally);
    let black = pieces::officers(board, Side::Black, tally);
    pieces::relations(board, Side::White, (&white, &black), passers, tally);
    pieces::relations(board, Side::Black, (&black, &white), passers, tally);
    tally.add(board.side, TO_MOVE, 1);
}

#[inline(always)]
pub fn phase(board: &Board) -> i32 {
    let minors = board.all(Role::Knight) | board.all(Role::Bishop);
    (count(minors) + 2 * count(board.all(Role::Rook)) + 4 * count(board.all(Role::Queen)))
        .min(OPENING)
}

/// White's attack less Black's.
#[inline(always)]
fn attack_balance(attacks: [Pair; 2]) -> (i32, i32) {
    let worth = |sum: i32| sum.clamp(0, 1000).pow(2) / ATTACK_DIVISOR;
    let [white, black] = attacks.map(Pair::parts);
    (worth(white.0) - worth(black.0), worth(white.1) - worth(black.1))
}

#[inline(always)]
fn taper((middle, end): (i32, i32), phase: i32) -> i32 {
    (middle * phase + end * (OPENING - phase)) / OPENING
}

/// What one thread remembers of pawn structures.
struct PawnCache(Vec<(u64, Pair, u64)>);

impl Default for PawnCache {
    fn default() -> Self {
        Self(vec![Default::default(); 1 << 14])
    }
}

/// What one thread keeps for the engine's evaluation.
#[derive(Default)]
pub struct Scratch {
    pawns: PawnCache,
    eye: Eye<Seen>,
}

impl Weights {
    /// The terms alone.
    pub fn evaluate(&self, board: &Board) -> i32 {
        endings::value(board).unwrap_or_else(|| Self::weigh(&self.terms, board, None))
    }

    /// The terms and the network.
    #[inline]
    pub fn judge(&self, board: &Board, Scratch { pawns, eye }: &mut Scratch) -> i32 {
        endings::value(board).unwrap_or_else(|| {
            let learnt = self.network.as_ref().map(|it| network::for_white(it, board, eye));
            Self::weigh(&self.in_play, board, Some(pawns)) + learnt.unwrap_or(0)
        })
    }

    fn weigh(weights: &[Pair; COUNT], board: &Board, cache: Option<&mut PawnCache>) -> i32 {
        let mut sum = Sum { weights, total: Pair::default(), attacks: Default::default() };
        let mut spare = (!board.pawn_key(), Pair::default(), 0);
        let kept = cache.map_or(&mut spare, |PawnCache(slots)| {
            let index = board.pawn_key() as usize & (slots.len() - 1);
            &mut slots[index]
        });
        if kept.0 != board.pawn_key() {
            let passers = survey_pawns(board, &mut sum);
            *kept = (board.pawn_key(), sum.total, passers);
        }
        sum.total = kept.1;
        survey_rest(board, kept.2, &mut sum);
        let ((middle, end), attack) = (sum.total.parts(), attack_balance(sum.attacks));
        let value = taper((middle + attack.0, end + attack.1), phase(board));
        value * endings::scale(board, value) / FULL_SCALE + endings::pursuit(board, value)
    }

    /// The evaluation in named parts. What special knowledge of an ending changes is the last.
    pub fn terms(&self, board: &Board) -> Vec<Term> {
        let (mut counts, mut attacks) = (Counts([[0; 2]; COUNT]), [Pair::default(); 2]);
        survey(board, &mut counts);
        let mut sums: Vec<(&str, Pair)> = Vec::new();
        for feature in FEATURES {
            let range = feature.start..feature.start + feature.length;
            let of = |side: usize| {
                range.clone().map(|i| self.terms[i].0 * i64::from(counts.0[i][side])).sum::<i64>()
            };
            if sums.last().is_none_or(|(name, _)| *name != feature.group.name()) {
                sums.push((feature.group.name(), Pair::default()));
            }
            if feature.group == Group::Attack {
                (0..2).for_each(|side| attacks[side].0 += of(side));
            } else if let Some((_, sum)) = sums.last_mut() {
                sum.0 += of(0) - of(1);
            }
        }
        let term = |(name, mut sum): (&'static str, Pair)| {
            if name == Group::Attack.name() {
                sum.0 += Pair::new(attack_balance(attacks)).0;
            }
            Term { name, points: taper(sum.parts(), phase(board)) }
        };
        let mut terms: Vec<Term> = sums.into_iter().map(term).collect();
        let rest = self.evaluate(board) - terms.iter().map(|term| term.points).sum::<i32>();
        // Each term was rounded by itself, and that much is no knowledge.
        if rest.unsigned_abs() as usize <= terms.len() {
            terms[Group::Placement as usize].points += rest;
        } else {
            terms.push(Term { name: "ending", points: rest });
        }
        terms
    }
}
