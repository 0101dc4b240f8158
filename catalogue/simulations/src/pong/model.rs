//! The match as a model: its controls, its quantities and its picture.

use std::time::Duration;

use kempelen_core::scene::{Drawing, Form, Gauge, Ink, Part, Scene, Tone};
use kempelen_core::{Chart, Input, Model, Param, ParamKind, RealTime, Result, Rng, Values};

use super::bats::{OPPONENTS, SKILLS, Skill, towards};
use super::court::{Court, Event, HEIGHT, LINES, RADIUS, WIDTH};

const STEPS_A_SECOND: u32 = 60;
const BAT_THICKNESS: f64 = 2.5;
const BATS: [Ink; 2] = [Ink([86, 180, 233]), Ink([230, 159, 0])];

pub struct Pong {
    pub points: u32,
    pub bat: f64,
    /// `None` if a person holds the right bat.
    opponent: Option<Skill>,
    controls: Vec<Param>,
}

impl Pong {
    pub fn new(values: &Values) -> Self {
        let name: String = values.get("opponent");
        let opponent = OPPONENTS.iter().zip(SKILLS).find(|(other, _)| **other == name);
        let control = |name| {
            Param::new(name, ParamKind::Number(-1.0, 1.0), "the push, from -1 (up) to 1 (down)")
                .or(0)
        };
        let bats = ["left"].into_iter().chain(opponent.is_none().then_some("right"));
        Self {
            points: values.get("points"),
            bat: values.get::<u32>("bat").into(),
            opponent: opponent.map(|(_, skill)| skill),
            controls: bats.map(control).collect(),
        }
    }

    pub fn steered_bats(&self) -> usize {
        self.controls.len()
    }

    /// Each steered bat's keys for up and for down.
    fn keys(&self) -> &'static [[&'static str; 2]] {
        if self.opponent.is_some() { &[["up", "down"]] } else { &[["w", "s"], ["up", "down"]] }
    }
}

impl Model for Pong {
    type State = Court;

    fn start(&self, _: &mut Rng) -> Court {
        Court::new()
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        u64::from(STEPS_A_SECOND) * 30 * 60
    }

    fn step(&self, court: &mut Court, controls: &Values, rng: &mut Rng) -> Result<()> {
        let machine = self.opponent.map(|skill| skill.push(court, 1, self.bat));
        let right = machine.unwrap_or_else(|| controls.get("right"));
        court.step([controls.get("left"), right], self.bat, rng);
        Ok(())
    }

    fn ended(&self, court: &Court) -> Option<String> {
        let [left, right] = court.points;
        (left.max(right) == self.points).then(|| {
            let winner = if left > right { "left" } else { "right" };
            format!("the {winner} bat wins {}–{}", left.max(right), left.min(right))
        })
    }

    fn quantities(&self) -> Vec<String> {
        let names = ["left_points", "right_points", "score", "longest_rally"];
        let places = ["ball_x", "ball_y", "ball_dx", "ball_dy", "left_bat", "right_bat"];
        names.into_iter().chain(places).map(String::from).collect()
    }

    fn measure(&self, court: &Court) -> Vec<f64> {
        let ([left, right], Court { ball, velocity, bats, .. }) =
            (court.points.map(f64::from), court);
        let counts = [left, right, left - right, court.longest_rally.into()];
        [&counts[..], &[ball.0, ball.1, velocity.0, velocity.1], bats].concat()
    }

    fn charts(&self) -> Vec<Chart> {
        Vec::new()
    }

    fn scene(&self, court: &Court) -> Scene {
        let dashes = (0..12).map(|dash| 2.5 + f64::from(dash) * 8.25);
        let paths = dashes.map(|top| vec![(WIDTH / 2.0, top), (WIDTH / 2.0, top + 4.0)]).collect();
        let mut forms = vec![(Form::Lines { paths, width: 0.6 }, Ink([96, 108, 128]))];
        for (side, ink) in BATS.into_iter().enumerate() {
            let centre = (WIDTH / 2.0 + [-16.0, 16.0][side], 11.0);
            let left = LINES[side] + [-RADIUS - BAT_THICKNESS, RADIUS][side];
            let corner = (left, court.bats[side] - self.bat / 2.0);
            forms.push((
                Form::Label { centre, height: 13.0, text: court.points[side].to_string() },
                ink,
            ));
            forms.push((Form::Block { corner, size: (BAT_THICKNESS, self.bat) }, ink));
        }
        forms.push((Form::Disc { centre: court.ball, radius: RADIUS }, Ink([255; 3])));
        let [left, right] = court.points;
        let description = format!("A court. Left has {left} and right {right}.");
        let drawing = Drawing {
            description,
            size: (WIDTH, HEIGHT),
            paper: Ink([16, 22, 34]),
            forms,
            patches: Vec::new(),
        };
        let gauges = vec![
            Gauge::figure("rally", court.rally),
            Gauge::figure("longest", court.longest_rally),
        ];
        let mut scene = Scene::new(vec![Part::Drawing(drawing)], gauges);
        scene.sound.extend(court.event.map(|event| {
            let (hertz, seconds) = match event {
                Event::Wall => (230.0, 0.03),
                Event::Bat => (460.0, 0.04),
                Event::Point => (170.0, 0.25),
            };
            Tone { start: 0.0, seconds, hertz }
        }));
        scene
    }

    fn real_time(&self) -> Option<RealTime> {
        let effects = [["left bat up", "left bat down"], ["right bat up", "right bat down"]];
        let keys = self
            .keys()
            .iter()
            .zip(effects)
            .flat_map(|(keys, effects)| keys.iter().copied().zip(effects));
        Some(RealTime {
            step: Duration::from_secs(1) / STEPS_A_SECOND,
            keys: keys.collect(),
            pointer: Some("the left bat follows it"),
        })
    }

    fn steer(&self, court: &Court, input: &Input) -> Vec<String> {
        let push = |(side, &[up, down]): (usize, &[&str; 2])| {
            let held = crate::shared::axis(input, up, down);
            match input.pointer {
                Some((_, y)) if side == 0 && held == 0.0 => towards(court, side, y * HEIGHT),
                _ => held,
            }
        };
        self.keys().iter().enumerate().map(push).map(|push| push.to_string()).collect()
    }
}
