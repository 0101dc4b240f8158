//! The landing on the Moon: set the burn every ten seconds.

mod autopilot;
mod flight;
mod scene;

use flight::{Craft, KMH, METRES, MOST_BURN, PERFECT, STEP};
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_session::{Advice, Entry, ModelKit, Position};

use crate::shared::{self, chart, names, number};

const QUANTITIES: [&str; 6] = ["time", "altitude_km", "speed_kmh", "fuel_kg", "burn", "score"];
/// The limits of each kind of landing, in miles a second.
const LANDINGS: [(f64, &str); 4] = [
    (PERFECT, "a perfect landing"),
    (8.0 / 3600.0, "a good landing"),
    (60.0 / 3600.0, "the craft is damaged by landing"),
    (f64::MAX, "the craft crashes"),
];
const PICTURES_OF_A_STEP: u32 = 10;

pub fn entry() -> Entry {
    let summary = "Land on the Moon by setting the burn every ten seconds";
    shared::entry(("lander", summary, include_str!("rules.md")), Vec::new(), build)
}

fn build(_: &Values) -> Result<Box<dyn Position>> {
    let burn = number("burn", (0.0, MOST_BURN), 0.0, "kilograms of fuel a second, for ten seconds");
    Ok(ModelKit::new(Lander { controls: [burn] }, "Pilot")
        .planner("finds the last moment at which a full burn lands perfectly", autopilot::advise)
        .naive("burns in proportion to the speed", |_, state, _, _| {
            Advice::just((state.craft.speed * MOST_BURN).round().clamp(0.0, MOST_BURN).to_string())
        })
        .start())
}

pub struct Lander {
    controls: [Param; 1],
}

#[derive(Clone)]
pub struct State {
    craft: Craft,
    /// The craft before each step so far.
    earlier: Vec<Craft>,
    burn: f64,
}

impl Model for Lander {
    type State = State;

    fn start(&self, _: &mut Rng) -> State {
        State { craft: Craft::START, earlier: Vec::new(), burn: 0.0 }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("fly ten seconds")
    }

    /// No way of spending the fuel keeps the craft up for so long.
    fn horizon(&self) -> u64 {
        200
    }

    fn step(&self, state: &mut State, controls: &Values, _: &mut Rng) -> Result<()> {
        state.earlier.push(state.craft);
        state.burn = controls.get("burn");
        state.craft = state.craft.after_step(state.burn);
        Ok(())
    }

    fn ended(&self, State { craft, .. }: &State) -> Option<String> {
        let (_, landing) = LANDINGS.iter().find(|(limit, _)| craft.speed <= *limit)?;
        let (speed, time) = (craft.speed * KMH, craft.time);
        craft.is_down().then(|| format!("{landing} at {speed:.1} km/h after {time:.2} s"))
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, &State { craft, burn, .. }: &State) -> Vec<f64> {
        let altitude = craft.altitude * METRES / 1000.0;
        vec![craft.time, altitude, craft.speed * KMH, craft.fuel(), burn, craft.score()]
    }

    fn charts(&self) -> Vec<Chart> {
        vec![
            chart(&QUANTITIES, "The descent", ("time", "km"), &["altitude_km"]),
            chart(&QUANTITIES, "Speed and fuel", ("time", "km/h, kg"), &["speed_kmh", "fuel_kg"]),
        ]
    }

    fn scene(&self, state: &State) -> Scene {
        scene::draw(state, state.craft)
    }

    fn prelude(&self, state: &State) -> Vec<Scene> {
        let Some(before) = state.earlier.last() else { return Vec::new() };
        let lasted = state.craft.time - before.time;
        let pictures =
            if lasted > 2.0 * STEP { 3 * PICTURES_OF_A_STEP } else { PICTURES_OF_A_STEP };
        let times = (1..pictures).map(|at| lasted * f64::from(at) / f64::from(pictures));
        times.map(|time| scene::draw(state, before.after(state.burn, time))).collect()
    }
}
