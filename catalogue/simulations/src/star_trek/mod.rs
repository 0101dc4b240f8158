//! The starship game of the 1970s: clear the galaxy of its invaders before the time is up.

mod bridge;
mod captain;
mod combat;
mod galaxy;
mod library;
mod orders;
mod scene;
mod space;
mod voyage;

use galaxy::{Galaxy, Setup};
use kempelen_core::scene::{Choice, Scene};
use kempelen_core::{Chart, Error, Model, Param, ParamKind, Result, Rng, Values};
use kempelen_search::Budget;
use kempelen_session::{Advice, Entry, ModelKit, Position};

use crate::shared::{self, chart, names, whole};

const QUANTITIES: [&str; 7] = ["day", "energy", "shields", "torpedoes", "enemies", "won", "score"];

pub fn entry() -> Entry {
    let params = vec![
        whole("enemies", (1, 60), 17, "the ships to destroy"),
        whole("cloaked", (0, 60), 0, "how many of them are unseen until they fire"),
        Param::new("packs", ParamKind::Flag, "whether they hunt in packs").or(false),
    ];
    let summary =
        "Command a starship through 64 quadrants, with scans, phasers, torpedoes and bases";
    shared::entry(("star-trek", summary, include_str!("rules.md")), params, build)
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let setup = Setup {
        enemies: values.get("enemies"),
        cloaked: values.get("cloaked"),
        has_packs: values.get("packs"),
    };
    if setup.cloaked > setup.enemies {
        return Err(Error::input(format!(
            "cloaked must be from 0 to {}, the number of enemies",
            setup.enemies
        )));
    }
    let command = Param::new(
        "command",
        ParamKind::Text,
        "such as lrs, warp 3 5, she 500, pha 300 or tor 2 7",
    )
    .or("wait");
    Ok(ModelKit::new(StarTrek { setup, controls: [command] }, "Captain")
        .autopilot("charts, fights and restocks by what the scans have shown", advise)
        .naive("goes through the quadrants in order, and fires its phasers", |_, galaxy, _, _| {
            Advice::just(captain::wander(&galaxy.bridge()))
        })
        .start())
}

struct StarTrek {
    setup: Setup,
    controls: [Param; 1],
}

fn advise(model: &StarTrek, galaxy: &Galaxy, _: u64, _: &Budget) -> Advice {
    let (command, why) = captain::command(&galaxy.bridge());
    Advice { plan: vec![command], score: model.score(galaxy), simulated: 0, reasons: vec![why] }
}

impl StarTrek {
    /// Ten for each enemy destroyed, and for a win the original's rating of efficiency.
    fn score(&self, galaxy: &Galaxy) -> f64 {
        let pace = f64::from(self.setup.enemies) / galaxy.ship.day.max(1.0);
        let rating = if galaxy.is_won() { (1000.0 * pace * pace).round() } else { 0.0 };
        10.0 * f64::from(self.setup.enemies - galaxy.ship.enemies_left) + rating
    }
}

impl Model for StarTrek {
    type State = Galaxy;

    fn start(&self, rng: &mut Rng) -> Galaxy {
        Galaxy::new(self.setup, rng)
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn reads_lines(&self) -> bool {
        true
    }

    /// Scans and reports take no time, so only this ends a run that is nothing else.
    fn horizon(&self) -> u64 {
        3000
    }

    fn step(&self, galaxy: &mut Galaxy, controls: &Values, rng: &mut Rng) -> Result<()> {
        orders::obey(galaxy, &controls.get::<String>("command"), rng)
    }

    fn ended(&self, galaxy: &Galaxy) -> Option<String> {
        let left = kempelen_common::sheets::counted(galaxy.ship.enemies_left, "invader");
        match galaxy.is_won() {
            true => Some(format!("the galaxy is cleared on day {}", galaxy.ship.day)),
            false => galaxy.failure().map(|why| format!("{why}, {left} short")),
        }
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, galaxy: &Galaxy) -> Vec<f64> {
        let (ship, won) = (&galaxy.ship, f64::from(u8::from(galaxy.is_won())));
        vec![
            ship.day,
            ship.energy,
            ship.shields,
            ship.torpedoes.into(),
            ship.enemies_left.into(),
            won,
            self.score(galaxy),
        ]
    }

    fn choices(&self, galaxy: &Galaxy) -> Option<Vec<Choice>> {
        Some(scene::choices(&galaxy.bridge()))
    }

    fn facts(&self, galaxy: &Galaxy) -> Vec<(&'static str, String)> {
        library::facts(&galaxy.bridge())
    }

    fn charts(&self) -> Vec<Chart> {
        vec![
            chart(&QUANTITIES, "The hunt", ("day", "left"), &["enemies", "torpedoes"]),
            chart(&QUANTITIES, "Energy", ("day", "units"), &["energy", "shields"]),
        ]
    }

    fn scene(&self, galaxy: &Galaxy) -> Scene {
        scene::draw(galaxy)
    }
}
