//! Where ships can still lie: the fleets that fit the shots, counted for each cell.
//!
//! Ships are laid one by one, first those that must cover a hit. The last two are counted at once, from sets
//! of berths. Where that tree is too large, random paths through it give Knuth's unbiased estimate.

use std::sync::LazyLock;

use kempelen_core::Rng;

use super::sea::{BERTHS, CELLS, Cells, Fleet, Knowledge, SHIPS, cells};

/// Some of one ship's berths, a bit each.
type Berths = [u64; 3];
/// For each ship, the berths that are open to it. A ship that has been laid has `None`.
type Open = [Option<Berths>; SHIPS.len()];

const PATHS: u32 = 3000;
/// A tree with about so many leaves, or fewer, is walked whole.
const MOST_LEAVES: f64 = 15_000.0;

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
    [0, 1, 2].map(|word| one[word] & other[word])
}

fn count(set: Berths) -> u32 {
    set.iter().map(|word| word.count_ones()).sum()
}

/// For each ship in each berth, the berths of every ship that keep clear of it.
static CLEAR: LazyLock<[Vec<[Berths; SHIPS.len()]>; SHIPS.len()]> = LazyLock::new(|| {
    let clear = |&own: &Cells| std::array::from_fn(|other| berths(other, |berth| berth & own == 0));
    BERTHS.each_ref().map(|all| all.iter().map(clear).collect())
});

fn start(known: &Knowledge) -> Open {
    // A ship that is afloat lies on no miss and no wreck, and has a cell that is not hit.
    let suits =
        |berth: Cells| berth & known.shots & !known.wounds == 0 && berth & !known.wounds != 0;
    std::array::from_fn(|ship| (known.sunk[ship] == 0).then(|| berths(ship, suits)))
}

/// The ways to lay one more ship: any that covers the first of the `wounds`, or else the first that is left.
fn branches(open: &Open, wounds: Cells) -> Vec<(usize, usize)> {
    let left = (0..).zip(open).filter_map(|(ship, set)| Some((ship, (*set)?)));
    let ways = left.take(if wounds == 0 { 1 } else { SHIPS.len() });
    let ways = ways.flat_map(|(ship, set)| members(set).map(move |berth| (ship, berth)));
    let first = wounds & wounds.wrapping_neg();
    ways.filter(|&(ship, berth)| BERTHS[ship][berth] & first == first).collect()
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
    fn below(&mut self, open: &Open, wounds: Cells, weight: f64, mut rng: Option<&mut Rng>) -> f64 {
        let mut left = (0..).zip(open).filter_map(|(ship, set)| Some((ship, (*set)?)));
        match (left.next(), left.next(), left.next()) {
            (None, ..) => return if wounds == 0 { weight } else { 0.0 },
            (Some(one), Some(other), None) if wounds == 0 => {
                self.leaves += weight;
                let [fleets, _] =
                    [(one, other), (other, one)].map(|((ship, own), (other, theirs))| {
                        let pairs = members(own).map(|berth| {
                            let pairs =
                                weight * f64::from(count(both(theirs, CLEAR[ship][berth][other])));
                            self.fleets[ship][berth] += pairs;
                            pairs
                        });
                        pairs.sum()
                    });
                return fleets;
            }
            _ => self.leaves += weight,
        }
        let (mut ways, mut weight) = (branches(open, wounds), weight);
        if let Some(rng) = rng.as_mut().filter(|_| !ways.is_empty()) {
            weight *= ways.len() as f64;
            ways = vec![ways[rng.below(ways.len())]];
        }
        let fleets = ways.into_iter().map(|way @ (ship, berth)| {
            let fleets = self.below(
                &lay(open, way),
                wounds & !BERTHS[ship][berth],
                weight,
                rng.as_deref_mut(),
            );
            self.fleets[ship][berth] += fleets;
            fleets
        });
        fleets.sum()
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
        let mut ways = branches(open, wounds);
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
