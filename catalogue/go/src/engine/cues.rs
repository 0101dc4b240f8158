//! The tactical reasons to look at a move.

use kempelen_core::Player;

use crate::board::{Board, EMPTY};
use crate::ladder::{self, counter_captures};
use crate::playout::nakade;
use crate::points::{PASS, POINTS, beside, every};
use crate::rules::Flow;

/// What a move does. Those that end in `One` concern a single stone.
#[derive(Clone, Copy)]
pub enum Cue {
    CaptureOne,
    Capture,
    /// It saves a chain in atari by a capture.
    RescueOne,
    Rescue,
    /// It saves one by running.
    ExtendOne,
    Extend,
    /// It runs, but in vain.
    FutileOne,
    Futile,
    /// It begins a ladder that works.
    Ladder,
    /// It runs before such a ladder can begin.
    Flee,
    /// It gives an atari that can be escaped.
    AtariOne,
    Atari,
    /// It is a liberty of a chain of the mover's that has two, and is safe from ladders.
    BreatheOne,
    Breathe,
    Nakade,
    /// By steps from the last move, where a chain is one step.
    Beside,
    TwoSteps,
    ThreeSteps,
}

impl Cue {
    pub const NAMES: [&str; Self::ThreeSteps as usize + 1] = [
        "capture a stone",
        "capture a chain",
        "save a stone by capture",
        "save a chain by capture",
        "run with a stone",
        "run with a chain",
        "run in vain with a stone",
        "run in vain with a chain",
        "begin a ladder",
        "flee a ladder",
        "atari on a stone",
        "atari on a chain",
        "extend a stone",
        "extend a chain",
        "nakade",
        "beside the last move",
        "two steps from it",
        "three steps from it",
    ];
}

#[inline]
fn chain(board: &Board, stone: usize, mover: Player, tell: &mut impl FnMut(usize, Cue)) {
    let is_own = board.colour(stone) == mover.0;
    let sized = |one, more| if board.length(stone) > 1 { more } else { one };
    if board.is_in_atari(stone) {
        let exit = board.last_liberty(stone);
        if !is_own {
            return tell(exit, sized(Cue::CaptureOne, Cue::Capture));
        }
        let rescue = sized(Cue::RescueOne, Cue::Rescue);
        counter_captures(board, stone).iter().for_each(|point| tell(point, rescue));
        match !board.breathes(exit, mover) || ladder::is_trap(board, exit, mover) {
            true => tell(exit, sized(Cue::FutileOne, Cue::Futile)),
            false => tell(exit, sized(Cue::ExtendOne, Cue::Extend)),
        }
    } else if let Some(both) = board.two_liberties(stone) {
        let reading = ladder::read(board, stone, Player(board.colour(stone) ^ 1));
        let gains = |&point: &usize| board.liberties_after::<3>(point, mover).len() == 3;
        match (reading.is_caught, is_own) {
            (true, false) => tell(reading.line[0], Cue::Ladder),
            (true, true) => both.into_iter().filter(gains).for_each(|point| tell(point, Cue::Flee)),
            (false, false) => _ = both.map(|point| tell(point, sized(Cue::AtariOne, Cue::Atari))),
            (false, true) => {
                _ = both.map(|point| tell(point, sized(Cue::BreatheOne, Cue::Breathe)))
            }
        }
    }
}

#[inline]
fn nearness(board: &Board, last: usize, tell: &mut impl FnMut(usize, Cue)) {
    let (mut seen, mut reached, mut done) = ([false; POINTS], Vec::with_capacity(64), 0);
    reached.extend(board.stones(last).inspect(|&stone| seen[stone] = true));
    for cue in [Cue::Beside, Cue::TwoSteps, Cue::ThreeSteps] {
        for index in std::mem::replace(&mut done, reached.len())..done {
            for next in beside(reached[index]) {
                if board.colour(next) < EMPTY && !seen[next] {
                    reached.extend(board.stones(next).inspect(|&stone| seen[stone] = true));
                } else if board.colour(next) == EMPTY && !std::mem::replace(&mut seen[next], true) {
                    reached.push(next);
                    tell(next, cue);
                }
            }
        }
    }
}

/// Tells of each cue, with its point.
#[inline]
pub fn find(board: &Board, flow: &Flow, mut tell: impl FnMut(usize, Cue)) {
    for stone in every(board.size).filter(|&point| board.head(point) == point) {
        chain(board, stone, flow.mover, &mut tell);
    }
    if flow.last[0] != PASS {
        nearness(board, flow.last[0], &mut tell);
    }
    nakade(board, flow).into_iter().for_each(|point| tell(point, Cue::Nakade));
}
