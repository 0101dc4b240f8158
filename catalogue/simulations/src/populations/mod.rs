//! Populations that grow, compete, hunt, sicken and fight, by differential equations.

mod harvester;
mod model;
mod systems;

use kempelen_core::{Param, ParamKind, Result, Values};
use kempelen_session::{Build, Entry, ModelKit, Position};
use model::Populations;

pub fn entry() -> Entry {
    use ParamKind::{Choice, Number, Numbers};
    Entry {
        name: "populations",
        family: "simulations",
        summary: "Growth, competition, predators, epidemics and armies, by Euler and Runge-Kutta",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("system", Choice(&systems::NAMES), "the equations").or("predator-prey"),
            Param::new(
                "start",
                Numbers(0.0, 1e15),
                "the populations at time 0; each system has its own default",
            ),
            Param::new(
                "rates",
                Numbers(-1e15, 1e15),
                "the system's constants, in the order that its equations name them",
            ),
            Param::new("interactions", Numbers(-1e6, 1e6), "for species: the matrix a, row by row"),
            Param::new(
                "harvest",
                Numbers(0.0, 1.0),
                "for species: the effort on each when no control is given",
            ),
            Param::new("method", Choice(&["both", "rk4", "euler"]), "the integrators to run")
                .or("both"),
            Param::new("dt", Number(1e-6, 1e3), "the time of one step"),
            Param::new("time", Number(1e-6, 1e6), "the time of a whole run"),
        ],
        build: Build::Model(build),
    }
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let model = Populations::new(values)?;
    let help = "plans the harvest that scores most, anew at each step";
    Ok(match model.is_harvested() {
        true => ModelKit::new(model, "Harvester").autopilot(help, harvester::advise).start(),
        false => ModelKit::new(model, "Observer").with_bystander().start(),
    })
}
