//! The adviser. It spreads the money over the battles that are left, each weighed over the enemy's strategies.

use kempelen_common::{Knob, climb};
use kempelen_search::{Budget, Meter};
use kempelen_session::Advice;

use super::war::{BATTLES, Battle, Orders, STRATEGIES, War};
use super::{CivilWar, State};

/// Morale goes by the squares of food and pay, and counts food twice, so pay is never worth giving.
fn spending(money: f64, on_food: f64, strategy: usize) -> Orders {
    let food = (money * on_food).floor();
    Orders { food, pay: 0.0, ammunition: money.floor() - food, strategy }
}

/// The war after the mean outcome of a battle in which `side` spends a share of its money, and the orders.
fn weigh(
    mut war: War,
    battle: &Battle,
    side: usize,
    [spent, on_food]: [f64; 2],
    strategy: usize,
) -> (War, Orders) {
    let odds = if war.has_two_generals { [25.0; 4] } else { war.habits };
    let (mut orders, mut results) =
        ([spending(war.money(battle, 1 - side), 0.5, 0); 2], [(0.0, 0.0); 2]);
    orders[side] = spending(spent * war.money(battle, side), on_food, strategy);
    for (strategy, percent) in odds.into_iter().enumerate() {
        orders[1 - side].strategy = strategy;
        let (tolls, winner) = war.fight(battle, &orders);
        for (side, (lost, won)) in results.iter_mut().enumerate() {
            *lost += tolls[side].lost() * percent / 100.0;
            *won += if winner == Some(side) { percent / 100.0 } else { 0.0 };
        }
    }
    war.record(battle, &orders, results);
    (war, orders[side])
}

/// Of the two outer strategies, the one that is further from what the enemy expects.
fn surprise(war: &War) -> usize {
    if war.habits[0] + war.habits[1] / 3.0 > war.habits[3] + war.habits[2] / 3.0 { 3 } else { 0 }
}

pub fn advise(model: &CivilWar, state: &State, _: u64, budget: &Budget) -> Advice {
    let (side, battles, mut meter) =
        (state.side(), &model.battles[state.fought..], Meter::new(budget));
    let first = |shares: &[f64], strategy| {
        weigh(state.war, &BATTLES[battles[0]], side, [shares[0], shares[1]], strategy)
    };
    let knobs = [Knob::new(0.0, 1.0, 2); 2].repeat(battles.len());
    let mut plan = |strategy: usize| {
        let mut trial = |shares: &[f64]| {
            let later = battles.iter().zip(shares.chunks(2)).skip(1);
            let fight = |war, (&at, it): (&usize, &[f64])| {
                weigh(war, &BATTLES[at], side, [it[0], it[1]], surprise(&war)).0
            };
            later.fold(first(shares, strategy).0, fight).score(side)
        };
        (strategy, climb(&knobs, &[1.0, 0.5].repeat(battles.len()), &mut meter, &mut trial))
    };
    let (low, high) = (plan(0), plan(3));
    let (strategy, best) = if high.1.score > low.1.score { high } else { low };
    let (after, Orders { food, pay, ammunition, .. }) = first(&best.settings, strategy);
    let chance = 100.0 * (after.armies[side].wins - state.war.armies[side].wins);
    Advice {
        plan: vec![format!("{food},{pay},{ammunition},{}", STRATEGIES[strategy])],
        score: best.score,
        simulated: meter.nodes() * battles.len() as u64,
        reasons: vec![format!(
            "It spends {:.0}% of the money, and wins {chance:.0}% of the time.",
            100.0 * best.settings[0]
        )],
    }
}
