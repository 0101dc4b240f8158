//! Isaacs's game of the fast car with a turning radius and the slow, nimble pedestrian.

mod atlas;
mod chase;
mod players;
mod scene;

use std::sync::OnceLock;
use std::time::Duration;

use atlas::Atlas;
use chase::{CAR_SPEED, Chase, RADIUS, Rules, STEP};
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Input, Model, Param, ParamKind, RealTime, Result, Rng, Values};
use kempelen_search::Budget;
use kempelen_session::{Entry, Findings, ModelKit, Position};

use crate::shared::{self, Trail, Vector, chart, facts, names, number, rounded, whole};

const QUANTITIES: [&str; 6] = ["time", "distance", "ahead", "right", "caught", "score"];
/// At the default speed the walker can escape the first, and the car force capture with the second.
const REACHES: [f64; 2] = [0.17, 0.35];
const STEPS_BETWEEN_MARKS: u64 = 5;

pub fn entry() -> Entry {
    use ParamKind::Choice;
    let params = vec![
        Param::new("role", Choice(&["walker", "car"]), "whom you play").or("walker"),
        Param::new("opponent", Choice(&["best", "naive"]), "who plays the other").or("best"),
        number("speed", (0.1, 0.9), 0.6, "the walker's speed, as a share of the car's"),
        Param::new(
            "reach",
            ParamKind::Number(0.1, 0.8),
            "the distance of capture, in turning radii; it favours you unless given",
        ),
        whole("seconds", (5, 300), 30, "how long the walker must last"),
        Param::new("view", Choice(&["road", "map"]), "what fills the picture").or("road"),
    ];
    let summary = "A fast car with a turning radius chases a slow pedestrian; play either";
    shared::entry(("pursuit", summary, include_str!("rules.md")), params, build)
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let word = |name| values.get::<String>(name);
    let (is_car, axis) = (word("role") == "car", |name, help| number(name, (-1.0, 1.0), 0.0, help));
    let pursuit = Pursuit {
        rules: Rules {
            speed: values.get("speed"),
            reach: values.optional("reach").unwrap_or(REACHES[usize::from(is_car)]),
        },
        controls: match is_car {
            true => vec![axis("steer", "from full left to full right")],
            false => vec![axis("east", "the pace to the right"), axis("north", "the pace upwards")],
        },
        is_car,
        is_opponent_naive: word("opponent") == "naive",
        shows_map: word("view") == "map",
        seconds: values.get::<u32>("seconds").into(),
        atlas: OnceLock::new(),
    };
    Ok(ModelKit::new(pursuit, if is_car { "Car" } else { "Walker" })
        .autopilot("plays by the solution of the differential game on a grid", players::advise)
        .naive("turns straight at the walker, or runs straight from the car", players::blunder)
        .tool("map", &[], "where the car can force capture, and how soon", map)
        .start())
}

fn map(pursuit: &Pursuit, _: &State, _: &[String], _: &Budget) -> Result<Findings> {
    let (atlas, threshold) = (pursuit.atlas(), pursuit.rules.threshold());
    Ok(vec![
        ("map", scene::map_text(atlas).into()),
        ("forced", rounded(atlas.share_forced(), 4).into()),
        ("threshold", rounded(threshold, 4).into()),
        ("everywhere", (pursuit.rules.reach > threshold).into()),
    ])
}

pub struct Pursuit {
    rules: Rules,
    controls: Vec<Param>,
    is_car: bool,
    is_opponent_naive: bool,
    shows_map: bool,
    seconds: f64,
    atlas: OnceLock<Atlas>,
}

#[derive(Clone)]
pub struct State {
    chase: Chase,
    steps: u64,
    /// The car and the walker.
    trail: Trail<[Vector; 2]>,
}

impl Pursuit {
    fn atlas(&self) -> &Atlas {
        self.atlas.get_or_init(|| Atlas::new(self.rules))
    }

    fn score(&self, time: f64) -> f64 {
        if self.is_car { 0.0 - time } else { time }
    }
}

impl Model for Pursuit {
    type State = State;

    fn start(&self, rng: &mut Rng) -> State {
        let chase = Chase::dealt(rng);
        State { chase, steps: 0, trail: Trail::from([chase.car, chase.walker]) }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        (self.seconds / STEP).round() as u64
    }

    fn step(&self, state: &mut State, controls: &Values, _: &mut Rng) -> Result<()> {
        let (chase, atlas) = (&state.chase, (!self.is_opponent_naive).then(|| self.atlas()));
        let (steer, pace) = match self.is_car {
            true => (controls.get("steer"), players::pace(atlas, chase)),
            false => {
                let pace = Vector(controls.get("east"), -controls.get::<f64>("north"));
                (players::steer(atlas, chase), pace)
            }
        };
        (state.chase, state.steps) = (self.rules.advance(*chase, steer, pace), state.steps + 1);
        if state.steps.is_multiple_of(STEPS_BETWEEN_MARKS) {
            state.trail.push([state.chase.car, state.chase.walker], 60);
        }
        Ok(())
    }

    fn ended(&self, State { chase, steps, .. }: &State) -> Option<String> {
        match chase.is_caught {
            true => Some(format!("the walker is caught after {:.2} s", chase.time)),
            false => (*steps >= self.horizon()).then(|| "the walker gets away".into()),
        }
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, State { chase, .. }: &State) -> Vec<f64> {
        let (seen, caught) = (chase.seen() * RADIUS, f64::from(u8::from(chase.is_caught)));
        vec![chase.time, seen.length(), seen.0, seen.1, caught, self.score(chase.time)]
    }

    fn facts(&self, State { chase, .. }: &State) -> Vec<(&'static str, String)> {
        facts(["bearing"], [(chase.heading.to_degrees() + 90.0).rem_euclid(360.0)])
    }

    fn charts(&self) -> Vec<Chart> {
        vec![chart(&QUANTITIES, "Between them", ("time", "metres"), &["distance"])]
    }

    fn scene(&self, state: &State) -> Scene {
        scene::draw(self, state)
    }

    fn real_time(&self) -> Option<RealTime> {
        let keys = match self.is_car {
            true => vec![("left", "steer left"), ("right", "steer right")],
            false => vec![("up", "north"), ("down", "south"), ("left", "west"), ("right", "east")],
        };
        let pointer = (!self.shows_map).then_some("you make for it");
        Some(RealTime { step: Duration::from_secs_f64(STEP), keys, pointer })
    }

    fn steer(&self, State { chase, .. }: &State, input: &Input) -> Vec<String> {
        let axis = |less, more| shared::axis(input, less, more);
        let aim =
            input.pointer.filter(|_| input.keys.is_empty()).map(|at| scene::on_ground(chase, at));
        let controls = match (aim, self.is_car) {
            (Some(aim), true) => vec![chase.steering_at(aim)],
            (Some(aim), false) => {
                let pace = ((aim - chase.walker) * (RADIUS / CAR_SPEED * 10.0)).within(1.0);
                vec![pace.0, -pace.1]
            }
            (None, true) => vec![axis("left", "right")],
            (None, false) => vec![axis("left", "right"), axis("down", "up")],
        };
        controls.iter().map(|&control| rounded(control, 2).to_string()).collect()
    }
}
