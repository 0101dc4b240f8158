//! Once round the Moon in the least time.

mod autopilot;
mod flight;
mod scene;

use std::time::Duration;

use flight::{Craft, Fate, Mission, RADIUS, STEP, Thrust};
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Input, Model, Param, RealTime, Result, Rng, Values};
use kempelen_session::{Advice, Entry, ModelKit, Position};

use crate::shared::{self, Trail, chart, facts, names, number, rounded, whole};

const QUANTITIES: [&str; 7] =
    ["time", "altitude_km", "speed_kmh", "degrees", "latitude", "energy", "score"];
/// A control, its help, and its keys for less and for more.
type Axis = (&'static str, &'static str, [(&'static str, &'static str); 2]);
const AXES: [Axis; 3] = [
    ("forward", "thrust along the way round", [("left", "brake"), ("right", "speed up")]),
    ("outward", "thrust away from the Moon", [("down", "push down"), ("up", "push up")]),
    ("north", "thrust towards the north pole", [("s", "push south"), ("w", "push north")]),
];
const STEPS_A_SECOND: u32 = 40;
const STEPS_BETWEEN_MARKS: f64 = 12.0;

pub fn entry() -> Entry {
    let params = vec![
        whole("dimensions", (2, 3), 2, "fly in a plane, or in space"),
        number("thrust", (0.1, 3.0), 1.0, "the engine's acceleration in m/s²; gravity is 1.62"),
        number("height", (50.0, 1000.0), 300.0, "the altitude of the first, circular orbit in km"),
    ];
    let summary = "Fly once round the Moon in the least time, in two dimensions or three";
    shared::entry(("orbit", summary, include_str!("rules.md")), params, build)
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let axes = &AXES[..values.get("dimensions")];
    let controls =
        axes.iter().map(|(name, help, _)| number(name, (-1.0, 1.0), 0.0, help)).collect();
    let mission =
        Mission { engine: values.get::<f64>("thrust") / 1000.0, is_spatial: axes.len() == 3 };
    Ok(ModelKit::new(Orbit { mission, height: values.get("height"), controls }, "Pilot")
        .planner("optimises the direction of full thrust all the way round", autopilot::advise)
        .naive("coasts", |_, _, _, _| Advice::defaults())
        .start())
}

pub struct Orbit {
    mission: Mission,
    height: f64,
    controls: Vec<Param>,
}

#[derive(Clone)]
pub struct State {
    craft: Craft,
    thrust: Thrust,
    trail: Trail<[f64; 3]>,
}

impl Model for Orbit {
    type State = State;

    fn start(&self, _: &mut Rng) -> State {
        let craft = self.mission.launch(self.height);
        State { craft, thrust: [0.0; 3], trail: Trail::from(craft.place()) }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        (flight::TIME_LIMIT / STEP) as u64
    }

    fn step(&self, state: &mut State, controls: &Values, _: &mut Rng) -> Result<()> {
        state.thrust = AXES.map(|(name, ..)| controls.optional(name).unwrap_or(0.0));
        state.craft = self.mission.fly(state.craft, state.thrust, STEP);
        if state.craft.time % (STEPS_BETWEEN_MARKS * STEP) == 0.0 {
            state.trail.push(state.craft.place(), 200);
        }
        Ok(())
    }

    fn ended(&self, State { craft, .. }: &State) -> Option<String> {
        Some(match craft.fate()? {
            Fate::Round => format!("round the Moon in {:.1} minutes", craft.time / 60.0),
            Fate::Crashed => {
                format!("the craft hits the Moon at {:.0} km/h", craft.speed() * 3600.0)
            }
            Fate::Lost => "the craft is lost in space".into(),
            Fate::Astray => "the craft strays too near a pole".into(),
        })
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, State { craft, .. }: &State) -> Vec<f64> {
        let (altitude, speed) = (craft.radius() - RADIUS, craft.speed() * 3600.0);
        let [round, north] = [craft.longitude(), craft.latitude()].map(f64::to_degrees);
        vec![craft.time, altitude, speed, round, north, craft.energy(), craft.score()]
    }

    fn facts(&self, State { craft, .. }: &State) -> Vec<(&'static str, String)> {
        facts(
            ["forward_kmh", "outward_kmh", "north_kmh"],
            craft.axes().map(|axis| 3600.0 * flight::dot(axis, craft.velocity())),
        )
    }

    fn charts(&self) -> Vec<Chart> {
        vec![
            chart(&QUANTITIES, "Altitude", ("degrees", "km"), &["altitude_km"]),
            chart(&QUANTITIES, "Energy, which only thrust changes", ("time", "MJ/kg"), &["energy"]),
        ]
    }

    fn scene(&self, state: &State) -> Scene {
        scene::draw(self.mission, state)
    }

    fn real_time(&self) -> Option<RealTime> {
        Some(RealTime {
            step: Duration::from_secs(1) / STEPS_A_SECOND,
            keys: AXES[..self.controls.len()].iter().flat_map(|&(.., keys)| keys).collect(),
            pointer: Some("sets the thrust on the round pad"),
        })
    }

    fn steer(&self, _: &State, input: &Input) -> Vec<String> {
        let pad = input.pointer.and_then(scene::on_pad).unwrap_or_default();
        let axes = AXES[..self.controls.len()].iter().zip([pad.0, -pad.1, 0.0]);
        let push = |(&(.., [less, more]), pointed): (&Axis, f64)| {
            Some(shared::axis(input, less.0, more.0))
                .filter(|&held| held != 0.0)
                .unwrap_or(rounded(pointed, 2))
        };
        axes.map(push).map(|push| push.to_string()).collect()
    }
}
