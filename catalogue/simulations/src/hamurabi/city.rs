//! A year in the city, and the judgement on a reign. Grain is counted in bushels, and land in acres.

use kempelen_core::{Error, Result, Rng};

pub const YEARS: u64 = 10;
pub const RATION: i64 = 20;
const ACRES_A_HEAD: i64 = 10;
pub const CHEAPEST: i64 = 17;
const PLAGUE: f64 = 0.2;
pub const GRADES: [&str; 4] = [
    "you are thrown out of office",
    "you are remembered as a tyrant",
    "you are remembered as a fair ruler",
    "you are remembered as a great ruler",
];

#[derive(Clone, Copy, Debug)]
pub struct Orders {
    pub buy: i64,
    pub feed: i64,
    pub plant: i64,
}

/// What happened in the last year.
#[derive(Clone, Copy, Debug, Default)]
pub struct News {
    pub planted: i64,
    pub crop: i64,
    pub eaten_by_rats: i64,
    pub starved: i64,
    pub came: i64,
    pub had_plague: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct City {
    pub year: u64,
    pub people: i64,
    pub grain: i64,
    pub acres: i64,
    /// Of an acre.
    pub price: i64,
    pub news: News,
    pub starved: i64,
    /// The sum of the percentages that have starved in each year.
    hunger: f64,
    pub is_deposed: bool,
}

fn price(rng: &mut Rng) -> i64 {
    CHEAPEST + rng.below(10) as i64
}

impl City {
    pub fn new(rng: &mut Rng) -> Self {
        let news = News {
            planted: 1000,
            crop: 3,
            eaten_by_rats: 200,
            starved: 0,
            came: 5,
            had_plague: false,
        };
        Self {
            year: 0,
            people: 100,
            grain: 2800,
            acres: 1000,
            price: price(rng),
            news,
            starved: 0,
            hunger: 0.0,
            is_deposed: false,
        }
    }

    /// The most acres that the people can tend.
    pub fn tended(&self) -> i64 {
        (ACRES_A_HEAD * self.people - 1).max(0)
    }

    /// The orders that buy and feed as nearly as they can, and plant all that is then possible.
    pub fn orders(&self, buy: i64, feed: i64) -> Orders {
        let buy = buy.clamp(1 - self.acres, self.grain / self.price);
        let store = self.grain - buy * self.price;
        let feed = feed.min(store);
        Orders {
            buy,
            feed,
            plant: (self.acres + buy).min(self.tended()).min(2 * (store - feed) + 1),
        }
    }

    /// The most land that can be bought, or the least that must be sold, to `feed` so much and sow all the rest.
    pub fn affordable(&self, feed: i64) -> i64 {
        let spare = 2 * (self.grain - feed);
        let sowing_all = (spare - self.acres).div_euclid(2 * self.price + 1);
        sowing_all.max((spare - self.tended()).div_euclid(2 * self.price))
    }

    pub fn check(&self, Orders { buy, feed, plant }: Orders) -> Result<()> {
        let (acres, left) = (self.acres + buy, self.grain - buy * self.price);
        Err(Error::input(if feed > left {
            format!("after that trade, feed must be from 0 to {left}, not {feed}")
        } else if plant > acres {
            format!("after that trade, plant must be from 0 to {acres}, not {plant}")
        } else if plant / 2 > left - feed {
            format!(
                "with the seed that is left, plant must be from 0 to {}, not {plant}",
                2 * (left - feed) + 1
            )
        } else {
            return Ok(());
        }))
    }

    pub fn next(&self, Orders { buy, feed, plant }: Orders, rng: &mut Rng) -> Self {
        let [crop, rats, draw] = [0; 3].map(|_| 1 + rng.below(5) as i64);
        let (acres, store) = (self.acres + buy, self.grain - buy * self.price - feed - plant / 2);
        let eaten_by_rats = if rats % 2 == 0 { store / rats } else { 0 };
        let grain = store - eaten_by_rats + crop * plant;
        let starved = (self.people - feed / RATION).max(0);
        let is_deposed = 100 * starved > 45 * self.people;
        let (came, had_plague) =
            (draw * (20 * acres + grain) / (100 * self.people) + 1, rng.unit() < PLAGUE);
        let (came, had_plague) = if is_deposed { (0, false) } else { (came, had_plague) };
        Self {
            year: self.year + 1,
            people: (self.people - starved + came) / if had_plague { 2 } else { 1 },
            grain,
            acres,
            price: price(rng),
            news: News { planted: plant, crop, eaten_by_rats, starved, came, had_plague },
            starved: self.starved + starved,
            hunger: self.hunger + 100.0 * starved as f64 / self.people as f64,
            is_deposed,
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_deposed || self.year >= YEARS
    }

    pub fn acres_a_head(&self) -> f64 {
        self.acres as f64 / self.people.max(1) as f64
    }

    /// The index of its grade.
    pub fn grade(&self) -> usize {
        let (hunger, land) = (self.hunger / self.year.max(1) as f64, self.acres_a_head());
        let earns =
            |&&(most, least): &&(f64, f64)| !self.is_deposed && hunger <= most && land >= least;
        [(33.0, 7.0), (10.0, 9.0), (3.0, 10.0)].iter().filter(earns).count()
    }

    pub fn score(&self) -> f64 {
        (100 * self.grade() as i64 + self.people - self.starved) as f64
    }
}
