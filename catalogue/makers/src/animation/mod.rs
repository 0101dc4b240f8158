//! Shapes that move, turn and change between keyframes.

mod cast;
mod chance;
mod easing;
mod film;
mod outline;
mod script;

use kempelen_core::ParamKind::{Choice, Document};
use kempelen_core::{Maker, Param, Result, Values};
use kempelen_session::{Build, Entry, files};
use script::Script;

const MORPH: &str = include_str!("morph.toml");

pub fn entry() -> Entry {
    Entry {
        name: "animation",
        family: crate::FAMILY,
        summary: "Shapes and keyframes from a few lines of TOML, eased and morphed into a GIF or an SVG",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("example", Choice(&["morph", "easings", "greeting"]), "one of ours")
                .or("morph"),
            Param::new("file", Document(MORPH), "a script of your own, in TOML"),
        ],
        build: Build::Maker(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Maker>> {
    let example = match &values.get::<String>("example")[..] {
        "easings" => include_str!("easings.toml"),
        "greeting" => include_str!("greeting.toml"),
        _ => MORPH,
    };
    let script =
        files::document(values, "file", Script::read)?.map_or_else(|| Script::read(example), Ok)?;
    Ok(Box::new(film::Studio(script.into())))
}
