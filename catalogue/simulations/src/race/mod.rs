//! Round a track with limited grip, against the computed line.

mod car;
mod driver;
mod line;
mod scene;
mod track;

use std::sync::OnceLock;
use std::time::Duration;

use car::{Car, STEP};
use driver::Driver;
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Input, Model, Param, ParamKind, RealTime, Result, Rng, Values};
use kempelen_session::{Entry, ModelKit, Position};
use track::Track;

use crate::shared::{self, Vector, chart, facts, names, number, rounded, whole};

const QUANTITIES: [&str; 7] =
    ["time", "distance", "speed_kmh", "line_kmh", "grip_used", "behind", "score"];
const SECONDS_FOR_A_LAP: f64 = 120.0;

pub fn entry() -> Entry {
    let params = vec![
        Param::new("track", ParamKind::Choice(&track::NAMES), "the circuit").or("kidney"),
        whole("laps", (1, 10), 2, "how many times round"),
        number("grip", (3.0, 20.0), 10.0, "the most that the tyres give, in m/s²; 4 is a wet road"),
    ];
    let summary = "Steer and accelerate round a track with limited grip, against a computed line";
    shared::entry(("race", summary, include_str!("rules.md")), params, build)
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let race = Race {
        track: Track::new(&values.get::<String>("track"), values.get("grip")),
        laps: values.get::<u32>("laps").into(),
        controls: [
            number("steer", (-1.0, 1.0), 0.0, "from full left to full right"),
            number("pedal", (-1.0, 1.0), 0.0, "from full brake to full throttle"),
        ],
        rival: OnceLock::new(),
    };
    Ok(ModelKit::new(race, "Driver")
        .planner("follows the straightest line at the limit of grip", driver::advise)
        .naive("keeps to the middle at the speed of the slowest bend", driver::potter)
        .start())
}

pub struct Race {
    track: Track,
    laps: f64,
    controls: [Param; 2],
    /// The tuned driver, and its car at each step.
    rival: OnceLock<(Driver, Vec<Car>)>,
}

impl Race {
    fn rival(&self) -> &(Driver, Vec<Car>) {
        self.rival.get_or_init(|| driver::tune(self))
    }

    fn finish(&self) -> f64 {
        self.laps * self.track.centre.length()
    }

    fn time_limit(&self) -> f64 {
        self.laps * SECONDS_FOR_A_LAP
    }

    fn drive(&self, car: Car, controls: [f64; 2]) -> Car {
        car.driven(&self.track, controls, self.finish())
    }

    fn score(&self, car: &Car) -> f64 {
        match car.distance / self.finish() {
            1.0.. => -car.time,
            share => -self.time_limit() * (2.0 - share),
        }
    }

    /// The rival as it was when it had come as far.
    fn rival_at(&self, car: &Car) -> &Car {
        let (_, run) = self.rival();
        &run[run.partition_point(|it| it.distance < car.distance).min(run.len() - 1)]
    }
}

impl Model for Race {
    type State = Car;

    fn start(&self, _: &mut Rng) -> Car {
        Car::on_grid(&self.track)
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        (self.time_limit() / STEP).round() as u64
    }

    fn step(&self, car: &mut Car, controls: &Values, _: &mut Rng) -> Result<()> {
        *car = self.drive(*car, [controls.get("steer"), controls.get("pedal")]);
        Ok(())
    }

    fn ended(&self, car: &Car) -> Option<String> {
        (car.distance >= self.finish()).then(|| {
            let gap = match rounded(car.time - self.rival_at(car).time, 2) {
                0.0 => "level with".to_owned(),
                gap => format!("{} s {}", gap.abs(), if gap > 0.0 { "behind" } else { "ahead of" }),
            };
            format!("home in {:.2} s, {gap} the computed line", car.time)
        })
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, car: &Car) -> Vec<f64> {
        let rival = self.rival_at(car);
        let [own, line] = [car, rival].map(|car| car.speed * 3.6);
        let (grip, behind) = (car.load.length(), car.time - rival.time);
        vec![car.time, car.distance, own, line, grip, behind, self.score(car)]
    }

    fn facts(&self, car: &Car) -> Vec<(&'static str, String)> {
        let ahead =
            |metres: f64| self.track.centre.at((car.distance + metres) / self.track.spacing);
        let [a, b, c] = [0.0, 15.0, 40.0]
            .map(|metres| (ahead(metres) - car.place).seen_along(Vector::at(car.heading)));
        facts(
            ["middle_right", "near_ahead", "near_right", "far_ahead", "far_right"],
            [a.1, b.0, b.1, c.0, c.1],
        )
    }

    fn charts(&self) -> Vec<Chart> {
        vec![
            chart(&QUANTITIES, "Speed", ("distance", "km/h"), &["speed_kmh", "line_kmh"]),
            chart(&QUANTITIES, "Time lost to the line", ("distance", "seconds"), &["behind"]),
        ]
    }

    fn scene(&self, car: &Car) -> Scene {
        scene::draw(self, car)
    }

    fn real_time(&self) -> Option<RealTime> {
        let turns = [("left", "steer left"), ("right", "steer right")];
        Some(RealTime {
            step: Duration::from_secs_f64(STEP),
            keys: [[("up", "accelerate"), ("down", "brake")], turns].concat(),
            pointer: Some("the car drives at it, the faster the further it is"),
        })
    }

    fn steer(&self, car: &Car, input: &Input) -> Vec<String> {
        let axis = |less, more| shared::axis(input, less, more);
        let controls = match input.pointer.map(scene::on_ground) {
            Some(aim) if input.keys.is_empty() => {
                car.aiming(&self.track, aim, 0.9 * (aim - car.place).length())
            }
            _ => [axis("left", "right"), axis("down", "up")],
        };
        controls.iter().map(f64::to_string).collect()
    }
}
