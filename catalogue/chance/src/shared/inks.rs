//! This family's colours. Each is near one that terminals have.

use kempelen_core::scene::Ink;

pub const FELT: Ink = Ink([16, 92, 40]);
pub const DEEP: Ink = Ink([12, 40, 84]);
pub const SEA: Ink = Ink([24, 92, 140]);
pub const WOOD: Ink = Ink([104, 62, 30]);
pub const HOLLOW: Ink = Ink([66, 70, 76]);
pub const STEEL: Ink = Ink([176, 182, 188]);
pub const RED: Ink = Ink([204, 40, 40]);
pub const BLUE: Ink = Ink([20, 110, 200]);
pub const GREEN: Ink = Ink([10, 140, 80]);
pub const ORANGE: Ink = Ink([240, 140, 30]);

/// Colours for things that are numbered. They come round again after the last.
pub fn numbered(index: usize) -> Ink {
    const ALL: [Ink; 10] = [
        RED,
        BLUE,
        Ink([250, 215, 50]),
        GREEN,
        Ink([140, 70, 200]),
        Ink::CHALK,
        ORANGE,
        Ink([90, 215, 220]),
        Ink([245, 150, 200]),
        Ink([130, 90, 40]),
    ];
    ALL[index % ALL.len()]
}

/// From `cold` to bright yellow, as `share` goes from 0 to 1.
pub fn heat(cold: Ink, share: f64) -> Ink {
    let middle = Ink([70, 175, 150]);
    if share < 0.5 {
        cold.towards(middle, 2.0 * share)
    } else {
        middle.towards(Ink([255, 232, 100]), 2.0 * share - 1.0)
    }
}

/// Blue for a `share` above 0 and orange below, at full strength at ±1.
pub fn signed(share: f64) -> Ink {
    HOLLOW.towards(if share > 0.0 { BLUE } else { Ink([200, 95, 10]) }, share.abs())
}

/// The same `share` as a shade, for a terminal without colour.
pub fn shade(share: f64) -> char {
    ['·', '░', '▒', '▓'][((share * 4.0) as usize).min(3)]
}
