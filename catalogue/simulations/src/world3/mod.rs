//! The world model of The Limits to Growth, with policies to try on it.

mod autopilot;
mod scene;
mod tables;
mod world;

use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Model, Param, Result, Rng, Values};
use kempelen_session::{Advice, Entry, ModelKit, Position};
use world::{Living, Policy, SUBSISTENCE, World};

use crate::shared::{self, chart, names, number, whole};

const QUANTITIES: [&str; 15] = [
    "year",
    "population",
    "food_per_capita",
    "industrial_output_per_capita",
    "services_per_capita",
    "pollution",
    "resources",
    "life_expectancy",
    "welfare",
    "score",
    "people_scaled",
    "food_scaled",
    "output_scaled",
    "pollution_scaled",
    "resources_scaled",
];
/// Each lever's name, range, standard setting and help.
const LEVERS: [(&str, (f64, f64), f64, &str); 7] = [
    ("recycling", (0.0, 0.9), 0.0, "the share of resources that is saved"),
    ("abatement", (0.0, 0.9), 0.0, "the share of pollution that is prevented"),
    ("yields", (0.0, 1.0), 0.0, "the gain in what a hectare yields"),
    ("soil_care", (0.0, 1.0), 0.0, "protection against the erosion that high yields cause"),
    ("birth_control", (0.0, 1.0), 0.0, "the share of unwanted births that is prevented"),
    ("children", (2.0, 5.0), 4.0, "the norm for the size of a family"),
    ("consumption", (0.3, 0.6), 0.43, "the share of industrial output that is consumed"),
];
const YEARS: u64 = 200;

pub fn entry() -> Entry {
    let params = vec![
        whole("from", (1900, 2099), 1975, "the year in which the policies begin to work"),
        number(
            "resources",
            (0.25, 10.0),
            1.0,
            "the resources of 1900, as a multiple of the standard",
        ),
    ];
    let summary = "The Limits to Growth: people, industry, food, pollution and resources to 2100";
    shared::entry(("world3", summary, include_str!("rules.md")), params, build)
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let controls = LEVERS.map(|(name, range, standard, help)| number(name, range, standard, help));
    let model = World3 {
        from: values.get::<u32>("from").into(),
        resources: values.get("resources"),
        controls,
    };
    Ok(ModelKit::new(model, "Humanity")
        .planner("optimises each policy over three periods", autopilot::advise)
        .naive("changes nothing: the standard run", |_, _, _, _| Advice::defaults())
        .start())
}

pub struct World3 {
    from: f64,
    resources: f64,
    controls: [Param; 7],
}

#[derive(Clone, Copy)]
pub struct State {
    world: World,
    policy: Policy,
    /// The sum of the welfare of the years since the policies began.
    enjoyed: f64,
}

fn policy(settings: &[f64]) -> Policy {
    let [recycling, abatement, yields, soil_care, birth_control, children, consumption] =
        std::array::from_fn(|lever| settings.get(lever).copied().unwrap_or(LEVERS[lever].2));
    Policy { recycling, abatement, yields, soil_care, birth_control, children, consumption }
}

/// From 0 to 100: the mean of three indices, less the cost of keeping families smaller than they would be.
fn welfare(living: Living, policy: &Policy) -> f64 {
    let goods = living.output * policy.consumption + living.services;
    let indices = [
        (living.life - 20.0) / 60.0,
        (living.food / SUBSISTENCE - 0.5) / 3.0,
        libm::log(goods.max(1.0) / 50.0) / libm::log(50.0),
    ];
    let restraint = (LEVERS[5].2 - policy.children).max(0.0);
    100.0 * indices.iter().map(|index| index.clamp(0.0, 1.0)).sum::<f64>() / 3.0
        - 3.0 * restraint * restraint
}

impl World3 {
    fn year(&self, state: &mut State, settings: &[f64]) {
        let is_steered = state.world.year >= self.from;
        state.policy = policy(if is_steered { settings } else { &[] });
        let (living, halfway) = state.world.advance(&state.policy);
        state.world = halfway.advance(&state.policy).1;
        state.enjoyed += if is_steered { welfare(living, &state.policy) } else { 0.0 };
    }

    fn score(&self, state: &State) -> f64 {
        state.enjoyed / (state.world.year - self.from).max(1.0)
    }
}

impl Model for World3 {
    type State = State;

    fn start(&self, _: &mut Rng) -> State {
        State { world: World::new(self.resources), policy: policy(&[]), enjoyed: 0.0 }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        YEARS
    }

    fn step(&self, state: &mut State, controls: &Values, _: &mut Rng) -> Result<()> {
        self.year(state, &LEVERS.map(|(name, ..)| controls.get(name)));
        Ok(())
    }

    fn ended(&self, State { world, .. }: &State) -> Option<String> {
        let is_gone = world.population() < 1e3 || world.arable < 1.0;
        is_gone.then(|| {
            format!(
                "the model has left its range in {}: no people or no fields are left",
                world.year
            )
        })
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, state: &State) -> Vec<f64> {
        let (world, living) = (&state.world, state.world.advance(&state.policy).0);
        let (people, dirt, left) = (world.population(), world.pollution(), world.resources_left());
        let Living { food, output, services, life } = living;
        let judged = [welfare(living, &state.policy), self.score(state)];
        let scaled = [people / 16e9, food / 1000.0, output / 1000.0, dirt / 32.0, left];
        [&[world.year, people, food, output, services, dirt, left, life][..], &judged, &scaled]
            .concat()
    }

    fn charts(&self) -> Vec<Chart> {
        vec![
            chart(
                &QUANTITIES,
                "The state of the world",
                ("year", "share of its scale"),
                &QUANTITIES[10..],
            ),
            chart(
                &QUANTITIES,
                "How people live",
                ("year", "years, points"),
                &["life_expectancy", "welfare"],
            ),
        ]
    }

    fn scene(&self, state: &State) -> Scene {
        scene::draw(&state.world, state.world.advance(&state.policy).0, self.score(state))
    }
}
