//! Every bet on the layout.

use kempelen_core::scene::{Pick, Spot};
use kempelen_core::{Error, Result, quoted};

use super::wheel::{DOUBLE_ZERO, Wheel, is_red, name};

pub struct Bet {
    pub name: String,
    pub kind: &'static str,
    pub numbers: Vec<u8>,
    /// The clicks that put a chip on it. A bet with a box of its own has its own index for a spot.
    pub picks: Vec<Pick>,
}

impl Bet {
    /// What a chip brings back when it wins, itself included.
    pub fn returns(&self) -> u64 {
        36 / self.numbers.len() as u64
    }

    /// The share of its stake that it loses on average, on a wheel with these `chances`.
    pub fn edge(&self, chances: &[f64]) -> f64 {
        1.0 - self.returns() as f64
            * self.numbers.iter().map(|&it| chances[usize::from(it)]).sum::<f64>()
    }
}

/// First each number, so that its index is the number. Then the other boxes, and then the bets on lines.
pub fn all(wheel: Wheel) -> Vec<Bet> {
    let mut bets: Vec<Bet> = Vec::new();
    let mut boxed = |name: String, kind, numbers: Vec<u8>| {
        bets.push(Bet { name, kind, numbers, picks: vec![Pick::Spot(Spot(bets.len() as u32))] });
    };
    let those = |holds: &dyn Fn(u8) -> bool| (1..=36).filter(|&number| holds(number)).collect();
    (0..wheel.pockets() as u8).for_each(|number| boxed(name(number), "straight", vec![number]));
    (0..3).for_each(|at| {
        boxed(format!("column{}", at + 1), "column", those(&|it| (it - 1) % 3 == at))
    });
    (0..3).for_each(|at| {
        boxed(format!("dozen{}", at + 1), "dozen", those(&|it| (it - 1) / 12 == at))
    });
    type Holds = fn(u8) -> bool;
    let evens: [(&str, Holds); 6] = [
        ("low", |it| it <= 18),
        ("even", |it| it % 2 == 0),
        ("red", |it| is_red(it) == Some(true)),
        ("black", |it| is_red(it) == Some(false)),
        ("odd", |it| it % 2 == 1),
        ("high", |it| it > 18),
    ];
    evens.into_iter().for_each(|(name, holds)| boxed(name.into(), "even money", those(&holds)));

    let mut lined = |kind: &'static str, numbers: &[u8]| {
        let has_zero = numbers.iter().any(|&number| is_red(number).is_none());
        let clicked =
            if has_zero { numbers.to_vec() } else { vec![numbers[0], numbers[numbers.len() - 1]] };
        let picks = vec![
            Pick::Button(kind),
            Pick::Group(clicked.into_iter().map(|it| Spot(it.into())).collect()),
        ];
        let name = numbers.iter().map(|&number| name(number)).collect::<Vec<_>>().join("-");
        bets.push(Bet { name, kind, numbers: numbers.to_vec(), picks });
    };
    // Each shape is the steps from its lowest number, and how far across the layout that may be.
    let shapes: [(&str, &[u8], u8); 5] = [
        ("split", &[0, 1], 1),
        ("split", &[0, 3], 2),
        ("street", &[0, 1, 2], 0),
        ("corner", &[0, 1, 3, 4], 1),
        ("line", &[0, 1, 2, 3, 4, 5], 0),
    ];
    for (kind, steps, across) in shapes {
        let firsts = (1..=36 - steps[steps.len() - 1]).filter(|first| (first - 1) % 3 <= across);
        firsts
            .for_each(|first| lined(kind, &Vec::from_iter(steps.iter().map(|step| first + step))));
    }
    const DOUBLE: u8 = DOUBLE_ZERO;
    let zeros: &[&[u8]] = match wheel.pockets() {
        37 => &[&[0, 1], &[0, 2], &[0, 3], &[0, 1, 2], &[0, 2, 3], &[0, 1, 2, 3]],
        _ => &[
            &[0, DOUBLE],
            &[0, 1],
            &[0, 2],
            &[DOUBLE, 2],
            &[DOUBLE, 3],
            &[0, 1, 2],
            &[0, DOUBLE, 2],
            &[DOUBLE, 2, 3],
            &[0, DOUBLE, 1, 2, 3],
        ],
    };
    zeros.iter().for_each(|numbers| {
        lined(["split", "street", "corner", "top line"][numbers.len() - 2], numbers)
    });
    bets
}

/// The index of the bet with this name. Its numbers may come in any order.
pub fn find(bets: &[Bet], text: &str) -> Result<usize> {
    let given: Vec<_> = text.split('-').collect();
    let is_meant = |bet: &Bet| {
        bet.name.split('-').count() == given.len()
            && bet.name.split('-').all(|it| given.contains(&it))
    };
    bets.iter().position(is_meant).ok_or_else(|| {
        Error::input(format!(
            "{} is not a bet on this table: give a number, neighbours such as 17-18 or 1-2-4-5, red, black, odd, even, low, high, dozen1 or column3",
            quoted(text)
        ))
    })
}
