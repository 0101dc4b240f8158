//! The pearls go by.

use std::sync::Arc;

use kempelen_core::scene::{Choice, Pick, Scene};
use kempelen_core::{Chart, Model, Param, ParamKind, Result, Rng, Survey, Theory, Values};

use super::theory::Plan;
use crate::shared::button;

pub struct Sindbad {
    pub candidates: usize,
    pub plan: Plan,
    controls: [Param; 1],
}

#[derive(Clone)]
pub struct State {
    /// Each pearl's rank among them all, with 0 for the finest.
    pub ranks: Arc<[usize]>,
    /// How many have been passed. The next is the one in hand.
    pub passed: usize,
    pub is_taken: bool,
}

impl State {
    /// The rank of the one in hand among those seen, with 1 for the finest.
    pub fn standing(&self) -> usize {
        1 + self.ranks[..self.passed].iter().filter(|&&rank| rank < self.ranks[self.passed]).count()
    }
}

impl Sindbad {
    pub fn new(candidates: usize) -> Self {
        let help = "take this pearl, pass it, or skip on to the next that is the finest so far";
        let choice =
            Param::new("choice", ParamKind::Choice(&["take", "pass", "skip"]), help).or("pass");
        Self { candidates, plan: Plan::new(candidates), controls: [choice] }
    }

    pub fn deal(&self, rng: &mut Rng) -> Vec<usize> {
        let mut ranks = Vec::from_iter(0..self.candidates);
        rng.shuffle(&mut ranks);
        ranks
    }
}

impl Model for Sindbad {
    type State = State;

    fn start(&self, rng: &mut Rng) -> State {
        State { ranks: self.deal(rng).into(), passed: 0, is_taken: false }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        self.candidates as u64
    }

    fn step(&self, state: &mut State, controls: &Values, _: &mut Rng) -> Result<()> {
        let (choice, last) = (controls.get::<String>("choice"), self.candidates - 1);
        if choice == "take" || state.passed == last {
            state.is_taken = true;
        } else if choice == "pass" {
            state.passed += 1;
        } else {
            let finest = state.ranks[..=state.passed].iter().min();
            state.passed = (state.passed + 1..last)
                .find(|&at| Some(&state.ranks[at]) < finest)
                .unwrap_or(last);
        }
        Ok(())
    }

    fn ended(&self, state: &State) -> Option<String> {
        state.is_taken.then(|| match (state.passed + 1, state.ranks[state.passed]) {
            (number, 0) => format!("pearl {number} is the finest of all"),
            (number, rank) => {
                format!("pearl {number} ranks only {} of {}", rank + 1, self.candidates)
            }
        })
    }

    fn quantities(&self) -> Vec<String> {
        ["seen", "rank_so_far", "score", "exact"].map(String::from).into()
    }

    fn measure(&self, state: &State) -> Vec<f64> {
        let has_won = state.is_taken && state.ranks[state.passed] == 0;
        vec![(state.passed + 1) as f64, state.standing() as f64, has_won.into(), self.plan.worth[0]]
    }

    fn surveys(&self, _: u64) -> Vec<Survey> {
        let theory = |odds| Some(Theory { name: "exact, under the best rule", odds });
        vec![
            Survey {
                title: "Whether the finest is taken".into(),
                quantity: 2,
                theory: theory(vec![1.0 - self.plan.worth[0], self.plan.worth[0]]),
            },
            Survey {
                title: "Which pearl is taken".into(),
                quantity: 0,
                theory: theory(self.plan.stops()),
            },
        ]
    }

    fn choices(&self, state: &State) -> Option<Vec<Choice>> {
        let skip =
            Choice { action: "skip".into(), picks: vec![Pick::Button("skip to a finer one")] };
        let others =
            [button("pass"), skip].into_iter().filter(|_| state.passed + 1 < self.candidates);
        Some(others.chain([button("take")]).collect())
    }

    fn charts(&self) -> Vec<Chart> {
        Vec::new()
    }

    fn scene(&self, state: &State) -> Scene {
        self.picture(state)
    }
}
