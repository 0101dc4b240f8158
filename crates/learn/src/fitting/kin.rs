//! Lets inputs that are alike learn together, which needs fewer games.
//!
//! While it is fitted, a flat network's row of first weights is the sum of its own and of one for each family that it is in.

use super::adam::{Adam, Step};

pub struct Kin {
    shared: Adam,
    width: usize,
    /// Each input's row, with each of the rows that it shares.
    links: Vec<(usize, usize)>,
}

impl Kin {
    /// For so many `kinds` of input, with rows of `width` weights.
    pub fn new(families: &[fn(usize) -> usize], kinds: usize, width: usize) -> Self {
        let (mut links, mut rows) = (Vec::new(), 0);
        for family in families {
            // The biases are row 0.
            links.extend((0..kinds).map(|kind| (kind + 1, rows + family(kind))));
            rows += (0..kinds).map(family).max().map_or(0, |last| last + 1);
        }
        Self { shared: Adam::new(vec![0.0; rows * width]), width, links }
    }

    /// The first weights, given each row's `own`.
    pub fn whole(&self, own: &[f32]) -> Vec<f32> {
        let mut whole = own.to_vec();
        for &(row, shared) in &self.links {
            add(self.width, (&mut whole, row), (&self.shared.weights, shared));
        }
        whole
    }

    /// Follows the slopes of the rows.
    pub fn step(&mut self, slopes: &[f32], step: Step) {
        for &(row, shared) in &self.links {
            add(self.width, (&mut self.shared.slopes, shared), (slopes, row));
        }
        self.shared.step(step);
    }
}

fn add(width: usize, (sums, to): (&mut [f32], usize), (parts, from): (&[f32], usize)) {
    let pairs = sums[to * width..][..width].iter_mut().zip(&parts[from * width..][..width]);
    pairs.for_each(|(sum, part)| *sum += part);
}
