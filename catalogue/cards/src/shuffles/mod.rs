//! Five ways to shuffle, with their cost and their bias.

mod exact;
mod methods;
mod report;

use kempelen_core::ParamKind::Integer;
use kempelen_core::{Error, Maker, Param, Result, Rng, Values, Work};
use kempelen_session::{Build, Entry};
use methods::{Method, Plan};
use report::{Figures, Report, Trial};

/// The most random numbers that one method may need in all its trials.
const MOST_WORK: f64 = 4e9;

pub fn entry() -> Entry {
    Entry {
        name: "shuffles",
        family: crate::FAMILY,
        summary: "Five ways to shuffle a deck: what each costs, and how far it is from fair",
        rules: include_str!("rules.md"),
        params: vec![
            Param::new("cards", Integer(2, 104), "the cards in the deck").or(52),
            Param::new("swaps", Integer(0, 1000), "the random swaps; by default one for each card"),
            Param::new("riffles", Integer(0, 30), "the riffles").or(4),
            Param::new("trials", Integer(1, 100_000_000), "the shuffles by each method").or(20_000),
        ],
        build: Build::Maker(build),
    }
}

struct Bench {
    plan: Plan,
    trials: u64,
}

fn build(values: &Values) -> Result<Box<dyn Maker>> {
    let (cards, trials) = (values.get("cards"), values.get("trials"));
    let plan = Plan {
        cards,
        swaps: values.optional("swaps").unwrap_or(cards),
        riffles: values.get("riffles"),
    };
    let cost = Method::ALL
        .iter()
        .filter_map(|&method| exact::by_formula(method, &plan).cost)
        .fold(1.0, f64::max);
    if cost * trials as f64 > MOST_WORK {
        return Err(Error::input(format!(
            "with this deck, trials may be at most {}",
            (MOST_WORK / cost) as u64
        )));
    }
    Ok(Box::new(Bench { plan, trials }))
}

impl Bench {
    fn try_out(
        &self,
        method: Method,
        rng: &mut Rng,
        go_on: &dyn Fn(u64) -> Result<()>,
    ) -> Result<Trial> {
        let cards = self.plan.cards;
        let (mut places, mut cost, mut in_order) = (vec![0_u64; cards * cards], 0_u64, 0_u64);
        for trial in 0..self.trials {
            let mut deck = self.plan.new_deck();
            let mut die = |sides| {
                cost += 1;
                rng.below(sides)
            };
            (0..method.steps(&self.plan))
                .for_each(|step| while !method.step(&mut deck, step, &mut die) {});
            deck.iter()
                .enumerate()
                .for_each(|(place, &card)| places[usize::from(card) * cards + place] += 1);
            in_order += u64::from(deck.is_sorted());
            if trial % 1024 == 0 {
                go_on(trial)?;
            }
        }
        let mean = |count: u64| count as f64 / self.trials as f64;
        let in_place = mean(places.iter().step_by(cards + 1).sum());
        Ok(Trial {
            method,
            seen: Figures {
                cost: Some(mean(cost)),
                in_place: Some(in_place),
                in_order: Some(mean(in_order)),
                bias: None,
            },
            exact: exact::figures(method, &self.plan, &|| go_on(self.trials))?,
            places: places.into_iter().map(mean).collect(),
        })
    }
}

impl Maker for Bench {
    fn make(&self, rng: &mut Rng, progress: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let trial = |(number, method): (u64, Method)| {
            self.try_out(method, rng, &|done| progress(number * self.trials + done))
        };
        let trials = (0..).zip(Method::ALL).map(trial).collect::<Result<_>>()?;
        Ok(Box::new(Report { plan: self.plan, count: self.trials, trials }))
    }
}
