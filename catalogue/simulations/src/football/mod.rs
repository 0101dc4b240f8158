//! A football match from the touchline: choose the tactic for each ten minutes.

mod broadcast;
mod coach;
mod play;

use std::sync::OnceLock;

use coach::Coach;
use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Error, Model, Param, ParamKind, Result, Rng, Values};
use kempelen_search::Budget;
use kempelen_session::{Advice, Entry, ModelKit, Position};
use play::{Ball, PHASES, SPELLS, TACTICS, Teams};

use crate::shared::{self, chart, names};

const QUANTITIES: [&str; 6] =
    ["minute", "home_goals", "away_goals", "home_shots", "away_shots", "score"];
const SIDES: [&str; 2] = ["home", "away"];
const PICTURES_OF_A_PHASE: usize = 6;

pub fn entry() -> Entry {
    let team = |side| {
        Param::new(side, ParamKind::Numbers(10.0, 100.0), "its defence, midfield and attack")
            .or("70+70+70")
    };
    let summary = "Choose your side's tactics through a simulated match, with running commentary";
    shared::entry(("football", summary, include_str!("rules.md")), SIDES.map(team).into(), build)
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let team = |side| match values.get::<Vec<f64>>(side)[..] {
        [all] => Ok([all; 3]),
        [defence, midfield, attack] => Ok([defence, midfield, attack]),
        _ => Err(Error::input(format!(
            "{side} must be one strength or three, such as 70 or 60+75+80"
        ))),
    };
    let tactic =
        Param::new("tactic", ParamKind::Choice(&TACTICS), "how to play the next ten minutes")
            .or("pass");
    let football = Football {
        teams: Teams([team(SIDES[0])?, team(SIDES[1])?]),
        controls: [tactic],
        coach: OnceLock::new(),
    };
    Ok(ModelKit::new(football, "Manager")
        .autopilot("takes the tactic with the most expected points, by dynamic programming", advise)
        .naive("always passes", |_, _, _, _| Advice::defaults())
        .start())
}

struct Football {
    teams: Teams,
    controls: [Param; 1],
    coach: OnceLock<Coach>,
}

/// Half a minute of play.
#[derive(Clone, Copy)]
struct Phase {
    ball: Ball,
    succeeds: bool,
    /// Varies how it is drawn and told.
    flair: u8,
}

#[derive(Clone)]
struct State {
    spell: u64,
    goals: [u32; 2],
    shots: [u32; 2],
    ball: Ball,
    pressed: usize,
    /// Their tactic for the coming spell.
    visitors: usize,
    /// Those of the last spell.
    tactics: [usize; 2],
    phases: Vec<Phase>,
}

impl State {
    fn lead(&self) -> i32 {
        self.goals[0] as i32 - self.goals[1] as i32
    }
}

fn visitors_choice(lead: i32, rng: &mut Rng) -> usize {
    *rng.weighted(&[0, 1, 2, 3, 4], |&tactic| play::visitors_mind(lead)[tactic])
}

fn advise(football: &Football, state: &State, _: u64, _: &Budget) -> Advice {
    let coach = football.coach.get_or_init(|| Coach::new(&football.teams));
    let mut options: Vec<_> =
        TACTICS.into_iter().zip(coach.options(&football.teams, state)).collect();
    options.sort_by(|a, b| b.1.total_cmp(&a.1));
    let reasons =
        options.iter().map(|(name, points)| format!("{name:<8} {points:.3} points")).collect();
    Advice { plan: vec![options[0].0.into()], score: options[0].1, simulated: 0, reasons }
}

impl Model for Football {
    type State = State;

    fn start(&self, rng: &mut Rng) -> State {
        let (ball, visitors) = (Ball::kick_off(rng.below(2)), visitors_choice(0, rng));
        State {
            spell: 0,
            goals: [0; 2],
            shots: [0; 2],
            ball,
            pressed: 0,
            visitors,
            tactics: [2; 2],
            phases: Vec::new(),
        }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("play ten minutes")
    }

    fn horizon(&self) -> u64 {
        SPELLS
    }

    fn step(&self, state: &mut State, controls: &Values, rng: &mut Rng) -> Result<()> {
        let own =
            TACTICS.iter().position(|name| *name == controls.get::<String>("tactic")).unwrap_or(0);
        (state.tactics, state.phases) = ([own, state.visitors], Vec::with_capacity(PHASES));
        for _ in 0..PHASES {
            let ball = state.ball;
            let succeeds = rng.unit() < self.teams.odds(ball, state.tactics, state.pressed);
            state.shots[ball.side] += u32::from(ball.is_shot());
            state.goals[ball.side] += u32::from(ball.is_shot() && succeeds);
            state.phases.push(Phase { ball, succeeds, flair: rng.below(21) as u8 });
            state.ball = ball.after(succeeds);
        }
        (state.spell, state.pressed) = (state.spell + 1, play::pressed_after(state.pressed, own));
        state.visitors = visitors_choice(state.lead(), rng);
        Ok(())
    }

    fn ended(&self, state: &State) -> Option<String> {
        let result = ["lose", "draw", "win"][(state.lead().signum() + 1) as usize];
        (state.spell == SPELLS)
            .then(|| format!("you {result} {}–{}", state.goals[0], state.goals[1]))
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, state: &State) -> Vec<f64> {
        let counts = [state.goals, state.shots].concat().into_iter().map(f64::from);
        [10.0 * state.spell as f64]
            .into_iter()
            .chain(counts)
            .chain([play::points(state.lead())])
            .collect()
    }

    fn facts(&self, state: &State) -> Vec<(&'static str, String)> {
        vec![("visitors", TACTICS[state.visitors].into()), ("pressed", state.pressed.to_string())]
    }

    fn charts(&self) -> Vec<Chart> {
        vec![chart(&QUANTITIES, "Shots and goals", ("minute", "so far"), &QUANTITIES[1..5])]
    }

    fn scene(&self, state: &State) -> Scene {
        broadcast::draw(state, state.phases.len() as f64)
    }

    fn prelude(&self, state: &State) -> Vec<Scene> {
        let moments = (0..state.phases.len() * PICTURES_OF_A_PHASE)
            .map(|at| at as f64 / PICTURES_OF_A_PHASE as f64);
        moments.map(|played| broadcast::draw(state, played)).collect()
    }
}
