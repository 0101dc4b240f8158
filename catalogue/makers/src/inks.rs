//! The colours of things on paper.

use kempelen_core::scene::Ink;

pub const PAPER: Ink = Ink([255, 253, 247]);
pub const FAINT: Ink = Ink([105, 95, 84]);
pub const RULE: Ink = Ink([200, 192, 178]);
pub const RED: Ink = Ink([190, 45, 35]);
pub const BLUE: Ink = Ink([0, 104, 163]);
pub const GREEN: Ink = Ink([0, 122, 89]);
/// Colours for classes of things, which can be read on [`PAPER`].
pub const CLASSES: [Ink; 6] =
    [BLUE, Ink([194, 84, 0]), GREEN, Ink([165, 72, 125]), Ink([140, 110, 0]), Ink([95, 75, 190])];
