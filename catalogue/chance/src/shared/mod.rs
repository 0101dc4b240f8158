//! What several of this family's entries need.

pub mod inks;
pub mod stats;
pub mod wagers;

pub use kempelen_common::sheets::*;
pub use kempelen_common::{find_action, key_of};
use kempelen_core::scene::{Choice, Pick};
use kempelen_core::{Param, ParamKind};

pub fn adviser_param(help: &str) -> Param {
    Param::new("adviser", ParamKind::Flag, help).or(true)
}

/// A model's action that a button of the same name makes.
pub fn button(action: &'static str) -> Choice {
    Choice { action: action.into(), picks: vec![Pick::Button(action)] }
}
