//! Makers of squares, calendars, words, music and pictures.

mod animation;
mod calendar;
mod diagonal;
mod facts;
mod inks;
mod magic_square;
mod music;
mod picture;
mod plane;
mod poem;
mod prose;
mod report;

use kempelen_session::Registry;

const FAMILY: &str = "makers";

/// Adds this family's entries.
pub fn register(registry: &mut Registry) {
    let entries = [
        magic_square::entry,
        calendar::entry,
        report::entry,
        poem::entry,
        music::entry,
        picture::entry,
        diagonal::entry,
        animation::entry,
    ];
    entries.into_iter().for_each(|entry| registry.add(entry()));
}
