//! The herd's years, in whole numbers, and the search for the best contract.

use kempelen_search::{Budget, Meter};
use kempelen_session::Advice;

use crate::shared::group;

pub const KINDS: [&str; 3] = ["young", "adult", "old"];
pub const YEARS: u64 = 10;
pub const MOST: i64 = 700;
const PRICES: Herd = [3, 10, 8];
/// Twice the cost of a year's keep.
const KEEP: Herd = [1, 3, 3];
/// It is less than any farm that lasts can score.
const FAILURE: f64 = -20_000.0;

pub type Herd = [i64; 3];

fn worth(herd: Herd, prices: Herd) -> i64 {
    herd.iter().zip(prices).map(|(count, price)| count * price).sum()
}

#[derive(Clone, Copy, Debug)]
pub struct Farm {
    pub year: u64,
    pub herd: Herd,
    pub contract: Option<Herd>,
    twice_upkeep: i64,
}

impl Farm {
    pub const START: Self = Self { year: 0, herd: [100; 3], contract: None, twice_upkeep: 0 };

    pub fn next(self, sale: Herd) -> Self {
        let [young, adult, old] = self.herd;
        let grown = [(7 * adult + 4 * old) / 10, young, (10 * adult + 6 * old) / 10];
        Self {
            year: self.year + 1,
            herd: [0, 1, 2].map(|kind| grown[kind] - sale[kind]),
            contract: Some(sale),
            twice_upkeep: self.twice_upkeep + worth(self.herd, KEEP),
        }
    }

    pub fn failure(&self) -> Option<&'static str> {
        if self.herd.iter().any(|&count| count < 0) {
            return Some("it cannot deliver what it has sold");
        }
        (self.herd.iter().sum::<i64>() > MOST).then_some("the herd has grown beyond 700")
    }

    pub fn revenue(&self) -> f64 {
        (self.year as i64 * worth(self.contract.unwrap_or_default(), PRICES)) as f64
    }

    pub fn upkeep(&self) -> f64 {
        self.twice_upkeep as f64 / 2.0
    }

    /// In the herd's value.
    pub fn change(&self) -> f64 {
        (worth(self.herd, PRICES) - worth(Self::START.herd, PRICES)) as f64
    }

    pub fn score(&self) -> f64 {
        self.failure().map_or(self.revenue() - self.upkeep() - self.change().abs(), |_| FAILURE)
    }

    fn end(mut self, sale: Herd) -> Self {
        while self.year < YEARS && self.failure().is_none() {
            self = self.next(sale);
        }
        self
    }
}

pub fn advise(farm: &Farm, budget: &Budget) -> Advice {
    let (mut meter, mut best) =
        (Meter::new(budget), farm.end(farm.contract.unwrap_or([10, 0, 60])));
    // No more can be sold than the first year brings.
    let [young, adult, old] = farm.contract.map_or(farm.next([0; 3]).herd, |_| [-1; 3]);
    let sales =
        (0..=young).flat_map(|a| (0..=adult).flat_map(move |b| (0..=old).map(move |c| [a, b, c])));
    for end in sales.take_while(|_| meter.tick().is_ok()).map(|sale| farm.end(sale)) {
        best = if end.score() > best.score() { end } else { best };
    }
    let sale = group(&best.contract.unwrap_or_default().map(|count| count as f64));
    let reason = match farm.contract {
        Some(_) => "The contract is signed.".into(),
        None => {
            format!("It is the best of {} contracts.", crate::shared::grouped(meter.nodes() as f64))
        }
    };
    let plan = vec![sale; YEARS.saturating_sub(farm.year).max(1) as usize];
    Advice { plan, score: best.score(), simulated: meter.nodes(), reasons: vec![reason] }
}
