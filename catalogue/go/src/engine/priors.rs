//! What is thought of each move before any playout, as so many games won or lost.

use kempelen_search::mcts::Hunch;

use super::cues::{self, Cue};
use super::policy::{Policy, features};
use crate::board::{Board, EMPTY};
use crate::patterns::is_urgent;
use crate::points::{POINTS, line, shifted};
use crate::rules::{Go, Move, State};

/// Every move begins with so many games, half of them won.
const EVEN: f32 = 10.0;
const PATTERN: f32 = 10.0;
const SELF_ATARI: f32 = -15.0;
/// By line, where there is no stone near.
const OPEN_GROUND: [f32; 4] = [-25.0, -15.0, 12.0, 12.0];
/// By a learnt policy: the games, the payoff of a move that is far above the rest, and the lure by the root of a move's
/// chance and by that chance itself.
pub const TRUST: f32 = 40.0;
const KEENEST: f32 = 0.6;
const LURE: [f32; 2] = [0.25, 1.2];

/// The games that a cue is taken to have won, or below zero to have lost.
fn games(cue: Cue) -> f32 {
    match cue {
        Cue::CaptureOne | Cue::RescueOne | Cue::ExtendOne => 15.0,
        Cue::Capture | Cue::Rescue | Cue::Extend | Cue::Nakade => 30.0,
        Cue::FutileOne => -15.0,
        Cue::Futile => -30.0,
        Cue::Ladder | Cue::Beside => 20.0,
        Cue::Flee => 10.0,
        Cue::TwoSteps => 18.0,
        Cue::ThreeSteps => 8.0,
        _ => 0.0,
    }
}

/// Whether no stone is within three steps.
fn is_open(board: &Board, point: usize) -> bool {
    let offsets = (-3..=3_isize)
        .flat_map(|down| (down.abs() - 3..=3 - down.abs()).map(move |across| (across, down)));
    offsets
        .filter_map(|offset| shifted(board.size, point, offset))
        .all(|near| board.colour(near) == EMPTY)
}

/// The legal moves that fill no eye, each with whether it throws stones away.
pub fn moves(game: &Go, state: &State) -> Vec<(usize, bool)> {
    let (board, mover) = (&*state.board, state.flow.mover);
    let mut moves = Vec::with_capacity(board.empties().len());
    for point in board.empties().iter().map(|&point| usize::from(point)) {
        // An eye is filled only to save a chain in atari.
        let is_wasted =
            board.is_eye(point, mover) && board.victims(point, mover.other()).next().is_none();
        if !is_wasted && game.allows(state, point) {
            let is_reckless =
                board.is_self_atari(point, mover) && board.victims(point, mover).next().is_none();
            moves.push((point, is_reckless));
        }
    }
    moves
}

fn guessed(state: &State, moves: &[(usize, bool)], mut tell: impl FnMut(usize, Hunch)) {
    let (board, mut tally) = (&*state.board, [[EVEN / 2.0; 2]; POINTS]);
    let add = |tally: &mut [f32; 2], games: f32| tally[usize::from(games < 0.0)] += games.abs();
    cues::find(board, &state.flow, |point, cue| add(&mut tally[point], games(cue)));
    for &(point, is_reckless) in moves {
        if is_reckless {
            add(&mut tally[point], SELF_ATARI);
        } else if is_urgent(board.shape(point), state.flow.mover) {
            add(&mut tally[point], PATTERN);
        } else if line(board.size, point) <= OPEN_GROUND.len() && is_open(board, point) {
            add(&mut tally[point], OPEN_GROUND[line(board.size, point) - 1]);
        }
        let [won, lost] = tally[point];
        tell(point, Hunch { games: won + lost, payoff: (won - lost) / (won + lost), lure: 0.0 });
    }
}

fn learnt(
    policy: &Policy,
    state: &State,
    moves: &[(usize, bool)],
    mut tell: impl FnMut(usize, Hunch),
) {
    let mut odds = [1.0; POINTS];
    features(state, moves, |point, weight| odds[point] *= policy.odds(weight));
    let whole: f32 = moves.iter().map(|&(point, _)| odds[point]).sum();
    for &(point, _) in moves {
        let chance = odds[point] / whole;
        // A move of average chance is taken to be even.
        let ratio = (chance * moves.len() as f32).sqrt();
        let payoff = KEENEST * (ratio - 1.0) / (ratio + 1.0);
        tell(
            point,
            Hunch { games: TRUST, payoff, lure: LURE[0] * chance.sqrt() + LURE[1] * chance },
        );
    }
}

/// A pass is among them only when the game is about to end.
pub fn candidates(
    (game, policy): (&Go, Option<&Policy>),
    state: &State,
    out: &mut Vec<(Move, Hunch)>,
) {
    let moves = moves(game, state);
    let tell = |point: usize, hunch| out.push((Move::Play(point as u16), hunch));
    match policy {
        Some(policy) => learnt(policy, state, &moves, tell),
        None => guessed(state, &moves, tell),
    }
    if state.flow.passes > 0 || moves.iter().all(|&(_, is_reckless)| is_reckless) {
        out.push((Move::Pass, Hunch { games: EVEN, payoff: 0.0, lure: 0.0 }));
    }
}
