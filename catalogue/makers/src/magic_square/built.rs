//! A square that one of the methods has built.

use kempelen_core::scene::Scene;
use kempelen_core::{Error, Maker, Result, Rng, Value, Values, Work, gcd};
use num_bigint::BigInt;

use super::methods::{Method, shuffled};
use super::scene::{self, Board, MOST_WRITTEN};
use super::{exact, line, rows};
use crate::facts::{count, named};

const MOST_ORDER_OF_PRODUCTS: usize = 200;
/// A square too large to be written out is watched in this many stages.
const BROAD_STAGES: usize = 200;

#[derive(Clone)]
pub struct Recipe {
    order: usize,
    start: i64,
    method: Method,
    /// For a square of products.
    bases: Option<[u32; 2]>,
    is_shuffled: bool,
}

impl Recipe {
    pub fn new(values: &Values) -> Result<Self> {
        let (order, start): (usize, i64) = (values.get("order"), values.get("start"));
        let is_product = values.get::<String>("kind") == "product";
        let method = match (values.optional::<String>("method").as_deref(), order % 4) {
            (Some(name), 0 | 2) => {
                return Err(Error::input(format!(
                    "{name} builds odd orders; leave method out for order {order}"
                )));
            }
            (_, 0) => Method::Diagonals,
            (_, 2) => Method::Lux,
            (Some("loubere"), _) => Method::Loubere,
            (None, _) if is_product => Method::Loubere,
            _ => Method::Agrippa,
        };
        let bases = match values.get::<Vec<u64>>("bases")[..] {
            _ if !is_product => None,
            [a, b] if gcd(a, b) == 1 => Some([a as u32, b as u32]),
            _ => {
                return Err(Error::input(
                    "bases must be two numbers with no common factor, as 2+3",
                ));
            }
        };
        if is_product && (start == 0 || order > MOST_ORDER_OF_PRODUCTS) {
            return Err(Error::input(format!(
                "a square of products cannot start from 0, nor pass order {MOST_ORDER_OF_PRODUCTS}"
            )));
        }
        Ok(Self { order, start, method, bases, is_shuffled: values.get("shuffle") })
    }

    fn exponents(&self, rank: u32) -> [u32; 2] {
        let base = self.method.base(self.order) as u32;
        [rank % base, rank / base]
    }

    fn power(&self, [a, b]: [u32; 2], [x, y]: [u32; 2], starts: u32) -> BigInt {
        BigInt::from(self.start).pow(starts) * BigInt::from(a).pow(x) * BigInt::from(b).pow(y)
    }

    fn number(&self, rank: u32) -> BigInt {
        match self.bases {
            Some(bases) => self.power(bases, self.exponents(rank), 1),
            None => (self.start + i64::from(rank)).into(),
        }
    }

    /// The exponents of a line's product.
    fn powers(&self, ranks: &[u32]) -> [u32; 2] {
        let exponents = ranks.iter().map(|&rank| self.exponents(rank));
        exponents.fold([0, 0], |[x, y], [a, b]| [x + a, y + b])
    }

    fn total(&self, ranks: &[u32]) -> BigInt {
        match self.bases {
            Some(bases) => self.power(bases, self.powers(ranks), ranks.len() as u32),
            None => ranks.iter().map(|&rank| self.number(rank)).sum(),
        }
    }

    /// The sum or product of these ranks' numbers. A product of more than so many `digits` is shown as powers.
    fn shown(&self, ranks: &[u32], digits: usize) -> String {
        let total = self.total(ranks).to_string();
        match (self.bases, self.powers(ranks).map(scene::raised)) {
            (Some([a, b]), [x, y]) if self.start == 1 && total.len() > digits => {
                format!("{a}{x}·{b}{y}")
            }
            _ => scene::brief(&total),
        }
    }
}

impl Maker for Recipe {
    fn make(&self, rng: &mut Rng, _: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let ranks = self.method.ranks(self.order);
        let shuffled = self.is_shuffled.then(|| shuffled(&ranks, self.order, rng));
        Ok(Box::new(Built { recipe: self.clone(), ranks, shuffled }))
    }
}

struct Built {
    recipe: Recipe,
    ranks: Vec<u32>,
    shuffled: Option<Vec<u32>>,
}

impl Built {
    fn finished(&self) -> &[u32] {
        self.shuffled.as_ref().unwrap_or(&self.ranks)
    }

    fn steps(&self) -> usize {
        if self.recipe.order > MOST_WRITTEN { BROAD_STAGES } else { self.ranks.len() }
    }

    fn noun(&self) -> &'static str {
        if self.recipe.bases.is_some() { "product" } else { "sum" }
    }
}

impl Work for Built {
    fn text(&self) -> String {
        let (recipe, ranks) = (&self.recipe, self.finished());
        let ends = [0, ranks.len() as u32 - 1].map(|rank| recipe.number(rank).to_string().len());
        let mut digits = itoa::Buffer::new();
        rows(recipe.order, ends[0].max(ends[1]), |cell, text| match recipe.bases {
            Some(_) => *text += &recipe.number(ranks[cell]).to_string(),
            None => *text += digits.format(recipe.start + i64::from(ranks[cell])),
        })
    }

    fn values(&self) -> Vec<(String, Value)> {
        let Recipe { order, method, .. } = self.recipe;
        named([
            ("order", count(order)),
            ("method", Value::Text(method.name().into())),
            (self.noun(), exact(&self.recipe.total(&self.finished()[..order]))),
        ])
    }

    /// The empty square, each step, and the finished one.
    fn stages(&self) -> usize {
        self.steps() + 2
    }

    fn scene(&self, stage: usize) -> Scene {
        let (recipe, order, is_done) = (&self.recipe, self.recipe.order, stage > self.steps());
        let ranks = if is_done { self.finished() } else { &self.ranks };
        let placed = (stage * ranks.len() / self.steps()).min(ranks.len());
        let shade = |cell: usize| {
            ((ranks[cell] as usize) < placed).then(|| f64::from(ranks[cell]) / ranks.len() as f64)
        };
        if order > MOST_WRITTEN {
            return scene::broad(order, &shade);
        }
        let cell_of = |rank: usize| ranks.iter().position(|&it| it as usize == rank);
        let latest = placed.checked_sub(1).and_then(cell_of).filter(|_| !is_done);
        let total = |number| {
            let ranks: Vec<u32> = line(order, number).map(|cell| ranks[cell]).collect();
            ranks.iter().all(|&it| (it as usize) < placed).then(|| (recipe.shown(&ranks, 9), true))
        };
        let caption = match latest {
            Some(cell) => recipe.method.reason(order, placed - 1, cell),
            None if is_done => {
                let (noun, total) = (self.noun(), recipe.shown(&ranks[..order], 18));
                format!("Every row, column and diagonal has the {noun} {total}")
            }
            None => format!("{} numbers are to be placed", ranks.len()),
        };
        Board {
            order,
            cells: (0..ranks.len())
                .map(|at| Some((recipe.shown(&[ranks[at]], 9), shade(at)?)))
                .collect(),
            totals: (0..2 * order + 2).map(total).collect(),
            step: latest.map(|cell| (placed.checked_sub(2).and_then(cell_of), cell)),
            caption,
        }
        .draw()
    }
}
