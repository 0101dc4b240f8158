//! The systems. Each bets on red, and counts in first stakes.

use std::collections::VecDeque;

use crate::roulette::wheel::Wheel;

#[derive(Clone)]
pub struct Table {
    pub wheel: Wheel,
    /// The chips in a first stake.
    pub stake: u64,
    pub limit: u64,
    pub bankroll: u64,
    pub goal: u64,
    pub spins: u64,
    pub line: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Flat,
    Martingale,
    Alembert,
    Labouchere,
    Fibonacci,
}

impl System {
    pub const ALL: [Self; 5] =
        [Self::Flat, Self::Martingale, Self::Alembert, Self::Labouchere, Self::Fibonacci];

    pub fn title(self) -> &'static str {
        ["flat", "Martingale", "d'Alembert", "Labouchère", "Fibonacci"][self as usize]
    }

    pub fn key(self) -> &'static str {
        ["flat", "martingale", "dalembert", "labouchere", "fibonacci"][self as usize]
    }

    /// The stake on a rung of its ladder, for every system but Labouchère's.
    pub fn wish(self, rung: u64) -> u64 {
        match self {
            Self::Martingale => 1 << rung,
            Self::Alembert => 1 + rung,
            Self::Fibonacci => (0..rung).fold((1, 1), |(this, next), _| (next, this + next)).0,
            Self::Flat | Self::Labouchere => 1,
        }
    }

    /// The next rung. It climbs no further once its stake has met the `limit`.
    pub fn next(self, rung: u64, has_won: bool, limit: u64) -> u64 {
        match self {
            Self::Flat | Self::Labouchere => 0,
            _ if !has_won => rung + u64::from(self.wish(rung) < limit),
            Self::Martingale => 0,
            Self::Alembert => rung.saturating_sub(1),
            Self::Fibonacci => rung.saturating_sub(2),
        }
    }
}

pub struct Gambler {
    system: System,
    pub bankroll: u64,
    rung: u64,
    line: VecDeque<u64>,
}

impl Gambler {
    pub fn new(table: &Table, system: System) -> Self {
        Self { system, bankroll: table.bankroll, rung: 0, line: VecDeque::new() }
    }

    /// Plays one spin, and gives the stake.
    pub fn play(&mut self, table: &Table, has_won: bool) -> u64 {
        let keeps_line = self.system == System::Labouchere;
        if keeps_line && self.line.is_empty() {
            self.line.extend(&table.line);
        }
        let ends = self.line.iter().take(1).chain(self.line.iter().skip(1).next_back()).sum();
        let stake = (if keeps_line { ends } else { self.system.wish(self.rung) })
            .min(table.limit)
            .min(self.bankroll);
        self.rung = self.system.next(self.rung, has_won, table.limit);
        if has_won {
            self.bankroll += stake;
            self.line.pop_front();
            self.line.pop_back();
        } else {
            self.bankroll -= stake;
            self.line.extend(keeps_line.then_some(stake));
        }
        stake
    }
}
