//! Perfect play with no search: Bouton's sum, on Grundy values. Ferguson showed in 1974 that the misère
//! rule for Nim holds for every such game too.

use kempelen_core::{Game, Result};
use kempelen_search::exact::Solution;
use kempelen_search::{Line, Report};
use kempelen_session::{AgentKind, Analysis, GameKit, Job, Situation, Strategy};

use super::rules::{Heaps, State, Take};
use super::takes::Takes;

const LONGEST_LINE: usize = 12;

impl Heaps {
    fn values(&self, state: &State) -> Vec<u64> {
        state.heaps().iter().map(|&heap| self.takes.value(heap)).collect()
    }

    pub fn winning(&self, state: &State) -> Vec<Take> {
        let values = self.values(state);
        let from = |(heap, &size): (usize, &u64)| {
            let others = || {
                values
                    .iter()
                    .enumerate()
                    .filter(|&(other, _)| other != heap)
                    .map(|(_, value)| *value)
            };
            let is_ending = self.is_misere && others().all(|value| value <= 1);
            let wanted = others().fold(u64::from(is_ending), |sum, value| sum ^ value);
            self.takes.leaving(size, wanted).into_iter().map(move |amount| Take { heap, amount })
        };
        state.heaps().iter().enumerate().flat_map(from).collect()
    }

    /// The winning action that takes most, or else the least from the largest heap, to make the game last.
    fn choice(&self, state: &State) -> Take {
        self.winning(state).into_iter().max_by_key(|take| take.amount).unwrap_or_else(|| {
            let (heap, &size) = (state.heaps().iter().enumerate().max_by_key(|&(_, size)| size))
                .expect("there is a heap");
            Take { heap, amount: self.takes.nth(size, 0) }
        })
    }

    fn line(&self, state: &State, first: Take, value: f64) -> Line<Take> {
        let (mut actions, mut state) = (vec![first], self.child(state, first));
        while !self.is_over(&state) && actions.len() < LONGEST_LINE {
            actions.push(self.choice(&state));
            self.apply(&mut state, actions[actions.len() - 1]);
        }
        Line::new(actions, value)
    }

    /// The sum, column by column.
    pub fn addition(&self, state: &State) -> Vec<String> {
        let values = self.values(state);
        let sum = values.iter().fold(0, |sum, value| sum ^ value);
        let digits = values.iter().fold(1, |all, value| all | value).ilog2() as usize + 1;
        let label = |(number, (size, value)): (usize, (&u64, &u64))| match self.takes {
            Takes::Any => format!("heap {number} has {size}"),
            _ => format!("heap {number} has {size}, Grundy value {value}"),
        };
        let labels = (1..)
            .zip(state.heaps().iter().zip(&values))
            .map(label)
            .chain(["sum without carries".into()]);
        let rows = values.iter().chain([&sum]).zip(labels);
        rows.map(|(value, label)| format!("{value:0digits$b}  {label}")).collect()
    }

    /// That, and what the action does to it.
    fn reasons(&self, state: &State, take: Take, wins: bool) -> Vec<String> {
        let (values, after) = (self.values(state), self.values(&self.child(state, take)));
        let mut reasons = self.addition(state);
        let unit = if matches!(self.takes, Takes::Any) { "heaps of one" } else { "values of 1" };
        let is_ending = |values: &[u64]| self.is_misere && values.iter().all(|&value| value <= 1);
        reasons.push(match wins {
            true if is_ending(&after) => {
                format!("Nothing larger is left, so leave an odd number of {unit}.")
            }
            true => format!("Taking {} from heap {} makes the sum 0.", take.amount, take.heap + 1),
            false if is_ending(&values) => {
                format!("An odd number of {unit}, and nothing larger, is lost.")
            }
            false => "The sum is 0, and every move spoils that.".to_owned(),
        });
        reasons
    }
}

struct Theory;

impl Strategy<Heaps> for Theory {
    fn think(&mut self, at: &Situation<'_, Heaps>, job: &mut Job<'_>) -> Result<Analysis> {
        let (game, state) = (at.game, at.state);
        let (winning, best) = (game.winning(state), game.choice(state));
        let others = winning
            .iter()
            .copied()
            .chain(game.legal(state).into_iter().filter(|take| !winning.contains(take)));
        let ranked = [best].into_iter().chain(others.filter(|&take| take != best)).take(job.lines);
        let lines = ranked
            .map(|take| game.line(state, take, if winning.contains(&take) { 1.0 } else { -1.0 }));
        let report = Report::of_results(lines.collect()).because(game.reasons(
            state,
            best,
            !winning.is_empty(),
        ));
        Ok(at.spell_report(&report).into())
    }
}

pub fn with_theory(kit: GameKit<Heaps>) -> GameKit<Heaps> {
    let help = "the binary sum of the heaps' Grundy values, with no search";
    kit.agent(AgentKind::new("theory", help).with_lines().without_search(), |_| Theory).method(
        "theory",
        help,
        |game, state, _, _| {
            let winning = game.winning(state);
            let (actions, result) =
                if winning.is_empty() { (game.legal(state), -1) } else { (winning, 1) };
            Ok(Solution::of_results(actions.into_iter().map(|take| (take, result))))
        },
    )
}
