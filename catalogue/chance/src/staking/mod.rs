//! Systems of stakes at roulette, tried on crowds of gamblers and worked out exactly.

mod crowd;
mod report;
mod systems;

use kempelen_core::ParamKind::{Integer, Integers};
use kempelen_core::{Error, Maker, Param, Result, Rng, Values, Work};
use kempelen_session::{Build, Entry};
use systems::{System, Table};

use crate::roulette::wheel::Wheel;
use crate::shared::wagers::MOST_CHIPS;

/// The most spins that a crowd may have in all.
const MOST_WORK: u64 = 2_000_000_000;

pub fn entry() -> Entry {
    Entry {
        name: "staking",
        family: crate::FAMILY,
        summary: "Martingale and four other systems at the table: who is ruined, and how soon",
        rules: include_str!("rules.md"),
        params: vec![
            Wheel::param(),
            Param::new("stake", Integer(1, MOST_CHIPS), "the first stake, and the table's least")
                .or(1),
            Param::new("limit", Integer(1, MOST_CHIPS), "the table's largest stake").or(100),
            Param::new("bankroll", Integer(1, MOST_CHIPS), "the chips that each begins with")
                .or(100),
            Param::new("goal", Integer(1, MOST_CHIPS), "the bankroll at which each leaves, if any"),
            Param::new("line", Integers(1, 1000), "Labouchère's numbers, in first stakes")
                .or("1+2+3+4"),
            Param::new("spins", Integer(1, 1_000_000), "the spins before the table closes")
                .or(1000),
            Param::new("players", Integer(2, 10_000_000), "the gamblers for each system").or(4000),
        ],
        build: Build::Maker(build),
    }
}

struct Casino {
    table: Table,
    players: u64,
}

fn build(values: &Values) -> Result<Box<dyn Maker>> {
    let [stake, limit, bankroll, spins, players] =
        ["stake", "limit", "bankroll", "spins", "players"].map(|it| values.get::<u64>(it));
    let goal: Option<u64> = values.optional("goal");
    if let Some((name, chips)) =
        [("limit", limit), ("bankroll", bankroll)].into_iter().find(|(_, it)| *it < stake)
    {
        return Err(Error::input(format!("a {name} of {chips} is less than the stake of {stake}")));
    } else if goal.is_some_and(|goal| goal <= bankroll) {
        return Err(Error::input(format!("the goal must be above the bankroll of {bankroll}")));
    } else if spins * players > MOST_WORK {
        return Err(Error::input(format!("spins times players may be at most {MOST_WORK}")));
    }
    let table = Table {
        wheel: Wheel::of(values),
        stake,
        limit: limit / stake,
        bankroll: bankroll / stake,
        goal: goal.map_or(u64::MAX, |goal| (goal - bankroll % stake).div_ceil(stake)),
        spins,
        line: values.get("line"),
    };
    Ok(Box::new(Casino { table, players }))
}

impl Maker for Casino {
    fn make(&self, rng: &mut Rng, progress: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let (seed, mut records) = (rng.bits(), Vec::new());
        for (before, system) in (0..).step_by(self.players as usize).zip(System::ALL) {
            let go_on = |done| progress(before + done);
            let simulated = crowd::simulate(&self.table, system, (self.players, seed), &go_on)?;
            records.push((
                system,
                simulated,
                crowd::work_out(&self.table, system, &|| go_on(self.players))?,
            ));
        }
        Ok(Box::new(report::Report { table: self.table.clone(), players: self.players, records }))
    }
}
