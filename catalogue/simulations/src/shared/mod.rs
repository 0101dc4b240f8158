//! What the simulations have in common.

mod canvas;
mod declare;
mod keys;
mod noise;
pub mod palette;
mod pictures;
mod plane;
mod words;

pub use canvas::{Canvas, WIDTH};
pub use declare::{chart, entry, names, narrow, number, whole};
pub use keys::axis;
pub use noise::{between, futures, normal};
pub use plane::{Trail, Vector, wrapped};
pub use words::{facts, group, grouped, report, rounded};
