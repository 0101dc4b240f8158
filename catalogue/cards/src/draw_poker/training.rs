//! Monte Carlo counterfactual regret minimisation with external sampling (Lanctot, Waugh, Zinkevich and Bowling), on the
//! real cards and rules, with the decisions of the simpler game.

use std::path::Path;

use kempelen_common::number_in;
use kempelen_core::{Result, Rng};
use kempelen_search::{Budget, Meter};
use kempelen_session::{Findings, files};
use rustc_hash::FxHashMap;

use super::abstraction::{Decision, Start, start};
use super::blueprint::{Advice, Blueprint};
use super::deal::{Action, Deal, MOST_DRAWN, MOST_SEATS, Phase};
use super::rules::{Poker, State};
use crate::deck::{self, Card, DECK};

/// The earlier hands are discounted this many times, which weights them about linearly, as Brown and Sandholm advise.
const STAGES: u64 = 100;
/// A decision that was met fewer times than this is left out.
const FEWEST_VISITS: f32 = 20.0;

#[derive(Clone, Copy, Default)]
struct Node {
    regrets: [f32; 3],
    /// How much each action has been played.
    played: [f32; 3],
    /// The sum of each action's values, over so many `visits`.
    values: [f32; 3],
    visits: f32,
}

/// In proportion to `weights`, or evenly if they are all 0, among the actions that are allowed.
pub fn shares(weights: [f32; 3], actions: &[Option<Action>; 3]) -> [f32; 3] {
    let weights =
        [0, 1, 2].map(|at| if actions[at].is_some() { weights[at].max(0.0) + 1e-20 } else { 0.0 });
    weights.map(|weight| weight / weights.iter().sum::<f32>())
}

struct Trainer {
    nodes: FxHashMap<u32, Node>,
    rng: Rng,
    /// The kind of each seat's hand, and the cards that it would draw.
    cards: [(Start, [Card; MOST_DRAWN as usize]); MOST_SEATS],
}

impl Trainer {
    /// What `learner` wins from here, when it tries all its actions and the others each draw one.
    fn walk(&mut self, mut deal: Deal, learner: usize) -> f32 {
        loop {
            let own = deal.seats[learner];
            if deal.phase == Phase::Over || !own.is_in {
                return if own.is_in { deal.shares()[learner] as f32 } else { 0.0 }
                    - own.paid as f32;
            }
            let (first, stock) = self.cards[deal.mover];
            if deal.is_chance() {
                let seat = &deal.seats[deal.mover];
                deal.apply(Action::Deal(
                    stock[(seat.cards | seat.discards).count_ones() as usize - 5],
                ));
                continue;
            }
            let Decision { key, actions } = Decision::of(&deal, || first);
            let node = self.nodes.entry(key).or_default();
            let shares = shares(node.regrets, &actions);
            if deal.mover != learner {
                node.played.iter_mut().zip(shares).for_each(|(sum, share)| *sum += share);
                let at = *self.rng.weighted(&[0, 1, 2], |&at| shares[at].into());
                deal.apply(
                    actions[at].or(actions[1]).or(actions[0]).expect("a decision has an action"),
                );
                continue;
            }
            let values = actions.map(|action| {
                action.map_or(0.0, |action| {
                    let mut next = deal;
                    next.apply(action);
                    self.walk(next, learner)
                })
            });
            let (mean, node) = (
                (0..3).map(|at| shares[at] * values[at]).sum::<f32>(),
                self.nodes.entry(key).or_default(),
            );
            for at in (0..3).filter(|&at| actions[at].is_some()) {
                node.regrets[at] += values[at] - mean;
                node.values[at] += values[at] + own.paid as f32;
            }
            node.visits += 1.0;
            return mean;
        }
    }

    fn play(&mut self, players: usize) {
        let (mut deal, mut stock) =
            (Deal::new(&[u32::from(u16::MAX); MOST_SEATS][..players], 0, 1), DECK);
        let mut next = |rng: &mut Rng| {
            let card = deck::any(stock, rng);
            stock ^= card.bit();
            card
        };
        while deal.phase != Phase::Betting(0) {
            deal.apply(if deal.is_chance() {
                Action::Deal(next(&mut self.rng))
            } else {
                Action::Ante
            });
        }
        for (cards, seat) in self.cards.iter_mut().zip(&deal.seats[..players]) {
            *cards = (start(seat.cards), std::array::from_fn(|_| next(&mut self.rng)));
        }
        for learner in 0..players {
            self.walk(deal, learner);
        }
    }
}

/// Trains on so many hands, of which three in four have two players.
pub fn train(hands: u64, budget: &Budget) -> Result<Blueprint> {
    let blank = (Start { kind: 0, discards: [0; 2] }, [Card(0); 3]);
    let (mut trainer, mut meter) = (
        Trainer { nodes: FxHashMap::default(), rng: Rng::new(0), cards: [blank; MOST_SEATS] },
        Meter::new(budget),
    );
    for stage in 1..=STAGES {
        for hand in hands * (stage - 1) / STAGES..hands * stage / STAGES {
            meter.tick()?;
            trainer.play(if hand % 4 > 0 { 2 } else { 3 + (hand / 4 % 4) as usize });
        }
        let kept = stage as f32 / (stage + 1) as f32;
        for node in trainer.nodes.values_mut() {
            let sums = node
                .regrets
                .iter_mut()
                .chain(&mut node.played)
                .chain(&mut node.values)
                .chain([&mut node.visits]);
            sums.for_each(|sum| *sum *= kept);
        }
    }
    let advice = |node: &Node| {
        Advice::new(
            shares(node.played, &[Some(Action::Call); 3]),
            node.values.map(|sum| sum / node.visits),
        )
    };
    let known = trainer
        .nodes
        .iter()
        .filter(|(_, node)| node.visits >= FEWEST_VISITS && node.played.iter().sum::<f32>() >= 1.0);
    Ok(Blueprint::new(known.map(|(&key, node)| (key, advice(node))).collect()))
}

pub fn tool(_: &Poker, _: &State, arguments: &[String], budget: &Budget) -> Result<Findings> {
    let hands = number_in("HANDS", &arguments[0], 1..=1_000_000_000)?;
    let blueprint = train(hands, budget)?;
    files::write_atomically(Path::new(&arguments[1]), &blueprint.to_file())?;
    Ok(vec![("hands", hands.into()), ("decisions", blueprint.decisions().into())])
}
