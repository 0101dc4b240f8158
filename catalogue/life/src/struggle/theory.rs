//! What a well-mixed meadow does: the mean-field equations, with van Kampen's linear noise about them.

use kempelen_core::Theory;

use super::rules::Struggle;

/// In throws for each cell: the step of the integration, and the time by which nothing changes any more.
const STEP: f64 = 1.0 / 256.0;
const SETTLED: f64 = 400.0;

/// A number for each kind of cell, in the order in which each becomes the next.
type Each = [f64; 4];

fn each(value: impl FnMut(usize) -> f64) -> Each {
    std::array::from_fn(value)
}

impl Struggle {
    /// The odds that a throw turns a cell of each kind into the next.
    fn flows(&self, [bare, grass, rabbits, foxes]: Each) -> Each {
        let none = |share: f64| (0..self.neighbours).fold(1.0, |odds, _| odds * (1.0 - share));
        let (grazes, is_caught) = match self.fears_first {
            true => (none(foxes) - none(foxes + grass), 1.0 - none(foxes)),
            false => (1.0 - none(grass), none(grass) - none(foxes + grass)),
        };
        [bare, grass * (1.0 - none(rabbits)) + rabbits * grazes, rabbits * is_caught, foxes]
    }

    fn drift(&self, shares: Each) -> Each {
        let flows = self.flows(shares);
        each(|kind| flows[(kind + 3) % 4] - flows[kind])
    }

    /// How fast the covariances change: the drift carries them, and each throw adds its own.
    fn spreading(&self, shares: Each, spread: &[Each; 4]) -> [Each; 4] {
        const NUDGE: f64 = 1e-7;
        let (flows, drift) = (self.flows(shares), self.drift(shares));
        let carried = spread.map(|row| {
            let nudged = self.drift(each(|kind| shares[kind] + NUDGE * row[kind]));
            each(|kind| (nudged[kind] - drift[kind]) / NUDGE)
        });
        let change =
            |flow: usize, kind: usize| f64::from((flow + 1) % 4 == kind) - f64::from(flow == kind);
        std::array::from_fn(|a| {
            each(|b| {
                let noise: f64 =
                    (0..4).map(|flow| flows[flow] * change(flow, a) * change(flow, b)).sum();
                carried[a][b] + carried[b][a] + noise - drift[a] * drift[b]
            })
        })
    }

    /// The odds of each number of cells of each kind, after so many `steps`.
    pub fn theories(&self, steps: u64) -> [Theory; 4] {
        let cells = self.cells() as f64;
        let time = (steps as f64 * self.throws as f64 / cells).min(SETTLED);
        let (mut shares, mut spread) =
            (self.start.map(|count| count as f64 / cells), [[0.0; 4]; 4]);
        let parts = (time / STEP).ceil();
        for _ in 0..parts as u64 {
            let (drift, spreading) = (self.drift(shares), self.spreading(shares, &spread));
            shares = each(|kind| shares[kind] + drift[kind] * time / parts);
            spread =
                std::array::from_fn(|a| each(|b| spread[a][b] + spreading[a][b] * time / parts));
        }
        std::array::from_fn(|kind| {
            let (mean, variance) = (cells * shares[kind], (cells * spread[kind][kind]).max(1e-9));
            let below = |count: usize| match count {
                0 => 0.0,
                _ if count > self.cells() => 1.0,
                _ => libm::erfc((mean + 0.5 - count as f64) / (2.0 * variance).sqrt()) / 2.0,
            };
            let odds = (0..=self.cells()).map(|count| below(count + 1) - below(count)).collect();
            Theory { name: "theory if well mixed", odds }
        })
    }
}
