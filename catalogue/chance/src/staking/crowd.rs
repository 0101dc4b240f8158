//! How a system fares: for a crowd of gamblers, and exactly, as a Markov chain.

use kempelen_core::{Result, Rng};
use rustc_hash::FxHashMap;

use super::systems::{Gambler, System, Table};
use crate::roulette::wheel::is_red;

/// A chain is given up after so many steps of single states.
const MOST_STEPS: usize = 40_000_000;
/// A state that is less likely than this is dropped, which loses less than 10⁻⁸ in all.
const NEGLIGIBLE: f64 = 1e-16;

/// Shares of the gamblers, and means over them. Amounts are in first stakes.
#[derive(Default)]
pub struct Record {
    /// Those who are ruined at each spin, from 0.
    pub ruined: Vec<f64>,
    /// Those who play each spin.
    pub playing: Vec<f64>,
    /// Those who end with more than they brought.
    pub ahead: f64,
    pub staked: f64,
    pub lost: f64,
    /// The bankroll of the first gambler, after each spin.
    pub path: Vec<f64>,
}

impl Record {
    fn new(table: &Table) -> Self {
        let zeros = vec![0.0; table.spins as usize + 1];
        Self { ruined: zeros.clone(), playing: zeros, ..Self::default() }
    }

    /// Counts a `share` who leave after so many spins.
    fn leave(&mut self, table: &Table, (spins, bankroll): (u64, u64), share: f64) {
        self.ruined[spins as usize] += if bankroll == 0 { share } else { 0.0 };
        self.ahead += if bankroll > table.bankroll { share } else { 0.0 };
        self.lost += share * (table.bankroll as f64 - bankroll as f64);
        self.playing[spins as usize] += share;
    }

    /// Turns the shares who left at each spin into those who played it.
    fn finish(mut self) -> Self {
        (1..self.playing.len()).rev().for_each(|spin| self.playing[spin - 1] += self.playing[spin]);
        self
    }
}

/// Gambler number *i* sees the same spins under every system.
pub fn simulate(
    table: &Table,
    system: System,
    (players, seed): (u64, u64),
    go_on: &dyn Fn(u64) -> Result<()>,
) -> Result<Record> {
    let (mut record, share) = (Record::new(table), 1.0 / players as f64);
    for number in 0..players {
        go_on(number)?;
        let (mut gambler, mut rng, mut spins) =
            (Gambler::new(table, system), Rng::stream(seed, number), 0);
        while spins < table.spins && (1..table.goal).contains(&gambler.bankroll) {
            let has_won = is_red(table.wheel.0[rng.below(table.wheel.pockets())]) == Some(true);
            record.staked += share * gambler.play(table, has_won) as f64;
            record.path.extend((number == 0).then_some(gambler.bankroll as f64));
            spins += 1;
        }
        record.leave(table, (spins, gambler.bankroll), share);
    }
    Ok(record.finish())
}

/// `None` where the states are too many, as Labouchère's lines always are.
pub fn work_out(
    table: &Table,
    system: System,
    go_on: &dyn Fn() -> Result<()>,
) -> Result<Option<Record>> {
    if system == System::Labouchere {
        return Ok(None);
    }
    let (mut record, red, mut steps) = (Record::new(table), 18.0 / table.wheel.pockets() as f64, 0);
    let (mut states, mut next) = (vec![((table.bankroll, 0), 1.0)], FxHashMap::default());
    for spin in 1..=table.spins {
        go_on()?;
        steps += states.len();
        if steps > MOST_STEPS {
            return Ok(None);
        }
        for ((bankroll, rung), share) in states.drain(..) {
            let stake = system.wish(rung).min(table.limit).min(bankroll);
            record.staked += share * stake as f64;
            for (has_won, bankroll, share) in [
                (true, bankroll + stake, share * red),
                (false, bankroll - stake, share * (1.0 - red)),
            ] {
                if spin == table.spins || !(1..table.goal).contains(&bankroll) {
                    record.leave(table, (spin, bankroll), share);
                } else {
                    *next
                        .entry((bankroll, system.next(rung, has_won, table.limit)))
                        .or_insert(0.0) += share;
                }
            }
        }
        states.extend(next.drain().filter(|(_, share)| *share > NEGLIGIBLE));
    }
    Ok(Some(record.finish()))
}
