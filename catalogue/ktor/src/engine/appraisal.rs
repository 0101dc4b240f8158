//! What a partial turn is worth, and what it still promises.

use super::features::survey;
use crate::rules::{Ktor, Power, State};

/// The value of a turn that wins the game, beyond any evaluation.
pub const WON: i32 = 300_000;

// These are in hundredths of what a flip is worth, and were chosen by matches.
const UNSPENT_PLACEMENT: i32 = 110;
const UNSPENT_POOL: i32 = 8;
/// A flip that the remaining powers could make, by how many more stones it needs.
const PROSPECT: [i32; 5] = [90, 80, 60, 55, 35];
/// The evaluation has hardly seen a turn waste a placement, so it is not trusted to judge one.
const WASTED_PLACEMENT: i32 = 150;

/// What the turn is worth to its mover if it ends here, and what it may be worth if it goes on.
/// Without the second, a beam would drop the quiet first steps of every combination.
pub fn appraise(game: &Ktor, state: &State, flip_worth: i32) -> (i32, i32) {
    let (mover, empty) = (state.mover(), game.empty_cells(state));
    let (features, prospects) =
        survey(game, state, (mover.other(), game.left(state, Power::Place)), None);
    let standing = -game.weights.terms.value(&features, empty);
    let left = |power| i32::from(game.left(state, power));
    let places = left(Power::Place).min(empty as i32);

    // Spend the remaining powers on the cheapest flips first, using placements before moves.
    let (mut pool, mut flips) = (i32::from(game.pool_left(state)), left(Power::Flip));
    let (mut free, mut moves, mut counted) = (places, left(Power::Step) + left(Power::Migrate), 0);
    let mut hope = UNSPENT_PLACEMENT * places + UNSPENT_POOL * pool;
    for ((missing, worth), stones) in (0..).zip(PROSPECT).zip(prospects) {
        for _ in std::mem::replace(&mut counted, stones)..stones {
            let moved = (missing - free).max(0);
            if flips == 0 || moved > moves || moved + 1 > pool {
                break;
            }
            (flips, free, moves, pool) =
                (flips - 1, free - (missing - moved), moves - moved, pool - moved - 1);
            hope += worth;
        }
    }

    let (idle, lead) = (state.spent[Power::Place as usize] == 0, state.lead(mover));
    let value = if empty == 0 || idle && state.idle == 1 || state.turns + 1 == game.turn_limit() {
        WON * lead.signum() + lead
    } else if idle && lead < 0 {
        // The opponent can end the game by placing nothing in turn.
        -WON + lead
    } else {
        // A point for each operation saved keeps needless ones out of equal plans.
        standing - WASTED_PLACEMENT * places * flip_worth / 100 + i32::from(game.pool_left(state))
    };
    (value, standing + hope * flip_worth / 100)
}
