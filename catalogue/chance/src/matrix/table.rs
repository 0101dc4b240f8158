//! A table of payoffs, and what can be seen in it without mixing.

use std::fmt;

use kempelen_core::Result;
use kempelen_search::{Budget, Meter};

/// Seat 0 picks the row, and wins the payoff from seat 1, who picks the column.
pub struct Table {
    pub payoffs: Vec<Vec<f64>>,
    /// The names of each seat's choices, or none.
    pub names: [Vec<String>; 2],
}

/// A choice that is never better than another.
pub struct Dominated {
    pub seat: usize,
    pub choice: usize,
    pub by: usize,
    /// Whether it is always worse.
    pub is_strict: bool,
}

impl Table {
    pub fn choices(&self, seat: usize) -> usize {
        if seat == 0 { self.payoffs.len() } else { self.payoffs[0].len() }
    }

    /// What `seat` wins.
    pub fn gain(&self, seat: usize, own: usize, other: usize) -> f64 {
        if seat == 0 { self.payoffs[own][other] } else { -self.payoffs[other][own] }
    }

    /// What it wins with one choice, against each of the other's.
    pub fn gains(&self, seat: usize, own: usize) -> impl Iterator<Item = f64> {
        (0..self.choices(1 - seat)).map(move |other| self.gain(seat, own, other))
    }

    /// A choice's name, or else its number.
    pub fn name(&self, seat: usize, choice: usize) -> String {
        self.names[seat].get(choice).cloned().unwrap_or_else(|| (choice + 1).to_string())
    }

    pub fn largest(&self) -> f64 {
        self.payoffs.iter().flatten().fold(0.0, |most, payoff| payoff.abs().max(most))
    }

    pub fn worst(&self, seat: usize, own: usize) -> f64 {
        self.gains(seat, own).fold(f64::MAX, f64::min)
    }

    /// The most that one choice can make sure of, and the choices that do.
    pub fn safest(&self, seat: usize) -> (f64, Vec<usize>) {
        let worsts: Vec<_> = (0..self.choices(seat)).map(|own| self.worst(seat, own)).collect();
        let best = worsts.iter().copied().fold(f64::MIN, f64::max);
        (best, (0..worsts.len()).filter(|&own| worsts[own] == best).collect())
    }

    /// The choices that fall, in order, as each seat in turn strikes out those that are dominated.
    pub fn dominated(&self, budget: &Budget) -> Result<Vec<Dominated>> {
        let mut left = [0, 1].map(|seat| (0..self.choices(seat)).collect::<Vec<_>>());
        let (mut fallen, mut meter) =
            (Vec::new(), Meter::new(&Budget { nodes: None, ..budget.clone() }));
        loop {
            let before = fallen.len();
            for seat in [0, 1] {
                for choice in left[seat].clone().into_iter().rev() {
                    meter.tick()?;
                    let leads = |by: usize| {
                        let lead = move |&at: &usize| {
                            self.gain(seat, by, at) - self.gain(seat, choice, at)
                        };
                        left[1 - seat].iter().map(lead)
                    };
                    let rivals = left[seat].iter().copied().filter(|&by| by != choice);
                    let rivals = rivals.filter(|&by| leads(by).all(|lead| lead >= 0.0));
                    let weak = rivals.clone().next().map(|by| (by, false));
                    let strict = rivals.clone().find(|&by| leads(by).all(|lead| lead > 0.0));
                    if let Some((by, is_strict)) = strict.map(|by| (by, true)).or(weak) {
                        fallen.push(Dominated { seat, choice, by, is_strict });
                        left[seat].retain(|&other| other != choice);
                    }
                }
            }
            if fallen.len() == before {
                return Ok(fallen);
            }
        }
    }
}

/// As it is typed.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.names[1].is_empty() {
            let corner = if self.names[0].is_empty() { "" } else { "," };
            write!(f, "{corner}{}/", self.names[1].join(","))?;
        }
        for (row, payoffs) in self.payoffs.iter().enumerate() {
            let cells = self.names[0]
                .get(row)
                .cloned()
                .into_iter()
                .chain(payoffs.iter().map(f64::to_string));
            write!(
                f,
                "{}{}",
                if row == 0 { "" } else { "/" },
                cells.collect::<Vec<_>>().join(",")
            )?;
        }
        Ok(())
    }
}
