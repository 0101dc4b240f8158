//! Fourteen battles of the American Civil War, fought with money and a choice of strategy.

mod scene;
mod staff;
mod war;

use kempelen_core::scene::Scene;
use kempelen_core::{Chart, Error, Model, Param, ParamKind, Result, Rng, Values};
use kempelen_session::{Advice, Entry, ModelKit, Position};
use war::{BATTLES, Orders, SIDES, STRATEGIES, Toll, War};

use crate::shared::{self, chart, facts, grouped, names, narrow, whole};

const QUANTITIES: [&str; 7] = [
    "battles",
    "south_wins",
    "north_wins",
    "south_lost",
    "north_lost",
    "south_lost_in_history",
    "score",
];
const MOST_BATTLES: usize = 28;

pub fn entry() -> Entry {
    let params = vec![
        whole("generals", (1, 2), 1, "with two, people lead both sides"),
        Param::new(
            "battles",
            ParamKind::Integers(1, 14),
            "which to fight, in order; all, unless given",
        ),
    ];
    let summary = "Refight fourteen battles with food, pay, ammunition and a choice of strategy";
    shared::entry(("civil-war", summary, include_str!("rules.md")), params, build)
}

fn build(values: &Values) -> Result<Box<dyn Position>> {
    let battles = values.optional::<Vec<usize>>("battles").unwrap_or((1..=BATTLES.len()).collect());
    if battles.len() > MOST_BATTLES {
        return Err(Error::input(format!("a war may have at most {MOST_BATTLES} battles")));
    }
    let dollars = |name, help| whole(name, (0, 10_000_000), 0, help);
    let controls = [
        dollars("food", "dollars, which raise morale"),
        dollars("pay", "dollars, which raise morale"),
        dollars("ammunition", "dollars, which save lives"),
        Param::new(
            "strategy",
            ParamKind::Choice(&STRATEGIES),
            "the further from the enemy's, the better",
        )
        .or("front"),
    ];
    let model = CivilWar {
        battles: battles.iter().map(|number| number - 1).collect(),
        generals: values.get("generals"),
        controls,
    };
    Ok(ModelKit::new(model, "General")
        .autopilot(
            "spreads the money over the war, and avoids what the enemy expects",
            staff::advise,
        )
        .naive("spends all in thirds, always at the front", |_, _, _, _| Advice::defaults())
        .start())
}

pub struct CivilWar {
    battles: Vec<usize>,
    generals: usize,
    controls: [Param; 4],
}

#[derive(Clone)]
pub struct Dispatch {
    battle: usize,
    tolls: [Toll; 2],
    winner: Option<usize>,
    strategies: [usize; 2],
}

#[derive(Clone)]
pub struct State {
    war: War,
    fought: usize,
    /// The South's orders, while the North's general gives his.
    sealed: Option<Orders>,
    last: Option<Dispatch>,
    winners: Vec<Option<usize>>,
}

impl State {
    fn side(&self) -> usize {
        usize::from(self.sealed.is_some())
    }
}

impl CivilWar {
    fn money(&self, state: &State) -> f64 {
        self.battles
            .get(state.fought)
            .map_or(0.0, |&battle| state.war.money(&BATTLES[battle], state.side()))
    }
}

impl Model for CivilWar {
    type State = State;

    fn start(&self, _: &mut Rng) -> State {
        let war = War {
            armies: Default::default(),
            habits: [25.0; 4],
            has_two_generals: self.generals == 2,
        };
        State { war, fought: 0, sealed: None, last: None, winners: Vec::new() }
    }

    fn controls(&self) -> &[Param] {
        &self.controls
    }

    fn narrowed(&self, state: &State) -> Option<Vec<Param>> {
        let money = self.money(state);
        Some(narrow(&self.controls, &[[0.0, money, (money / 3.0).floor()]; 3]))
    }

    fn turn_name(&self) -> Option<&'static str> {
        Some("give battle")
    }

    fn horizon(&self) -> u64 {
        (self.battles.len() * self.generals) as u64
    }

    fn step(&self, state: &mut State, controls: &Values, rng: &mut Rng) -> Result<()> {
        let [food, pay, ammunition] =
            ["food", "pay", "ammunition"].map(|name| controls.get::<u32>(name).into());
        let strategy =
            STRATEGIES.iter().position(|name| *name == controls.get::<String>("strategy"));
        let given = Orders { food, pay, ammunition, strategy: strategy.unwrap_or(0) };
        if given.cost() > self.money(state) {
            let [cost, money] = [given.cost(), self.money(state)].map(grouped);
            return Err(Error::input(format!(
                "that costs ${cost}, and you may spend from 0 to ${money}"
            )));
        }
        let orders = match (state.sealed.take(), self.generals) {
            (Some(south), _) => [south, given],
            (None, 1) => {
                let strategy = *rng.weighted(&[0, 1, 2, 3], |&at| state.war.habits[at] / 100.0);
                [given, Orders { strategy, ..Orders::default() }]
            }
            _ => {
                state.sealed = Some(given);
                return Ok(());
            }
        };
        let battle = self.battles[state.fought];
        let (tolls, winner) = state.war.fight(&BATTLES[battle], &orders);
        let results =
            [0, 1].map(|side| (tolls[side].lost(), f64::from(u8::from(winner == Some(side)))));
        state.war.record(&BATTLES[battle], &orders, results);
        state.last =
            Some(Dispatch { battle, tolls, winner, strategies: orders.map(|it| it.strategy) });
        state.winners.push(winner);
        state.fought += 1;
        Ok(())
    }

    fn ended(&self, state: &State) -> Option<String> {
        let wins = state.war.armies.map(|army| army.wins);
        let side = usize::from(wins[0] <= wins[1]);
        (state.fought == self.battles.len()).then(|| {
            format!("the {} wins the war, by {} to {}", SIDES[side], wins[side], wins[1 - side])
        })
    }

    fn quantities(&self) -> Vec<String> {
        names(&QUANTITIES)
    }

    fn measure(&self, State { war, fought, .. }: &State) -> Vec<f64> {
        let [south, north] = war.armies;
        vec![
            *fought as f64,
            south.wins,
            north.wins,
            south.lost.round(),
            north.lost.round(),
            south.lost_in_history,
            war.score(0),
        ]
    }

    fn facts(&self, state: &State) -> Vec<(&'static str, String)> {
        let next = self.battles.get(state.fought).map_or(0, |battle| battle + 1);
        [
            facts(["battle", "money"], [next as f64, self.money(state)]),
            vec![("expected", shared::group(&state.war.habits))],
        ]
        .concat()
    }

    fn charts(&self) -> Vec<Chart> {
        vec![chart(&QUANTITIES, "Losses", ("battles", "men"), &QUANTITIES[3..6])]
    }

    fn scene(&self, state: &State) -> Scene {
        scene::draw(self, state)
    }
}
