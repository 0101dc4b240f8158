//! Eigen and Winkler's bead games: drift, balance, runaway and selection.

mod model;
mod rules;
mod theory;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{Build, Entry, ModelKit, Position};

pub fn entry() -> Entry {
    use ParamKind::{Choice, Flag, Integers};
    Entry {
        name: "beads",
        family: "life",
        summary: "Eigen's games of dice and beads: drift, balance, runaway and selection",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("rule", Choice(&rules::NAMES), "the game").or("fluctuation"),
            Param::new(
                "start",
                Integers(0, rules::MOST_BEADS as i64),
                "the beads of each colour, red first",
            ),
            Param::new("values", Integers(1, 6), "for selection: each colour's selective value"),
            Param::new("enclosed", Flag, "for fluctuation: enclosed beads turn too").or(false),
        ],
        build: Build::Model(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    Ok(ModelKit::new(rules::Beads::new(values)?, "Observer").with_bystander().start())
}
