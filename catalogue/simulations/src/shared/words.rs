//! Numbers and reports as text.

use kempelen_common::sheets::{WIDTH, sheet, write};
use kempelen_core::scene::{Face, Ink, Part, Tile};

/// Controls as one action.
pub fn group(values: &[f64]) -> String {
    values.iter().map(|value| (value + 0.0).to_string()).collect::<Vec<_>>().join(",")
}

pub fn facts<const N: usize>(
    names: [&'static str; N],
    values: [f64; N],
) -> Vec<(&'static str, String)> {
    names.into_iter().zip(values.map(|value| (value + 0.0).to_string())).collect()
}

pub fn rounded(value: f64, decimals: u32) -> f64 {
    let scale = 10u64.pow(decimals) as f64;
    (value * scale).round() / scale + 0.0
}

/// The nearest whole number, with commas between its thousands.
pub fn grouped(value: f64) -> String {
    let digits = kempelen_core::grouped(&format!("{:.0}", value.round().abs()));
    if value.round() < 0.0 { format!("-{digits}") } else { digits }
}

/// Paragraphs under a picture. They take at least so many rows, so that the picture does not jump.
pub fn report<T: AsRef<str>>(paragraphs: impl IntoIterator<Item = (T, Ink)>, rows: u32) -> Part {
    let blank = |row: u32| Tile::new((0.0, row.into()), WIDTH as f64, Face::Bare, "");
    let (mut tiles, mut row) = ((0..rows).map(blank).collect(), 0.0);
    paragraphs.into_iter().for_each(|(text, ink)| write(&mut tiles, &mut row, text.as_ref(), ink));
    sheet(Ink::SLATE, tiles)
}
