//! Stepping a system with each integrator, side by side.

use kempelen_common::Integrator;
use kempelen_core::scene::{Gauge, Scene};
use kempelen_core::{Chart, Error, Model, Param, ParamKind, Result, Rng, Values};

use super::systems::{MOST_SPECIES, System, list};

/// The populations, and in the last place everything caught so far.
pub type Stock = [f64; MOST_SPECIES + 1];
const CAUGHT: usize = MOST_SPECIES;
const MOST_STEPS: f64 = 1e6;
/// A population beyond this has run away.
const DIVERGED: f64 = 1e100;

#[derive(Clone)]
pub struct State {
    steps: u64,
    /// One for each integrator. The first is the one that counts.
    pub stocks: [Stock; 2],
}

pub struct Populations {
    system: System,
    /// Each integrator, with the suffix of its quantities and the note on its curves.
    integrators: Vec<(Integrator, &'static str, &'static str)>,
    controls: Vec<Param>,
    dt: f64,
    horizon: u64,
    is_battle: bool,
}

impl Populations {
    pub fn new(values: &Values) -> Result<Self> {
        let system = System::from_values(values)?;
        let (name, n) = (values.get::<String>("system"), system.names.len());
        let dt = values.optional("dt").unwrap_or(system.times.0);
        let steps = (values.optional("time").unwrap_or(system.times.1) / dt).round().max(1.0);
        if steps > MOST_STEPS {
            return Err(Error::input(format!(
                "time ÷ dt is {steps} steps, and may be at most {MOST_STEPS}"
            )));
        }
        let efforts = if name == "species" {
            list(values, "harvest", &vec![0.0; n], n, "each species' effort")?
        } else {
            Vec::new()
        };
        let control = |(name, effort): (&String, f64)| {
            Param::new(
                format!("effort on {name}"),
                ParamKind::Number(0.0, 1.0),
                "the share caught in a unit of time",
            )
            .or(effort)
        };
        let integrators = match values.get::<String>("method").as_str() {
            "rk4" => vec![(Integrator::RungeKutta, "", "")],
            "euler" => vec![(Integrator::Euler, "", "")],
            _ => vec![(Integrator::RungeKutta, "", ""), (Integrator::Euler, "_euler", " (Euler)")],
        };
        let controls = system.names.iter().zip(efforts).map(control).collect();
        Ok(Self {
            system,
            integrators,
            controls,
            dt,
            horizon: steps as u64,
            is_battle: name == "armies",
        })
    }

    pub fn is_harvested(&self) -> bool {
        !self.controls.is_empty()
    }

    /// One step by the integrator with index `which`.
    pub fn advance(&self, which: usize, stock: &Stock, efforts: &[f64]) -> Stock {
        let System { names, linear, meetings, .. } = &self.system;
        let n = names.len();
        let mut next = self.integrators[which].0.step(stock, self.dt, |x| {
            let mut slope = Stock::default();
            let times_x =
                |row: &[f64]| row.iter().zip(x).map(|(weight, x)| weight * x).sum::<f64>();
            for (i, (linear, meetings)) in
                linear.chunks_exact(n).zip(meetings.chunks_exact(n)).enumerate()
            {
                let caught = efforts.get(i).map_or(0.0, |effort| effort * x[i]);
                slope[i] = times_x(linear) + x[i] * times_x(meetings) - caught;
                slope[CAUGHT] += caught;
            }
            slope
        });
        if self.is_battle {
            next = next.map(|soldiers| soldiers.max(0.0));
        }
        next
    }

    /// What has been caught, and what is left alive beyond what there was.
    pub fn score(&self, stock: &Stock) -> f64 {
        stock.iter().sum::<f64>() - self.system.start.iter().sum::<f64>()
    }

    fn time(&self, state: &State) -> f64 {
        // Rounding keeps a time such as 3 × 0.1 from printing with seventeen digits.
        (state.steps as f64 * self.dt * 1e9).round() / 1e9
    }
}

impl Model for Populations {
    type State = State;

    fn start(&self, _: &mut Rng) -> State {
        let stock = std::array::from_fn(|i| self.system.start.get(i).copied().unwrap_or(0.0));
        State { steps: 0, stocks: [stock; 2] }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        self.horizon
    }

    fn step(&self, state: &mut State, controls: &Values, _: &mut Rng) -> Result<()> {
        let efforts: Vec<f64> =
            self.controls.iter().map(|control| controls.get(&control.name)).collect();
        state.steps += 1;
        for (which, (integrator, ..)) in self.integrators.iter().enumerate() {
            state.stocks[which] = self.advance(which, &state.stocks[which], &efforts);
            if !state.stocks[which].iter().all(|size| size.abs() < DIVERGED) {
                let (method, advice) = match integrator {
                    Integrator::Euler => {
                        ("Euler's method", "a smaller dt, a shorter time, or method=rk4")
                    }
                    _ => ("Runge-Kutta", "a smaller dt or a shorter time"),
                };
                return Err(Error::failure(format!(
                    "by {method} the populations diverge at time {}; try {advice}",
                    self.time(state)
                )));
            }
        }
        Ok(())
    }

    fn ended(&self, state: &State) -> Option<String> {
        let beaten = self
            .system
            .names
            .iter()
            .zip(state.stocks[0])
            .find(|&(_, soldiers)| self.is_battle && soldiers == 0.0);
        beaten.map(|(name, _)| format!("the {name} army is destroyed"))
    }

    fn quantities(&self) -> Vec<String> {
        let names = &self.system.names;
        let populations = self
            .integrators
            .iter()
            .flat_map(|(_, suffix, _)| names.iter().map(move |name| format!("{name}{suffix}")));
        let harvest =
            ["caught", "score"].into_iter().filter(|_| self.is_harvested()).map(String::from);
        ["time".to_owned()].into_iter().chain(populations).chain(harvest).collect()
    }

    fn measure(&self, state: &State) -> Vec<f64> {
        let populations = state.stocks[..self.integrators.len()]
            .iter()
            .flat_map(|stock| &stock[..self.system.names.len()]);
        let harvest = [state.stocks[0][CAUGHT], self.score(&state.stocks[0])]
            .into_iter()
            .filter(|_| self.is_harvested());
        [self.time(state)].into_iter().chain(populations.copied()).chain(harvest).collect()
    }

    fn charts(&self) -> Vec<Chart> {
        let names = &self.system.names;
        let runs = || (1..).step_by(names.len()).zip(&self.integrators);
        let over_time = runs().flat_map(|(first, (.., note))| {
            (first..).zip(names).map(move |(y, name)| (format!("{name}{note}"), 0, y))
        });
        let title = self.system.title.to_owned();
        let mut charts = vec![Chart {
            title,
            curves: over_time.collect(),
            hues: Vec::new(),
            x_label: "time".into(),
            y_label: "population".into(),
        }];
        if let [x_label, y_label] = &names[..] {
            let curves = runs()
                .map(|(first, (.., note))| (format!("path{note}"), first, first + 1))
                .collect();
            charts.push(Chart {
                title: "The phase plane".into(),
                curves,
                hues: Vec::new(),
                x_label: x_label.clone(),
                y_label: y_label.clone(),
            });
        }
        charts
    }

    fn scene(&self, state: &State) -> Scene {
        let pairs = self.quantities().into_iter().zip(self.measure(state));
        Scene::new(Vec::new(), pairs.map(|(name, value)| Gauge::figure(name, value)).collect())
    }
}
