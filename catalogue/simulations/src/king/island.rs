//! A year on the island. Money is counted in rallods, and land in square miles.

use kempelen_core::{Error, Result, Rng};

use crate::shared::between;

pub const YEARS: u64 = 8;
/// What a person needs in a year.
pub const KEEP: f64 = 100.0;
pub const FARMLAND: f64 = 1000.0;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub sell: f64,
    pub give: f64,
    pub plant: f64,
    pub clean: f64,
}

/// What happened in the last year.
#[derive(Clone, Copy, Debug, Default)]
pub struct News {
    pub starved: f64,
    pub poisoned: f64,
    /// Less those who left.
    pub came: f64,
    pub harvested: f64,
    pub crops: f64,
    pub tourists: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Island {
    pub year: u64,
    pub treasury: f64,
    pub people: f64,
    pub foreigners: f64,
    pub sold: f64,
    /// What industry pays for a square mile, and what one costs to plant.
    pub land_price: f64,
    pub seed_price: f64,
    pub deaths: f64,
    pub news: News,
    pub downfall: Option<&'static str>,
}

impl Island {
    pub fn new(rng: &mut Rng) -> Self {
        let mut about =
            |usual: f64, spread: f64| (usual + spread * (rng.unit() - rng.unit())).floor();
        let (treasury, people, news) =
            (about(60_000.0, 1000.0), about(500.0, 10.0), News::default());
        let [land_price, seed_price] = Self::prices(rng);
        Self {
            year: 0,
            treasury,
            people,
            foreigners: 0.0,
            sold: 0.0,
            land_price,
            seed_price,
            deaths: 0.0,
            news,
            downfall: None,
        }
    }

    fn prices(rng: &mut Rng) -> [f64; 2] {
        [95.0 + rng.below(10) as f64, 10.0 + rng.below(5) as f64]
    }

    pub fn farmland(&self) -> f64 {
        (FARMLAND - self.sold).max(0.0)
    }

    /// The most that can be planted after selling so much, money aside.
    pub fn tillable(&self, sell: f64) -> f64 {
        (self.farmland() - sell).min(2.0 * self.people).max(0.0)
    }

    /// What a budget leaves in the treasury.
    pub fn left(&self, budget: Budget) -> f64 {
        self.treasury + budget.sell * self.land_price
            - budget.give
            - budget.plant * self.seed_price
            - budget.clean
    }

    pub fn check(&self, budget: Budget) -> Result<()> {
        let (most, left) = (self.tillable(budget.sell), self.left(budget));
        Err(Error::input(if budget.plant > most {
            format!("after that sale, plant must be from 0 to {most}, not {}", budget.plant)
        } else if left < 0.0 {
            let funds = self.treasury + budget.sell * self.land_price;
            format!("that spends {} rallods, and you may spend from 0 to {funds}", funds - left)
        } else {
            return Ok(());
        }))
    }

    pub fn next(&self, budget: Budget, rng: &mut Rng) -> Self {
        let (Budget { sell, give, plant, clean }, unspent) = (budget, self.left(budget));
        let (mut sold, shortfall) = (self.sold + sell, self.people - give / KEEP);
        let starved = shortfall.max(0.0).floor();
        let poisoned = ((rng.unit() * sold).floor() / (clean / 25.0).max(1.0))
            .floor()
            .min(self.people - starved);
        let mut treasury = (unspent - 9.0 * (poisoned + shortfall.max(0.0))).floor();
        if treasury < 0.0 {
            (sold, treasury) = (sold - (treasury / self.land_price).floor(), 0.0);
        }
        let (dead, drawn) =
            (starved + poisoned, (sell + 10.0 * rng.unit() - 20.0 * rng.unit()).floor());
        let arrived =
            if sell > 0.0 { drawn + if self.foreigners > 0.0 { 0.0 } else { 20.0 } } else { 0.0 };
        let came = (clean / 25.0 - shortfall / 10.0 - sold / 50.0 - poisoned / 2.0)
            .floor()
            .max(dead - self.people);
        let harvested = (plant - (sold * between(rng, 0.75, 1.25)).floor()).max(0.0);
        let crops = (harvested * self.land_price / 2.0).floor();
        let tourists =
            (22.0 * (self.people - dead) + 500.0 * rng.unit() - 15.0 * sold).floor().max(0.0);
        let (people, foreigners) =
            (self.people - dead + came, (self.foreigners + arrived).max(0.0));
        let downfalls = [
            (dead > 200.0, "more than 200 have died in one year, and you are impeached"),
            (
                people < 343.0 || shortfall > 0.0 && give < 50.0 * KEEP,
                "a third of the people are gone, and the rest depose you",
            ),
            (
                unspent > 500.0 && starved >= 2.0,
                "people starved while money lay in the treasury, and you must resign",
            ),
            (foreigners > people, "the foreign workers outnumber the islanders, and take over"),
        ];
        let [land_price, seed_price] = Self::prices(rng);
        Self {
            year: self.year + 1,
            treasury: treasury + crops + tourists,
            people,
            foreigners,
            sold,
            land_price,
            seed_price,
            deaths: self.deaths + dead,
            news: News { starved, poisoned, came, harvested, crops, tourists },
            downfall: downfalls.into_iter().find(|(holds, _)| *holds).map(|(_, why)| why),
        }
    }

    pub fn is_over(&self) -> bool {
        self.downfall.is_some() || self.year >= YEARS
    }

    pub fn has_finished(&self) -> bool {
        self.downfall.is_none() && self.year >= YEARS
    }

    pub fn score(&self) -> f64 {
        let years = self.year - u64::from(self.downfall.is_some());
        100.0 * years as f64 + 200.0 * f64::from(u8::from(self.has_finished()))
            - self.deaths
            - self.sold / 10.0
    }
}
