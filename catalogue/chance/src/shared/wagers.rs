//! A gambler's chips, and the words in which bets are placed.

use kempelen_common::number_in;
use kempelen_core::scene::{Choice, Face, Gauge, Ink, Pick, Spot, Tile};
use kempelen_core::{Chart, Error, Result};

use super::{button, counted, inks};

const CHIPS: [(u64, Ink); 4] =
    [(1, Ink::CHALK), (5, inks::ORANGE), (25, inks::BLUE), (100, Ink([140, 70, 200]))];
/// The first of the chips' spots. Those below are an entry's own.
const CHIP_SPOTS: usize = 1000;
pub const MOST_CHIPS: i64 = 1_000_000_000;
/// The action that plays what is on the table.
pub const NEXT: &str = "next";

/// Bets by their numbers, each with its stake.
pub type Slip = Vec<(usize, u64)>;

#[derive(Clone)]
pub struct Purse {
    /// The chips owned, those on the table among them.
    pub bankroll: u64,
    /// The most that one bet may have on it.
    limit: u64,
    chip: u64,
    pub table: Slip,
    /// The bets that were last played.
    pub played: Slip,
    /// All that has been staked.
    pub staked: u64,
    pub has_left: bool,
}

pub fn total(slip: &Slip) -> u64 {
    slip.iter().map(|(_, stake)| stake).sum()
}

/// A slip as the action that plays it.
pub fn spell(slip: &Slip, name: impl Fn(usize) -> String) -> String {
    slip.iter().map(|&(bet, stake)| format!("{}:{stake}", name(bet))).collect::<Vec<_>>().join("+")
}

/// What a round came to, in words.
pub fn outcome(staked: u64, returned: u64) -> String {
    match staked {
        0 => "You had no bet.".into(),
        _ if returned > staked => format!("You win {}.", counted(returned - staked, "chip")),
        _ if returned < staked => format!("You lose {}.", counted(staked - returned, "chip")),
        _ => "You break even.".into(),
    }
}

impl Purse {
    pub fn new(bankroll: u64, limit: u64) -> Self {
        let (chip, (table, played)) =
            (if bankroll.min(limit) < 25 { 1 } else { 5 }, Default::default());
        Self { bankroll, limit, chip, table, played, staked: 0, has_left: false }
    }

    pub fn on(&self, bet: usize) -> u64 {
        self.table.iter().find(|(other, _)| *other == bet).map_or(0, |(_, stake)| *stake)
    }

    fn check(&self, bet: usize, stake: u64) -> Result<()> {
        let free = self.bankroll - total(&self.table);
        if stake > free {
            Err(Error::input(format!(
                "a stake of {stake} is more than the {free} that you have left"
            )))
        } else if self.on(bet) + stake > self.limit {
            Err(Error::input(format!("the table's limit is {} on one bet", self.limit)))
        } else {
            Ok(())
        }
    }

    fn put(&mut self, bet: usize, stake: u64) -> Result<()> {
        self.check(bet, stake)?;
        match self.table.iter_mut().find(|(other, _)| *other == bet) {
            Some((_, own)) => *own += stake,
            None => self.table.push((bet, stake)),
        }
        Ok(())
    }

    /// Carries out an order, in lower case, and gives the number of rounds that it asks to have played.
    /// `find` gives the number of a bet.
    pub fn obey(&mut self, order: &str, find: impl Fn(&str) -> Result<usize>) -> Result<u64> {
        match order {
            NEXT => return Ok(1),
            "clear" => self.table.clear(),
            "leave" => (self.table, self.has_left) = (Vec::new(), true),
            "again" => {
                self.table.clear();
                self.played
                    .clone()
                    .into_iter()
                    .try_for_each(|(bet, stake)| self.put(bet, stake))?;
            }
            _ if order.starts_with("chip:") => {
                self.chip = number_in("a chip", &order[5..], 1..=MOST_CHIPS as u64)?
            }
            _ if !order.contains(':') => self.put(find(order)?, self.chip)?,
            _ => {
                let repeated = order.rsplit_once('x').filter(|(_, times)| !times.contains(':'));
                let (bets, times) = repeated.unwrap_or((order, "1"));
                for bet in bets.split('+') {
                    let (name, stake) = bet.split_once(':').unwrap_or((bet, ""));
                    self.put(find(name)?, number_in("a stake", stake, 1..=MOST_CHIPS as u64)?)?;
                }
                return number_in("the number of rounds", times, 1..=MOST_CHIPS as u64);
            }
        }
        Ok(0)
    }

    /// Plays the bets on the table, which stay there, and takes in what they bring back.
    pub fn settle(&mut self, returned: u64) {
        let staked = total(&self.table);
        (self.bankroll, self.staked) = (self.bankroll - staked + returned, self.staked + staked);
    }

    /// Clears the table after play.
    pub fn sweep(&mut self) {
        if !self.table.is_empty() {
            self.played = std::mem::take(&mut self.table);
        }
    }

    /// What can be clicked: first a button with this `label` that plays, then those of the `bets` that
    /// can take one more chip.
    pub fn choices(&self, label: &'static str, bets: impl Iterator<Item = Choice>) -> Vec<Choice> {
        let mut choices = vec![Choice { action: NEXT.into(), picks: vec![Pick::Button(label)] }];
        let open = bets.enumerate().filter(|(bet, _)| self.check(*bet, self.chip).is_ok());
        choices.extend(open.map(|(_, choice)| choice));
        let chips = (CHIP_SPOTS as u32..).zip(CHIPS).filter(|(_, (value, _))| *value != self.chip);
        choices.extend(chips.map(|(spot, (value, _))| Choice {
            action: format!("chip:{value}"),
            picks: vec![Pick::Spot(Spot(spot))],
        }));
        let may_repeat = (1..=self.bankroll).contains(&total(&self.played));
        let last =
            if self.table.is_empty() { may_repeat.then_some("again") } else { Some("clear") };
        choices.extend(last.into_iter().chain(["leave"]).map(button));
        choices
    }

    /// Why play cannot go on, if it cannot.
    pub fn ended(&self) -> Option<String> {
        let reasons =
            [(self.bankroll == 0, "the chips are gone"), (self.has_left, "you have left")];
        reasons.into_iter().find(|(holds, _)| *holds).map(|(_, reason)| reason.into())
    }

    pub fn gauges(&self) -> Vec<Gauge> {
        let on_table = total(&self.table);
        vec![
            Gauge::figure("chips", (self.bankroll - on_table) as f64),
            Gauge::figure("bet", on_table as f64),
        ]
    }

    /// The chart of the quantity with the index `bankroll`, by the first, which counts `rounds`.
    pub fn chart(rounds: &str, bankroll: usize) -> Chart {
        Chart {
            title: "The bankroll".into(),
            curves: vec![("bankroll".into(), 0, bankroll)],
            hues: Vec::new(),
            x_label: rounds.into(),
            y_label: "chips".into(),
        }
    }

    /// The chips to choose from, in a row that begins at `(x, y)`.
    pub fn tiles(&self, (x, y): (f64, f64)) -> Vec<Tile> {
        let mut tiles = vec![Tile::line((x, y), "Chip")];
        for (index, (value, ink)) in CHIPS.into_iter().enumerate() {
            let corner = (x + 5.0 + 6.0 * index as f64, y);
            let face =
                Face::Disc(if value == self.chip { ink } else { ink.towards(inks::HOLLOW, 0.7) });
            let sign = if value == self.chip { format!("[{value}]") } else { value.to_string() };
            let tile = Tile::new(corner, 5.0, face, &sign);
            tiles.push(tile.picked(CHIP_SPOTS + index, format!("chip of {value}")));
        }
        tiles
    }
}

/// Stakes on outcomes of which just one will come, by Kelly's rule: chips go on while they raise the expected
/// logarithm of the `bankroll`. `returns` gives what an outcome brings back, from the stake on it and on all.
pub fn kelly(
    chances: &[f64],
    (bankroll, limit): (u64, u64),
    returns: impl Fn(usize, u64, u64) -> f64,
) -> Slip {
    let (step, mut stakes, mut all) =
        ((bankroll / 400).min(limit / 50).max(1), vec![0; chances.len()], 0);
    while all + step < bankroll {
        let worth = |outcome: usize, own: u64, all: u64| {
            chances[outcome] * libm::log((bankroll - all) as f64 + returns(outcome, own, all))
        };
        let missed: Vec<_> =
            (0..).zip(&stakes).map(|(at, &own)| worth(at, own, all + step)).collect();
        let cost: f64 = (0..).zip(&stakes).map(|(at, &own)| worth(at, own, all) - missed[at]).sum();
        let open = (0..).zip(&stakes).filter(|(_, own)| **own + step <= limit);
        let gains = open.map(|(at, own)| (at, worth(at, own + step, all + step) - missed[at]));
        match gains.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((best, gain)) if gain > cost => {
                (stakes[best], all) = (stakes[best] + step, all + step)
            }
            _ => break,
        }
    }
    stakes.into_iter().enumerate().filter(|(_, stake)| *stake > 0).collect()
}
