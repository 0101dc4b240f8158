//! The day's racing.

use kempelen_core::scene::{Choice, Pick, Scene, Spot};
use kempelen_core::{Chart, Error, Model, Param, ParamKind, Result, Rng, Values, quoted};

use super::card::{Card, placings};
use crate::shared::wagers::{MOST_CHIPS, NEXT, Purse, Slip, total};

pub struct Meeting {
    pub horses: usize,
    pub races: u64,
    pub take: f64,
    pool: u64,
    pub bankroll: u64,
    controls: [Param; 1],
}

/// A race that has been run.
#[derive(Clone)]
pub struct Finish {
    pub runs: Vec<f64>,
    pub slip: Slip,
    pub returned: u64,
}

#[derive(Clone)]
pub struct State {
    pub card: Card,
    pub purse: Purse,
    /// How many races have been run.
    pub raced: u64,
    /// That of this card, until the next is put up.
    pub finish: Option<Finish>,
    /// What the bets so far win on average.
    pub expected: f64,
}

/// What a slip brings back if a horse wins, in whole chips.
pub fn returns(card: &Card, slip: &Slip, winner: usize) -> u64 {
    let own = slip.iter().find(|(horse, _)| *horse == winner).map_or(0, |(_, stake)| *stake);
    (own as f64 * card.dividend(winner, own, total(slip))) as u64
}

/// What it wins on average.
pub fn expectation(card: &Card, slip: &Slip) -> f64 {
    let each = card
        .chances()
        .into_iter()
        .enumerate()
        .map(|(horse, chance)| chance * returns(card, slip, horse) as f64);
    each.sum::<f64>() - total(slip) as f64
}

impl Meeting {
    pub fn new(values: &Values) -> Self {
        let help =
            "bets to run on at once, as in 3:10+5:2; a horse alone to put a chip on it; or `next`";
        let controls = [Param::new("bet", ParamKind::Text, help).or(NEXT)];
        let [races, pool, bankroll] = ["races", "pool", "bankroll"].map(|name| values.get(name));
        Self {
            horses: values.get("horses"),
            races,
            take: values.get("take"),
            pool,
            bankroll,
            controls,
        }
    }

    pub fn card(&self, rng: &mut Rng) -> Card {
        Card::new(self.horses, (self.pool, self.take), rng)
    }

    fn find(&self, text: &str) -> Result<usize> {
        let number = text.parse::<usize>().ok().filter(|number| (1..=self.horses).contains(number));
        number.map(|it| it - 1).ok_or_else(|| {
            Error::input(format!("{} is not a horse from 1 to {}", quoted(text), self.horses))
        })
    }
}

impl Model for Meeting {
    type State = State;

    fn start(&self, rng: &mut Rng) -> State {
        State {
            card: self.card(rng),
            purse: Purse::new(self.bankroll, MOST_CHIPS as u64),
            raced: 0,
            finish: None,
            expected: 0.0,
        }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn horizon(&self) -> u64 {
        1_000_000
    }

    fn step(&self, state: &mut State, controls: &Values, rng: &mut Rng) -> Result<()> {
        let order = controls.get::<String>("bet").to_lowercase();
        if order != "leave" && state.finish.take().is_some() {
            state.card = self.card(rng);
            if order == NEXT {
                return Ok(());
            }
        }
        match state
            .purse
            .obey(if order == "race" { NEXT } else { &order }, |text| self.find(text))?
        {
            0 => return Ok(()),
            1 => {}
            _ => return Err(Error::input("a bet is for one race")),
        }
        let (runs, slip) = (state.card.run(rng), state.purse.table.clone());
        let returned = returns(&state.card, &slip, placings(&runs)[0]);
        state.purse.settle(returned);
        state.purse.table.clear();
        (state.raced, state.expected) =
            (state.raced + 1, state.expected + expectation(&state.card, &slip));
        state.finish = Some(Finish { runs, slip, returned });
        Ok(())
    }

    fn ended(&self, state: &State) -> Option<String> {
        state
            .purse
            .ended()
            .or_else(|| (state.raced == self.races).then(|| "the last race is run".into()))
    }

    fn quantities(&self) -> Vec<String> {
        let each = (1..=self.horses)
            .flat_map(|horse| ["pays", "chance"].map(|name| format!("{name}_{horse}")));
        ["races", "bankroll", "staked", "score", "expected"]
            .map(String::from)
            .into_iter()
            .chain(each)
            .collect()
    }

    fn measure(&self, State { card, purse, raced, expected, .. }: &State) -> Vec<f64> {
        let (bankroll, chances) = (purse.bankroll as f64, card.chances().into_iter().enumerate());
        let each = chances.flat_map(|(horse, chance)| [card.dividend(horse, 0, 0), chance]);
        [*raced as f64, bankroll, purse.staked as f64, bankroll - self.bankroll as f64, *expected]
            .into_iter()
            .chain(each)
            .collect()
    }

    fn choices(&self, state: &State) -> Option<Vec<Choice>> {
        if state.finish.is_some() {
            return Some(vec![Choice {
                action: NEXT.into(),
                picks: vec![Pick::Button("next race")],
            }]);
        }
        let bets = (0..self.horses as u32).map(|horse| Choice {
            action: (horse + 1).to_string(),
            picks: vec![Pick::Spot(Spot(horse))],
        });
        Some(state.purse.choices("race", bets))
    }

    fn charts(&self) -> Vec<Chart> {
        vec![Purse::chart("races", 1)]
    }

    fn scene(&self, state: &State) -> Scene {
        self.picture(state)
    }

    fn prelude(&self, state: &State) -> Vec<Scene> {
        self.race(state)
    }
}
