//! Draws a [`Scene`](kempelen_core::scene::Scene) as characters for a terminal, as SVG, PNG or an
//! animated GIF, and plays it as WAV. The browser shows the same SVG that a file gets.

mod animation;
mod axis;
mod bitmap;
mod sound;
pub mod svg;
pub mod text;

pub use animation::{gif, timed_gif};
pub use axis::Axis;
pub use bitmap::png;
pub use sound::wav;
