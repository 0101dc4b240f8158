//! One race: the runners, their true chances, the crowd's money, and how they run.

use kempelen_core::Rng;

pub const GOINGS: [&str; 4] = ["firm", "good", "soft", "heavy"];
const NAMES: [&str; 20] = [
    "Minimax",
    "Red Queen",
    "Long Odds",
    "Dead Heat",
    "Old Turk",
    "Clockwork",
    "Gambit",
    "Fair Coin",
    "Zugzwang",
    "Snake Eyes",
    "Glider",
    "Lucky Seed",
    "Dark Horse",
    "Last Straw",
    "Bell Curve",
    "Fat Tail",
    "Saddle Up",
    "Outlier",
    "Even Money",
    "Wild Guess",
];
/// How much each of the last three runs counts, the latest last: in truth, and with the crowd.
const FORM: [[f64; 3]; 2] = [[0.2, 0.3, 0.5], [0.1, 0.2, 0.7]];
/// The points that each step from its favourite going costs a horse, likewise.
const GOING: [f64; 2] = [3.0, 2.0];
/// A horse that is so many points better is e times likelier to win. The crowd overrates long shots.
const LUCK: [f64; 2] = [5.0, 5.6];
/// The crowd's view of each horse is off by up to so many points.
const WHIM: f64 = 1.5;

#[derive(Clone)]
pub struct Horse {
    pub name: &'static str,
    /// The speed figures of its last three runs, the latest last.
    pub form: [u8; 3],
    /// The going that it likes.
    pub likes: usize,
    /// The crowd's chips on it.
    pub backing: u64,
}

#[derive(Clone)]
pub struct Card {
    pub going: usize,
    pub horses: Vec<Horse>,
    /// The tote's share.
    pub take: f64,
}

fn shares(points: impl Iterator<Item = f64>, luck: f64) -> Vec<f64> {
    let weights: Vec<_> = points.map(|points| libm::exp(points / luck)).collect();
    let all: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / all).collect()
}

impl Card {
    pub fn new(horses: usize, (pool, take): (u64, f64), rng: &mut Rng) -> Self {
        let mut names = NAMES;
        rng.shuffle(&mut names);
        let horse = |&name| {
            let class = 74 + rng.below(11) as u8;
            Horse {
                name,
                form: [(); 3].map(|()| class + rng.below(13) as u8 - 6),
                likes: rng.below(GOINGS.len()),
                backing: 0,
            }
        };
        let mut card = Self {
            horses: names[..horses].iter().map(horse).collect(),
            going: rng.below(GOINGS.len()),
            take,
        };
        let fancies =
            shares(card.points(1).map(|points| points + WHIM * (2.0 * rng.unit() - 1.0)), LUCK[1]);
        card.horses
            .iter_mut()
            .zip(fancies)
            .for_each(|(horse, it)| horse.backing = ((it * pool as f64).round() as u64).max(1));
        card
    }

    /// Each horse's points: in truth for `view` 0, and to the crowd for 1.
    fn points(&self, view: usize) -> impl Iterator<Item = f64> {
        self.horses.iter().map(move |horse| {
            let form: f64 = horse
                .form
                .iter()
                .zip(FORM[view])
                .map(|(&figure, weight)| f64::from(figure) * weight)
                .sum();
            form - GOING[view] * horse.likes.abs_diff(self.going) as f64
        })
    }

    /// Each horse's true chance of winning.
    pub fn chances(&self) -> Vec<f64> {
        shares(self.points(0), LUCK[0])
    }

    /// What a winning chip on a horse brings back, once a punter has `own` on it and `all` on the race.
    pub fn dividend(&self, horse: usize, own: u64, all: u64) -> f64 {
        let pool = self.horses.iter().map(|horse| horse.backing).sum::<u64>() + all;
        (pool as f64 * (1.0 - self.take) / (self.horses[horse].backing + own) as f64).max(1.0)
    }

    /// How well each runs. With Gumbel's noise on its points, each is best with just its chance.
    pub fn run(&self, rng: &mut Rng) -> Vec<f64> {
        self.points(0)
            .map(|points| points - LUCK[0] * libm::log(-libm::log(rng.unit().max(1e-300))))
            .collect()
    }
}

/// The horses in the order of their runs, the winner first.
pub fn placings(runs: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..runs.len());
    order.sort_by(|&a, &b| runs[b].total_cmp(&runs[a]));
    order
}
