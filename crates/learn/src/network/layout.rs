//! How a network is laid out: where its units stand, what each sees, and which weights are one and the same.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::vectors::{BLOCK, Block};

/// The last layer has weights for so many stages of a game, and shades between them.
pub const STAGES: usize = 4;
const MOST_WIDTH: usize = 1024;

/// How far across and up, nearest ring first.
const OFFSETS: [(i32, i32); 25] = {
    let (mut offsets, mut found, mut tried) = ([(0, 0); 25], 0, 0_i32);
    while found < 25 {
        let (ring, across, up) = (tried / 25, tried % 5 - 2, tried / 5 % 5 - 2);
        if across.abs() == ring && up.abs() <= ring || up.abs() == ring && across.abs() <= ring {
            (offsets[found], found) = ((across, up), found + 1);
        }
        tried += 1;
    }
    offsets
};

/// A network's shape. It has one hidden layer, whose `width` is a multiple of 32. Each input is off or on, and is a
/// thing of some kind at some place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// The places are views of the whole position, such as each player's, which share the first layer's weights.
    Flat {
        /// The kinds of input.
        kinds: usize,
        /// The views.
        views: usize,
        /// The units of a view.
        width: usize,
    },
    /// The places are the cells of a torus of any size from 5. Each has units that see the cells around it, and the
    /// output is their sum. Weights are shared so that no shift, turn or reflection of the board changes it.
    Torus {
        /// For each kind of input, from how far it is seen: 0, 1 or 2 cells.
        radii: Vec<u8>,
        /// The units of a cell.
        width: usize,
    },
}

/// For a unit of a block on a torus: the first unit with its weights, and the offset that stands for this one there.
///
/// Half of a block is symmetric. The rest are fours that face each way, along the lines or along the diagonals.
fn counterpart(unit: usize, (across, up): (i32, i32)) -> (usize, (i32, i32)) {
    let (x, y) = [(across, up), (up, -across), (-across, -up), (-up, across)][unit % 4];
    match unit {
        0..16 => (unit, (x.abs().min(y.abs()), x.abs().max(y.abs()))),
        16..24 => (unit / 4 * 4, (x.abs(), y)),
        _ => (unit / 4 * 4, (x.min(y), x.max(y))),
    }
}

/// Where each weight of the tables that the loops use is kept, and where each input's rows are.
pub struct Wiring {
    pub layout: Layout,
    /// The blocks of a place's units.
    pub blocks: usize,
    /// The sums that the last layer sees: one for each view, or one for a whole torus.
    pub pools: usize,
    pub is_flat: bool,
    /// For each kind: its first row, and the places that see it, each with a row. The biases are row 0.
    pub kinds: Vec<(u32, u32)>,
    /// By row and block.
    pub first: Vec<[u32; BLOCK]>,
    /// By stage, pool and block.
    pub last: Vec<[u32; BLOCK]>,
}

impl Layout {
    /// The units of a place.
    fn width(&self) -> usize {
        let (Self::Flat { width, .. } | Self::Torus { width, .. }) = self;
        *width
    }

    /// Whether `other` has the same inputs, and a width that can be.
    pub(crate) fn admits(&self, other: &Self) -> bool {
        let (width, mut own) = (other.width(), self.clone());
        let (Self::Flat { width: own_width, .. } | Self::Torus { width: own_width, .. }) = &mut own;
        *own_width = width;
        (1..=MOST_WIDTH).contains(&width) && width.is_multiple_of(BLOCK) && own == *other
    }

    pub(crate) fn wiring(&self) -> Wiring {
        let (radii, pools, is_flat) = match self {
            Self::Flat { kinds, views, .. } => (vec![0; *kinds], *views, true),
            Self::Torus { radii, .. } => (radii.clone(), 1, false),
        };
        let mut seen = Vec::new();
        let mut tie = |unit, offset| {
            let key = if is_flat { (unit, (0, 0)) } else { counterpart(unit, offset) };
            seen.iter().position(|&other| other == key).unwrap_or_else(|| {
                seen.push(key);
                seen.len() - 1
            }) as u32
        };
        let window: [[u32; BLOCK]; 25] =
            OFFSETS.map(|offset| std::array::from_fn(|unit| tie(unit, offset)));
        let blocks = self.width() / BLOCK;
        let lay = |reaches: &[u32]| {
            let (mut ties, mut start) = (Vec::new(), 0);
            for rows in reaches.iter().map(|&reach| &window[..reach as usize]) {
                let size = rows.as_flattened().iter().max().map_or(0, |most| most + 1);
                for (row, block) in rows.iter().flat_map(|row| (0..blocks).map(move |b| (row, b))) {
                    ties.push(row.map(|tie| start + block as u32 * size + tie));
                }
                start += blocks as u32 * size;
            }
            ties
        };
        let reaches: Vec<u32> =
            [0].iter().chain(&radii).map(|&radius| (2 * u32::from(radius) + 1).pow(2)).collect();
        let place = |row: &mut u32, &reach| Some((std::mem::replace(row, *row + reach), reach));
        let kinds = reaches[1..].iter().scan(1, place).collect();
        let (first, last) = (lay(&reaches), lay(&vec![1; STAGES * pools]));
        Wiring { layout: self.clone(), blocks, pools, is_flat, kinds, first, last }
    }
}

/// The places of a board, with those around each.
#[derive(Clone, Debug)]
pub struct Ground {
    pub(crate) sites: usize,
    pub(crate) around: Vec<[u16; 25]>,
}

impl Ground {
    /// For a flat network, whose places are its views.
    pub const FLAT: &Self = &Self { sites: 0, around: Vec::new() };

    /// A torus on which a cell's place is its column times `stride`, plus its row.
    pub fn torus(size: usize, stride: usize) -> Self {
        let wrap = |at: usize, by: i32| (at as i32 + by).rem_euclid(size as i32) as u16;
        let around = |place: usize| {
            OFFSETS.map(|(x, y)| wrap(place / stride, x) * size as u16 + wrap(place % stride, y))
        };
        Self { sites: size * size, around: (0..size * stride).map(around).collect() }
    }
}

/// Inputs by place and kind, and the board that has those places.
type Inputs<'a> = (&'a [(u32, u32)], &'a Ground);

impl Wiring {
    /// How many different weights the first layer has, and the last.
    pub fn sizes(&self) -> (usize, usize) {
        let size = |ties: &[[u32; BLOCK]]| ties.as_flattened().iter().max().map_or(0, |n| n + 1);
        (size(&self.first) as usize, size(&self.last) as usize)
    }

    /// The places that have units.
    #[inline(always)]
    pub fn sites(&self, ground: &Ground) -> usize {
        if self.is_flat { self.pools } else { ground.sites }
    }

    /// Visits each pair of a place and a row that `inputs` join, as the ranges of their blocks.
    #[inline(always)]
    fn pairs(
        &self,
        (inputs, ground): Inputs<'_>,
        mut visit: impl FnMut(Range<usize>, Range<usize>),
    ) {
        let blocks = |index: usize| index * self.blocks..(index + 1) * self.blocks;
        for &(place, kind) in inputs {
            let (place, kind) = (place as usize, kind as usize);
            if self.is_flat {
                visit(blocks(place), blocks(kind + 1));
                continue;
            }
            let (row, reach) = self.kinds[kind];
            for block in 0..self.blocks {
                let one =
                    |index: usize| index * self.blocks + block..index * self.blocks + block + 1;
                for (row, &site) in (row as usize..).zip(&ground.around[place][..reach as usize]) {
                    visit(one(site.into()), one(row));
                }
            }
        }
    }

    /// Changes each block of sums by each block of first weights that `inputs` join it to.
    #[inline(always)]
    pub fn join<T>(
        &self,
        inputs: Inputs<'_>,
        (sums, rows): (&mut [Block<T>], &[Block<T>]),
        change: impl Fn(&mut Block<T>, &Block<T>),
    ) {
        self.pairs(
            inputs,
            #[inline(always)]
            |place, row| {
                for (sum, row) in sums[place].iter_mut().zip(&rows[row]) {
                    change(sum, row);
                }
            },
        );
    }

    /// Adds the slopes at the sums to those of the first weights that `inputs` join them to.
    #[inline(always)]
    pub fn blame(&self, inputs: Inputs<'_>, sums: &[Block<f32>], rows: &mut [Block<f32>]) {
        self.pairs(
            inputs,
            #[inline(always)]
            |place, row| {
                for (sum, row) in sums[place].iter().zip(&mut rows[row]) {
                    row.merge(sum, |all, slope| all + slope);
                }
            },
        );
    }
}

/// The stage below `stage`, which runs from 0 to 1, and how far it is from that to the next.
#[inline(always)]
pub fn shade(stage: f32) -> (usize, f32) {
    let scaled = stage.clamp(0.0, 1.0) * (STAGES - 1) as f32;
    let below = (scaled as usize).min(STAGES - 2);
    (below, scaled - below as f32)
}
