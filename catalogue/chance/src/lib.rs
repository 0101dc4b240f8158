//! Chance, guessing and bluff.

mod battleship;
mod bug;
mod codes;
mod dice_test;
mod drunken_golf;
mod horse_race;
mod matrix;
mod pennies;
mod roulette;
mod shared;
mod ship_hunt;
mod sindbad;
mod staking;
mod wander;

use kempelen_session::Registry;

const FAMILY: &str = "chance";

/// Adds this family's entries.
pub fn register(registry: &mut Registry) {
    for entry in [
        matrix::entry,
        pennies::entry,
        codes::mastermind,
        codes::word_radar,
        ship_hunt::entry,
        battleship::entry,
        sindbad::entry,
        drunken_golf::entry,
        bug::entry,
        wander::entry,
        roulette::entry,
        staking::entry,
        horse_race::entry,
        dice_test::entry,
    ] {
        registry.add(entry());
    }
}
