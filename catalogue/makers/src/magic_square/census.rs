//! Every magic square of a small order, by backtracking.

use kempelen_core::scene::Scene;
use kempelen_core::{Error, Maker, Result, Rng, Value, Values, Work};

use super::scene::Board;
use super::{line, rows};
use crate::facts::{count, named};

#[derive(Clone)]
pub struct Census {
    order: usize,
    start: i64,
    /// Each holds the numbers from 1.
    squares: Vec<Vec<usize>>,
    /// The numbers that the search put down.
    tried: usize,
}

/// One cell to fill, and for each line that it completes, the other cells.
type Step = (usize, Vec<Vec<usize>>);

/// Takes the cells of whichever line is nearest to full, so that sums prune early.
fn plan(order: usize) -> Vec<Step> {
    let lines: Vec<Vec<usize>> =
        (0..2 * order + 2).rev().map(|it| line(order, it).collect()).collect();
    let (mut is_filled, mut steps) = (vec![false; order * order], Vec::new());
    loop {
        let open = |line: &Vec<usize>| line.iter().copied().filter(|&it| !is_filled[it]).collect();
        let open = lines.iter().map(open).filter(|cells: &Vec<usize>| !cells.is_empty());
        let Some(cell) = open.min_by_key(Vec::len).map(|cells| cells[0]) else { return steps };
        is_filled[cell] = true;
        let full =
            lines.iter().filter(|it| it.contains(&cell) && it.iter().all(|&it| is_filled[it]));
        steps.push((
            cell,
            full.map(|it| it.iter().copied().filter(|&it| it != cell).collect()).collect(),
        ));
    }
}

impl Census {
    pub fn new(values: &Values) -> Result<Self> {
        let order = values.get("order");
        if order > 4 || values.get::<String>("kind") != "sum" {
            return Err(Error::input(
                "all is for sums, with order=3 or order=4; order 5 has 275,305,224 squares",
            ));
        }
        Ok(Self { order, start: values.get("start"), squares: Vec::new(), tried: 0 })
    }

    fn search(&mut self, steps: &[Step], square: &mut [usize], used: u32) {
        let (order, cells) = (self.order, square.len());
        let Some(((cell, lines), later)) = steps.split_first() else {
            // Of a square's eight turns and reflections, just one is in Frénicle's standard form.
            let corners = [order - 1, cells - order, cells - 1];
            if corners.iter().all(|&it| square[0] < square[it]) && square[1] < square[order] {
                self.squares.push(square.to_vec());
            }
            return;
        };
        for number in (1..=cells).filter(|number| used & 1 << number == 0) {
            let sum =
                |others: &Vec<usize>| number + others.iter().map(|&it| square[it]).sum::<usize>();
            if lines.iter().all(|others| sum(others) == order * (cells + 1) / 2) {
                (square[*cell], self.tried) = (number, self.tried + 1);
                self.search(later, square, used | 1 << number);
            }
        }
    }

    fn number(&self, number: usize) -> String {
        (self.start - 1 + number as i64).to_string()
    }

    fn sum(&self) -> i64 {
        self.squares[0][..self.order].iter().map(|&it| self.start - 1 + it as i64).sum()
    }
}

impl Maker for Census {
    fn make(&self, _: &mut Rng, _: &dyn Fn(u64) -> Result<()>) -> Result<Box<dyn Work>> {
        let mut census = self.clone();
        census.search(&plan(self.order), &mut vec![0; self.order * self.order], 0);
        census.squares.sort();
        Ok(Box::new(census))
    }
}

impl Work for Census {
    fn text(&self) -> String {
        let width = self.number(1).len().max(self.number(self.order * self.order).len());
        let one =
            |it: &Vec<usize>| rows(self.order, width, |cell, text| *text += &self.number(it[cell]));
        self.squares.iter().map(one).collect::<Vec<_>>().join("\n")
    }

    fn values(&self) -> Vec<(String, Value)> {
        named([
            ("order", count(self.order)),
            ("sum", Value::Integer(self.sum())),
            ("count", count(self.squares.len())),
            ("nodes", count(self.tried)),
        ])
    }

    fn stages(&self) -> usize {
        self.squares.len()
    }

    fn scene(&self, stage: usize) -> Scene {
        let (square, all) = (&self.squares[stage], self.squares.len());
        let cell = |&it: &usize| Some((self.number(it), (it - 1) as f64 / square.len() as f64));
        Board {
            order: self.order,
            cells: square.iter().map(cell).collect(),
            totals: vec![Some((self.sum().to_string(), true)); 2 * self.order + 2],
            step: None,
            caption: format!("Number {} of {all}, not counting turns and reflections", stage + 1),
        }
        .draw()
    }
}
