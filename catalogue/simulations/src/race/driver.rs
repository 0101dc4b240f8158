//! The computer's driver. It steers at a point a little way along its line, and the optimiser tunes its nerve.

use kempelen_common::{Knob, climb};
use kempelen_search::{Budget, Meter};
use kempelen_session::Advice;

use super::car::Car;
use super::track::{Circuit, STATIONS, Track};
use super::{Race, line};
use crate::shared::group;

/// The shares of the grip that it counts on for turning and for braking, and how far it looks ahead when it
/// steers and when it sets its speed, in seconds.
const KNOBS: [Knob; 4] = [
    Knob::new(0.5, 1.5, 2),
    Knob::new(0.3, 1.5, 2),
    Knob::new(0.05, 1.0, 2),
    Knob::new(0.0, 0.6, 2),
];
const CAUTIOUS: [f64; 4] = [0.8, 0.7, 0.3, 0.2];
const NEAREST_AIM: f64 = 4.0;

pub struct Driver {
    pub line: Circuit,
    speeds: Vec<f64>,
    foresight: [f64; 2],
}

impl Driver {
    fn new(track: &Track, line: &Circuit, settings: &[f64]) -> Self {
        let speeds = line::speeds(line, settings[0] * track.grip, settings[1] * track.grip);
        let line = Circuit { points: line.points.clone() };
        Self { line, speeds, foresight: [settings[2], settings[3]] }
    }

    fn controls(&self, track: &Track, car: &Car) -> [f64; 2] {
        let [steering, pacing] = self.foresight.map(|time| car.distance + time * car.speed);
        let aim = self.line.at((steering + NEAREST_AIM) / track.spacing);
        let place = (pacing / track.spacing).rem_euclid(STATIONS as f64);
        let [here, next] = [0, 1].map(|by| self.speeds[(place as usize + by) % STATIONS]);
        car.aiming(track, aim, here + (next - here) * place.fract())
    }

    /// Each step's controls, and the car after it, to the end of the race.
    fn run(&self, race: &Race, mut car: Car) -> Vec<([f64; 2], Car)> {
        let (mut steps, finish) = (Vec::new(), race.finish());
        while steps.is_empty() || car.distance < finish && car.time < race.time_limit() {
            let controls = self.controls(&race.track, &car);
            car = car.driven(&race.track, controls, finish);
            steps.push((controls, car));
        }
        steps
    }
}

/// The quickest driver that stays off the grass, and its car at each step.
pub fn tune(race: &Race) -> (Driver, Vec<Car>) {
    let (track, line) = (&race.track, line::straightest(&race.track));
    let run = |driver: &Driver| {
        let later = driver.run(race, Car::on_grid(track)).into_iter().map(|(_, car)| car);
        [Car::on_grid(track)].into_iter().chain(later).collect::<Vec<_>>()
    };
    let mut trial = |settings: &[f64]| {
        let cars = run(&Driver::new(track, &line, settings));
        race.score(&cars[cars.len() - 1]) - cars.iter().filter(|car| car.is_off).count() as f64
    };
    let best = climb(&KNOBS, &CAUTIOUS, &mut Meter::new(&Budget::default()), &mut trial);
    let driver = Driver::new(track, &line, &best.settings);
    let cars = run(&driver);
    (driver, cars)
}

pub fn advise(race: &Race, car: &Car, _: u64, _: &Budget) -> Advice {
    let steps = race.rival().0.run(race, *car);
    let braking = steps.iter().find(|([_, pedal], _)| *pedal < -0.2);
    let reason = braking.map_or("The rest can be taken without braking.".into(), |(_, there)| {
        format!("The next braking point is {:.0} m ahead.", there.distance - car.distance)
    });
    Advice {
        plan: steps.iter().map(|(controls, _)| group(controls)).collect(),
        score: race.score(&steps[steps.len() - 1].1),
        simulated: steps.len() as u64,
        reasons: vec![reason],
    }
}

pub fn potter(Race { track, .. }: &Race, car: &Car, _: u64, _: &Budget) -> Advice {
    let sharpest = (0..STATIONS as i64).map(|at| track.centre.curvature(at)).fold(0.0, f64::max);
    let aim = track.centre.at((car.distance + 2.0 * NEAREST_AIM) / track.spacing);
    Advice::just(group(&car.aiming(track, aim, (track.grip / sharpest).sqrt())))
}
