//! Colours, as indices into the 256 that terminals share. Boards bring their own background, so
//! they look the same on light and dark terminals.

use kempelen_core::Player;
use kempelen_core::scene::Hue;

pub const WOOD: u8 = 179;
pub const WOOD_RING: u8 = 137;
pub const WOOD_GRAIN: u8 = 94;
pub const FOG: u8 = 101;
pub const HOLE: u8 = 140;
pub const BLACK: u8 = 16;
pub const WHITE: u8 = 231;
pub const RED: u8 = 160;
pub const SLATE: u8 = 235;
pub const GREY: u8 = 244;
pub const FLOOR: u8 = 230;
pub const WALL: u8 = 238;
pub const HOME: u8 = 115;
pub const GOLD: u8 = 220;
pub const WINNING: u8 = 29;
pub const CARD_BACK: u8 = 25;
pub const CHOCOLATE: u8 = 94;
/// The homes of the four colours of stone.
pub const CAMPS: [u8; 4] = [137, 223, 110, 173];
/// Ground that leans to Black, a little and much; and to White.
pub const SWAYS: [[u8; 2]; 2] = [[137, 243], [223, 251]];
pub const CHECK: u8 = 167;
/// A light square and a dark one. Both white and black men must stand out on each.
pub const SQUARES: [u8; 2] = [144, 101];
pub const LIT: [u8; 2] = [37, 30];

// Backgrounds that single out a spot: on wood, and on slate.
pub const CURSOR: (u8, u8) = (74, 24);
pub const PICKED: (u8, u8) = (170, 90);
pub const SUGGESTED: (u8, u8) = (72, 22);
pub const LAST: (u8, u8) = (166, 239);

/// Blue and orange come first, because nearly everyone can tell them apart.
const SERIES: [u8; 8] = [39, 208, 36, 170, 178, 105, 167, 245];

pub fn series(index: usize) -> u8 {
    SERIES[index % SERIES.len()]
}

pub fn hue(hue: Hue) -> u8 {
    [203, 39, 220, 77, 141, 253][hue as usize]
}

pub fn seat(player: Player) -> u8 {
    series(player.index())
}
