//! An evening at the table.

use std::sync::Arc;

use kempelen_core::scene::{Choice, Pick, Scene};
use kempelen_core::{Chart, Model, Param, ParamKind, Result, Rng, Values};

use super::adviser::Suspects;
use super::bets::{self, Bet};
use super::wheel::Wheel;
use crate::shared::wagers::{NEXT, Purse, total};

/// `watch` lets so many spins go by.
pub const WATCHED: u64 = 100;
const REMEMBERED: usize = 9;

pub struct Roulette {
    pub wheel: Wheel,
    pub bets: Vec<Bet>,
    pub wear: f64,
    pub bankroll: u64,
    pub limit: u64,
    pub spins: u64,
    pub suspects: Suspects,
    controls: [Param; 1],
}

/// The spins of the last step.
#[derive(Clone, Copy, Default)]
pub struct Coup {
    pub spins: u64,
    pub staked: u64,
    pub returned: u64,
}

#[derive(Clone)]
pub struct State {
    /// The true chance of each number, which the gambler does not know.
    pub chances: Arc<[f64]>,
    pub purse: Purse,
    /// How often each number has come up.
    pub counts: Vec<u64>,
    /// The last numbers, the latest first.
    pub recent: Vec<u8>,
    pub coup: Coup,
    /// What the bets so far lose on average, on a true wheel.
    pub toll: f64,
}

impl State {
    pub fn spins(&self) -> u64 {
        self.counts.iter().sum()
    }
}

impl Roulette {
    pub fn new(values: &Values) -> Self {
        let wheel = Wheel::of(values);
        let help = "bets to play at once, as in red:10+17:2; a bet alone to put a chip on it; or `next` to spin";
        Self {
            wheel,
            bets: bets::all(wheel),
            wear: values.get("wear"),
            bankroll: values.get("bankroll"),
            limit: values.get("limit"),
            spins: values.get("spins"),
            suspects: Suspects::default(),
            controls: [Param::new("bet", ParamKind::Text, help).or(NEXT)],
        }
    }

    /// Carries out an order.
    pub fn obey(&self, state: &mut State, order: &str, rng: &mut Rng) -> Result<()> {
        let asked = match order {
            "watch" => state.purse.obey("clear", |_| Ok(0)).map(|_| WATCHED)?,
            _ => state.purse.obey(if order == "spin" { NEXT } else { order }, |name| {
                bets::find(&self.bets, name)
            })?,
        };
        let (true_wheel, staked) = (self.wheel.chances(0.0, 0), total(&state.purse.table));
        let toll: f64 = state
            .purse
            .table
            .iter()
            .map(|&(bet, stake)| stake as f64 * self.bets[bet].edge(&true_wheel))
            .sum();
        let (most, mut coup) = (asked.min(self.spins - state.spins()), Coup::default());
        while coup.spins < most && staked <= state.purse.bankroll {
            let number = *rng.weighted(self.wheel.0, |&number| state.chances[usize::from(number)]);
            let winners = state
                .purse
                .table
                .iter()
                .filter(|(bet, _)| self.bets[*bet].numbers.contains(&number));
            let returned = winners.map(|&(bet, stake)| stake * self.bets[bet].returns()).sum();
            state.purse.settle(returned);
            state.counts[usize::from(number)] += 1;
            state.recent.insert(0, number);
            state.recent.truncate(REMEMBERED);
            coup = Coup {
                spins: coup.spins + 1,
                staked: coup.staked + staked,
                returned: coup.returned + returned,
            };
        }
        if coup.spins > 0 {
            state.purse.sweep();
        }
        (state.coup, state.toll) = (coup, state.toll + toll * coup.spins as f64);
        Ok(())
    }
}

impl Model for Roulette {
    type State = State;

    fn start(&self, rng: &mut Rng) -> State {
        let chances = self.wheel.chances(self.wear, rng.below(self.wheel.pockets())).into();
        let (purse, counts) =
            (Purse::new(self.bankroll, self.limit), vec![0; self.wheel.pockets()]);
        State { chances, purse, counts, recent: Vec::new(), coup: Coup::default(), toll: 0.0 }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        1_000_000
    }

    fn step(&self, state: &mut State, controls: &Values, rng: &mut Rng) -> Result<()> {
        self.obey(state, &controls.get::<String>("bet").to_lowercase(), rng)
    }

    fn ended(&self, state: &State) -> Option<String> {
        state
            .purse
            .ended()
            .or_else(|| (state.spins() == self.spins).then(|| "the table has closed".into()))
    }

    fn quantities(&self) -> Vec<String> {
        ["spins", "number", "bankroll", "staked", "score", "edge", "exact_edge"]
            .map(String::from)
            .into()
    }

    fn measure(&self, state: &State) -> Vec<f64> {
        let (bankroll, staked) = (state.purse.bankroll as f64, state.purse.staked as f64);
        let (number, lost) =
            (state.recent.first().map_or(-1.0, |&it| it.into()), self.bankroll as f64 - bankroll);
        let exact = if staked > 0.0 { state.toll / staked } else { self.wheel.edge() };
        vec![
            state.spins() as f64,
            number,
            bankroll,
            staked,
            0.0 - lost,
            lost / staked.max(1.0),
            exact,
        ]
    }

    fn choices(&self, state: &State) -> Option<Vec<Choice>> {
        let bets = self
            .bets
            .iter()
            .map(|bet| Choice { action: bet.name.clone(), picks: bet.picks.clone() });
        let watch = Choice { action: "watch".into(), picks: vec![Pick::Button("watch 100")] };
        Some(
            state
                .purse
                .choices("spin", bets)
                .into_iter()
                .chain(state.purse.table.is_empty().then_some(watch))
                .collect(),
        )
    }

    fn charts(&self) -> Vec<Chart> {
        vec![Purse::chart("spins", 2)]
    }

    fn scene(&self, state: &State) -> Scene {
        self.picture(state)
    }

    fn prelude(&self, state: &State) -> Vec<Scene> {
        self.spin(state)
    }
}
