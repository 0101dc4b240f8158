//! The machines in a seat, and how they fare against simple habits.

use kempelen_core::scene::{Curve, Part, Plot};
use kempelen_core::{Game, Player, Result, Rng};
use kempelen_search::Report;
use kempelen_session::{Analysis, Job, Sample, Situation, Strategy, Study, Trials};

use super::machines::{Blackwell, Reader, Seer, Shannon};
use super::mixture::Mixture;
use super::rules::{HIDER, Pennies, State, side};
use crate::shared::percent;

pub struct Machine {
    pub name: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    make: fn() -> Box<dyn Reader>,
}

pub static MACHINES: [Machine; 4] = [
    Machine {
        name: "shannon",
        title: "Shannon",
        help: "Shannon's machine: expects the response that you gave on the last two like occasions",
        make: || Box::<Shannon>::default(),
    },
    Machine {
        name: "seer",
        title: "SEER",
        help: "Hagelbarger's SEER: counts whether staying or changing would have won",
        make: || Box::<Seer>::default(),
    },
    Machine {
        name: "blackwell",
        title: "Blackwell",
        help: "Blackwell's strategy: does as well as if it knew your share of heads",
        make: || Box::<Blackwell>::default(),
    },
    Machine {
        name: "mixture",
        title: "Mixture",
        help: "a mixture of context models, each trusted as far as it has been right",
        make: || Box::<Mixture>::default(),
    },
];

/// A machine, and how many rounds it has heard of.
pub struct Seated(Box<dyn Reader>, usize);

impl Seated {
    pub fn new(machine: &Machine) -> Self {
        Self((machine.make)(), 0)
    }

    /// The machine, once it knows the game so far as `seat` has played it.
    pub fn after(&mut self, state: &State, seat: Player) -> &dyn Reader {
        for round in std::mem::replace(&mut self.1, state.played())..state.played() {
            let (call, coin) = state.call(round, seat);
            self.0.learn(call, coin);
        }
        &*self.0
    }
}

impl Strategy<Pennies> for Seated {
    fn think(&mut self, at: &Situation<'_, Pennies>, job: &mut Job<'_>) -> Result<Analysis> {
        let seat = at.game.turn(at.state).player().unwrap_or_default();
        let reader = self.after(at.state, seat);
        let (heads, habit) = (reader.heads(), reader.habit());
        let call = Rng::new(job.seed).unit() < heads;
        let reasons = [
            format!(
                "Bet on the other's heads {} of the time, and on tails {}.",
                percent(heads),
                percent(1.0 - heads)
            ),
            format!("To the other it would say: “{habit}”"),
        ];
        // Against best play the rounds to come are worth nothing.
        let lead = at.game.payoff(at.state, seat).into();
        Ok(Report::of_line(vec![side(call != (seat == HIDER)).into()], lead, "payoff")
            .because(reasons)
            .into())
    }
}

/// How often the two made-up players with a habit follow it.
const HABIT: f64 = 0.7;

pub fn odds(_: &Pennies, _: &State, trials: &mut Trials<'_>) -> Result<Study> {
    type Habit = fn(bool, f64) -> bool;
    let players: [(&str, Habit); 3] = [
        ("a fair coin", |_, luck| luck < 0.5),
        ("70% heads", |_, luck| luck < HABIT),
        ("70% changes", |last, luck| last != (luck < HABIT)),
    ];
    // Shannon's machine is right when three responses in a row agree, and half the time when two do not.
    let agreeing = HABIT * HABIT * HABIT
        + (1.0 - HABIT) * (1.0 - HABIT) * (1.0 - HABIT)
        + HABIT * (1.0 - HABIT);
    let (mut comparisons, mut path) = (Vec::new(), Vec::new());
    for (index, (player, habit)) in players.into_iter().enumerate() {
        for machine in &MACHINES {
            let (mut reader, mut hits, mut coin) = ((machine.make)(), Sample::default(), false);
            let mut witness = (machine.name == "blackwell" && index == 1).then(Blackwell::default);
            trials.run(|rng| {
                let call = rng.unit() < reader.heads();
                coin = habit(coin, rng.unit());
                reader.learn(call, coin);
                hits.add(call == coin);
                if let Some(witness) = witness.as_mut().filter(|_| path.len() < 2000) {
                    witness.learn(call, coin);
                    path.push(witness.point());
                }
            })?;
            let exact = match (index, machine.name) {
                (0, _) => Some(0.5),
                (1, "blackwell") => Some(HABIT),
                (2, "shannon") => Some(agreeing),
                _ => None,
            };
            comparisons.push(hits.beside(format!("{}'s hits on {player}", machine.title), exact));
        }
    }
    let promise = Curve::new("the promise: max(x, 1 − x)", [(0.0, 1.0), (0.5, 0.5), (1.0, 1.0)]);
    let curves = vec![Curve::new("its first rounds", path), promise];
    let plot = Plot::new(
        "Blackwell's strategy against 70% heads",
        ["share of heads, x", "hits, y"],
        curves,
    );
    let remarks = vec![
        "Each machine plays one long game against three made-up players. The exact figures are limits.".into(),
        "Nothing beats a fair coin, and nothing can hit more than 70% against the other two.".into(),
    ];
    Ok(Study { remarks, comparisons, parts: vec![Part::Plot(plot)], ..Study::default() })
}
