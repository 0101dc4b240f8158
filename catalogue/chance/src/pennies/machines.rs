//! The three machines of the 1950s. Each *calls* the coin that it expects the other to show, and wins if it is right.

use super::rules::side;
use crate::shared::percent;

pub trait Reader: Send {
    /// How likely it is to call heads now.
    fn heads(&self) -> f64;
    /// Hears of a round: its own call, and the other's coin.
    fn learn(&mut self, call: bool, coin: bool);
    /// What it has found in the other's play, as a sentence.
    fn habit(&self) -> String;
}

/// One player's last two rounds: what it chose, and whether it won.
#[derive(Default)]
struct Recent([Option<(bool, bool)>; 2]);

impl Recent {
    /// Its last choice, and one of eight situations: the bits are won, changed, and won, oldest first.
    fn situation(&self) -> Option<(bool, usize)> {
        let ((first, won_first), (last, won_last)) = self.0[0].zip(self.0[1])?;
        Some((
            last,
            4 * usize::from(won_first) + 2 * usize::from(first != last) + usize::from(won_last),
        ))
    }

    fn push(&mut self, choice: bool, won: bool) {
        self.0 = [self.0[1], Some((choice, won))];
    }
}

fn describe(situation: usize) -> String {
    let result = |bit: usize| if situation & bit == 0 { "lost" } else { "won" };
    format!(
        "{}, {} and {}",
        result(4),
        if situation & 2 == 0 { "stayed" } else { "changed" },
        result(1)
    )
}

/// A call of `coin` with this probability, and otherwise of the other side.
fn calling(coin: bool, probability: f64) -> f64 {
    if coin { probability } else { 1.0 - probability }
}

#[derive(Default)]
pub struct Shannon {
    other: Recent,
    /// Whether the other changed, on the last two occasions of each situation.
    responses: [[Option<bool>; 2]; 8],
    /// How often it stayed there, and changed. Only the habit is told from these.
    counts: [[u32; 2]; 8],
}

impl Reader for Shannon {
    fn heads(&self) -> f64 {
        let Some((last, situation)) = self.other.situation() else { return 0.5 };
        match self.responses[situation] {
            [Some(earlier), Some(changed)] if earlier == changed => calling(last != changed, 1.0),
            _ => 0.5,
        }
    }

    fn learn(&mut self, call: bool, coin: bool) {
        if let Some((last, situation)) = self.other.situation() {
            self.responses[situation] = [self.responses[situation][1], Some(coin != last)];
            self.counts[situation][usize::from(coin != last)] += 1;
        }
        self.other.push(coin, call != coin);
    }

    fn habit(&self) -> String {
        let lean = |(_, [stayed, changed]): &(usize, [u32; 2])| stayed.abs_diff(*changed);
        match self.counts.into_iter().enumerate().max_by_key(lean).filter(|it| lean(it) >= 2) {
            None => "You have no settled response yet.".into(),
            Some((situation, [stayed, changed])) => format!(
                "When you had {}, you {} {} times of {}.",
                describe(situation),
                if stayed > changed { "stayed" } else { "changed" },
                stayed.max(changed),
                stayed + changed
            ),
        }
    }
}

#[derive(Default)]
pub struct Seer {
    own: Recent,
    /// In each situation: how much oftener the same call would have won than a different one, within ±3.
    counters: [i8; 8],
    /// Whether it won there, on the last two occasions.
    wins: [[bool; 2]; 8],
}

impl Reader for Seer {
    fn heads(&self) -> f64 {
        let Some((last, situation)) = self.own.situation() else { return 0.5 };
        let (counter, wins) = (self.counters[situation], self.wins[situation]);
        let trust = [0.5, 0.75, 1.0][usize::from(wins[0]) + usize::from(wins[1])];
        if counter == 0 { 0.5 } else { calling(last == (counter > 0), trust) }
    }

    fn learn(&mut self, call: bool, coin: bool) {
        if let Some((last, situation)) = self.own.situation() {
            let counter = &mut self.counters[situation];
            *counter = (*counter + if coin == last { 1 } else { -1 }).clamp(-3, 3);
            self.wins[situation] = [self.wins[situation][1], call == coin];
        }
        self.own.push(call, call == coin);
    }

    fn habit(&self) -> String {
        let rank = |&at: &usize| {
            (self.counters[at].abs(), self.wins[at].iter().filter(|won| **won).count())
        };
        match (0..8).max_by_key(rank).map(|at| (at, self.counters[at])) {
            Some((situation, counter)) if counter.abs() >= 2 => format!(
                "When your rival had {}, {} beat you.",
                describe(situation),
                if counter > 0 { "staying" } else { "changing" }
            ),
            _ => "Its counters are all near zero.".into(),
        }
    }
}

#[derive(Default)]
pub struct Blackwell {
    rounds: u32,
    heads: u32,
    hits: u32,
}

impl Blackwell {
    /// The other's share of heads, and its own rate of hits.
    pub fn point(&self) -> (f64, f64) {
        let share = |count: u32| f64::from(count) / f64::from(self.rounds.max(1));
        (share(self.heads), share(self.hits))
    }
}

impl Reader for Blackwell {
    fn heads(&self) -> f64 {
        let ((x, y), tails) = (self.point(), self.rounds - self.heads);
        if self.heads == tails || self.hits > self.heads.max(tails) {
            0.5
        } else if self.hits >= self.heads.min(tails) {
            calling(self.heads > tails, 1.0)
        } else {
            0.5 + (x - 0.5) / (1.0 - 2.0 * y)
        }
    }

    fn learn(&mut self, call: bool, coin: bool) {
        self.rounds += 1;
        self.heads += u32::from(coin);
        self.hits += u32::from(call == coin);
    }

    fn habit(&self) -> String {
        let (x, _) = self.point();
        match 2 * self.heads == self.rounds {
            true => "You showed both sides equally often.".into(),
            false => {
                format!("You showed {} {} of the time.", side(x > 0.5), percent(x.max(1.0 - x)))
            }
        }
    }
}
