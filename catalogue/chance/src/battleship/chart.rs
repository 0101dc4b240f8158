//! Where ships can still lie: the fleets that fit the shots, counted for each cell.
//!
//! Ships are laid one by one, first those that must cover a hit. The last two are counted at once, from sets
//! of berths. Where that tree is too large, random paths through it give Knuth's unbiased estimate.

use std::sync::LazyLock;

use kempelen_core::Rng;

use super::sea::{BERTHS, CELLS, Cells, Fleet, Knowledge, SHIPS, cells};

/// Some of one ship's berths, a bit each.
type Berths = [u64; 3];
/// Some berths of each ship.
type Ways = [Berths; SHIPS.len()];
/// For each ship, the berths that are open to it. A ship that has been laid has `None`.
type Open = [Option<Berths>; SHIPS.len()];

const PATHS: u32 = 3000;
/// A tree with about so many leaves, or fewer, is walked whole.
const MOST_LEAVES: f64 = 6000.0;

fn berths(ship: usize, suits: impl Fn(Cells) -> bool) -> Berths {
    let mut set = [0; 3];
    let suitable = BERTHS[ship].iter().enumerate().filter(|(_, berth)| suits(**berth));
    suitable.for_each(|(at, _)| set[at / 64] |= 1 << (at % 64));
    set
}

fn members(set: Berths) -> impl Iterator<Item = usize> {
    (0..3).flat_map(move |word| cells(set[word].into()).map(move |bit| 64 * word + bit))
}

fn both(one: Berths, other: Berths) -> Berths {
    [one[0] & other[0], one[1] & other[1], one[2] & other[2]]
}

/// For each ship in each berth, the berths of every ship that keep clear of it.
static CLEAR: LazyLock<[Vec<Ways>; SHIPS.len()]> = LazyLock::new(|| {
    let clear = |&own: &Cells| std::array::from_fn(|other| berths(other, |berth| berth & own == 0));
    BERTHS.each_ref().map(|all| all.iter().map(clear).collect())
});

fn start(known: &Knowledge) -> Open {
    // A ship that is afloat lies on no miss and no wreck, and has a cell that is not hit.
    let suits =
        |berth: Cells| berth & known.shots & !known.wounds == 0 && berth & !known.wounds != 0;
    std::array::from_fn(|ship| (known.sunk[ship] == 0).then(|| berths(ship, suits)))
}

/// For each cell, the berths of every ship that cover it.
static COVERING: LazyLock<[Ways; CELLS]> = LazyLock::new(|| {
    std::array::from_fn(|cell| {
        std::array::from_fn(|ship| berths(ship, |berth| berth >> cell & 1 == 1))
    })
});

/// The ways to lay one more ship: any that covers the first of the `wounds`, or else the first that is left.
fn branches(open: &Open, wounds: Cells) -> Ways {
    let (wound, first) = (cells(wounds).next(), open.iter().position(Option::is_some));
    std::array::from_fn(|ship| match (open[ship], wound) {
        (Some(set), Some(cell)) => both(set, COVERING[cell][ship]),
        (Some(set), None) if first == Some(ship) => set,
        _ => [0; 3],
    })
}

/// Each of some ways as a ship and its berth.
fn each(ways: Ways) -> impl Iterator<Item = (usize, usize)> {
    (0..SHIPS.len()).flat_map(move |ship| members(ways[ship]).map(move |berth| (ship, berth)))
}

/// One of them at random, and how many there are.
fn draw(ways: Ways, rng: &mut Rng) -> Option<((usize, usize), usize)> {
    let words = ways.as_flattened();
    let all = words.iter().map(|word| word.count_ones() as usize).sum();
    let mut index = rng.below(all);
    let at = words.iter().position(|word| {
        index.checked_sub(word.count_ones() as usize).map(|rest| index = rest).is_none()
    })?;
    let bit = (0..index).fold(words[at], |word, _| word & (word - 1)).trailing_zeros() as usize;
    Some(((at / 3, 64 * (at % 3) + bit), all))
}

fn lay(open: &Open, (ship, berth): (usize, usize)) -> Open {
    std::array::from_fn(|other| {
        open[other].filter(|_| other != ship).map(|it| both(it, CLEAR[ship][berth][other]))
    })
}

#[derive(Clone)]
struct Count {
    /// The fleets that have each ship in each berth.
    fleets: [Vec<f64>; SHIPS.len()],
    leaves: f64,
}

impl Count {
    /// Counts the fleets below a node that stands for `weight` of them, on one random path if `rng` is given.
    fn below(&mut self, open: &Open, wounds: Cells, weight: f64, rng: Option<&mut Rng>) -> f64 {
        let mut left = (0..).zip(open).filter_map(|(ship, set)| Some((ship, (*set)?)));
        match (left.next(), left.next(), left.next()) {
            (None, ..) => return if wounds == 0 { weight } else { 0.0 },
            (Some(one), Some(other), None) if wounds == 0 => {
                self.leaves += weight;
                self.pairs(one, other, weight);
                return self.pairs(other, one, weight);
            }
            _ => self.leaves += weight,
        }
        let ways = branches(open, wounds);
        let mut follow = |way @ (ship, berth): (usize, usize), weight, rng| {
            let fleets = self.below(&lay(open, way), wounds & !BERTHS[ship][berth], weight, rng);
            self.fleets[ship][berth] += fleets;
            fleets
        };
        match rng {
            None => each(ways).map(|way| follow(way, weight, None)).sum(),
            Some(rng) => draw(ways, rng)
                .map_or(0.0, |(way, all)| follow(way, weight * all as f64, Some(rng))),
        }
    }

    /// Counts, for each berth of one of the last two ships, those of the other that keep clear of it.
    fn pairs(
        &mut self,
        (ship, own): (usize, Berths),
        (other, theirs): (usize, Berths),
        weight: f64,
    ) -> f64 {
        let (clear, fleets, mut all) = (&CLEAR[ship], &mut self.fleets[ship], 0);
        for (first, mut word) in [0, 64, 128].into_iter().zip(own) {
            while word != 0 {
                let berth = first + word.trailing_zeros() as usize;
                let [a, b, c] = both(theirs, clear[berth][other]);
                let pairs = a.count_ones() + b.count_ones() + c.count_ones();
                fleets[berth] += weight * f64::from(pairs);
                (all, word) = (all + pairs, word & (word - 1));
            }
        }
        weight * f64::from(all)
    }
}

pub struct Chart {
    /// For each cell, the share of the fleets that have a ship there.
    pub chances: [f64; CELLS],
    /// How many fleets fit the shots.
    pub fleets: f64,
    pub is_exact: bool,
}

impl Chart {
    /// It is exact if that is quick.
    pub fn new(known: &Knowledge, rng: &mut Rng) -> Self {
        let (open, mut count) = (start(known), Self::blank());
        let weight = 1.0 / f64::from(PATHS);
        let fleets = (0..PATHS).map(|_| count.below(&open, known.wounds, weight, Some(rng))).sum();
        if count.leaves <= MOST_LEAVES || fleets == 0.0 {
            Self::exact(known)
        } else {
            Self::of(&count, fleets, false)
        }
    }

    /// For an empty sea it takes about a second.
    pub fn exact(known: &Knowledge) -> Self {
        let mut count = Self::blank();
        let fleets = count.below(&start(known), known.wounds, 1.0, None);
        Self::of(&count, fleets, true)
    }

    fn blank() -> Count {
        Count { fleets: BERTHS.each_ref().map(|berths| vec![0.0; berths.len()]), leaves: 0.0 }
    }

    fn of(count: &Count, fleets: f64, is_exact: bool) -> Self {
        let mut chances = [0.0; CELLS];
        for (berth, own) in BERTHS.iter().flatten().zip(count.fleets.iter().flatten()) {
            cells(*berth).for_each(|cell| chances[cell] += own);
        }
        Self { chances: chances.map(|own| own / fleets), fleets, is_exact }
    }
}

/// Some fleet that fits what is known.
pub fn imagine(known: &Knowledge, rng: &mut Rng) -> Fleet {
    fn extend(fleet: &mut Fleet, open: &Open, wounds: Cells, rng: &mut Rng) -> bool {
        let mut ways: Vec<_> = each(branches(open, wounds)).collect();
        rng.shuffle(&mut ways);
        wounds == 0 && open.iter().all(Option::is_none)
            || ways.into_iter().any(|way @ (ship, berth)| {
                fleet[ship] = BERTHS[ship][berth];
                extend(fleet, &lay(open, way), wounds & !fleet[ship], rng)
            })
    }
    let mut fleet = known.sunk;
    extend(&mut fleet, &start(known), known.wounds, rng);
    fleet
}
