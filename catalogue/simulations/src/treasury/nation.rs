//! One year of a small Keynesian economy. Flows are counted in percent of its capacity.

pub const YEARS: u64 = 12;
pub const SPENDING: (f64, f64) = (10.0, 40.0);
pub const TAX: (f64, f64) = (10.0, 45.0);

#[derive(Clone, Copy, Debug)]
pub struct Nation {
    pub year: u64,
    /// What it can produce, which is 100 at the start.
    pub capacity: f64,
    pub output: f64,
    pub consumption: f64,
    pub investment: f64,
    pub spending: f64,
    pub tax: f64,
    pub inflation: f64,
    pub unemployment: f64,
    /// Exports less imports.
    pub balance: f64,
    pub debt: f64,
    /// How far its prices have run ahead of the world's, in percent.
    dearness: f64,
    /// The world's demand for its exports beyond the usual, this year and last.
    pub trade: [f64; 2],
    /// The sum of each year's.
    enjoyed: f64,
}

impl Nation {
    pub fn new(trade: [f64; 2]) -> Self {
        Self {
            year: 0,
            capacity: 100.0,
            output: 100.0,
            consumption: 60.0,
            investment: 18.0,
            spending: 22.0,
            tax: 25.0,
            inflation: 4.0,
            unemployment: 5.0,
            balance: 0.0,
            debt: 50.0,
            dearness: 0.0,
            trade,
            enjoyed: 0.0,
        }
    }

    /// The world's demand next year, but for the shock.
    pub fn forecast(&self) -> f64 {
        1.1 * self.trade[0] - 0.6 * self.trade[1]
    }

    pub fn next(&self, [spending, tax]: [f64; 2], shock: f64) -> Self {
        let (trade, propensity) = (self.forecast() + shock, 0.4 * (1.0 - tax / 100.0));
        let crowded_out = 0.05 * (self.debt - 50.0).max(0.0) + 0.15 * (tax - 25.0);
        let investment = (18.0 + 0.15 * (self.output - 100.0) - crowded_out).clamp(5.0, 30.0);
        let exports = (25.0 + trade - 0.3 * self.dearness).clamp(5.0, 45.0);
        let demand = propensity * self.output + investment + spending + exports;
        let output = demand / (1.0 + 0.25 - propensity);
        let gap = output - 100.0;
        let inflation =
            (0.6 + 0.7 * self.inflation + gap * if gap > 0.0 { 0.5 } else { 0.2 }).max(-5.0);
        let growth = 1.01 + 0.002 * (investment - 18.0);
        let mut next = Self {
            year: self.year + 1,
            capacity: self.capacity * growth,
            output,
            consumption: propensity * (output + self.output),
            investment,
            spending,
            tax,
            inflation,
            unemployment: (5.0 - 0.5 * gap).max(1.0),
            balance: exports - 0.25 * output,
            debt: (1.04 * self.debt + spending - tax / 100.0 * output) / growth,
            dearness: 0.8 * self.dearness + inflation - 2.0,
            trade: [trade, self.trade[0]],
            enjoyed: self.enjoyed,
        };
        next.enjoyed += next.welfare();
        next
    }

    /// What unemployment, inflation, the deficit abroad and the debt each take from the welfare.
    pub fn ills(&self) -> [f64; 4] {
        let excesses = [
            self.unemployment - 3.0,
            (self.inflation - 2.0).abs(),
            -self.balance,
            self.debt - 60.0,
        ];
        let weights = [0.5, 0.5, 0.3, 0.02];
        std::array::from_fn(|ill| weights[ill] * excesses[ill].max(0.0) * excesses[ill].max(0.0))
    }

    pub fn welfare(&self) -> f64 {
        let goods = libm::pow(self.consumption / 60.0, 0.7) * libm::pow(self.spending / 22.0, 0.3);
        self.capacity * goods - self.ills().iter().sum::<f64>()
    }

    pub fn score(&self) -> f64 {
        self.enjoyed / self.year.max(1) as f64
    }
}
