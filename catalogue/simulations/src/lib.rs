//! Simulations.

mod cattle;
mod civil_war;
mod company;
mod diploma;
mod economy;
mod football;
mod hamurabi;
mod king;
mod lander;
mod orbit;
mod pong;
mod populations;
mod pursuit;
mod race;
mod shared;
mod shots;
mod small_talk;
mod star_trek;
mod stocks;
mod treasury;
mod world3;

use kempelen_session::Registry;

/// Adds this family's entries.
pub fn register(registry: &mut Registry) {
    let entries = [
        populations::entry,
        pong::entry,
        lander::entry,
        orbit::entry,
        race::entry,
        pursuit::entry,
        shots::ricochet::entry,
        shots::slingshot::entry,
        shots::rider::entry,
        cattle::entry,
        world3::entry,
        economy::entry,
        treasury::entry,
        company::entry,
        stocks::entry,
        hamurabi::entry,
        king::entry,
        civil_war::entry,
        star_trek::entry,
        diploma::entry,
        football::entry,
        small_talk::entry,
    ];
    entries.into_iter().for_each(|entry| registry.add(entry()));
}
