//! Any zero-sum game that is given by its table of payoffs.

mod reading;
mod rules;
mod scene;
mod solution;
mod table;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{AgentKind, Build, Entry, GameKit, Position, files};
use rules::Matrix;
use solution::Chooser;

const USUAL: &str =
    ",rock,paper,scissors,well/rock,0,-1,1,-1/paper,1,0,-1,1/scissors,-1,1,0,-1/well,1,-1,1,0";

pub fn entry() -> Entry {
    let help = "what the row's player wins, row by row, as in 3,-1/-2,1; names may come first";
    Entry {
        name: "matrix",
        family: crate::FAMILY,
        summary: "Any table of payoffs: saddle points, dominance and the best mixed strategies",
        rules: include_str!("rules.md"),
        params: vec![Param::new("table", ParamKind::Text, help).or(USUAL)],
        build: Build::Game(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let table =
        reading::typed(&values.get::<String>("table")).map_err(|error| error.at("table"))?;
    Ok(kit(Matrix::new(table)).start())
}

fn kit(game: Matrix) -> GameKit<Matrix> {
    let kind = |name, help| AgentKind::new(name, help).without_search().with_lines();
    let help = "linear programming, with saddle points and dominance";
    GameKit::new(game)
        .with_hidden()
        .with_tensor()
        .with_rules_in_positions(
            |text| reading::typed(rules::split(text).0).map(|table| kit(Matrix::new(table))),
            |bytes| reading::csv(&files::decode(bytes)).map(|table| table.to_string()),
        )
        .reckoning("simplex", help, solution::solve)
        .with_cfr_method()
        .odds(200_000, solution::odds)
        .agent(kind("equilibrium", "draws lots by the optimal mixed strategy"), |_| Chooser::Mix)
        .agent(kind("maximin", "takes the choice whose worst case is best"), |_| Chooser::Safest)
        .agent(kind("greedy", "takes the choice that is best against random play"), |_| {
            Chooser::Greediest
        })
        .alias("best", "equilibrium")
        .strengths([
            "random",
            "greedy:blunder=0.4",
            "equilibrium:blunder=0.4",
            "equilibrium:blunder=0.15",
            "best",
        ])
}
