//! The simulations' colours. The bright ones are Okabe and Ito's, which colour-blind people can tell apart.

use kempelen_core::scene::Ink;

pub const SKY: Ink = Ink([86, 180, 233]);
pub const ORANGE: Ink = Ink([230, 159, 0]);
pub const GREEN: Ink = Ink([0, 178, 125]);
pub const RED: Ink = Ink([235, 94, 50]);
pub const PINK: Ink = Ink([214, 131, 177]);
pub const YELLOW: Ink = Ink([240, 228, 66]);
pub const BLUE: Ink = Ink([40, 124, 200]);
/// One for each of several rivals.
pub const LIVERIES: [Ink; 8] = [SKY, ORANGE, GREEN, PINK, YELLOW, RED, BLUE, Ink::SMOKE];

pub const SPACE: Ink = Ink([10, 12, 20]);
pub const DUSK: Ink = Ink([24, 32, 47]);
/// Rules and scales on a dark sheet.
pub const RULE: Ink = Ink([74, 82, 100]);
pub const GRASS: Ink = Ink([36, 96, 52]);
pub const EARTH: Ink = Ink([122, 82, 46]);
pub const WHEAT: Ink = Ink([222, 184, 84]);
pub const WATER: Ink = Ink([34, 88, 150]);
pub const STONE: Ink = Ink([150, 150, 156]);
