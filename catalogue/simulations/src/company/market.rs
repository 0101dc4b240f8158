//! A quarter in the three markets that the firms share: goods, labour and machines.

use kempelen_core::{Error, Result};

use crate::shared::grouped;

pub const FIELDS: [&str; 5] = ["price", "output", "hiring", "investment", "advertising"];
pub const PRICES: (f64, f64) = (10.0, 100.0);
pub const UNITS_A_WORKER: f64 = 20.0;
/// The machines that make one unit a quarter stand in the books at this.
pub const MACHINE: f64 = 40.0;
/// The share of the machines that a quarter leaves.
pub const LASTING: f64 = 0.95;
const MATERIALS: f64 = 8.0;
const FIRST_WORKERS: f64 = 50.0;
/// The most that a firm may hire in a quarter, and that the town can supply for each firm.
const MOST_HIRED: f64 = 30.0;
const APPLICANTS: f64 = 15.0;
const MOST_SPENT: f64 = 50_000.0;
const SEASONS: [f64; 4] = [1.0, 1.1, 0.85, 1.05];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    pub price: f64,
    pub output: f64,
    pub hiring: f64,
    pub investment: f64,
    pub advertising: f64,
}

impl Decision {
    pub fn of([price, output, hiring, investment, advertising]: [f64; 5]) -> Self {
        Self { price, output, hiring, investment, advertising }
    }

    pub fn fields(&self) -> [f64; 5] {
        [self.price, self.output, self.hiring, self.investment, self.advertising]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Firm {
    pub cash: f64,
    /// The units that they can make in a quarter.
    pub machines: f64,
    pub workers: f64,
    pub stock: f64,
    pub goodwill: f64,
    pub is_bankrupt: bool,
    /// What it decided last quarter, and what came of that.
    pub last: Decision,
    pub demand: f64,
    pub sold: f64,
    pub profit: f64,
}

impl Firm {
    pub const START: Self = Self {
        cash: 20_000.0,
        machines: 1000.0,
        workers: FIRST_WORKERS,
        stock: 100.0,
        goodwill: 5000.0,
        is_bankrupt: false,
        last: Decision {
            price: 30.0,
            output: 1000.0,
            hiring: 0.0,
            investment: 2000.0,
            advertising: 2000.0,
        },
        demand: 1000.0,
        sold: 1000.0,
        profit: 0.0,
    };

    pub fn capacity(&self) -> f64 {
        self.machines.min(self.workers * UNITS_A_WORKER).floor()
    }

    pub fn worth(&self) -> f64 {
        self.cash + MACHINE * self.machines + MATERIALS * self.stock
    }

    pub fn gain(&self) -> f64 {
        self.worth() - Self::START.worth()
    }

    /// The least, the most and the default of each field. The defaults go on as before.
    pub fn limits(&self) -> [[f64; 3]; 5] {
        [
            [PRICES.0, PRICES.1, self.last.price],
            [0.0, self.capacity(), self.last.output.min(self.capacity())],
            [-self.workers, MOST_HIRED, 0.0],
            [0.0, MOST_SPENT, (self.machines * (1.0 - LASTING) * MACHINE).round().min(MOST_SPENT)],
            [0.0, MOST_SPENT, self.last.advertising],
        ]
    }

    /// The nearest decision that is allowed.
    pub fn allowed(&self, decision: Decision) -> Decision {
        let (fields, limits) = (decision.fields(), self.limits());
        let grains = [100.0, 1.0, 1.0, 1.0, 1.0];
        let field = |at: usize| {
            ((fields[at] * grains[at]).round() / grains[at]).clamp(limits[at][0], limits[at][1])
        };
        Decision::of(std::array::from_fn(field))
    }

    pub fn check(&self, field: usize, value: f64) -> Result<f64> {
        let [low, high, _] = self.limits()[field];
        let kind = if field == 0 { "number" } else { "whole number" };
        if (low..=high).contains(&value) && (field == 0 || value.fract() == 0.0) {
            return Ok(value);
        }
        Err(Error::input(format!(
            "{} must be a {kind} from {} to {}, not {value}",
            FIELDS[field],
            grouped(low),
            grouped(high)
        )))
    }
}

/// What all can see of a quarter.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub wage: f64,
    pub machine_price: f64,
}

impl Conditions {
    pub const START: Self = Self { wage: 200.0, machine_price: MACHINE };
}

/// The demand for each firm's goods in a `round` counted from 0, if all were as at the start.
pub fn trend(round: u32) -> f64 {
    1000.0 * SEASONS[round as usize % 4] * libm::pow(1.05, round.into())
}

/// Carries out every firm's decision, which is its `last`. `demand` is that of the trend, with its luck.
pub fn trade(firms: &mut [Firm], demand: f64) -> Conditions {
    let count = firms.len() as f64;
    let total = |firms: &[Firm], of: &dyn Fn(&Firm) -> f64| {
        firms.iter().filter(|it| !it.is_bankrupt).map(of).sum::<f64>()
    };
    let appeal = |firm: &Firm| {
        let (dearness, fame) = (firm.last.price / 30.0, (firm.goodwill + 500.0) / 5500.0);
        libm::exp(0.3 * libm::log(fame) - 3.5 * libm::log(dearness))
    };
    firms.iter_mut().for_each(|firm| firm.goodwill = 0.6 * firm.goodwill + firm.last.advertising);
    firms
        .iter_mut()
        .for_each(|firm| firm.demand = if firm.is_bankrupt { 0.0 } else { appeal(firm) });
    let mean_appeal = (total(firms, &|firm| firm.demand) / count).max(1e-9);
    let demand = demand * libm::pow(mean_appeal, 0.4) / mean_appeal;
    let granted =
        (APPLICANTS * count / total(firms, &|firm| firm.last.hiring.max(0.0)).max(1.0)).min(1.0);
    let conditions = Conditions {
        wage: 200.0
            * (total(firms, &|firm| firm.workers) / (FIRST_WORKERS * count)).max(0.5).sqrt().sqrt(),
        machine_price: MACHINE
            * (0.95 + total(firms, &|firm| firm.last.investment) / (40_000.0 * count)),
    };
    for firm in firms {
        (firm.demand, firm.sold, firm.profit) = ((firm.demand * demand).round(), 0.0, 0.0);
        if firm.is_bankrupt {
            continue;
        }
        let (before, Decision { price, output, hiring, investment, advertising }) =
            (firm.worth(), firm.last);
        firm.sold = firm.demand.min(firm.stock + output);
        firm.stock += output - firm.sold;
        let hired = if hiring > 0.0 { (hiring * granted).floor() } else { hiring };
        let staffing =
            conditions.wage * firm.workers + hired * if hired > 0.0 { 100.0 } else { -150.0 };
        let interest = firm.cash * if firm.cash > 0.0 { 0.01 } else { 0.04 };
        let costs = MATERIALS * output + staffing + firm.stock + investment + advertising;
        firm.cash += price * firm.sold + interest - costs;
        firm.workers += hired;
        firm.machines = LASTING * firm.machines + investment / conditions.machine_price;
        (firm.profit, firm.is_bankrupt) = (firm.worth() - before, firm.worth() < 0.0);
    }
    conditions
}
