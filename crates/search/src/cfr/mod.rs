//! CFR+, Oskari Tammelin's form of Zinkevich, Johanson, Bowling and Piccione's counterfactual regret
//! minimisation. It approaches an equilibrium of any small game of two that hides something.
//!
//! The game is walked once, and flattened. An iteration is then three passes over arrays for each player.

mod tree;

use kempelen_core::{Chance, Game, Hidden, Player, Result};
pub use tree::InformationSet;
use tree::{Fork, Side};

use crate::Budget;

/// What one player has learnt, for each of its sequences.
struct Ledger {
    regrets: Vec<f64>,
    /// How likely the last action is, under the present strategy.
    shares: Vec<f64>,
    /// How likely the player is to play the whole sequence.
    plan: Vec<f64>,
    /// The sum of the plans so far, each times the number of its iteration.
    total: Vec<f64>,
}

/// Makes `shares` proportional to `weights`, or equal if those are all zero.
#[inline]
fn normalise(weights: &[f64], shares: &mut [f64]) {
    let sum: f64 = weights.iter().sum();
    if sum > 0.0 {
        shares.iter_mut().zip(weights).for_each(|(share, weight)| *share = weight / sum);
    } else {
        shares.fill(1.0 / weights.len() as f64);
    }
}

/// Fills `shares` from `weights` at each fork, and `plan` from those.
fn descend(forks: &[Fork], weights: &[f64], shares: &mut [f64], plan: &mut [f64]) {
    plan[0] = 1.0;
    for fork in forks {
        let (range, reach) = (fork.sequences(), plan[fork.parent as usize]);
        normalise(&weights[range.clone()], &mut shares[range.clone()]);
        plan[range.clone()]
            .iter_mut()
            .zip(&shares[range])
            .for_each(|(it, share)| *it = reach * share);
    }
}

/// Adds to each sequence's worth that of the forks after it, which `worth` finds from their sequences'.
#[inline]
fn ascend(forks: &[Fork], worths: &mut [f64], mut worth: impl FnMut(Fork, &[f64]) -> f64) {
    for &fork in forks.iter().rev() {
        worths[fork.parent as usize] += worth(fork, &worths[fork.sequences()]);
    }
}

#[inline]
fn mean(shares: &[f64], worths: &[f64]) -> f64 {
    shares.iter().zip(worths).map(|(share, worth)| share * worth).sum()
}

/// What the ends that follow each sequence at once are worth, against the other's `plan`.
fn gather<G: Hidden>(side: &Side<G>, plan: &[f64], worths: &mut Vec<f64>) {
    worths.clear();
    worths.resize(side.sequences(), 0.0);
    for leaf in &side.leaves {
        worths[leaf.own as usize] += leaf.payoff * plan[leaf.other as usize];
    }
}

/// The solver of one game.
pub struct Cfr<G: Hidden> {
    sides: [Side<G>; 2],
    ledgers: [Ledger; 2],
    worths: Vec<f64>,
    iterations: u64,
}

impl<G: Hidden + Chance> Cfr<G> {
    /// Flattens `game` from its start. It fails if that takes more than the budget's time or memory.
    pub fn new(game: &G, budget: &Budget) -> Result<Self> {
        let sides = tree::flatten(game, budget)?;
        let ledgers = sides.each_ref().map(|side| {
            let [regrets, mut shares, mut plan, total] =
                [(); 4].map(|()| vec![0.0; side.sequences()]);
            descend(&side.forks, &regrets, &mut shares, &mut plan);
            Ledger { regrets, shares, plan, total }
        });
        Ok(Self { sides, ledgers, worths: Vec::new(), iterations: 0 })
    }

    /// Lets each player in turn learn from the other's present strategy.
    pub fn iterate(&mut self) {
        self.iterations += 1;
        for (seat, side) in self.sides.iter().enumerate() {
            gather(side, &self.ledgers[1 - seat].plan, &mut self.worths);
            let Ledger { regrets, shares, plan, total } = &mut self.ledgers[seat];
            ascend(&side.forks, &mut self.worths, |fork, worths| {
                let expected = mean(&shares[fork.sequences()], worths);
                for (regret, worth) in regrets[fork.sequences()].iter_mut().zip(worths) {
                    *regret = (*regret + worth - expected).max(0.0);
                }
                expected
            });
            let weight = self.iterations as f64;
            total.iter_mut().zip(&*plan).for_each(|(total, reach)| *total += weight * reach);
            descend(&side.forks, regrets, shares, plan);
        }
    }

    /// How many iterations it has made.
    pub fn iterations(&self) -> u64 {
        self.iterations
    }

    /// The average strategies so far, which are what approaches an equilibrium.
    pub fn average(&self) -> Profile<'_, G> {
        let [(first, first_plan), (second, second_plan)] = [0, 1].map(|seat| {
            let [mut shares, mut plan] = [(); 2].map(|()| vec![0.0; self.sides[seat].sequences()]);
            descend(&self.sides[seat].forks, &self.ledgers[seat].total, &mut shares, &mut plan);
            (shares, plan)
        });
        Profile { sides: &self.sides, shares: [first, second], plans: [first_plan, second_plan] }
    }
}

/// A strategy for each player.
pub struct Profile<'a, G: Hidden> {
    sides: &'a [Side<G>; 2],
    shares: [Vec<f64>; 2],
    plans: [Vec<f64>; 2],
}

/// What a player does with one action, in one information set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play<A> {
    /// The action.
    pub action: A,
    /// How often it is played.
    pub share: f64,
    /// What it can expect from it, given all that it has seen. It is 0 where the other never leads.
    pub value: f64,
}

/// What a player does with each action of an information set.
pub type Mix<G> = Vec<Play<<G as Game>::Action>>;

impl<G: Hidden> Profile<'_, G> {
    /// The worth of each of a player's sequences, if it goes on with its strategy.
    fn worths(&self, seat: usize, mut worths: Vec<f64>) -> Vec<f64> {
        let shares = &self.shares[seat];
        ascend(&self.sides[seat].forks, &mut worths, |fork, own| {
            mean(&shares[fork.sequences()], own)
        });
        worths
    }

    fn ends(&self, seat: usize) -> Vec<f64> {
        let mut worths = Vec::new();
        gather(&self.sides[seat], &self.plans[1 - seat], &mut worths);
        worths
    }

    /// What the first player can expect.
    pub fn value(&self) -> f64 {
        self.worths(0, self.ends(0))[0]
    }

    /// What each player could expect from its best reply to the other's strategy.
    pub fn best_replies(&self) -> [f64; 2] {
        [0, 1].map(|seat| {
            let mut worths = self.ends(seat);
            let best = |_, own: &[f64]| own.iter().copied().fold(f64::MIN, f64::max);
            ascend(&self.sides[seat].forks, &mut worths, best);
            worths[0]
        })
    }

    /// What a best reply gains, as a mean over the two seats. It is 0 at an equilibrium.
    pub fn exploitability(&self) -> f64 {
        (self.best_replies().iter().sum::<f64>() / 2.0).max(0.0)
    }

    /// Each of a player's information sets, with what it does there.
    pub fn strategy(&self, player: Player) -> Vec<(&InformationSet<G>, Mix<G>)> {
        let (seat, side) = (player.index(), &self.sides[player.index()]);
        let mut reaches = vec![0.0; side.sequences()];
        for (leaf, luck) in side.leaves.iter().zip(&side.luck) {
            reaches[leaf.own as usize] += luck * self.plans[1 - seat][leaf.other as usize];
        }
        let (worths, reaches) = (self.worths(seat, self.ends(seat)), self.worths(seat, reaches));
        let play = |(sequence, &action): (usize, &G::Action)| Play {
            action,
            share: self.shares[seat][sequence],
            value: if reaches[sequence] > 0.0 { worths[sequence] / reaches[sequence] } else { 0.0 },
        };
        let sets = side.sets.iter().zip(&side.forks);
        sets.map(|(set, fork)| (set, fork.sequences().zip(&set.actions).map(play).collect()))
            .collect()
    }
}
