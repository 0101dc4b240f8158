//! Eigen and Winkler's RNA game: fold a chain of beads so that the most are paired.

mod chain;
mod folding;
mod layout;
mod model;
mod theory;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{Build, Entry, ModelKit, Position};

pub fn entry() -> Entry {
    use ParamKind::{Integer, Text};
    let (fewest, most) = (*chain::LENGTHS.start() as i64, *chain::LENGTHS.end() as i64);
    Entry {
        name: "rna",
        family: "life",
        summary: "Fold a chain of beads into pairs, and let mutation improve it",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("beads", Integer(fewest, most), "the length of a random chain").or(80),
            Param::new("chain", Text, "a chain of your own, in the letters R, G, Y and B"),
            Param::new("rounds", Integer(0, 200), "the mutations").or(20),
            Param::new("loop", Integer(1, 10), "the fewest beads between two that are bound").or(3),
        ],
        build: Build::Model(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let help = "finds the best fold by dynamic programming, anew after each mutation";
    Ok(ModelKit::new(model::Rna::new(values)?, "Folder").autopilot(help, folding::advise).start())
}
